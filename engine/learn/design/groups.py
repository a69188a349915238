"""The groups of respondents in which links are looked for: one for each block of questions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from engine.dataset import Array, Dataset, Design
from engine.learn.design.by_network import NetworkRedraw
from engine.learn.design.by_regression import RegressionRedraw
from engine.learn.design.filling import completions, completions_needed
from engine.learn.design.inflation import Inflation, observed_shares, sampling_inflation
from engine.learn.design.skips import Block, blocks_of
from engine.learn.kernel.canonical import Canonical, canonical_form
from engine.learn.kernel.moments import normal_scores

FEWEST_ROWS = 10
# Tables fill a cell with no regard to a missing link, which offsets the inflation down to this share.
FAINT_SHARE = 0.5
LINKS_LAG = 2  # more rounds, since a network's links are learned only in every other one


class Group:
    """The `rows` that were asked a block of questions, with what every search and resample of them shares.

    Variables that are not `present` are made constant, and the others' gaps all count as blanks.
    """

    def __init__(self, whole: Dataset, rows: Array | None, own: Array, present: Array) -> None:
        self.whole, self.rows, self.own, self.present = whole, rows, own, present
        self._made: dict[bool, list[Dataset]] = {False: [], True: []}
        self._coming: dict[bool, Iterator[Dataset]] = {}

    @property
    def pairs(self) -> Array:
        """Those whose links are decided in this group."""
        pairs = np.outer(self.own, self.present)
        return pairs | pairs.T

    @cached_property
    def dataset(self) -> Dataset:
        if self.rows is None:
            return self.whole
        taken = self.whole.take_rows(self.rows)
        taken.values[~self.present] = 0
        weights, gaps = taken.design.weights, taken.design.gaps
        blank = None if gaps is None else gaps & self.present[:, None]
        design = Design(
            weights=weights if weights is not None and np.ptp(weights) else None,
            clusters=taken.design.clusters,
            blank=blank if blank is not None and blank.any() else None,
        )
        measurements = {v: numbers for v, numbers in taken.measurements.items() if self.present[v]}
        return replace(taken, design=design, measurements=measurements)

    @cached_property
    def sampling_inflation(self) -> Inflation | None:
        return sampling_inflation(self.dataset)

    @cached_property
    def _observed_shares(self) -> Array | None:
        blank = self.dataset.design.blank
        return None if blank is None else observed_shares(self.dataset, blank)

    def inflation(self, additive: bool) -> Inflation | None:
        """With that of filled cells, which repeat what chance put in the known ones."""
        shares, sampling = self._observed_shares, self.sampling_inflation
        if shares is None:
            return sampling
        if additive or self.dataset.continuous:
            filling = 1 / shares + (1 - shares) / (1 - (1 - shares) ** 2)  # the second is the draws' noise
        else:
            filling = np.maximum(FAINT_SHARE / shares, 1)
        if sampling is None:
            return Inflation(filling, np.zeros(len(filling)), 1.0)
        return sampling._replace(pairs=sampling.pairs * filling)

    def completion(self, additive: bool, number: int = 0) -> Dataset:
        """Its rows with no gaps, and no design but their weights. Only resamples need more than the first."""
        made, number = self._made[additive], number and number % self._completions_needed
        coming = self._coming.setdefault(additive, _completions(self.dataset, additive))
        while len(made) <= number:
            made.append(replace(next(coming), design=Design(weights=self.dataset.design.weights)))
        return made[number]

    @cached_property
    def _completions_needed(self) -> int:
        return completions_needed(self.dataset.design.blank)

    def size(self, times: Array | None) -> int:
        if times is None:
            return self.whole.rows if self.rows is None else len(self.rows)
        return int((times if self.rows is None else times[self.rows]).sum())

    def canonical(self, additive: bool, times: Array | None = None) -> Canonical:
        """Of all its rows, or of a resample that takes each of the whole dataset's so many `times`."""
        if times is not None and self.rows is not None:
            times = times[self.rows]
        dataset = self.completion(additive, 0 if times is None else int(times @ np.arange(len(times))))
        return canonical_form(dataset, additive, self.inflation(additive), times, int(self.own.sum()))


def _completions(dataset: Dataset, additive: bool) -> Iterator[Dataset]:
    blank, order = dataset.design.blank, _by_name(dataset)
    scores = {v: normal_scores(numbers) for v, numbers in dataset.measurements.items() if additive}
    plain = replace(dataset, measurements=scores, design=Design())
    if blank is None:
        yield plain
        return
    by_network = not (additive or dataset.continuous)
    redraw = NetworkRedraw() if by_network else RegressionRedraw()
    drawn = completions(plain.take_variables(order), blank[order], redraw)
    for each in islice(drawn, LINKS_LAG * by_network, None):
        yield each.take_variables(np.argsort(order))


def groups_of(dataset: Dataset) -> list[Group]:
    """From the largest to the smallest."""
    design, every = dataset.design, np.ones(dataset.variables, bool)
    if design.weights is None and design.gaps is None:
        return [Group(dataset, None, every, every)]
    blocks = [Block(np.ones(dataset.rows, bool), every, every)]
    if design.unasked is not None:
        blocks = [b for b in blocks_of(design.unasked, _by_name(dataset)) if b.asked.any()] or blocks
    order = _row_order(dataset)
    return [Group(dataset, order[asked[order]], own, present) for asked, own, present in blocks]


def _by_name(dataset: Dataset) -> Array:
    return np.argsort(dataset.names) if dataset.names else np.arange(dataset.variables)


def _row_order(dataset: Dataset) -> Array:
    """An order that owes nothing to the file's, since filling and rounding go from row to row."""
    gaps, weights = dataset.design.gaps, dataset.design.weights
    keys = np.zeros(dataset.rows, np.uint64)
    for v in _by_name(dataset).tolist():
        column = dataset.measurements.get(v, dataset.values[v])
        codes = (column if column.dtype == np.uint8 else column.view(np.uint64)) + np.uint64(1)
        keys = (keys ^ (codes if gaps is None else codes * ~gaps[v])) * np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(32)
    return np.lexsort([keys] if weights is None else [weights, keys])
