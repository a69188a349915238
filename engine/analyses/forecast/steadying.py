"""Correct the luck of a plan's worlds by the information in many more, as a control variate."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields

import numpy as np

from engine.analyses.forecast.comparisons import comparisons_of
from engine.analyses.forecast.curves import Curve
from engine.analyses.forecast.sizing import chances
from engine.analyses.forecast.textbook import wanted_power
from engine.dataset import Array
from engine.evaluate.metrics import METRICS, Metric
from engine.evaluate.precision import Comparisons, Stake
from engine.support.tasks import Result

FURTHEST, HALVINGS = 16.0, 14  # the logarithm of a size that stands for none, and steps to a thousandth
FEWEST_PAIRS = 12
MIDDLE = (1 / 3, 2 / 3)  # of the ratios, whose mean is steadier than their median
MOST_ERRORS = 2.0  # by which the estimator's own worlds may be overruled


def variance_factor(
    curve: Curve, pairs: Sequence[tuple[Result, Result]], informed: Sequence[Result]
) -> float:
    """On the curve's sampling variances, so that it asks for the size that all the `informed` worlds would.

    `pairs` hold a world's comparisons by the estimator, for one respondent, and by its information.
    """
    spec, stake = curve.specification, curve.stake
    goals = {metric: level for metric, level in spec.thresholds.items() if METRICS[metric].of_comparisons}
    goals = goals or {"power": wanted_power(spec)}
    if len(pairs) < FEWEST_PAIRS:
        return 1.0
    fitted, alongside = (
        _needed([_among(pair[side], pair[1 - side]["variables"]) for pair in pairs], stake, goals)
        for side in (0, 1)
    )
    sized = np.minimum(fitted, alongside) < FURTHEST
    ratios = np.sort((fitted - alongside)[sized])
    if len(ratios) < FEWEST_PAIRS or _spread(ratios) >= _spread(fitted[sized]):
        return 1.0  # the information tells too little of what the estimator would find
    every = _needed([_among(each, each["variables"]) for each in informed], stake, goals)
    if (wanted := np.nanquantile(every, spec.share)) >= FURTHEST:
        return 1.0
    wanted += ratios[slice(*(round(end * len(ratios)) for end in MIDDLE))].mean()
    error = MOST_ERRORS * np.sqrt(spec.share * (1 - spec.share) / len(pairs))
    shares = np.clip(spec.share + np.array([-error, 0, error]), 0, 1 - 1e-9)
    low, own, high = _least(lambda sizes: chances(curve, goals, sizes)[:, 0] > shares, len(shares))
    return float(np.exp(np.clip(wanted, low, high) - own)) if own < FURTHEST else 1.0


def _spread(values: Array) -> float:
    return float(np.ptp(np.quantile(values, (0.25, 0.75))))


def _among(saved: Result, variables: Sequence[int]) -> Result:
    """The comparisons of those variables. Information leaves some fields at 1."""
    kept = np.isin(saved["variables"], variables)
    return {
        field.name: (saved.get(field.name, 1) * np.ones(len(kept)))[kept] for field in fields(Comparisons)
    }


def _needed(saved: Sequence[Result], stake: Stake, goals: Mapping[Metric, float]) -> Array:
    """The logarithm of each world's size; NaN where it has nothing to compare."""
    comparisons = comparisons_of(saved)

    def enough(sizes: Array) -> Array:
        scaled, met = comparisons.with_more_rows(sizes[:, None]), np.ones(len(sizes), bool)
        for metric, level in goals.items():
            declared = METRICS[metric]
            assert declared.of_comparisons
            met &= declared.sign * (declared.of_comparisons(scaled, stake) - level) >= 0
        return met

    return np.where(np.isnan(comparisons.sampling[:, 0]), np.nan, _least(enough, len(saved)))


def _least(enough: Callable[[Array], Array], count: int) -> Array:
    """The logarithms of the smallest sizes that are enough, by halving."""
    low, high = np.zeros(count), np.full(count, FURTHEST)
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        met = enough(np.exp(middle))
        low, high = np.where(met, low, middle), np.where(met, middle, high)
    return high
