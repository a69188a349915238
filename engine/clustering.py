"""How alike the respondents of one cluster are."""

from weakref import WeakKeyDictionary

import numpy as np

from engine.dataset import Array, Dataset

SLIPS = (
    0.1  # of an answer's variation may lie within groups, from movers and typing, for the groups to fix it
)
FEWEST_CHANCES = 5  # members of a group who would be expected to differ, were the answer their own

_known: WeakKeyDictionary[Dataset, Array] = WeakKeyDictionary()


def is_fixed_within(answers: Array, groups: Array) -> bool:
    """Whether the members of a group all but always give one answer. Both are codes from 0."""
    spare = len(groups) - np.count_nonzero(np.bincount(groups))
    if not spare:
        return False
    total, between = _categorical_squares(answers, groups, np.maximum(np.bincount(groups), 1))
    expected = spare * total / (len(groups) - 1)
    return bool(expected >= FEWEST_CHANCES and total - between <= SLIPS * expected)


def intracluster_correlations(dataset: Dataset) -> Array:
    """Each variable's, by one-way analysis of variance among those who answered it.

    A categorical variable pools the sums of squares of its answers' indicators. The result is NaN where
    it cannot be estimated: for a constant, or with no clusters, one cluster, or one respondent in each.
    """
    if dataset not in _known:
        _known[dataset] = _correlations(dataset)
    return _known[dataset].copy()


def _correlations(dataset: Dataset) -> Array:
    correlations = np.full(dataset.variables, np.nan)
    if dataset.design.clusters is None:
        return correlations
    sums_of_squares = _continuous_squares if dataset.continuous else _tabled_squares
    clusters, gaps = dataset.design.clusters, dataset.design.gaps
    for v, column in enumerate(dataset.values):
        missing = gaps[v] if gaps is not None and gaps[v].any() else None
        sizes, total, between = sums_of_squares(column, clusters, missing)
        rows, groups = sizes.sum(), np.count_nonzero(sizes)
        if 1 < groups < rows and total > 0:
            typical_size = (rows - (sizes**2).sum() / rows) / (groups - 1)
            within = (total - between) / (rows - groups)
            between /= groups - 1
            correlations[v] = (between - within) / (between + (typical_size - 1) * within)
    return correlations


def _continuous_squares(column: Array, clusters: Array, gaps: Array | None) -> tuple[Array, float, float]:
    """Each cluster's number of answers, and the sums of squares in all and between clusters."""
    if gaps is not None:
        column, clusters = column[~gaps], clusters[~gaps]
    sizes = np.bincount(clusters)
    if not column.size or column.min() == column.max():
        return sizes, 0.0, 0.0
    centred = column - column.mean()
    return sizes, (centred**2).sum(), (np.bincount(clusters, centred) ** 2 / np.maximum(sizes, 1)).sum()


def _tabled_squares(column: Array, clusters: Array, gaps: Array | None) -> tuple[Array, float, float]:
    """The same for a variable's few answers, from one table of them by cluster."""
    groups, levels = int(clusters.max(initial=0)) + 1, int(column.max(initial=0)) + 1
    cells = np.multiply(gaps_last(column, gaps, levels), groups, dtype=np.intp)
    cells += clusters
    table = np.bincount(cells, minlength=(levels + 1) * groups).reshape(-1, groups)[:levels]
    sizes, counts = table.sum(axis=0), table.sum(axis=1)
    expected = counts @ counts / max(counts.sum(), 1)
    return sizes, counts.sum() - expected, ((table**2).sum(axis=0) / np.maximum(sizes, 1)).sum() - expected


def gaps_last(column: Array, gaps: Array | None, levels: int) -> Array:
    """With `levels` in its gaps, which is quicker to count than the rows without them."""
    return column if gaps is None else np.maximum(column, gaps * np.uint16(levels))


def weights_by_answer(column: Array, gaps: Array | None, levels: int, weights: Array | None) -> Array:
    """Two rows: the sum of the weights of those who gave each answer, and that of their squares."""
    codes = gaps_last(column, gaps, levels).astype(np.intp)
    if weights is None:
        return np.tile(np.bincount(codes, minlength=levels)[:levels].astype(float), (2, 1))
    return np.array([np.bincount(codes, each, levels)[:levels] for each in (weights, weights**2)])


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


def measured_icc(dataset: Dataset) -> float:
    """The mean intra-cluster correlation, from 0 to 1, of the variables for which it can be estimated."""
    correlations = intracluster_correlations(dataset)
    known = correlations[~np.isnan(correlations)]
    return float(np.clip(known.mean(), 0, 1)) if known.size else 0.0
