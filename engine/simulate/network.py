"""A Bayesian network over categorical variables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from engine.dataset import Array
from engine.simulate.tables import Table, configuration_keys, strides


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Each variable's parents and probability table. Simulated networks have no names or answers.

    A fitted network lists in `unseen` each (variable, level) that no respondent gave.
    """

    parents: tuple[tuple[int, ...], ...]
    tables: tuple[Table, ...]
    names: tuple[str, ...] = ()
    answers: tuple[tuple[str, ...], ...] = ()
    unseen: tuple[tuple[int, int], ...] = ()

    @classmethod
    def from_tables(
        cls,
        parents: Sequence[Sequence[int]],
        tables: Sequence[Array],
        names: tuple[str, ...] = (),
        answers: tuple[tuple[str, ...], ...] = (),
    ) -> Self:
        """From full tables of shape (configurations, levels), the first parent varying slowest."""
        full = [np.ascontiguousarray(table, np.float64) for table in tables]
        dense = []
        for child, (own, rows) in enumerate(zip(parents, full, strict=True)):
            levels = [full[parent].shape[1] for parent in own]
            if len(rows) != math.prod(levels):
                raise ValueError(f"variable {child} needs {math.prod(levels)} rows, not {len(rows)}")
            dense.append(Table(rows, strides(levels)))
        return cls(tuple(tuple(map(int, own)) for own in parents), tuple(dense), names, answers)

    @property
    def variables(self) -> int:
        return len(self.parents)

    @cached_property
    def levels(self) -> Array:
        return np.array([table.rows.shape[1] for table in self.tables], np.int64)

    @cached_property
    def dag(self) -> Array:
        dag = np.zeros((self.variables, self.variables), bool)
        for child, parents in enumerate(self.parents):
            dag[list(parents), child] = True
        return dag

    def cells(self, variable: int) -> int:
        """The size that the variable's table would have in full, which may be astronomical."""
        return math.prod(self.levels[[*self.parents[variable], variable]].tolist())

    def row_numbers(self, variable: int, values: Array) -> Array:
        """The row of the variable's table for each respondent in `values[variable, respondent]`."""
        table = self.tables[variable]
        return table.row_numbers(configuration_keys(self.parents[variable], table.multipliers, values))

    def full_table(self, variable: int) -> Array:
        """The table as `from_tables` takes it. Check `cells` first."""
        table = self.tables[variable]
        if type(table) is Table:
            return table.rows
        keys = np.zeros(1, np.uint64)
        for parent, multiplier in zip(self.parents[variable], table.multipliers, strict=True):
            keys = np.add.outer(keys, np.arange(self.levels[parent], dtype=np.uint64) * multiplier).ravel()
        return table.rows.take(table.row_numbers(keys), axis=0)


def parents_of(dag: Array) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(column.nonzero()[0].tolist()) for column in dag.T)
