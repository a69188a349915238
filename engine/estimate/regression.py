"""Weighted logistic or linear regression with normal priors, and a search for interactions."""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array

MOST_STEPS = 30
SETTLED = 0.1  # the squared length of a step, in standard errors
# The most that a step moves any row's log odds. The curvature changes by no more, on the log scale.
SAFE_MOVE, SMALL_MOVE = 1.0, 0.1


class Fit(NamedTuple):
    coefficients: Array
    covariance: Array  # the inverse curvature of the penalised log-likelihood
    scores: Array
    fitted: Array
    variances: Array  # of each row's outcome by the model; 1 for a measured outcome


def expected(scores: Array, binary: bool) -> Array:
    return 1 / (1 + np.exp(-scores.clip(-15, 15))) if binary else scores


def slope(means: Array, binary: bool) -> Array:
    return means * (1 - means) if binary else np.ones_like(means)


def fit(matrix: Array, outcome: Array, weights: Array, precisions: Array, start: Array, binary: bool) -> Fit:
    """Newton's method, with its steps halved while they overshoot. `matrix` is [column, row]."""

    def loss(coefficients: Array, scores: Array) -> float:
        each = np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores))) - outcome * scores
        return float((weights * each).sum(dtype=float) + precisions @ coefficients**2 / 2)

    coefficients, scores = start, start.astype(np.float32) @ matrix
    for _ in range(MOST_STEPS):
        fitted = expected(scores, binary)
        scaled = matrix * np.sqrt(weights * slope(fitted, binary))
        curvature = steadied(scaled @ scaled.T, precisions)
        gradient = matrix @ (weights * (outcome - fitted)) - precisions * coefficients
        step = np.linalg.solve(curvature, gradient)
        moved: Array = step.astype(np.float32) @ matrix
        settled = step @ gradient < SETTLED
        if binary and np.abs(moved).max() > SAFE_MOVE:
            before = loss(coefficients, scores)
            while np.abs(moved).max() > SAFE_MOVE and loss(coefficients + step, scores + moved) > before:
                step, moved = step / 2, moved / 2
        coefficients, scores = coefficients + step, scores + moved
        if not binary or settled or np.abs(moved).max() < SMALL_MOVE:
            break
    fitted = expected(scores, binary)
    return Fit(coefficients, np.linalg.inv(curvature), scores, fitted, slope(fitted, binary))


def steadied(gram: Array, ridge: Array | float = 0.0) -> Array:
    """Rounding in single precision must not turn a matrix of collinear columns indefinite."""
    steady = gram.astype(float)
    steady.flat[:: len(gram) + 1] = steady.diagonal() * (1 + 2e-6) + ridge
    return steady


def interaction_scores(matrix: Array, residuals: Array, variances: Array) -> Array:
    """[column, column]: the squared score test for adding each product, about χ² on 1 where it is needless.

    `residuals` and their `variances` carry the weights. Centring the columns leaves a product nearly
    orthogonal to its two factors; what overlap remains makes the test cautious.
    """
    centred = matrix - (matrix @ variances / variances.sum())[:, None]
    scores = (centred * residuals) @ centred.T
    centred *= centred
    centred *= np.sqrt(variances)
    return scores**2 / (centred @ centred.T + 0.05)
