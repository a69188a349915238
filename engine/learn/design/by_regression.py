"""Draw blanks from every other variable at once, for continuous data and the additive learner.

An answer's chance is its regression on the other columns, which keeps the correlations as they are. A
number's follows by Bayes' rule, taking the other columns to be Gaussian and linear in its own.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset
from engine.learn.kernel.lean import NEGLIGIBLE, Integer, kernel, kernel_step
from engine.learn.kernel.moments import NumericColumns, moments_of

QUANTILES = 64  # the values among which a number is drawn
LEAST_RIDGE, RIDGE_PER_COLUMN = 0.002, 0.2  # the second is divided by the rows


class Regressions(NamedTuple):
    """Each column on those of all other variables: an indicator's chance, or the pull on a number."""

    starts: Array  # of each variable's columns
    places: Array  # each variable's among the numbers, or −1 for a category
    first_given: Array  # whether anybody gave a category's first answer, which has no column
    means: Array
    intercepts: Array
    slopes: Array  # [from, to]
    choices: Array  # [number, choice]
    log_odds: Array  # of those, with no pull


class RegressionRedraw:
    """The rows with no blank never change, and so are added up only once."""

    def __init__(self) -> None:
        self.complete: tuple[Array, Array] | None = None

    def __call__(self, dataset: Dataset, blank: Array, rng: np.random.Generator) -> None:
        columns, gappy = NumericColumns(dataset), np.logical_or.reduce(blank)

        def added_up(rows: Array) -> tuple[Array, Array]:
            return NumericColumns(dataset.take_rows(np.flatnonzero(rows))).sums(rough=not dataset.continuous)

        self.complete = self.complete or added_up(~gappy)
        sums, products = map(np.add, self.complete, added_up(gappy))
        model = _regressions(columns, *moments_of(sums, products, dataset.rows))
        measured = np.flatnonzero(model.places >= 0).tolist()
        numbers = np.array([columns.sources[v] for v in measured], float).reshape(-1, dataset.rows)
        answers = np.empty((0, 0), np.uint8) if dataset.continuous else dataset.values
        uniforms = rng.random(np.count_nonzero(blank), np.float32)
        scratch = np.empty_like(model.intercepts), np.empty(max(QUANTILES, dataset.levels.max()))
        _redraw(
            model, np.ascontiguousarray(blank), np.flatnonzero(gappy), uniforms, answers, numbers, *scratch
        )
        for v, drawn in zip(measured, numbers, strict=True):
            columns.sources[v][:] = drawn


def _regressions(columns: NumericColumns, means: Array, covariance: Array) -> Regressions:
    dataset, owners = columns.dataset, np.repeat(np.arange(len(columns.spans)), np.diff(columns.starts))
    variances = np.where(covariance.diagonal() > 0, covariance.diagonal(), 1)
    covariance += np.diag(variances * (LEAST_RIDGE + RIDGE_PER_COLUMN * len(means) / dataset.rows))
    precision, own = np.linalg.inv(covariance), owners[:, None] == owners
    measured = np.array([source.dtype != np.uint8 for source in columns.sources])
    slopes = -precision * ~own
    for block in columns.blocks(~measured):
        slopes[block] = np.linalg.inv(precision[block[:, :, None], block[:, None]]) @ slopes[block]
    slopes = slopes.T
    shares = means * ~measured[owners]
    choices = np.zeros((np.count_nonzero(measured), QUANTILES))
    log_odds = np.zeros_like(choices)
    for place, v in enumerate(np.flatnonzero(measured).tolist()):
        span, ranks = columns.spans[v], ((np.arange(QUANTILES) + 0.5) / QUANTILES * dataset.rows).astype(int)
        choices[place] = np.sort(columns.sources[v])[ranks]
        deviations = columns.encoded(v, choices[place]).T - means[span]
        sharpening = precision[span, span] - np.linalg.inv(covariance[span, span])
        log_odds[place] = -(deviations @ sharpening * deviations).sum(axis=1) / 2
    return Regressions(
        starts=columns.starts.astype(np.int64),
        places=np.where(measured, measured.cumsum() - 1, -1).astype(np.int64),
        first_given=np.bincount(owners, shares, len(measured)) < 1 - 0.5 / dataset.rows,
        means=means,
        intercepts=(shares - shares @ slopes).astype(np.float32),
        slopes=np.ascontiguousarray(slopes, np.float32),
        choices=choices,
        log_odds=log_odds,
    )


@kernel_step
def _add(predicted: Array, slopes: Array, times: float) -> None:
    for column in range(len(predicted)):
        predicted[column] += np.float32(times) * slopes[column]


@kernel_step
def _count_in(model: Regressions, v: Integer, value: float, sign: float, predicted: Array) -> None:
    """Add or take away what this value of v tells of the others. Numbers count from their means."""
    first = model.starts[v]
    if model.places[v] >= 0:
        for column in range(first, model.starts[v + 1]):
            deviation = (value if column == first else value * value) - model.means[column]
            _add(predicted, model.slopes[column], sign * deviation)
    elif value > 0:
        _add(predicted, model.slopes[first + int(value) - 1], sign)


@kernel_step
def _fill_odds(model: Regressions, v: Integer, predicted: Array, odds: Array) -> int:
    """Of each value that v may take. Returns their number."""
    first, stop, place = model.starts[v], model.starts[v + 1], model.places[v]
    if place < 0:
        rest = 1.0
        for answer in range(1, stop - first + 1):
            chance = predicted[np.uint64(first + answer - 1)]
            rest, odds[answer] = rest - chance, max(chance, 0.0)
        odds[0] = max(rest, 0.0) * model.first_given[v]
        return stop - first + 1
    top = -np.inf
    for choice in range(QUANTILES):
        value = model.choices[place, choice]
        odds[choice] = model.log_odds[place, choice] + predicted[first] * (value - model.means[first])
        if stop - first > 1:
            odds[choice] += predicted[first + 1] * value * value
        top = max(top, odds[choice])
    for choice in range(QUANTILES):
        odds[choice] = math.exp(odds[choice] - top) if odds[choice] - top > NEGLIGIBLE else 0.0
    return QUANTILES


@kernel
def _redraw(
    model: Regressions,
    blank: Array,
    rows: Array,
    uniforms: Array,
    answers: Array,
    numbers: Array,
    predicted: Array,
    odds: Array,
) -> None:
    """Row by row, each blank in turn given the rest as they stand. The last two are scratch space."""
    used = 0
    for row in rows:
        for column in range(len(predicted)):
            predicted[column] = model.intercepts[column]
        for v in range(len(blank)):
            place = model.places[v]
            _count_in(model, v, answers[v, row] if place < 0 else numbers[place, row], 1.0, predicted)
        for v in range(len(blank)):
            if not blank[v, row]:
                continue
            count, place, chosen = _fill_odds(model, v, predicted, odds), model.places[v], 0
            for choice in range(1, count):
                odds[choice] += odds[choice - 1]
            for choice in range(count - 1):
                chosen += odds[choice] <= uniforms[used] * odds[count - 1]
            used += 1
            if place < 0:
                old, new = float(answers[v, row]), float(chosen)
                answers[v, row] = chosen
            else:
                old, new = numbers[place, row], model.choices[place, chosen]
                numbers[place, row] = new
            if new != old:
                _count_in(model, v, old, -1.0, predicted)
                _count_in(model, v, new, 1.0, predicted)
