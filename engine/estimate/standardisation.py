"""The outcome's level if everyone gave each answer, for one choice of what to hold fixed.

A regression predicts each respondent's outcome under each answer, and the predictions are averaged
(the g-formula). The effect may vary: the model takes in the interactions that the rows show.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.estimate import regression, within_clusters
from engine.estimate.fixed_effects import FixedEffects
from engine.estimate.ranges import Scale
from engine.estimate.uncertainty import Estimate, Residuals, has_few_clusters
from engine.estimate.variance import TaylorVariance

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
MOST_COLUMNS = 1000  # more than any one variable has


class Problem(NamedTuple):
    """One fit. `answers` are codes under `size`, and `owners` are the variables of `held[column, row]`."""

    answers: Array
    size: int
    reference: int
    held: Array
    owners: Array
    factors: list[Array]  # held fixed level by level, which takes a linear model
    outcome: Array
    scale: Scale
    variance: TaylorVariance
    products: tuple[tuple[int, int], ...] = ()  # an answer, and a variable by which its effect may vary


class Lead(NamedTuple):
    """What one fit passes to the next of the same exposure and rows, which holds other columns fixed."""

    scores: Array
    products: list[tuple[int, int]]  # by the columns' keys
    varying: Array  # the precisions of each answer's effect by propensity


def standardised(fitted: "Fitted") -> Estimate:
    """A level for each answer, and last the level as things are."""
    problem = fitted.problem
    model, outcome, unit = fitted.model, fitted.outcome, fitted.unit
    # Controls stand for the population that the cases came from.
    shares = model.weights * (1 - outcome) if problem.scale == "odds" else model.weights
    shares = shares / shares.sum()
    as_shares = fitted.logistic and problem.scale == "share"
    levels, gradients, direct = model.averaged(fitted.found, shares, as_shares)
    as_it_is = shares @ outcome
    levels = fitted.centre + unit * np.array([*levels, as_it_is], float)
    if model.fixed and problem.scale == "share":  # a straight line can leave the possible shares
        levels = levels.clip(0.5 / len(outcome), 1 - 0.5 / len(outcome))
    influence = unit * np.vstack([direct, shares * (outcome - as_it_is)])
    residuals = fitted.residuals(gradients, shares if model.fixed else 0.0)
    return Estimate(levels, influence, residuals, problem.reference)


class Fitted:
    """A problem's regression. Its `outcome` is less the `centre`, and in `unit`s."""

    def __init__(self, problem: Problem, lead: Lead | None = None) -> None:
        self.problem = problem
        clusters, weights = problem.variance.clusters, problem.variance.weights.astype(np.float32)
        self.logistic = logistic = problem.scale in ("share", "odds") and not problem.factors
        self.centre = 0.0 if logistic else problem.outcome.mean()
        self.unit = 1.0 if logistic else problem.outcome.std() or 1.0
        self.outcome = ((problem.outcome - self.centre) / self.unit).astype(np.float32)
        fixed = FixedEffects(problem.factors, weights) if problem.factors else None
        self.model = model = _Model(problem, weights, fixed)
        self.found = model.fitted(self.outcome, logistic, lead)
        self.lead, self._taken, self._correlation = model.lead(self.found), None, 0.0
        if clusters is not None and not (fixed or has_few_clusters(problem.variance)):
            self.found, self._taken, self._correlation = within_clusters.refitted(
                model.matrix, self.outcome, weights, model.precisions, self.found, clusters, logistic
            )

    def residuals(self, gradients: Array, unmodelled: Array | float = 0.0) -> Residuals:
        """Of some levels, given their slopes against the coefficients and any pull that passes these by."""
        model, found = self.model, self.found
        solved = gradients @ found.covariance
        pulls = solved.astype(np.float32) @ model.within
        if self._taken is not None:
            pulls -= (solved @ self._taken)[:, self.problem.variance.clusters]
        return Residuals(
            pulls=pulls * model.weights + unmodelled,
            values=self.unit * (self.outcome - found.fitted),
            fit=found,
            matrix=model.within,
            precisions=model.precisions,
            fixed=model.fixed,
            logistic=self.logistic,
            unshared=1 - self._correlation,
            prior=self.unit**2 * (solved * model.precisions) @ solved.T,
        )


class _Model:
    """Columns: each answer, a constant, those held fixed, each answer by its propensity, and products."""

    def __init__(self, problem: Problem, weights: Array, fixed: FixedEffects | None) -> None:
        answers, count, held, owners = problem.answers, problem.size, problem.held, problem.owners
        self.count, self.weights, self.fixed = count, weights, fixed
        own = (answers == np.arange(count)[:, None]).astype(np.float32)
        self.plain = count + 1 + len(held)
        self.owners = np.concatenate([np.full(count, -1), [-2], owners])
        asked = [(a, b) for a, variable in problem.products for b in np.flatnonzero(self.owners == variable)]
        # With room for every product, so that adding one copies nothing.
        room = self.plain + count + len(asked) + SEARCHES * MOST_INTERACTIONS
        self._room = np.empty((room, len(answers)), np.float32)
        columns = [own, np.ones((1, len(answers)), np.float32), held, own]
        self.matrix = np.concatenate(columns, out=self._room[: self.plain + count])
        self.within = fixed.within(self.matrix) if fixed else self.matrix  # what the fit sees
        varying, given = self.within[:count], self.within[count : self.plain]
        gram = regression.gram_of(self.within[: self.plain])
        shared = gram[count:, :count]
        slopes = np.linalg.solve(regression.steadied(gram[count:, count:], 0.01), shared)
        # For each pair of answers, the respondents' worth of information that adjusting leaves.
        self.comparable = _comparable(gram[:count, :count] - shared.T @ slopes)
        propensities = own - varying + slopes.T.astype(np.float32) @ given
        propensities -= propensities.mean(axis=1, keepdims=True)
        self.propensities = propensities / (propensities.std(axis=1, keepdims=True) + 1e-3)
        self.matrix[self.plain :] *= self.propensities
        if fixed:
            self.within[self.plain :] = fixed.within(self.matrix[self.plain :])
        priors = (
            [ANSWER_PRIOR / 2**0.5] * count + [100.0] + [COLUMN_PRIOR] * len(held) + [VARYING_PRIOR] * count
        )
        self.precisions = np.array(priors) ** -2
        self.products: list[tuple[int, int]] = []
        self._multiply(*np.array(asked, int).reshape(-1, 2).T)

    def fitted(self, outcome: Array, binary: bool, lead: Lead | None) -> regression.Fit:
        """With a `lead`, its products are taken over, and none is searched for."""
        mean = np.clip(np.average(outcome, weights=self.weights), 1e-4, 1 - 1e-4)
        start: Array | regression.Fit = np.full(
            len(outcome), np.log(mean / (1 - mean)) if binary else 0, np.float32
        )
        if lead:
            start, places = lead.scores, {key: place for place, key in enumerate(self._keys)}
            pairs = [(places[a], places[b]) for a, b in lead.products if a in places and b in places]
            self._multiply(*np.array([p for p in pairs if p not in self.products], int).reshape(-1, 2).T)
            self.precisions[self.plain : self.plain + self.count] = lead.varying
        left = self.fixed.within(outcome[None])[0] if self.fixed else outcome
        for search in range(SEARCHES + 1):
            found = regression.fit(
                self.within, left, self.weights, self.precisions, start, binary, self.count
            )
            if lead or search == SEARCHES or not self._widened(left, found, binary):
                break
            start = found
        scores = found.scores + (outcome - left)
        return found._replace(scores=scores, fitted=scores) if self.fixed else found

    def lead(self, found: regression.Fit) -> Lead:
        keys, varying = self._keys, self.precisions[self.plain : self.plain + self.count]
        return Lead(found.scores, [(keys[left], keys[right]) for left, right in self.products], varying)

    @cached_property
    def _keys(self) -> list[int]:
        """Of each plain column, from its variable and its place among that variable's columns."""
        order = np.argsort(self.owners, kind="stable")
        earlier = np.argsort(order) - np.searchsorted(self.owners[order], self.owners)
        return (self.owners * MOST_COLUMNS + earlier).tolist()

    def averaged(self, found: regression.Fit, shares: Array, as_shares: bool) -> tuple[Array, Array, Array]:
        """For each answer: the level, its slope against each coefficient, and each row's own part in it."""
        count, plain, matrix = self.count, self.plain, self.matrix
        # The columns that depend on the answer: each is one answer's indicator times a factor.
        terms = [(at, a, b) for at, (a, b) in enumerate(self.products, plain + count) if a < count]
        changed = [*range(count), *range(plain, plain + count), *(at for at, _, _ in terms)]
        coefficients = found.coefficients.astype(np.float32)
        scores = coefficients[:count, None] + coefficients[plain : plain + count, None] * self.propensities
        for at, answer, other in terms:
            scores[answer] += coefficients[at] * matrix[other]
        scores += found.scores - coefficients[changed] @ matrix[changed]
        means = regression.expected(scores, as_shares)
        pulls = shares * regression.slope(means, as_shares)
        gradients, answers = (self.within @ pulls.T).T, np.arange(count)
        gradients[:, changed] -= pulls @ matrix[changed].T
        gradients[answers, answers] += pulls.sum(axis=1)
        gradients[answers, plain + answers] += np.vecdot(pulls, self.propensities)
        for at, answer, other in terms:
            gradients[answer, at] += pulls[answer] @ matrix[other]
        levels = means @ shares
        return levels, gradients, shares * (means - levels[:, None])

    def _widened(self, outcome: Array, found: regression.Fit, binary: bool) -> bool:
        """Add the products that the residuals call for, and free an effect that clearly varies."""
        errors = self.weights * (outcome - found.fitted)
        variances = self.weights**2 * found.variances if binary else errors**2
        varying = np.arange(self.plain, self.plain + self.count)
        prior = self.precisions[varying] ** -1
        learned = np.maximum(prior - found.covariance.diagonal()[varying], 1e-9)
        freed = varying[(found.coefficients[varying] ** 2 > CLEAR_VARYING**2 * learned) & (prior < 1)]
        self.precisions[freed] = 1.0

        scores = regression.interaction_scores(self.matrix[: self.plain], errors, variances)
        scores *= np.triu(self.owners[:, None] != self.owners) & (self.owners[:, None] != -2)
        scores[:, self.count] = 0
        if self.count == 2:
            scores[0] = 0  # the other answer's products say the same
        for pair in self.products:
            scores[pair] = 0
        clear = np.flatnonzero(scores > CLEAR_INTERACTION**2)
        best = clear[np.argsort(-scores.flat[clear])][:MOST_INTERACTIONS]
        self._multiply(*np.divmod(best, self.plain))
        return bool(best.size or freed.size)

    def _multiply(self, left: Array, right: Array) -> None:
        if left.size:
            self.products += zip(left.tolist(), right.tolist(), strict=True)
            products = self.matrix[left] * self.matrix[right]
            self._room[len(self.matrix) :][: len(products)] = products
            self.matrix = self._room[: len(self.matrix) + len(products)]
            self.within = np.vstack([self.within, self.fixed.within(products)]) if self.fixed else self.matrix
            self.precisions = np.append(self.precisions, np.full(len(left), INTERACTION_PRIOR**-2))

    def given(self, answer: int) -> tuple[list[int], Array]:
        """The columns that depend on the answer, and how they would change if everyone gave this one."""
        own = np.zeros_like(self.propensities)
        own[answer] = 1
        changed = [*range(self.count), *range(self.plain, self.plain + self.count)]
        columns = [*own, *(own * self.propensities)]
        for place, (left, right) in enumerate(self.products, self.plain + self.count):
            if left < self.count:
                changed.append(place)
                columns.append(own[left] * self.matrix[right])
        return changed, np.array(columns) - self.matrix[changed]


def _comparable(left_over: Array) -> Array:
    """1 / the variance of a contrast in a linear regression: n₁n₂ / (n₁ + n₂) with nothing to adjust for."""
    inverse = np.linalg.inv(left_over + 1e-3 * np.eye(len(left_over)))
    variances = inverse.diagonal()[:, None] + inverse.diagonal() - 2 * inverse
    return 1 / np.maximum(np.abs(variances), 1e-12)
