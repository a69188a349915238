"""Complete rows, made ready for a search."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset
from engine.learn.design.inflation import Inflation
from engine.learn.kernel.moments import additive_correlations, moments
from engine.learn.kernel.terms import (
    Terms,
    addition_gains,
    categorical_terms,
    family_gains,
    gaussian_terms,
    in_order,
    term,
)

MANY_ROWS = 50_000  # beyond this, rounding costs too little precision to be worth doubling the rows


class Canonical(NamedTuple):
    """The data with their variables in an order that owes nothing to that of the rows or columns.

    Variables are sorted by number of answers, own entropy, total mutual information with the others,
    and last by name. Searches work in this order and settle ties by it.
    """

    terms: Terms
    order: Array  # the dataset's variable at each place
    place: Array  # the inverse
    pair_gains: Array  # N times the mutual information, by place
    offsets: Array  # by place: the part of a continuous variable's entropy that correlations leave out
    inflation: Inflation | None  # by place

    def arranged(self, matrix: Array) -> Array:
        """A matrix over the dataset's variables, by place."""
        return matrix.take(self.order, 0).take(self.order, 1)

    def restored(self, matrix: Array) -> Array:
        return matrix.take(self.place, 0).take(self.place, 1)

    @property
    def widths(self) -> Array:
        """By place: a variable's free answers, or its columns. A pair's product is its degrees of freedom."""
        return np.diff(self.terms.gaussian.starts) if self.terms.continuous else self.terms.answers.levels - 1

    def _places(self, variables: Iterable[int]) -> Array:
        return self.place[list(dict.fromkeys(variables))].astype(np.int64)

    def entropy(self, variables: Iterable[int]) -> float:
        terms, members = self.terms, self._places(variables)
        spread = (term(terms, members[:0]) - term(terms, members)) / terms.rows
        return spread + float(self.offsets[members].sum())

    def parent_gains(self, child: int, parents: Iterable[int]) -> Array:
        terms, family = self.terms, self._places([*(v for v in parents if v != child), child])
        gains = np.empty(len(self.order))
        family_gains(terms, family, gains)
        return np.maximum(gains[self.place], 0)


def canonical_form(
    dataset: Dataset,
    additive: bool = False,
    inflation: Inflation | None = None,
    times: Array | None = None,
    searched: int | None = None,
) -> Canonical:
    """Of a dataset with no gaps, or of a resample that takes each row so many `times`.

    With weights, its terms are scaled to the effective number of rows. Links may be `searched`
    for only so many of the variables.
    """
    size, weights, rows = dataset.variables, dataset.design.weights, dataset.rows
    if times is not None:
        drawn = np.repeat(np.arange(rows), times)
        weights, rows = None if weights is None else weights[drawn], len(drawn)
        # The additive model can weigh a repeated row, and so reads it once.
        taken = np.flatnonzero(times) if additive and not dataset.continuous else drawn
        dataset, times = dataset.take_rows(taken), times[taken]
    offsets = np.zeros(size)
    rows = rows if weights is None else effective_rows(weights)
    if dataset.continuous:
        correlations, variances = moments(dataset.values, weights)
        terms = gaussian_terms(correlations, rows, None, searched)
        offsets[variances > 0] = 0.5 * np.log(2 * math.pi * math.e * variances[variances > 0])
    elif additive:
        correlations, starts = additive_correlations(dataset, times)
        terms = gaussian_terms(correlations, rows, starts, searched)
    elif weights is None:
        terms = categorical_terms(dataset.values, None, searched)
    else:
        repeats = repeats_for(weights)
        terms = categorical_terms(
            np.repeat(dataset.values, repeats, axis=1), effective_rows(repeats), searched
        )
    gains, variables = np.empty((size, size)), np.arange(size, dtype=np.int64)
    alone = [addition_gains(terms, variables[v : v + 1], gains[v]) for v in range(size)]
    names = np.array(dataset.names) if dataset.names else variables
    order = np.lexsort([names, gains.sum(axis=1), np.array(alone), terms.answers.levels])
    return Canonical(
        terms=in_order(terms, order),
        order=order,
        place=np.argsort(order),
        pair_gains=gains[np.ix_(order, order)],
        offsets=offsets[order],
        inflation=None if inflation is None else inflation.taken(order),
    )


def effective_rows(weights: Array) -> int:
    """Kish's effective sample size."""
    shares = weights / weights.sum()
    return max(2, round(1 / (shares @ shares)))


def repeats_for(weights: Array) -> Array:
    """Whole numbers in proportion to the weights, since tables are counted one bit to a row.

    Each row's rounding error is carried to the next, so no kind of row gains or loses on average.
    """
    total = max(len(weights), min(2 * len(weights), 2 * MANY_ROWS))
    ends = np.floor(np.cumsum(weights) * (total / weights.sum()) + 0.5).astype(np.int64)
    return np.diff(ends, prepend=0)
