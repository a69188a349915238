"""What the tasks about links save: graphs and totals, never rows."""

from typing import NotRequired, TypedDict

Packed = list[int]  # a graph's true cells


class SavedTable(TypedDict):
    parents: list[int]
    overall: list[float]
    configurations: list[int]  # of the parents, where the shares are not the overall ones
    rows: list[list[float]]


class SingleSearch(TypedDict):
    names: list[str]
    answers: list[list[str]]  # empty for continuous data
    rows: int
    clusters: int | None
    graph: Packed
    seconds: float
    limits: list[str]
    evidence: dict[str, list[float]]
    tables: list[SavedTable] | None


class SavedShifts(TypedDict):
    links: list[tuple[int, int, list[list[float]]]]  # source, target and table


class ResampleBatch(TypedDict):
    first: int
    graphs: list[Packed]
    limits: list[str]


class RehearsalBatch(TypedDict):
    first: int
    rows: int
    resamples: int
    bootstrap: list[Packed]
    jackknife: list[Packed]
    variables: NotRequired[int]  # these three, in a world's first batch
    truth: NotRequired[Packed]
    single: NotRequired[Packed]
