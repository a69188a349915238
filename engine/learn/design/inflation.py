"""How many times a design inflates the association that two unrelated variables show by chance.

These are first-order corrections in the manner of Rao and Scott, one for each pair: two traits of a village
have as much evidence as there are villages, and two traits of a person nearly as much as there are people.
"""

from typing import NamedTuple

import numpy as np

from engine.clustering import intracluster_correlations, weights_by_answer
from engine.dataset import Array, Dataset

LEAST_SHARE = 1e-4


class Inflation(NamedTuple):
    pairs: Array
    alike: Array  # each variable's intra-cluster correlation
    cluster_size: float

    def taken(self, order: Array) -> "Inflation":
        return Inflation(self.pairs[np.ix_(order, order)], self.alike[order], self.cluster_size)


def sampling_inflation(dataset: Dataset) -> Inflation | None:
    """From clusters and weights, beyond the weights' overall effect. None for a simple random sample."""
    design = dataset.design
    if design.clusters is None and design.weights is None:
        return None
    alike = np.nan_to_num(intracluster_correlations(dataset)).clip(0, 1)
    inflation = 1 + (design.cluster_size - 1) * np.outer(alike, alike)
    if design.weights is not None:
        heavy = np.array([_heaviness(dataset, v, design.weights) for v in range(dataset.variables)])
        heavy = np.nan_to_num(heavy / np.average(design.weights, weights=design.weights), nan=1)
        inflation *= np.outer(heavy, heavy)
    return Inflation(np.maximum(inflation, 1), alike, design.cluster_size)


def _heaviness(dataset: Dataset, v: int, weights: Array) -> float:
    """The typical weight of the rows in which a variable varies. NaN for a constant."""
    gaps = None if dataset.design.blank is None else dataset.design.blank[v]
    if not dataset.continuous:
        sums = weights_by_answer(dataset.values[v], gaps, dataset.levels[v], weights)
        totals, squares = sums[:, sums[0] > 0]
        leverage = totals.sum() / totals - 1
        return float(squares @ leverage / (totals @ leverage)) if len(totals) > 1 else np.nan
    column, own = (dataset.values[v], weights) if gaps is None else (dataset.values[v, ~gaps], weights[~gaps])
    if not column.size or column.min() == column.max():
        return np.nan
    return float(np.average(own, weights=own * (column - np.average(column, weights=own)) ** 2))


def _words(flags: Array) -> Array:
    """Each row of flags as bits, 64 to a word."""
    words = np.zeros((len(flags), -(-flags.shape[1] // 64)), np.uint64)
    words.view(np.uint8)[:, : -(-flags.shape[1] // 8)] = np.packbits(flags, axis=1)
    return words


def observed_shares(dataset: Dataset, blank: Array) -> Array:
    """For each pair, the share of the evidence that the blanks leave.

    That is how much of either variable's variation lies in the rows where the other is known. It is next
    to nothing for a question and the answer that decides who is asked it.
    """
    known = _words(~blank)
    shares = np.ones((dataset.variables, dataset.variables))
    for v, column in enumerate(dataset.values):
        if dataset.continuous:
            variation = np.bitwise_count(known & known[v]).sum(axis=1)
        else:
            gave = _words(column == np.arange(dataset.levels[v], dtype=np.uint8)[:, None]) & known[v]
            counts = np.bitwise_count(gave[:, None] & known).sum(axis=2, dtype=np.uint32).astype(float)
            totals = counts.sum(axis=0)
            variation = totals - (counts**2).sum(axis=0) / np.maximum(totals, 1)
        if variation[v] > 0:
            shares[v] = variation / variation[v] * (1 - np.count_nonzero(blank[v]) / dataset.rows)
    return np.minimum(shares, shares.T).clip(LEAST_SHARE, 1)
