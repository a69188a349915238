"""Weighted logistic or linear regression with normal priors, and a search for interactions."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from engine.dataset import Array

MOST_STEPS = 30
SETTLED = 0.1  # the squared length of a step, in standard errors
# The most that a step moves any row's log odds. The curvature changes by no more, on the log scale.
SAFE_MOVE, SMALL_MOVE = 1.0, 0.1
FURTHEST_GUESS = 7.0  # log odds, beyond which a row that was guessed wrongly would throw the first step
STALE = 0.16  # of the rows' information has moved. Half of that in one column shifts its error by 4%
ROUGHLY_STALE = 1.0  # the same, while the curvature only steers
SLOW = 0.7  # of the last step's squared length. A longer step shows that a rare column's curvature is stale
MOST_STEERED = 10  # steps
THINNING = 4  # a rough curvature takes at most one row in so many, unless they hold too much to spare
ROWS_PER_COLUMN = 5  # in a sample, with fewer than which it steers so badly that nothing is saved
MOST_STOOD_FOR = 0.5  # the information that one row may stand for, about what a prior gives a column


class Fit(NamedTuple):
    coefficients: Array
    covariance: Array  # the inverse curvature of the penalised log-likelihood
    scores: Array
    fitted: Array
    variances: Array  # of each row's outcome by the model; 1 for a measured outcome
    curvature: "Curvature | None" = None


def expected(scores: Array, binary: bool) -> Array:
    return 1 / (1 + np.exp(-scores.clip(-15, 15))) if binary else scores


def slope(means: Array, binary: bool) -> Array:
    return means * (1 - means) if binary else np.ones_like(means)


def fit(
    matrix: Array,
    outcome: Array,
    weights: Array,
    precisions: Array,
    start: Array | Fit,
    binary: bool,
    compared: int | None = None,
) -> Fit:
    """Newton's method, with its steps halved while they overshoot. `matrix` is [column, row].

    The `start` is a guess at each row's score, or a fit of the first columns. The curvature is the costly
    part, so a rough one steers until the fit is close. From then on it comes from all the rows, and is
    worked out again once it is stale, above all for the first `compared` columns.
    """

    def loss(coefficients: Array, scores: Array) -> float:
        each = np.maximum(scores, 0) + np.log(1 + np.exp(-np.abs(scores))) - outcome * scores
        return float((weights * each).sum(dtype=float) + precisions @ coefficients**2 / 2)

    def is_stale(then: Array, now: Array, limit: float) -> bool:
        change = now - then
        if np.abs(change).sum() > limit * now.sum():
            return True
        return bool((np.abs(watched @ change) > limit / 2 * (watched @ now)).any())

    if isinstance(start, Fit):
        assert start.curvature
        curvature = Curvature(matrix, start.curvature.information, precisions, known=start.curvature.gram)
        coefficients = np.append(start.coefficients, np.zeros(len(matrix) - len(start.coefficients)))
        if not binary:
            coefficients = curvature.solved(matrix @ (weights * outcome))
    else:
        guess = start.clip(-FURTHEST_GUESS, FURTHEST_GUESS) if binary else start
        fitted = expected(guess, binary)
        curvature = Curvature(matrix, weights * slope(fitted, binary), precisions, rough=binary)
        coefficients = curvature.solved(matrix @ (weights * (outcome - fitted) + curvature.counted * guess))
    scores, watched = coefficients.astype(np.float32) @ matrix, matrix[:compared] ** 2
    last, before, length, steering = curvature.information, None, np.inf, True
    for steps in range(MOST_STEPS if binary else 0):
        fitted = expected(scores, binary)
        now = weights * slope(fitted, binary)
        gradient = matrix @ (weights * (outcome - fitted)) - precisions * coefficients
        step, after = curvature.solved(gradient), None
        if steps or curvature.rough:
            steering = steering and steps < MOST_STEERED and is_stale(last, now, STALE / 2)
        if (
            (curvature.rough and not steering)
            or step @ gradient > SLOW * length
            or is_stale(curvature.information, now, ROUGHLY_STALE if steering else STALE)
        ):
            curvature = Curvature(matrix, now, precisions, rough=steering)
            step = curvature.solved(gradient)
        moved: Array = step.astype(np.float32) @ matrix
        length, furthest = step @ gradient, np.abs(moved).max()
        while furthest > SAFE_MOVE:
            before = before or loss(coefficients, scores)
            if (after := loss(coefficients + step, scores + moved)) <= before:
                break
            step, moved, furthest, after = step / 2, moved / 2, furthest / 2, None
        coefficients, scores, last, before = coefficients + step, scores + moved, now, after
        if length < SETTLED or furthest < SMALL_MOVE:
            if not steering:
                break
            steering = False
    fitted = expected(scores, binary)
    return Fit(coefficients, curvature.inverse(), scores, fitted, slope(fitted, binary), curvature)


class Curvature:
    """Of the penalised log-likelihood, given each row's `information`. It is factored once for all its steps.

    A `rough` one has a systematic sample of the rows by their information, each `counted` for those left out.
    It may miss a rare column's few rows, so every column is given what one drawn row stands for.
    """

    def __init__(
        self,
        matrix: Array,
        information: Array,
        precisions: Array,
        rough: bool = False,
        known: Array | None = None,
    ) -> None:
        """`known` is the `gram` of the first columns, at the same information."""
        self.rough, self.information, self.counted = rough, information, information
        if rough:
            thinning = min(THINNING, len(information) / (ROWS_PER_COLUMN * len(matrix)))
            interval = min(thinning * information.mean(), MOST_STOOD_FOR)
            passed = np.cumsum(np.minimum(information / interval, 1)).astype(np.int32)
            self.counted = np.maximum(information, interval)
            self.counted[1:] *= passed[1:] > passed[:-1]
            rows, precisions = np.flatnonzero(self.counted > 0), precisions + interval
            self.gram = gram_of(matrix.take(rows, axis=1) * np.sqrt(self.counted[rows]))
        elif known is None:
            self.gram = gram_of(matrix * np.sqrt(information))
        else:
            added = matrix @ (matrix[len(known) :] * information).T
            self.gram = np.hstack([np.vstack([known, added[: len(known)].T]), added])
        self.whole = steadied(self.gram, precisions)
        self._factors = lapack.dgetrf(self.whole.T)[:2]

    def solved(self, target: Array) -> Array:
        return lapack.dgetrs(*self._factors, target)[0]

    def inverse(self) -> Array:
        return lapack.dgetri(*self._factors, lwork=self.whole.size)[0]


def gram_of(matrix: Array) -> Array:
    """The columns' products with each other. Being symmetric, they cost half of any other product."""
    return matrix @ matrix.T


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
    # Every row counts with the commoner sign, and then the others twice against it.
    scaled = centred * np.sqrt(np.abs(residuals))
    fewer = min(residuals > 0, residuals < 0, key=np.count_nonzero)
    scores = gram_of(scaled) - 2 * gram_of(scaled.take(np.flatnonzero(fewer), axis=1))
    centred *= centred
    centred *= np.sqrt(variances)
    return scores**2 / (gram_of(centred) + 0.05)
