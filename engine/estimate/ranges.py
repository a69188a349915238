"""From the outcome's level under each answer to a comparison and its 95% range."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from engine.dataset import Array
from engine.estimate.findings import Ranged

EDGE = 1e-9
NORMAL = 1.959964
_SCORES = np.linspace(-2, 2, 33) * NORMAL


class Levels:
    """`levels[draw, answer]` with their `covariance`. A draw is one time order and one filling of blanks.

    Each draw has its own range. The range that is given holds 95% of their mixture, so it allows for
    sampling, for the blanks and for what is not known of the order.
    """

    def __init__(self, levels: Array, covariance: Array, freedom: float, binary: bool) -> None:
        self.levels, self.covariance, self.freedom = levels, covariance, freedom
        self.multiplier = float(stdtrit(freedom, 0.975))
        self.errors = np.sqrt(np.maximum(covariance.diagonal(axis1=1, axis2=2), 0))
        self.below = self.above = self.multiplier * self.errors
        self.shares = np.clip(levels, EDGE, 1 - EDGE)
        if binary:  # a share's range is made on the logit scale, so that it leans away from 0 and 1
            odds = self.shares / (1 - self.shares)
            step = np.exp(np.minimum(self.below / (self.shares * (1 - self.shares)), 30))
            self.below = self.shares - odds / (odds + step)
            self.above = odds / (odds + 1 / step) - self.shares

    def level(self, answer: int) -> Ranged:
        return _Mixture(self.levels[:, answer], self.below[:, answer], self.above[:, answer]).ranged()

    def difference(self, answer: int, reference: int) -> Ranged:
        return self._difference(answer, reference).ranged()

    def p_value(self, answer: int, reference: int) -> float:
        """Under 0.05 where the difference's range excludes 0."""
        under = float(self._difference(answer, reference).share_under(np.zeros(1))[0])
        score = ndtri(max(min(under, 1 - under), 1e-300))
        return float(2 * stdtr(self.freedom, score * self.multiplier / NORMAL))

    def standard_error(self, answer: int, reference: int) -> float:
        """Of the difference, from sampling alone."""
        return float(np.sqrt(self._variance([answer, reference], np.ones((1, 2))).mean()))

    def odds_ratio(self, answer: int, reference: int) -> Ranged:
        shares = self.shares[:, [answer, reference]]
        return self._ratio([answer, reference], shares / (1 - shares), 1 / (shares * (1 - shares)))

    def risk_ratio(self, answer: int, reference: int) -> Ranged:
        shares = self.shares[:, [answer, reference]]
        return self._ratio([answer, reference], shares, 1 / shares)

    def _difference(self, answer: int, reference: int) -> "_Mixture":
        """Zou and Donner's MOVER: each end draws on the side of each level's range that leads to it."""
        errors = self.errors[:, answer] * self.errors[:, reference]
        correlation = self.covariance[:, answer, reference] / np.maximum(errors, 1e-300)

        def combined(a: Array, b: Array) -> Array:
            return np.sqrt(np.maximum(a * a + b * b - 2 * correlation * a * b, 0))

        return _Mixture(
            self.levels[:, answer] - self.levels[:, reference],
            combined(self.below[:, answer], self.above[:, reference]),
            combined(self.above[:, answer], self.below[:, reference]),
        )

    def _ratio(self, pair: Sequence[int], values: Array, slopes: Array) -> Ranged:
        """On the log scale, whose `slopes` against the two levels give the variance."""
        reach = np.minimum(self.multiplier * np.sqrt(self._variance(pair, slopes)), 10)
        logs = _Mixture(np.log(values[:, 0] / values[:, 1]), reach, reach).ranged()
        return Ranged(math.exp(logs.estimate), math.exp(logs.low), math.exp(logs.high))

    def _variance(self, pair: Sequence[int], slopes: Array) -> Array:
        gradient = slopes * [1, -1]
        covariance = self.covariance[:, pair][:, :, pair]
        return np.maximum((gradient[:, :, None] * covariance * gradient[:, None, :]).sum(axis=(1, 2)), 0)


class _Mixture:
    """Of two-piece normal curves, each with 95% between `below` under its centre and `above` over it."""

    def __init__(self, centres: Array, below: Array, above: Array) -> None:
        self.centres = centres[:, None]
        self.below, self.above = (np.maximum(each, 1e-12)[:, None] / NORMAL for each in (below, above))

    def share_under(self, points: Array) -> Array:
        distance = points - self.centres
        return ndtr(distance / np.where(distance < 0, self.below, self.above)).mean(axis=0)

    def ranged(self) -> Ranged:
        if len(self.centres) == 1:
            centre = self.centres.item()
            return Ranged(centre, centre - NORMAL * self.below.item(), centre + NORMAL * self.above.item())
        points = np.sort(self.centres + _SCORES * np.where(_SCORES < 0, self.below, self.above), axis=None)
        low, high = np.interp([-NORMAL, NORMAL], ndtri(self.share_under(points)), points).tolist()
        return Ranged(float(self.centres.mean()), low, high)
