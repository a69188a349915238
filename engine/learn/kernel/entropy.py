"""Joint entropies of one dataset's variables, cached and shared by every learner."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset
from engine.learn.kernel.gaussian import moments
from engine.learn.kernel.terms import (
    Terms,
    addition_gains,
    categorical_terms,
    gaussian_terms,
    in_order,
    term,
)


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


class Entropies:
    """Nothing is counted until it is needed. Not for use by two threads at once."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset

    @cached_property
    def canonical(self) -> Canonical:
        dataset, size = self.dataset, self.dataset.variables
        offsets = np.zeros(size)
        if dataset.continuous:
            correlations, variances = moments(dataset.values)
            terms = gaussian_terms(correlations, dataset.rows)
            offsets[variances > 0] = 0.5 * np.log(2 * math.pi * math.e * variances[variances > 0])
        else:
            terms = categorical_terms(dataset.values)
        gains, variables = np.empty((size, size)), np.arange(size, dtype=np.int64)
        alone = [addition_gains(terms, variables[v : v + 1], gains[v]) for v in range(size)]
        names = np.array(dataset.names) if dataset.names else variables
        order = np.lexsort([names, gains.sum(axis=1), np.array(alone), terms.answers.levels])
        pair_gains = gains[np.ix_(order, order)]
        return Canonical(in_order(terms, order), order, np.argsort(order), pair_gains, offsets[order])

    def _places(self, variables: Iterable[int]) -> Array:
        return self.canonical.place[list(dict.fromkeys(variables))].astype(np.int64)

    def entropy(self, variables: Iterable[int]) -> float:
        """In nats per row: of the observed shares, or of the fitted Gaussian for continuous data."""
        terms, members = self.canonical.terms, self._places(variables)
        spread = (term(terms, members[:0]) - term(terms, members)) / terms.rows
        return spread + float(self.canonical.offsets[members].sum())

    def parent_gains(self, child: int, parents: Iterable[int]) -> Array:
        """For each variable, the log-likelihood that the child gains by having it as a parent.

        That is the gain from adding it to `parents`, or the loss from removing it if it is one of
        them: never negative, and 0 for the child.
        """
        terms, family = self.canonical.terms, self._places([*(v for v in parents if v != child), child])
        gains = np.empty(self.dataset.variables)
        likelihood = addition_gains(terms, family, gains)
        for place in range(len(family) - 1):
            rest = np.delete(family, place)
            gains[family[place]] = likelihood - (term(terms, rest) - term(terms, rest[:-1]))
        return np.maximum(gains[self.canonical.place], 0)
