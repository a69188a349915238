"""How many rows a preparation keeps, and which columns cost the others."""

from dataclasses import dataclass

import numpy as np

from engine.dataset import Array
from engine.survey.choices import Preparation
from engine.survey.preparing.levels import GAP, levels_of
from engine.survey.table import Survey


@dataclass(frozen=True, eq=False, repr=False)
class Coverage:
    kept: Array  # for each row, whether it answers every column used
    gaps: dict[str, int]  # the rows that each column leaves out
    constant: frozenset[str]  # columns with one answer in the rows kept

    @property
    def rows_used(self) -> int:
        return int(self.kept.sum())

    def costliest(self, count: int = 3) -> list[str]:
        return sorted((name for name, rows in self.gaps.items() if rows), key=lambda name: -self.gaps[name])[
            :count
        ]


def coverage_of(survey: Survey, preparation: Preparation) -> Coverage:
    used = [(survey.named[choice.name], choice) for choice in preparation.used]
    of_code = {column.name: levels_of(column, choice).of_code for column, choice in used}
    kept = np.ones(survey.rows, bool)
    for column, _ in used:
        kept &= (of_code[column.name] != GAP)[column.codes]
    gaps, constant = {}, set()
    for column, choice in used:
        levels = of_code[column.name]
        gaps[column.name] = int(column.counts()[levels == GAP].sum())
        given = levels[column.counts(kept) > 0]
        if len(given if choice.use == "continuous" else np.unique(given)) < 2:
            constant.add(column.name)
    return Coverage(kept, gaps, frozenset(constant))
