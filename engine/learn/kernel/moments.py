"""The correlations behind Gaussian terms: of continuous data, and of the additive model's columns."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from engine.dataset import Array, Dataset
from engine.learn.kernel.gaussian import RIDGE

STEPS_PER_DEVIATION = 2.0**16
SCORE_STEPS = 256  # in a normal score's unit, so that their products add up exactly in any order
ROWS_AT_ONCE = 8192
FEWEST_ROWS = 4  # a contrast between answers that rests on fewer is left out
MOST_ROUGH_ROWS = 100_000  # with more, rounding in single precision could pass for such a contrast
# Two answers that fix each other would otherwise outweigh all else, through the few rows that differ.
ADDITIVE_RIDGE = 0.002


def moments(values: Array, weights: Array | None = None) -> tuple[Array, Array]:
    """The correlation matrix and the variances. A constant column correlates with nothing.

    Values are rounded to whole steps, whose products add up exactly in any order of the rows.
    """
    variables, rows = values.shape
    means = np.average(values, axis=1, weights=weights, keepdims=True)
    variances = np.array(
        [
            np.average((column - mean) ** 2, weights=weights) if np.ptp(column) else 0.0
            for column, mean in zip(values, means, strict=True)
        ]
    )
    scale = STEPS_PER_DEVIATION / np.sqrt(np.where(variances > 0, variances, np.inf))[:, None]
    roots = None if weights is None else np.sqrt(weights / weights.mean())
    products = np.zeros((variables, variables))
    for start in range(0, rows, ROWS_AT_ONCE):
        chunk = slice(start, start + ROWS_AT_ONCE)
        deviations = (values[:, chunk] - means) * scale
        steps = np.round(deviations if roots is None else deviations * roots[chunk])
        products += steps @ steps.T
    norms = np.sqrt(np.maximum(products.diagonal(), 1))
    correlations = products / np.outer(norms, norms)
    np.fill_diagonal(correlations, 1 + RIDGE)
    return correlations, variances


def normal_scores(numbers: Array) -> Array:
    """The standard normal values with the same ranks, which no outlier or skew can dominate. NaN stays."""
    from scipy.special import ndtri

    known = ~np.isnan(numbers)
    _, which, ties = np.unique(numbers[known], return_inverse=True, return_counts=True)
    scores = np.full(len(numbers), np.nan)
    scores[known] = ndtri((np.cumsum(ties) - ties / 2) / known.sum())[which]
    return np.round(scores * SCORE_STEPS) / SCORE_STEPS


class NumericColumns:
    """A dataset as numbers, in which a regression is additive.

    A category has an indicator for each answer but the first. A measurement, given as normal scores, has
    itself and its square, so that it may bend. A continuous variable has itself.
    """

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.sources = [dataset.measurements.get(v, column) for v, column in enumerate(dataset.values)]
        widths = np.ones(dataset.variables, np.int64) if dataset.continuous else dataset.levels - 1
        widths[list(dataset.measurements)] = 2
        self.starts = np.concatenate([[0], np.cumsum(widths)])
        self.spans = [slice(*ends) for ends in pairwise(self.starts.tolist())]

    def encoded(self, v: int, values: Array) -> Array:
        """`[column, row]`, for these values of variable v."""
        if v in self.dataset.measurements:
            return np.array([values, np.round(values**2 * SCORE_STEPS) / SCORE_STEPS])
        if self.dataset.continuous:
            return values[None]
        return values == np.arange(1, self.dataset.levels[v], dtype=np.uint8)[:, None]

    def chunks(self, kind: type = np.float64) -> Iterator[tuple[slice, Array]]:
        for start in range(0, self.dataset.rows, ROWS_AT_ONCE):
            rows = slice(start, min(start + ROWS_AT_ONCE, self.dataset.rows))
            numbers = np.empty((self.starts[-1], rows.stop - start), kind)
            for v, source in enumerate(self.sources):
                numbers[self.spans[v]] = self.encoded(v, source[rows])
            yield rows, numbers

    def blocks(self, among: Array | bool = True) -> list[Array]:
        """`[variable, its column]` for the variables of each width, which can be worked on together."""
        widths = np.diff(self.starts) * among
        return [self.starts[:-1][widths == w, None] + np.arange(w) for w in np.unique(widths[widths > 0])]

    def sums(self, weights: Array | None = None, rough: bool = False) -> tuple[Array, Array]:
        """Of the columns, and of their products. `rough` ones are good to six places, and twice as quick."""
        size = self.starts[-1]
        sums, products = np.zeros(size), np.zeros((size, size))
        counts = weights is None and not (self.dataset.continuous or self.dataset.measurements)
        kind = np.float32 if counts or rough else np.float64  # either is exact for a chunk's counts
        for rows, numbers in self.chunks(kind):
            roots = np.ones(numbers.shape[1], kind)
            if weights is not None:
                roots = np.sqrt(weights[rows]).astype(kind)
                numbers *= roots
            sums += numbers @ roots
            products += numbers @ numbers.T
        return sums, products


def moments_of(sums: Array, products: Array, total: float) -> tuple[Array, Array]:
    """The means and the covariances."""
    means = sums / total
    return means, products / total - np.outer(means, means)


def additive_correlations(dataset: Dataset, times: Array | None = None) -> tuple[Array, Array]:
    """The correlations, and where each variable's columns start. A resample takes each row so many `times`.

    Each variable's columns are made uncorrelated among themselves, so that it does not matter which
    answer is the first.
    """
    columns = NumericColumns(dataset)
    weights, rows = dataset.design.weights, dataset.rows
    if times is not None:
        weights, rows = times if weights is None else times * weights, int(times.sum())
    sums = columns.sums(weights, rough=times is not None and rows <= MOST_ROUGH_ROWS)
    _, covariance = moments_of(*sums, dataset.rows if weights is None else weights.sum())
    kept, whiteners = np.zeros(len(covariance), bool), []
    for own in columns.blocks():
        variances, axes = np.linalg.eigh(covariance[own[:, :, None], own[:, None]])
        kept[own] = variances * rows > FEWEST_ROWS - 0.5
        whiteners.append((own, axes.mT / np.sqrt(np.where(kept[own], variances, 1))[:, :, None]))
    for _ in range(2):  # the rows, and then the columns
        for own, whitener in whiteners:
            covariance[own] = whitener @ covariance[own]
        covariance = covariance.T.copy()
    correlations = covariance[np.ix_(kept, kept)]
    np.fill_diagonal(correlations, 1 + ADDITIVE_RIDGE)
    return correlations, np.append(0, np.cumsum(kept))[columns.starts]
