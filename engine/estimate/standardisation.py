"""The outcome's level if everyone gave each answer, for one choice of what to hold fixed.

A regression predicts each respondent's outcome under each answer, and the predictions are averaged
(the g-formula). The effect may vary: the model takes in the interactions that the rows show.
"""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.estimate import regression
from engine.estimate.variance import Sampling

# Standard deviations of the priors, in log odds or in a measured outcome's standard deviations. They
# keep a fit finite where a group has no cases, and widen the range wherever it extrapolates.
ANSWER_PRIOR = 3.0
COLUMN_PRIOR = 2.0
VARYING_PRIOR = 0.1  # of the effect, between those likely and unlikely to give the answer
INTERACTION_PRIOR = 2.0
CLEAR_VARYING = 2.5  # as a normal score
CLEAR_INTERACTION = 3.3
MOST_INTERACTIONS = 12
SEARCHES = 2


class Standardised(NamedTuple):
    """`levels` has one for each answer, and last the level as things are."""

    levels: Array
    covariance: Array
    comparable: Array  # [answer, answer]: respondents' worth of information on the pair, after adjusting


def standardised(
    answers: Array, count: int, held: Array, owners: Array, outcome: Array, sampling: Sampling, binary: bool
) -> Standardised:
    """`answers` are codes under `count`. `held[column, row]` is adjusted for; `owners` are its variables."""
    weights = sampling.weights.astype(np.float32)
    model = _Model(answers, count, held, owners, weights)
    found = model.fitted(outcome, binary)
    shares = weights / weights.sum()
    levels, gradients, direct = [], [], []
    for answer in range(count):
        changed, columns = model.given(answer)
        moved = found.coefficients[changed].astype(np.float32) @ (columns - model.matrix[changed])
        means = regression.expected(found.scores + moved, binary)
        pull = shares * regression.slope(means, binary)
        gradient = model.matrix @ pull
        gradient[changed] = columns @ pull
        levels.append(shares @ means)
        gradients.append(gradient)
        direct.append(shares * (means - levels[-1]))
    solved = np.array(gradients) @ found.covariance
    leverage = solved.astype(np.float32) @ model.matrix * weights  # of each row's outcome on each level
    used_up = len(found.covariance) - found.covariance.diagonal() @ model.precisions
    residuals = (outcome - found.fitted) / np.sqrt(max(1 - used_up / weights.sum(), 0.2), dtype=np.float32)
    as_it_is = shares @ outcome
    covariance = sampling.covariance(
        np.vstack([direct + leverage * residuals, shares * (outcome - as_it_is)])
    )
    if binary:
        # A group with few cases has small residuals by luck, so its variance is never below the model's.
        by_model = np.square(direct).sum(axis=1) + leverage**2 @ found.variances
        covariance[:count, :count] += np.diag(np.maximum(by_model - covariance.diagonal()[:count], 0))
    covariance[:count, :count] += (solved * model.precisions) @ solved.T
    return Standardised(np.array([*levels, as_it_is], float), covariance, model.comparable)


class _Model:
    """Columns: each answer, a constant, those held fixed, each answer by its propensity, and products."""

    def __init__(self, answers: Array, count: int, held: Array, owners: Array, weights: Array) -> None:
        self.count, self.weights = count, weights
        own = (answers == np.arange(count)[:, None]).astype(np.float32)
        given = np.vstack([np.ones((1, len(answers)), np.float32), held])
        shared = given @ own.T
        slopes = np.linalg.solve(regression.steadied(given @ given.T, 0.01), shared)
        self.comparable = _comparable(np.diag(own.sum(axis=1, dtype=float)) - shared.T @ slopes)
        propensities = slopes.T.astype(np.float32) @ given
        propensities -= propensities.mean(axis=1, keepdims=True)
        self.propensities = propensities / (propensities.std(axis=1, keepdims=True) + 1e-3)
        self.matrix = np.vstack([own, given, own * self.propensities])
        self.plain = count + len(given)
        self.owners = np.concatenate([np.full(count, -1), [-2], owners])
        priors = (
            [ANSWER_PRIOR / 2**0.5] * count + [100.0] + [COLUMN_PRIOR] * len(held) + [VARYING_PRIOR] * count
        )
        self.precisions = np.array(priors) ** -2
        self.products: list[tuple[int, int]] = []

    def fitted(self, outcome: Array, binary: bool) -> regression.Fit:
        start = np.zeros(len(self.matrix))
        mean = np.clip(np.average(outcome, weights=self.weights), 1e-4, 1 - 1e-4)
        start[self.count] = np.log(mean / (1 - mean)) if binary else 0
        for search in range(SEARCHES + 1):
            found = regression.fit(self.matrix, outcome, self.weights, self.precisions, start, binary)
            if search == SEARCHES or not self._widened(outcome, found, binary):
                break
            start = np.pad(found.coefficients, (0, len(self.matrix) - len(start)))
        return found

    def _widened(self, outcome: Array, found: regression.Fit, binary: bool) -> bool:
        """Add the products that the residuals call for, and free an effect that clearly varies."""
        residuals = self.weights * (outcome - found.fitted)
        variances = self.weights**2 * found.variances if binary else residuals**2
        varying = np.arange(self.plain, self.plain + self.count)
        prior = self.precisions[varying] ** -1
        learned = np.maximum(prior - found.covariance.diagonal()[varying], 1e-9)
        freed = varying[(found.coefficients[varying] ** 2 > CLEAR_VARYING**2 * learned) & (prior < 1)]
        self.precisions[freed] = 1.0

        scores = regression.interaction_scores(self.matrix[: self.plain], residuals, variances)
        scores *= np.triu(self.owners[:, None] != self.owners) & (self.owners[:, None] != -2)
        scores[:, self.count] = 0
        if self.count == 2:
            scores[0] = 0  # the other answer's products say the same
        for pair in self.products:
            scores[pair] = 0
        clear = np.flatnonzero(scores > CLEAR_INTERACTION**2)
        best = clear[np.argsort(-scores.flat[clear])][:MOST_INTERACTIONS]
        if best.size:
            left, right = np.divmod(best, self.plain)
            self.products += zip(left.tolist(), right.tolist(), strict=True)
            self.matrix = np.vstack([self.matrix, self.matrix[left] * self.matrix[right]])
            self.precisions = np.append(self.precisions, np.full(len(best), INTERACTION_PRIOR**-2))
        return bool(best.size or freed.size)

    def given(self, answer: int) -> tuple[list[int], Array]:
        """The columns that depend on the answer, as they would be if everyone gave this one."""
        own = np.zeros_like(self.propensities)
        own[answer] = 1
        changed = [*range(self.count), *range(self.plain, self.plain + self.count)]
        columns = [*own, *(own * self.propensities)]
        for place, (left, right) in enumerate(self.products, self.plain + self.count):
            if left < self.count:
                changed.append(place)
                columns.append(own[left] * self.matrix[right])
        return changed, np.array(columns)


def _comparable(left_over: Array) -> Array:
    """1 / the variance of a contrast in a linear regression: n₁n₂ / (n₁ + n₂) with nothing to adjust for."""
    inverse = np.linalg.inv(left_over + 1e-3 * np.eye(len(left_over)))
    variances = inverse.diagonal()[:, None] + inverse.diagonal() - 2 * inverse
    return 1 / np.maximum(np.abs(variances), 1e-12)
