"""Choose which of the usable columns to analyse together, and how to pay for their gaps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.dataset import Array
from engine.survey.association import Detail, gaps_explained, is_recode, relatedness
from engine.survey.choices import NO_ANSWER, NOT_ASKED, ColumnChoice
from engine.survey.levels import GAP, amounts, levels_of
from engine.survey.review import hardly_varies
from engine.survey.roles import words_of
from engine.survey.table import Column
from engine.survey.treatments import LONGEST_SCALE, is_numeric

ROWS_KEPT = 0.8
MOST_GAPS = 0.5  # a column with more is set aside
EXPLAINED = 0.4  # gaps that another column explains this well are a skip pattern
_BACKGROUND = re.compile(
    r"\b(?:age|sex|gender|educ\w*|schooling|wealth|income|residence|urban|region|marital|race|ethnic\w*|religion)\b"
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
    """Columns are admitted one at a time, while the rows that answer them all stay above the floor."""

    def __init__(self, rows: Array, most: int) -> None:
        self.rows = rows
        self.kept = rows.copy()
        self.floor = int(np.ceil(ROWS_KEPT * rows.sum()))
        self.most = most
        self.crowded = False  # usable columns were left out for want of room
        self.admitted: dict[Candidate, Detail] = {}
        self.choices: dict[str, ColumnChoice] = {}

    def choose(self, candidates: Sequence[Candidate], outcome: Candidate | None) -> None:
        """Fill `choices`. Where room is short, the columns most related to the outcome come first."""
        shares = {candidate: float(candidate.gaps()[self.rows].mean()) for candidate in candidates}
        turn = {c: (c is not outcome, _tier(c, shares[c]), c.place) for c in candidates}
        for candidate in sorted((c for c in candidates if c.required), key=turn.__getitem__):
            self._consider(candidate, shares[candidate])
        queue = []
        for candidate in candidates:
            if shares[candidate] > MOST_GAPS and not candidate.required:
                self._set_aside(candidate, f"Blank or not asked for {shares[candidate]:.0%} of the rows.")
            elif not candidate.required:
                queue.append(candidate)
        if outcome and len(queue) > self.most - len(self.admitted):
            target = outcome.levels()
            closeness = {candidate: relatedness(candidate.levels(), target) for candidate in queue}
            queue.sort(key=lambda c: (-closeness[c], c.place))
            background = [c for c in queue if _is_background(c) and shares[c] <= 0.05][: self.most // 5]
            queue.sort(key=lambda c: c not in background)
        else:
            queue.sort(key=lambda c: (turn[c][1], c.is_box, not _is_background(c), c.place))
        while queue and (room := self.most - len(self.admitted)) > 0:
            for candidate in sorted(queue[:room], key=turn.__getitem__):
                self._consider(candidate, shares[candidate])
            del queue[:room]
            self._dismiss_flattened()
        for candidate in queue:
            first = "those most related to the outcome" if outcome else "background and complete questions"
            self._set_aside(
                candidate, f"Usable, but {self.most} columns are enough for one network: {first} came first."
            )
        self.crowded = bool(queue)

    def _consider(self, candidate: Candidate, share: float) -> None:
        detail, gaps, choice = candidate.detail(), candidate.gaps(), candidate.choice
        # Measurements analysed as numbers may be very closely correlated and still be different things.
        if not candidate.required and choice.use != "continuous":
            for other, its_detail in self.admitted.items():
                if is_recode(detail, its_detail):
                    return self._set_aside(candidate, f'Says almost the same as "{other.column.name}".')
        affordable = (self.kept & ~gaps).sum() >= self.floor
        gate = self._gate(gaps) if share > (0.15 if affordable else 0.02) else None
        if (affordable and not gate) or (candidate.required and (affordable or choice.use == "continuous")):
            self.kept &= ~gaps
        elif gate and not candidate.required:
            return self._set_aside(
                candidate,
                f'Blank for {share:.0%} of the rows, in step with "{gate}": a "{NOT_ASKED}" answer would make false links.',
            )
        elif choice.use == "continuous":
            return self._set_aside(candidate, f"Its gaps would leave less than {ROWS_KEPT:.0%} of the rows.")
        else:
            choice = choice.but(gap_level=NOT_ASKED if gate else NO_ANSWER)
        self.admitted[candidate] = detail
        self.choices[choice.name] = choice

    def _gate(self, gaps: Array) -> str | None:
        """The admitted column that best tells who was asked this one."""
        explained = {
            other.column.name: gaps_explained(gaps[self.kept], detail._replace(codes=detail.codes[self.kept]))
            for other, detail in self.admitted.items()
        }
        best = max(explained, key=explained.__getitem__, default=None)
        return best if best and explained[best] >= EXPLAINED else None

    def _dismiss_flattened(self) -> None:
        """Leaving rows out can leave a column with nearly one answer."""
        for candidate in [c for c in self.admitted if not c.required and c.choice.use != "continuous"]:
            if hardly_varies(np.bincount(candidate.levels()[self.kept])[1:]):
                del self.admitted[candidate]
                self._set_aside(candidate, "Almost constant in the rows that are analysed.")
        self.kept = self.rows.copy()
        for candidate in self.admitted:
            if not self.choices[candidate.column.name].gap_level:
                self.kept &= ~candidate.gaps()

    def _set_aside(self, candidate: Candidate, reason: str) -> None:
        self.choices[candidate.column.name] = candidate.choice.but(use="excluded", reason=reason)


def _is_background(candidate: Candidate) -> bool:
    return bool(_BACKGROUND.search(words_of(candidate.column.title)))


def _tier(candidate: Candidate, gap_share: float) -> int:
    """Complete columns come first, and a long list of names waits for a shorter grouping of it."""
    long_list = candidate.choice.use == "categorical" and candidate.column.size > 25
    return max(int(np.searchsorted([0.02, 0.06, 0.1, 0.15, 0.2], gap_share)), long_list)
