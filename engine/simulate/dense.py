"""A network in which a variable also has many faint causes, as the answers of a real survey do.

A table over them all would be astronomical. So a variable keeps a table over its few main causes, and
each faint cause multiplies the odds of its answers: on the log scale they add up.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.simulate.network import Network


class FaintCause(NamedTuple):
    parent: int
    odds: Array  # [child's answer, parent's answer]


def relative_chances(table_rows: Array, causes: tuple[FaintCause, ...], values: Array | list[Array]) -> Array:
    """[answer, respondent], up to a factor for each respondent, from their rows of the child's table."""
    chances = np.array(table_rows.T, np.float32, order="C")
    for parent, odds in causes:
        chances *= odds.take(values[parent], axis=1)
    return chances


def drawn_answers(chances: Array, uniforms: Array) -> Array:
    """As `sampling.thresholds` would give them, from `relative_chances`."""
    answers, running = np.zeros(len(uniforms), np.uint8), np.zeros(len(uniforms), chances.dtype)
    points = uniforms * chances.sum(axis=0)
    for chance in chances[:-1]:
        running += chance
        answers += running <= points
    return answers


@dataclass(frozen=True, eq=False, repr=False)
class DenseNetwork:
    core: Network  # the main causes and their tables, which mean nothing without the faint ones
    faint: tuple[tuple[FaintCause, ...], ...]  # of each variable

    @property
    def variables(self) -> int:
        return self.core.variables

    @property
    def levels(self) -> Array:
        return self.core.levels

    @cached_property
    def dag(self) -> Array:
        dag = self.core.dag.copy()
        for child, causes in enumerate(self.faint):
            dag[[cause.parent for cause in causes], child] = True
        return dag

    def chances(self, variable: int, values: Array) -> Array:
        """The `relative_chances` of each respondent in `values[variable, respondent]`."""
        rows = self.core.tables[variable].rows.take(self.core.row_numbers(variable, values), axis=0)
        return relative_chances(rows, self.faint[variable], values)
