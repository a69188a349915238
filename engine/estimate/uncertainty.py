"""The one way from an estimate to its ranges.

An estimator gives levels and each row's influence on them. Strata, clusters, small samples and degrees of
freedom are allowed for here, and `ranges.Levels` then makes any contrast.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.estimate import few_groups
from engine.estimate.fixed_effects import FixedEffects
from engine.estimate.ranges import Levels, Scale
from engine.estimate.regression import Fit
from engine.estimate.variance import TaylorVariance

FEW_CLUSTERS = 30  # up to which the usual cluster-robust range is too narrow for any variable
ENOUGH_GROUPS = 100  # from which the correction for few changes a range by under 2%
MOST_SHARED_LEVELS = 300
LEAST_LEFT = 0.2  # of the residuals' degrees of freedom
# How much true variances are taken to differ between groups, as a squared coefficient of variation.
UNLIKE_VARIANCES = 0.1


class Residuals(NamedTuple):
    """The influence that passes through a regression, `pulls[level, row] * values[row]`, with that fit."""

    pulls: Array
    values: Array
    fit: Fit
    matrix: Array  # [column, row], less any fixed effects
    precisions: Array
    fixed: FixedEffects | None = None
    logistic: bool = False
    unshared: float = 1.0  # of a residual's variance, which the rest of its cluster does not have
    prior: Array | float = 0.0  # the covariance that the priors add to the levels


class Estimate(NamedTuple):
    """`influence[level, row]` is all of it, or all but the `residuals` of the first few levels."""

    levels: Array
    influence: Array
    residuals: Residuals | None = None
    reference: int = 0  # the level that the others are set against


class Spread(NamedTuple):
    """All that a range needs, in a size that does not grow with the rows."""

    levels: Array
    covariance: Array
    freedom: Array  # of each level's contrast with the reference


def mean_of(values: Array, variance: TaylorVariance) -> Estimate:
    shares = variance.weights / variance.weights.sum()
    mean = shares @ values
    return Estimate(np.array([mean]), (shares * (values - mean))[None])


def ranged(spreads: Sequence[Spread], scale: Scale) -> Levels:
    """Several are one estimate under several time orders, or fillings of the blanks."""
    levels, covariance, freedom = map(np.array, zip(*spreads, strict=True))
    return Levels(levels, covariance, np.median(freedom, axis=0), scale)


def spread_of(estimate: Estimate, variance: TaylorVariance) -> Spread:
    freedom = np.full(len(estimate.levels), float(variance.freedom))
    if (own := estimate.residuals) is None:
        return Spread(estimate.levels, variance.covariance(estimate.influence), freedom)
    count, weights, reference = len(own.pulls), variance.weights, estimate.reference
    few = variance.clusters if has_few_clusters(variance) else None
    shared = own.fixed.shared(variance.clusters) if own.fixed else []
    absorbed = sum(int(factor.max()) + 1 for factor, _ in shared)
    used_up = len(own.matrix) - own.fit.covariance.diagonal() @ own.precisions
    left = max((1 - used_up / weights.sum()) * (1 - absorbed / len(weights)), LEAST_LEFT)
    influence, groups = estimate.influence.astype(float), np.full(count, np.inf)
    if few is not None or not own.logistic:
        groups = few_groups.effective_groups(variance.totals((own.pulls - own.pulls[reference]) ** 2))
        groups[reference] = np.inf
    if few is not None and groups.min() < ENOUGH_GROUPS + absorbed <= ENOUGH_GROUPS + MOST_SHARED_LEVELS:
        scale, roots = np.sqrt(weights / own.fit.variances), _roots(own, weights, shared)
        pulls = few_groups.corrected(own.pulls / scale, roots, few)
        influence[:count] += pulls * scale * own.values
        totals = variance.totals(influence)
        covariance = totals @ totals.T
        for level in set(range(count)) - {reference}:
            freedom[level] = few_groups.satterthwaite(pulls[level] - pulls[reference], roots, few)
    else:
        if few is not None:  # what the clusters share is lost from among them, not the rows
            left = max(left * (1 - absorbed / (few.max() + 1)), LEAST_LEFT)
        influence[:count] += own.pulls * own.values / np.sqrt(left)
        covariance = variance.covariance(influence)
        if variance.clusters is None or few is not None:
            freedom[:count] = np.clip(groups - 1, 1, variance.freedom)
    covariance[:count, :count] += _shortfall(own, estimate.influence[:count], covariance, left) + own.prior
    return Spread(estimate.levels, covariance, freedom)


def has_few_clusters(variance: TaylorVariance) -> bool:
    """Whether they may be too few for the usual variance. A stratified survey keeps its design's own."""
    clusters = variance.clusters
    return clusters is not None and (
        variance.by_cluster or (clusters.max() < FEW_CLUSTERS and not variance.stratified)
    )


def _roots(residuals: Residuals, weights: Array, shared: list[tuple[Array, Array]]) -> Array:
    """[column, row], whose products with each other make the hat matrix."""
    sizes, directions = np.linalg.eigh(residuals.fit.covariance)
    turned = residuals.matrix.T @ (directions * np.sqrt(np.maximum(sizes, 0))).astype(residuals.matrix.dtype)
    turned *= np.sqrt(weights * residuals.fit.variances).astype(turned.dtype)[:, None]
    levels = [(factor == np.arange(factor.max() + 1)[:, None]) * np.sqrt(own) for factor, own in shared[:1]]
    return np.vstack([turned.T, *levels]) if levels else turned.T


def _shortfall(residuals: Residuals, direct: Array, covariance: Array, left: float) -> Array:
    """A group with few cases, or none from a long tail, has small residuals by luck.

    So a share's variance is never below the model's. A mean's is drawn up towards what the other rows'
    residuals suggest, the more so the less its own can tell.
    """
    pulls = residuals.pulls
    squares, found = np.square(pulls, dtype=float), covariance.diagonal()[: len(pulls)]
    if residuals.logistic:
        variances, trust = residuals.fit.variances, np.ones(len(pulls))
    else:
        squared = np.square(residuals.values, dtype=float)
        second, fourth = squared.mean(), squared @ squared / len(squared)
        variances = np.full(pulls.shape[1], second / left)
        chance = (fourth / max(second**2, 1e-300) - 1) / few_groups.effective_groups(squares).clip(1)
        trust = chance / (chance + UNLIKE_VARIANCES)
    by_model = np.einsum("lr,lr->l", direct, direct) + residuals.unshared * (squares @ variances)
    return np.diag(trust * np.maximum(by_model - found, 0))
