"""How alike the respondents of one cluster are."""

import numpy as np

from engine.dataset import Array, Dataset


def measured_icc(dataset: Dataset) -> float:
    """The mean over the variables of the one-way analysis-of-variance intra-cluster correlation.

    A categorical variable pools the sums of squares of its answers' indicators. Constant variables
    are left out. The result is from 0 to 1, and is 0 where it cannot be estimated: with no
    clusters, one cluster, or one respondent in each.
    """
    if dataset.design.clusters is None:
        return 0.0
    _, clusters, sizes = np.unique(dataset.design.clusters, return_inverse=True, return_counts=True)
    rows, groups = dataset.rows, len(sizes)
    if not 1 < groups < rows:
        return 0.0
    typical_size = (rows - (sizes**2).sum() / rows) / (groups - 1)
    sums_of_squares = _continuous_squares if dataset.continuous else _categorical_squares
    correlations = []
    for column in dataset.values:
        if column.min() < column.max():
            total, between = sums_of_squares(column, clusters, sizes)
            within = (total - between) / (rows - groups)
            between /= groups - 1
            correlations.append((between - within) / (between + (typical_size - 1) * within))
    return float(np.clip(np.mean(correlations), 0, 1)) if correlations else 0.0


def _continuous_squares(column: Array, clusters: Array, sizes: Array) -> tuple[float, float]:
    centred = column - column.mean()
    return (centred**2).sum(), (np.bincount(clusters, centred) ** 2 / sizes).sum()


def _categorical_squares(column: Array, clusters: Array, sizes: Array) -> tuple[float, float]:
    total = between = 0.0
    counts = np.bincount(column)
    for level in np.flatnonzero(counts):
        expected = counts[level] ** 2 / len(column)
        total += counts[level] - expected
        between += (
            np.bincount(clusters[column == level], minlength=len(sizes)) ** 2 / sizes
        ).sum() - expected
    return total, between
