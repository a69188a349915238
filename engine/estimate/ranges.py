"""From the outcome's level under each answer to a comparison and its 95% range."""

import math
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from engine.dataset import Array
from engine.estimate.findings import Ranged

# What the levels are: shares, means of an amount (with a long tail or without), or log odds.
Scale = Literal["share", "amount", "skewed", "odds"]
EDGE = 1e-9
NORMAL = 1.959964
_SCORES = np.linspace(-2, 2, 33) * NORMAL


class Levels:
    """`levels[draw, answer]` with their `covariance`. A draw is one time order and one filling of blanks.

    Each draw has its own range. The range that is given holds 95% of their mixture, so it allows for
    sampling, for the blanks and for what is not known of the order. A contrast takes the fewer of its two
    levels' degrees of `freedom`. A share of all or none shows no variance, so its range comes from its
    effective sample size, if those `sizes` are given.
    """

    def __init__(
        self, levels: Array, covariance: Array, freedom: Array, scale: Scale, sizes: Array | None = None
    ) -> None:
        self.sizes = sizes
        self.levels, self.covariance, self.freedom, self.scale = levels, covariance, freedom, scale
        self.errors = np.sqrt(np.maximum(covariance.diagonal(axis1=1, axis2=2), 0))
        self.shares = np.clip(levels, EDGE, 1 - EDGE)
        self._multipliers = stdtrit(freedom, 0.975).tolist()
        self._differences: dict[tuple[int, int], _Mixture] = {}

    def level(self, answer: int) -> Ranged:
        return _Mixture(self.levels[:, answer], *self._sides(answer, self._multiplier([answer]))).ranged

    def difference(self, answer: int, reference: int) -> Ranged:
        return self._difference(answer, reference).ranged

    def p_value(self, answer: int, reference: int) -> float:
        """Under 0.05 where the difference's range excludes 0."""
        under = float(self._difference(answer, reference).share_under(np.zeros(1))[0])
        score, pair = ndtri(max(min(under, 1 - under), 1e-300)), [answer, reference]
        return float(2 * stdtr(self.freedom[pair].min(), score * self._multiplier(pair) / NORMAL))

    def standard_error(self, answer: int, reference: int) -> float:
        """Of the difference, from sampling alone."""
        return float(np.sqrt(self._variance([answer, reference], np.ones((1, 2))).mean()))

    def odds_ratio(self, answer: int, reference: int) -> Ranged:
        shares = self.shares[:, [answer, reference]]
        return self._ratio([answer, reference], shares / (1 - shares), 1 / (shares * (1 - shares)))

    def risk_ratio(self, answer: int, reference: int) -> Ranged:
        shares = self.shares[:, [answer, reference]]
        return self._ratio([answer, reference], shares, 1 / shares)

    def _multiplier(self, answers: list[int]) -> float:
        return max(self._multipliers[answer] for answer in answers)

    def _sides(self, answer: int, multiplier: float) -> tuple[Array, Array]:
        """How far a level's range reaches below and above it. It leans away from what cannot be."""
        levels, reach = self.levels[:, answer], multiplier * self.errors[:, answer]
        if self.scale == "share" and self.sizes is not None and not EDGE < levels.mean() < 1 - EDGE:
            reach = 1 - 0.025 ** (1 / self.sizes[answer])  # Clopper and Pearson's
            return reach * levels, reach * (1 - levels)
        if self.scale == "share":  # on the logit scale
            shares = self.shares[:, answer]
            odds, step = shares / (1 - shares), np.exp(np.minimum(reach / (shares * (1 - shares)), 30))
            return shares - odds / (odds + step), odds / (odds + 1 / step) - shares
        if self.scale == "skewed" and (levels > reach / 2).all():  # on the log scale
            return -levels * np.expm1(-reach / levels), levels * np.expm1(reach / levels)
        return reach, reach

    def _difference(self, answer: int, reference: int) -> "_Mixture":
        """Zou and Donner's MOVER: each end draws on the side of each level's range that leads to it."""
        if known := self._differences.get((answer, reference)):
            return known
        errors = self.errors[:, answer] * self.errors[:, reference]
        correlation = self.covariance[:, answer, reference] / np.maximum(errors, 1e-300)
        multiplier = self._multiplier([answer, reference])
        (below, above), (other_below, other_above) = (self._sides(a, multiplier) for a in (answer, reference))

        def combined(a: Array, b: Array) -> Array:
            return np.sqrt(np.maximum(a * a + b * b - 2 * correlation * a * b, 0))

        centres = self.levels[:, answer] - self.levels[:, reference]
        found = _Mixture(centres, combined(below, other_above), combined(above, other_below))
        return self._differences.setdefault((answer, reference), found)

    def _ratio(self, pair: list[int], values: Array, slopes: Array) -> Ranged:
        """On the log scale, whose `slopes` against the two levels give the variance."""
        reach = np.minimum(self._multiplier(pair) * np.sqrt(self._variance(pair, slopes)), 10)
        return exponential(_Mixture(np.log(values[:, 0] / values[:, 1]), reach, reach).ranged)

    def _variance(self, pair: list[int], slopes: Array) -> Array:
        (a, b), (own, other), covariance = pair, slopes.T, self.covariance
        crossed = own * other * (covariance[:, a, b] + covariance[:, b, a])
        return np.maximum(own**2 * covariance[:, a, a] + other**2 * covariance[:, b, b] - crossed, 0)


def exponential(logs: Ranged, factor: float = 1.0) -> Ranged:
    return Ranged(*(math.exp(min(max(factor * each, -50), 50)) for each in vars(logs).values()))


class _Mixture:
    """Of two-piece normal curves, each with 95% between `below` under its centre and `above` over it."""

    def __init__(self, centres: Array, below: Array, above: Array) -> None:
        self.centres = centres[:, None]
        self.below, self.above = (np.maximum(each, 1e-12)[:, None] / NORMAL for each in (below, above))

    def share_under(self, points: Array) -> Array:
        distance = points - self.centres
        return ndtr(distance / np.where(distance < 0, self.below, self.above)).sum(axis=0) / len(distance)

    @cached_property
    def ranged(self) -> Ranged:
        if len(self.centres) == 1:
            centre = self.centres.item()
            return Ranged(centre, centre - NORMAL * self.below.item(), centre + NORMAL * self.above.item())
        points = np.sort(self.centres + _SCORES * np.where(_SCORES < 0, self.below, self.above), axis=None)
        low, high = np.interp([-NORMAL, NORMAL], ndtri(self.share_under(points)), points).tolist()
        return Ranged(float(self.centres.mean()), low, high)
