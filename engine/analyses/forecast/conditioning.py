"""Correct each world's figures for how its signals differ from those of the user's data.

The pooled regression says what to expect of the data, and of each world. A world keeps its own
surprise, rescaled, around what is expected of the data (Beaumont's regression adjustment).
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.analyses.forecast.outcomes import Outcomes
from engine.dataset import Array
from engine.evaluate.metrics import METRICS
from engine.specification import Size, Specification
from engine.tasks import Result
from engine.worlds.regression import QUANTILES, predict, score_target

LOW, MEDIAN, HIGH = (QUANTILES.index(share) for share in (0.05, 0.5, 0.95))
SPREAD_FLOOR = 0.04  # keeps the ratio of two tiny spreads near 1
EDGE = 0.1  # figures move on a logit scale that ends this far beyond 0 and 1
MOST_WIDENING = 2.0
MOST_CLAIMS = 4.0  # colliders claimed for each real one, that a correction may imply
FEWEST_TO_COMPARE = 10  # worlds
SIGNAL_FLOOR = 0.25  # so that a signal which happens not to vary among the worlds cannot dominate


@dataclass(frozen=True, eq=False)
class Correction:
    """Found at the data's own size, and carried to every other size and stress of the same worlds."""

    specification: Specification
    shifts: Array  # [world, learner, metric], on the logit scale
    reach: Array  # [learner, metric, 2]: the regression's own 90% range, from the median, on that scale
    widening: float

    @property
    def uncorrected(self) -> list[tuple[str, str]]:
        """Each (learner, metric) that the regression was not fitted for, and so leaves alone."""
        spec = self.specification
        return [(spec.learners[a], spec.metrics[m]) for a, m in np.argwhere(np.isnan(self.shifts[0]))]

    def applied(self, outcomes: Outcomes, size: Size) -> Outcomes:
        spec = self.specification
        moved = _logit(_to_unit(spec, outcomes.values, size)) + self.shifts
        ends = _median(moved)[None] + np.moveaxis(self.reach, -1, 0)
        values, bounds = (_from_unit(spec, _expit(each), size) for each in (moved, ends))
        values = np.where(np.isnan(self.shifts), outcomes.values, values)
        precision, recall = (spec.metrics.index(metric) for metric in ("v_precision", "v_recall"))
        claims = outcomes.values[..., recall] / np.maximum(outcomes.values[..., precision], 1e-9)
        # Both count the same right colliders, but are predicted apart. None right means none found.
        most = values[..., precision] * np.fmax(claims, MOST_CLAIMS)
        values[..., recall] = np.where(values[..., recall] > most, most, values[..., recall])
        return replace(outcomes, values=values, bounds=np.moveaxis(bounds, 0, -1))


def correction(
    spec: Specification, measured: Result, trials: Sequence[Result | None], outcomes: Outcomes
) -> Correction:
    """`trials` and their `outcomes` are those at the data's own size."""
    prediction = predict([measured, *(trial["signals"] if trial else measured for trial in trials)])
    unknown = np.full((len(trials) + 1, len(QUANTILES)), np.nan)
    expected = np.array(
        [[prediction.quantiles.get(score_target(a, m), unknown) for m in spec.metrics] for a in spec.learners]
    ).transpose(2, 0, 1, 3)
    data, worlds = expected[0], expected[1:]
    distance = _distance(prediction.signals[0], prediction.signals[1:][outcomes.ran])
    novelty = prediction.disagreement[0] / prediction.usual_disagreement
    widening = float(np.clip(max(novelty, distance), 1, MOST_WIDENING))

    seen = _to_unit(spec, outcomes.values, spec.size)
    seen = np.where(np.isnan(seen), worlds[..., MEDIAN], seen)
    surprise = seen - worlds[..., MEDIAN]
    stretch = np.where(surprise < 0, _stretch(data, worlds, LOW), _stretch(data, worlds, HIGH))
    corrected = np.clip(data[..., MEDIAN] + widening * stretch * surprise, 0, 1)

    centre = data[..., MEDIAN, None]
    ends = np.clip(centre + widening * (data[..., [LOW, HIGH]] - centre), 0, 1)
    median = _median(np.where(np.isnan(outcomes.values), np.nan, _logit(corrected)))
    median = np.where(np.isnan(median), _logit(centre[..., 0]), median)
    return Correction(spec, _logit(corrected) - _logit(seen), _logit(ends) - median[..., None], widening)


def _distance(data: Array, worlds: Array) -> float:
    """Above 1 where the data's signals lie over twice as far from the worlds' as a typical world's do."""
    count = len(worlds)
    if count < FEWEST_TO_COMPARE:
        return 0.0
    # Each world is compared with the others alone, as the data are.
    means = np.vstack([worlds.mean(axis=0), (worlds.sum(axis=0) - worlds) / (count - 1)])
    squares = np.vstack([(worlds**2).mean(axis=0), ((worlds**2).sum(axis=0) - worlds**2) / (count - 1)])
    spreads = np.sqrt(np.maximum(squares - means**2, 0)) + SIGNAL_FLOOR
    distances = np.sqrt((((np.vstack([data, worlds]) - means) / spreads) ** 2).mean(axis=1))
    return float(distances[0] / (2 * np.median(distances[1:]) + 1e-9))


def _stretch(data: Array, worlds: Array, end: int) -> Array:
    spreads = [np.abs(each[..., end] - each[..., MEDIAN]) + SPREAD_FLOOR for each in (data, worlds)]
    return np.clip(spreads[0] / spreads[1], 0.25, 3)


def _to_unit(spec: Specification, values: Array, size: Size) -> Array:
    scales = (METRICS[metric].scale for metric in spec.metrics)
    return np.stack([scale.to_unit(values[..., m], size.variables) for m, scale in enumerate(scales)], -1)


def _from_unit(spec: Specification, values: Array, size: Size) -> Array:
    scales = (METRICS[metric].scale for metric in spec.metrics)
    return np.stack([scale.from_unit(values[..., m], size.variables) for m, scale in enumerate(scales)], -1)


def _median(values: Array) -> Array:
    """Over worlds, leaving out the undefined; NaN where all are."""
    return np.ma.median(np.ma.masked_invalid(values), axis=0).filled(np.nan)


def _logit(values: Array) -> Array:
    values = np.clip(values, 0, 1)
    return np.log((values + EDGE) / (1 + EDGE - values))


def _expit(values: Array) -> Array:
    return np.clip((1 + 2 * EDGE) / (1 + np.exp(-values)) - EDGE, 0, 1).round(9)
