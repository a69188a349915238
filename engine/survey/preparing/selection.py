"""Choose which of the usable columns to analyse together, and how to pay for their gaps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.dataset import Array
from engine.remarks import Remark
from engine.survey.choices import ColumnChoice
from engine.survey.preparing.association import Detail, gaps_explained, is_recode, relatedness
from engine.survey.preparing.levels import GAP, amounts, levels_of
from engine.survey.preparing.review import hardly_varies
from engine.survey.preparing.role_names import words_of
from engine.survey.preparing.treatments import LONGEST_SCALE, is_numeric
from engine.survey.table import Column
from engine.survey.wordings import NO_ANSWER, NOT_ASKED, remark

ROWS_KEPT = 0.8
# Shares of the rows for which a column has a gap.
FEW_GAPS = 0.05
MANY_GAPS = 0.15  # leaving out more rows for one skip pattern would change who the results are about
MOST_GAPS = 0.5
EXPLAINED = 0.25  # gaps that another column explains this well are a skip pattern
_BACKGROUND = re.compile(
    r"\b(?:age|sex|gender|educ\w*|schooling|wealth|income|residence|urban|region|marital|race|ethnic\w*"
    r"|religion)\b"
)


@dataclass(eq=False)
class Candidate:
    column: Column
    choice: ColumnChoice
    place: int  # in the file
    is_box: bool = False
    required: bool = False

    @cached_property
    def of_code(self) -> Array:
        return levels_of(self.column, self.choice).of_code

    @property
    def is_background(self) -> bool:
        return bool(_BACKGROUND.search(words_of(self.column.title)))

    def gaps(self) -> Array:
        return (self.of_code == GAP)[self.column.codes]

    def levels(self) -> Array:
        """Each row's level, from 1, with 0 for a gap."""
        return (self.of_code + 1)[self.column.codes]

    def detail(self) -> Detail:
        column, room = self.column, min(max(len(self.column.codes) // 20, 4), 100)
        counts = np.where(self.of_code == GAP, 0, column.counts())
        numeric = is_numeric(column, self.choice) and len(amounts(column, self.choice)) > LONGEST_SCALE
        if np.count_nonzero(counts) <= room:
            codes = np.cumsum(counts > 0)
        elif numeric:
            codes = 1 + (np.cumsum(counts) - counts) * room // counts.sum()
        else:
            codes = self.of_code + 1
        codes = np.where(self.of_code == GAP, 0, codes)
        return Detail(codes.astype(np.int16)[column.codes], int(codes.max()) + 1, numeric)


class Selection:
    """Columns are admitted one at a time, while the rows that answer them all stay above the floor.

    The floor is a share of the file, or of `rows` where those are only a part of it.
    """

    def __init__(self, rows: Array, most: int) -> None:
        self.rows = rows
        self.kept = rows.copy()
        self.floor = int(np.ceil(ROWS_KEPT * (len(rows) if rows.mean() >= 1 - MANY_GAPS else rows.sum())))
        self.most = most
        self.crowded = False  # usable columns were left out for want of room
        self.admitted: dict[Candidate, Detail] = {}
        self.choices: dict[str, ColumnChoice] = {}

    def choose(self, candidates: Sequence[Candidate], outcome: Candidate | None) -> None:
        """Fill `choices`. Where room is short, the columns most related to the outcome come first."""
        if outcome:
            self._admit(outcome, outcome.choice, outcome.detail())
        self._consider_all([c for c in candidates if c.required and c is not outcome])
        shares = {c: self._share(c.gaps()) for c in candidates if not c.required}
        queue = [candidate for candidate, share in shares.items() if share <= MOST_GAPS]
        for candidate in shares.keys() - set(queue):
            self._set_aside(candidate, remark("mostly-blank"))
        if outcome:
            target = outcome.levels()
            queue.sort(key=lambda c: -relatedness(c.levels(), target))
            background = [c for c in queue if c.is_background and shares[c] <= FEW_GAPS][: self.most // 5]
            queue.sort(key=lambda c: c not in background)
        else:
            queue.sort(
                key=lambda c: (shares[c] > MANY_GAPS, shares[c] > FEW_GAPS, c.is_box, not c.is_background)
            )
        while queue and (room := self.most - len(self.admitted)) > 0:
            self._consider_all(queue[:room])
            del queue[:room]
            self._dismiss_flattened()
        for candidate in queue:
            self._set_aside(candidate, remark("less-related" if outcome else "no-room", most=self.most))
        self.crowded = bool(queue)

    def _share(self, gaps: Array) -> float:
        return np.count_nonzero(gaps & self.rows) / np.count_nonzero(self.rows)

    def _turn(self, candidate: Candidate, gaps: Array) -> tuple[float, bool, int]:
        """Fewest further rows lost first; then a grouping before its long list; then the earliest."""
        cost = self._share(gaps & self.kept)
        long_list = candidate.choice.use == "categorical" and candidate.column.size > 25
        return cost if cost > 0.02 else 0, long_list, candidate.place

    def _consider_all(self, batch: list[Candidate]) -> None:
        gaps = {candidate: candidate.gaps() for candidate in batch}

        while gaps:
            candidate = min(gaps, key=lambda each: self._turn(each, gaps[each]))
            if objection := self._consider(candidate, gaps.pop(candidate)):
                self._set_aside(candidate, objection)

    def _consider(self, candidate: Candidate, gaps: Array) -> Remark | None:
        """Admit the column, or say why not."""
        detail, choice = candidate.detail(), candidate.choice
        continuous = choice.use == "continuous"
        # Measurements analysed as numbers may be very closely correlated and still be different things.
        compared = {} if candidate.required or continuous else self.admitted
        recodes = [other for other, its_detail in compared.items() if is_recode(detail, its_detail)]
        for other in recodes:
            if other.required or (0, *self._turn(other, gaps)[1:]) < self._turn(candidate, gaps):
                return _overlap(other)
        for other in recodes:  # it came in first only for being a little closer to the outcome
            del self.admitted[other]
            self._set_aside(other, _overlap(candidate))
        left, cost = self.kept & ~gaps, self._share(self.kept & gaps)
        affordable = np.count_nonzero(left) >= self.floor
        if candidate.required and (affordable or continuous):
            return self._admit(candidate, choice, detail)
        gate = self._gate(gaps) if cost > MANY_GAPS or not affordable else None
        # The rows lost may hold all of another column's rarer answers.
        if affordable and not gate and self._share(gaps) > FEW_GAPS:
            flat = self._flattened(self.kept)
            gate = next((c.column.name for c in self._flattened(left) if c not in flat), None)
        if gate and not candidate.required:
            return remark("gated", column=gate)
        if affordable:
            return self._admit(candidate, choice, detail)
        if continuous:
            return remark("costs-rows", share=ROWS_KEPT)
        return self._admit(candidate, choice.but(gap_level=NOT_ASKED if gate else NO_ANSWER), detail)

    def _admit(self, candidate: Candidate, choice: ColumnChoice, detail: Detail) -> Remark | None:
        self.admitted[candidate] = detail
        self.choices[choice.name] = choice
        if not choice.gap_level:
            self.kept &= ~candidate.gaps()
        return None

    def _gate(self, gaps: Array) -> str | None:
        """The admitted column that best tells who was asked this one."""
        explained = {
            other.column.name: gaps_explained(gaps[self.kept], detail._replace(codes=detail.codes[self.kept]))
            for other, detail in self.admitted.items()
        }
        best = max(explained, key=explained.__getitem__, default=None)
        return best if best and explained[best] >= EXPLAINED else None

    def _flattened(self, rows: Array) -> list[Candidate]:
        """The admitted columns that have nearly one answer in these rows."""
        optional = [c for c in self.admitted if not c.required and c.choice.use != "continuous"]
        return [c for c in optional if hardly_varies(np.bincount(c.levels()[rows])[1:])]

    def _dismiss_flattened(self) -> None:
        for candidate in self._flattened(self.kept):
            del self.admitted[candidate]
            self._set_aside(candidate, remark("almost-constant"))
        self.kept = self.rows.copy()
        for candidate, detail in self.admitted.items():
            self._admit(candidate, self.choices[candidate.column.name], detail)

    def _set_aside(self, candidate: Candidate, reason: Remark) -> None:
        self.choices[candidate.column.name] = candidate.choice.aside(reason)


def _overlap(other: Candidate) -> Remark:
    return remark("overlaps", column=other.column.name)
