"""What changed. Columns go by name, since their numbers differ between the two studies."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from pydantic import JsonValue

from engine.estimate.findings import Finding, Ranged
from engine.support.remarks import Remark


@dataclass(frozen=True)
class ChoiceChange:
    """`columns` are those whose own choice it is, or the cause and effect of an arrow. None is "not set"."""

    setting: str
    columns: tuple[str, ...]
    before: JsonValue
    now: JsonValue


@dataclass(frozen=True)
class DataChange:
    """Between two files. `altered` columns are named only where the files have as many rows."""

    rows_before: int
    rows_now: int
    added: tuple[str, ...]
    removed: tuple[str, ...]
    altered: tuple[str, ...]


@dataclass(frozen=True)
class NamedLink:
    source: str
    target: str
    directed: bool
    likely: bool
    confidence: float | None


@dataclass(frozen=True)
class NamedEffect:
    column: str
    answer: str
    reference: str
    finding: Finding
    headline: bool
    own_question: bool
    difference: Ranged | None


@dataclass(frozen=True)
class NamedOutcome:
    column: str
    event: str | None  # None for a measured outcome
    matters: float
    level: Ranged | None  # a programme's study has none for everyone
    case_control: bool = False


@dataclass(frozen=True)
class NamedIndicator:
    """Among everyone, in the latest round. A figure that its own table marks has no `level` here."""

    column: str
    answer: str  # blank for a mean
    level: Ranged | None


@dataclass(frozen=True)
class Conclusions:
    """As much of a study's findings as is compared. None where it has none of that kind."""

    columns: tuple[str, ...] = ()  # those analysed
    links: tuple[NamedLink, ...] | None = None
    outcome: NamedOutcome | None = None
    effects: tuple[NamedEffect, ...] = ()
    respondents_needed: int | None = None  # of a plan that meets its goals
    indicators: tuple[NamedIndicator, ...] = ()


@dataclass(frozen=True)
class Revision:
    """What a study keeps of the one that it revises, from the moment it is made."""

    study: str  # the earlier one's id
    date: date
    version: str
    number: int  # 1 for a first revision
    after_results: bool  # False where every choice was fixed before these data were seen
    choices: tuple[ChoiceChange, ...]
    data: DataChange | None  # None for the same file, or none
    labels: dict[str, str]  # of the columns of both studies
    made_up: dict[str, Remark]  # the answers that the program named, in both
    before: Conclusions


@dataclass(frozen=True)
class LinkChange:
    """A side is None where no search linked the pair. "turned" is any change of direction."""

    kind: Literal["gained", "lost", "turned"]
    before: NamedLink | None
    now: NamedLink | None


@dataclass(frozen=True)
class EffectChange:
    """A side is None where that study did not make the comparison. Both have the same reference."""

    before: NamedEffect | None
    now: NamedEffect | None


@dataclass(frozen=True)
class Changes:
    revision: Revision
    now: Conclusions
    links: tuple[LinkChange, ...] | None  # None unless both studies have a network
    effects: tuple[EffectChange, ...]  # each headline and own question of either study
