"""The curves and steps of a measurement that its ranges and one slope leave out.

A shape confounds only as far as both the exposure and the outcome follow it, so it is added where the two
together could shift the effect by a material part of its standard error.
"""

import numpy as np

from engine.dataset import Array
from engine.estimate.columns import Columns
from engine.estimate.variance import sums_by

KNOTS = 8  # of a linear spline on the ranks
ROWS_PER_KNOT = 30
MATERIAL = 0.15  # standard errors; such a bias lowers a range's coverage by a quarter of a point
TELLING = 0.02  # of the outcome's variance, for which a curve is worth having in any case
MOST_STEPS = 6
CLEAR_STEP = 3.0  # as a normal score
FEWEST_STEPPED = 5  # rows on each side of a step


class Curves:
    """Made before any blank is filled, so that the shapes rest on real answers."""

    def __init__(self, columns: Columns, variable: int, outcome: Array) -> None:
        self._places = columns.places[variable].copy()
        sizes = np.bincount(self._places)
        own = sums_by(self._places, columns.matrix[columns.owner == variable]) / np.maximum(sizes, 1)
        self._plain = np.vstack([np.ones(len(sizes)), own])
        sizes[0] = 0
        ranks = (np.cumsum(sizes) - sizes / 2) / sizes.sum()
        knots = np.linspace(0, 1, min(KNOTS, sizes.sum() // ROWS_PER_KNOT) + 2)
        self._spline = np.maximum(1 - np.abs(ranks - knots[1:, None]) / knots[1], 0) * (sizes > 0)
        known = np.flatnonzero(~np.isnan(outcome))
        self._outcome = self._means(in_deviations(outcome[None, known]), known)[1]

    def table(self, exposure: Array, rows: Array) -> Array:
        """[column, place], given `exposure[answer, row]` as indicators for these rows, `in_deviations`."""
        sizes, means = self._means(exposure, rows)
        roots, total = np.sqrt(sizes), max(sizes.sum(), 1)
        # Each place's mean, scaled so that its chance variation is about 1. The outcome is last.
        means = np.vstack([means, self._outcome]) * roots
        basis, found = _orthonormal(self._plain * roots), list[Array]()
        means = means - means @ basis.T @ basis
        curves = self._spline * roots
        curves = _orthonormal(curves - curves @ basis.T @ basis, float(np.linalg.norm(curves)))
        gains = np.maximum(((means @ curves.T) ** 2).sum(axis=1) - len(curves) / 2, 0)
        if _bias(gains[:, None], total).item() > MATERIAL or gains[-1] > TELLING * total + 2 * len(curves):
            basis, found = np.vstack([basis, curves]), list(curves / np.maximum(roots, 1) * total**0.5 / 2)
        above = _from_each_place_on(sizes)
        possible = np.minimum(above, total - above) >= FEWEST_STEPPED
        for _ in range(MOST_STEPS):
            jumps = _from_each_place_on((means - means @ basis.T @ basis) * roots)
            scores = jumps**2 / np.maximum(above - (_from_each_place_on(basis * roots) ** 2).sum(axis=0), 0.1)
            bias = _bias(scores, total) * (possible & (scores.max(axis=0) > CLEAR_STEP**2))
            if bias.max() < MATERIAL:
                break
            found.append(np.arange(len(sizes)) >= bias.argmax())
            basis = _orthonormal(np.vstack([basis, found[-1] * roots]))
        return np.array(found, np.float32).reshape(-1, len(sizes))

    def _means(self, targets: Array, rows: Array) -> tuple[Array, Array]:
        """The rows at each place, and each target's mean there."""
        count, places = self._plain.shape[1], self._places.take(rows).astype(np.intp)
        sizes = np.bincount(places, minlength=count) * (np.arange(count) > 0)
        return sizes, sums_by(places, targets, count) / np.maximum(sizes, 1)


def in_deviations(targets: Array) -> Array:
    """Each of `targets[target, row]`, from its mean."""
    return (targets - targets.mean(axis=1, keepdims=True)) / np.maximum(targets.std(axis=1), 1e-9)[:, None]


def _bias(scores: Array, rows: int) -> Array:
    """The most, in standard errors, that leaving a shape out could shift the effect.

    `scores[target, shape]` are χ². The outcome is taken to follow each a little more than it seems to.
    """
    exposure = scores[:-1].max(axis=0)
    return np.sqrt(exposure * (scores[-1] + 1) / rows)


def _from_each_place_on(values: Array) -> Array:
    return np.cumsum(values[..., ::-1], axis=-1)[..., ::-1]


def _orthonormal(rows: Array, scale: float | None = None) -> Array:
    """Directions that are under a thousandth of the `scale`, or of the longest, are left out."""
    squares, mixes = np.linalg.eigh(rows @ rows.T)
    kept = squares > 1e-6 * (squares.max(initial=0) if scale is None else scale**2)
    return (mixes[:, kept] / np.sqrt(squares[kept])).T @ rows
