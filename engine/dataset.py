"""Rows ready for learning, real or simulated. They stay in memory and are never saved."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """`values[variable, row]`, C-ordered: uint8 answer codes, or float64 for continuous data.

    `levels` holds each variable's number of answers (int64; zeros for continuous data), and
    `answers` their wording. `clusters` numbers each row's cluster from 0. Simulated data have
    no names or answers.
    """

    values: Array
    levels: Array
    names: tuple[str, ...] = ()
    answers: tuple[tuple[str, ...], ...] = ()
    clusters: Array | None = None

    @property
    def variables(self) -> int:
        return self.values.shape[0]

    @property
    def rows(self) -> int:
        return self.values.shape[1]

    @property
    def continuous(self) -> bool:
        return self.values.dtype != np.uint8

    def take_rows(self, rows: Array) -> Self:
        clusters = self.clusters
        if clusters is not None:
            clusters = np.unique(clusters[rows], return_inverse=True)[1]
        return replace(self, values=self.values.take(rows, axis=1), clusters=clusters)

    def take_variables(self, kept: Array) -> Self:
        return replace(
            self,
            values=self.values[kept],
            levels=self.levels[kept],
            names=tuple(self.names[v] for v in kept) if self.names else (),
            answers=tuple(self.answers[v] for v in kept) if self.answers else (),
        )
