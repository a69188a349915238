"""Lean on comparisons between neighbours, where the people of a cluster are alike in the outcome.

This is one step of generalised estimating equations with an exchangeable correlation. The model and what
it estimates stay the same, and the variance is still the design's, so a wrong correlation costs no honesty.
"""

import numpy as np

from engine.dataset import Array
from engine.estimate import regression
from engine.estimate.variance import weighted_sums_by

LEAST_SHRINKAGE = 0.2  # of the clusters' means, under which the step gains nothing
MOST_CORRELATION = 0.8


def refitted(
    matrix: Array,
    outcome: Array,
    weights: Array,
    precisions: Array,
    found: regression.Fit,
    clusters: Array,
    logistic: bool,
) -> tuple[regression.Fit, Array | None, float]:
    """The new fit, what each cluster takes off the columns that weigh its residuals, and the correlation."""
    residuals, information = weights * (outcome - found.fitted), weights * found.variances
    totals = np.bincount(clusters, information)
    between = (np.bincount(clusters, residuals) ** 2).sum() - residuals @ residuals
    between /= max(totals @ totals - information @ information, 1e-9)
    mean_variance = totals.sum() / weights.sum()
    spread = residuals @ (outcome - found.fitted) / totals.sum()
    correlation = float(np.clip(between * mean_variance / max(spread, 1e-9), 0, MOST_CORRELATION))
    sizes = totals**2 / np.bincount(clusters, weights * information) / mean_variance
    shrinkage = sizes * correlation / (sizes * correlation + 1 - correlation)
    if shrinkage @ totals < LEAST_SHRINKAGE * totals.sum():
        return found, None, 0.0
    sums = weighted_sums_by(clusters, matrix, information)
    taken = shrinkage * (sums / totals - sums.sum(axis=1, keepdims=True) / totals.sum())
    assert found.curvature
    covariance = np.linalg.inv(found.curvature.whole - taken @ sums.T)
    pull = matrix @ residuals - taken @ np.bincount(clusters, residuals)
    step = covariance @ (pull - precisions * found.coefficients)
    scores = found.scores + step.astype(np.float32) @ matrix
    fitted = regression.expected(scores, logistic)
    refit = regression.Fit(
        found.coefficients + step, covariance, scores, fitted, regression.slope(fitted, logistic)
    )
    return refit, taken, correlation
