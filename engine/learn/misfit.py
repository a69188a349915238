"""How much dependence a network of tables leaves out."""

import numpy as np

from engine.dataset import Array, Dataset

MOST_CONTRASTS = 4  # for one variable: its commonest answers


def leftover_scores(dataset: Dataset, dag: Array) -> Array:
    """For each pair, the mean z² of the correlations between what their parents leave unexplained.

    It is about 1 for two variables that rightly have no link, and NaN beside one that its parents fix.
    Each z² has the larger of the usual and the robust variance, since rare answers mislead either alone.
    """
    weights = np.ones(dataset.rows) if dataset.design.weights is None else dataset.design.weights
    weights = weights / weights.mean()
    parts = [_residuals(dataset, v, np.flatnonzero(dag[:, v]), weights) for v in range(dataset.variables)]
    residuals = np.concatenate(parts) * np.sqrt(weights, dtype=np.float32)
    products = residuals @ residuals.T
    residuals *= residuals
    usual = np.outer(products.diagonal(), products.diagonal()) / dataset.rows
    squares = products**2 / np.maximum(np.maximum(usual, residuals @ residuals.T), 1e-9)
    owners = np.repeat(np.eye(dataset.variables), [len(part) for part in parts], axis=0)
    owners[products.diagonal() < 1] = 0
    counts = np.outer(owners.sum(axis=0), owners.sum(axis=0))
    return owners.T @ squares @ owners / np.where(counts > 0, counts, np.nan)


def _residuals(dataset: Dataset, child: int, parents: Array, weights: Array) -> Array:
    """`[answer, row]`: whether the row gave that answer, less the share among those with the same parents."""
    cells = np.zeros(dataset.rows, np.int64)
    for parent in parents:
        cells = cells * dataset.levels[parent] + dataset.values[parent]
        if cells.max() > dataset.rows:
            cells = np.unique(cells, return_inverse=True)[1]
    counts = np.bincount(dataset.values[child])
    commonest = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts) - 1, MOST_CONTRASTS)]
    gave = dataset.values[child] == commonest[:, None]
    totals = np.bincount(cells, weights)[cells]
    shares = [np.bincount(cells, weights * each)[cells] / totals for each in gave]
    return (gave - np.reshape(shares, gave.shape)).astype(np.float32)
