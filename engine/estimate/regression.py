"""Weighted logistic or linear regression with normal priors, and a search for interactions."""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array

MOST_STEPS = 30
SETTLED = 0.01  # the squared length of a step, in standard errors


class Fit(NamedTuple):
    coefficients: Array
    curvature: Array  # of the penalised log-likelihood
    fitted: Array
    variances: Array  # of each row's outcome by the model; 1 for a measured outcome


def expected(scores: Array, binary: bool) -> Array:
    return 1 / (1 + np.exp(-np.clip(scores, -15, 15))) if binary else scores


def slope(means: Array, binary: bool) -> Array:
    return means * (1 - means) if binary else np.ones_like(means)


def fit(matrix: Array, outcome: Array, weights: Array, precisions: Array, start: Array, binary: bool) -> Fit:
    """Newton's method, with its steps halved while they overshoot. `matrix` is [column, row]."""

    def loss(coefficients: Array) -> tuple[float, Array]:
        scores = coefficients.astype(np.float32) @ matrix
        if binary:
            each = np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores))) - outcome * scores
        else:
            each = (outcome - scores) ** 2 / 2
        return float((weights * each).sum(dtype=float) + precisions @ coefficients**2 / 2), scores

    coefficients = start
    lowest, scores = loss(coefficients)
    for _ in range(MOST_STEPS):
        fitted = expected(scores, binary)
        scaled = matrix * np.sqrt(weights * slope(fitted, binary))
        curvature = steadied(scaled @ scaled.T) + np.diag(precisions)
        gradient = matrix @ (weights * (outcome - fitted)) - precisions * coefficients
        step = np.linalg.solve(curvature, gradient)
        settled = step @ gradient < SETTLED
        for _ in range(12):
            reached, scores = loss(coefficients + step)
            if settled or reached <= lowest:
                break
            step /= 2
        coefficients, stuck, lowest = coefficients + step, reached >= lowest, reached
        if settled or stuck or not binary:
            break
    fitted = expected(scores, binary)
    return Fit(coefficients, curvature, fitted, slope(fitted, binary))


def steadied(gram: Array) -> Array:
    """Rounding in single precision must not turn a matrix of collinear columns indefinite."""
    return gram + np.diag(2e-6 * gram.diagonal().astype(float))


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
