"""Judge vote shares as forecasts: the Brier score, reliability and the calibration curve."""

import numpy as np

from engine.analyses.links.findings import CalibrationBin, Reliability
from engine.dataset import Array

BINS = 10
NEAR_EIGHTY = (0.7, 0.9)


def brier_score(said: Array, real: Array) -> float:
    return float(np.mean((said - real) ** 2))


def corrected_reliability(said: Array, real: Array) -> float:
    """Murphy's reliability over the distinct forecasts, less Ferro and Fricker's bias, and at least 0.

    A forecast made once has no correction, and would add its whole squared error. So forecasts are
    grouped to the nearest 5%, each group standing at its mean.
    """
    counts, means, observed = _groups(np.round(said * 20).astype(int), said, real)
    bias = np.where(counts > 1, counts / np.maximum(counts - 1, 1) * observed * (1 - observed), 0)
    return max(float((counts * (means - observed) ** 2 - bias).sum() / len(said)), 0.0)


def calibration_curve(said: Array, real: Array) -> tuple[CalibrationBin, ...]:
    counts, means, observed = _groups(np.minimum((said * BINS).astype(int), BINS - 1), said, real)
    return tuple(map(CalibrationBin, means.tolist(), observed.tolist(), counts.tolist()))


def calibration_gap(said: Array, real: Array) -> float:
    """The mean distance of the calibration curve from the diagonal, weighted by pairs."""
    return sum(each.pairs * abs(each.said - each.real) for each in calibration_curve(said, real)) / len(said)


def reliability_of(said: Array, real: Array) -> Reliability:
    if not len(said):
        return Reliability(np.nan, np.nan, (), None)
    near = (said >= NEAR_EIGHTY[0]) & (said <= NEAR_EIGHTY[1])
    near_eighty = None
    if near.any():
        near_eighty = CalibrationBin(float(said[near].mean()), float(real[near].mean()), int(near.sum()))
    return Reliability(
        brier_score(said, real), corrected_reliability(said, real), calibration_curve(said, real), near_eighty
    )


def _groups(numbers: Array, said: Array, real: Array) -> tuple[Array, Array, Array]:
    _, group, counts = np.unique(numbers, return_inverse=True, return_counts=True)
    return counts, np.bincount(group, said) / counts, np.bincount(group, real) / counts
