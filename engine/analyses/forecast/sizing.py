"""Solve for the sample size, and choose the learner."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.analyses.forecast.findings import Recommendation
from engine.analyses.forecast.monotone import crossing, fitted_shares
from engine.analyses.forecast.outcomes import Outcomes
from engine.dataset import Array
from engine.evaluate.metrics import METRICS, Metric
from engine.learn.learners import Algorithm
from engine.specification import Size, Specification
from engine.worlds.choice import clustering

REWEIGHTINGS = 200
NEAR_TIE = 0.05  # sample sizes this close are told apart by the learners' other figures
WITHIN_SIGHT = 0.5  # share of worlds


class Advice(NamedTuple):
    shares: dict[Size, dict[Algorithm, float]]
    recommendations: tuple[Recommendation, ...]
    headline: Recommendation
    algorithm: Algorithm


@dataclass(frozen=True, eq=False)
class _Row:
    """One number of variables. `shares[0]` is the fit; the rest come from reweighting the worlds."""

    variables: int
    samples: list[int]
    shares: Array  # [1 + REWEIGHTINGS, learner, samples]; NaN where no world could be judged
    outcomes: list[Outcomes]


def advise(spec: Specification, outcomes: Mapping[Size, Outcomes]) -> Advice:
    """`outcomes` holds the sizes at which any world has run; for `assess`, its own among them."""
    by_variables: dict[int, list[int]] = {}
    for variables, samples in sorted(outcomes):
        by_variables.setdefault(variables, []).append(samples)
    grids: dict[tuple[int, ...], list[int]] = {}
    for variables, listed in by_variables.items():
        grids.setdefault(tuple(listed), []).append(variables)
    rows = [row for listed, group in grids.items() for row in _fit(spec, outcomes, group, list(listed))]
    rows.sort(key=lambda row: row.variables)
    shares = {
        Size(row.variables, samples): dict(zip(spec.learners, row.shares[0, :, at].tolist(), strict=True))
        for row in rows
        for at, samples in enumerate(row.samples)
    }
    if spec.assessing:
        only = _recommend(spec, rows[-1])
        enough = only.status == "met-at-smallest"
        in_hand = only.algorithm if enough else spec.learners[int(_standing(spec, rows[-1], 0).argmax())]
        return Advice(shares, (only,), only, in_hand)
    recommendations = tuple(_recommend(spec, row) for row in rows)
    met = [each for each in recommendations if each.status != "not-met"]
    headline = met[-1] if met else max(recommendations, key=lambda each: np.nan_to_num(each.share))
    return Advice(shares, recommendations, headline, headline.algorithm)


def judged_and_met(spec: Specification, outcomes: Outcomes) -> tuple[Array, Array]:
    """[world, learner]. A goal is waived in a world with nothing of its kind to find."""
    judged = np.zeros(outcomes.values.shape[:2], bool)
    missed = judged.copy()
    for metric, threshold in spec.thresholds.items():
        values = outcomes.values[..., spec.metrics.index(metric)]
        to_find = outcomes.values[..., spec.metrics.index(METRICS[metric].something_to_find or metric)]
        applies = ~np.isnan(values) | ~np.isnan(to_find)
        reached = (
            values >= threshold - 1e-9 if METRICS[metric].higher_is_better else values <= threshold + 1e-9
        )
        judged |= applies
        missed |= applies & ~reached
    return judged, judged & ~missed


def _fit(
    spec: Specification, outcomes: Mapping[Size, Outcomes], variables: list[int], samples: list[int]
) -> list[_Row]:
    """A Bayesian bootstrap over worlds, with Jeffreys' half a success and half a failure added."""
    cells = [[outcomes[Size(p, n)] for n in samples] for p in variables]
    verdicts = np.array([[judged_and_met(spec, cell) for cell in row] for row in cells], float)
    judged, met = verdicts.transpose(2, 3, 4, 0, 1)  # each [world, learner, variables, samples]
    rng = np.random.default_rng(0)
    successes, failures = np.insert(rng.gamma(0.5, size=(2, REWEIGHTINGS, 1, 1, 1)), 0, 0, axis=1)
    weights = np.insert(rng.exponential(size=(len(met), REWEIGHTINGS)), 0, 1, axis=1)
    seen = judged.any(axis=0)
    shares = fitted_shares(
        (np.tensordot(weights, met, (0, 0)) + successes) * seen,
        (np.tensordot(weights, judged, (0, 0)) + successes + failures) * seen,
        variables,
        samples,
    )
    shares = np.where(seen.any(axis=-1, keepdims=True), shares, np.nan)
    return [_Row(p, samples, shares[:, :, at], cells[at]) for at, p in enumerate(variables)]


def _standing(spec: Specification, row: _Row, at: int) -> Array:
    """Each learner's mean score, goals counting double, plus its share of worlds meeting them.

    Far from the goals the share is left out, since it then rewards the most erratic learner.
    """
    outcomes = row.outcomes[at]
    means = np.nan_to_num(outcomes.values[outcomes.ran]).mean(axis=0)
    weights = np.array(
        [METRICS[m].is_share * METRICS[m].sign * (1 + (m in spec.thresholds)) for m in spec.metrics]
    )
    shares = np.nan_to_num(row.shares[0, :, at])
    return means @ weights / np.abs(weights).sum() + shares * (shares.max() >= WITHIN_SIGHT)


def _recommend(spec: Specification, row: _Row) -> Recommendation:
    needed = crossing(np.nan_to_num(row.shares), row.samples, spec.goals.share)
    least = float(needed[0].min())
    at = min(int(np.searchsorted(row.samples, least - 1e-6)), len(row.samples) - 1)
    contenders = needed[0] <= least * (1 + NEAR_TIE * (at > 0))
    learner = int(np.where(contenders, _standing(spec, row, at), -np.inf).argmax())
    enough = _rounded_up(needed[0, learner], row.samples)
    samples = enough or row.samples[-1]
    at = int(np.searchsorted(row.samples, samples))
    curves = row.shares[:, learner]
    shares = np.array([np.interp(np.log(samples), np.log(row.samples), curve) for curve in curves])
    low, high = np.quantile(needed[1:, learner], [0.05, 0.95], method="nearest")
    low, high = min(low, needed[0, learner]), max(high, needed[0, learner])
    enrol, clusters = _enrolment(spec, samples)
    cost = spec.goals.cost_per_respondent
    return Recommendation(
        variables=row.variables,
        status="not-met" if enough is None else "met-at-smallest" if samples == row.samples[0] else "met",
        algorithm=spec.learners[learner],
        samples=samples,
        samples_range=(_rounded_up(low, row.samples), _rounded_up(high, row.samples)),
        share=float(shares[0]),
        share_error=float(shares[1:].std()),
        tried=Size(row.variables, row.samples[at]),
        median_samples=_rounded_up(crossing(np.nan_to_num(curves[0]), row.samples, 0.5), row.samples),
        reachable={metric: _reachable(spec, row.outcomes[at], learner, metric) for metric in spec.thresholds},
        enrol=enrol,
        clusters=clusters,
        budget=None if cost is None else cost * enrol,
    )


def _rounded_up(needed: float | Array, tried: Sequence[int]) -> int | None:
    """To two significant figures, but never past the next size tried. None if beyond them all."""
    if not np.isfinite(needed):
        return None
    exact = float(needed) - 1e-6
    step = 10 ** (int(math.log10(exact)) - 1)
    return min(math.ceil(exact / step) * step, next(size for size in tried if size >= exact))


def _reachable(spec: Specification, outcomes: Outcomes, learner: int, metric: Metric) -> float:
    """The figure that the stated share of worlds reach; claiming nothing counts as the worst."""
    higher = METRICS[metric].higher_is_better
    values = outcomes.values[:, learner, spec.metrics.index(metric)]
    to_find = outcomes.values[:, learner, spec.metrics.index(METRICS[metric].something_to_find or metric)]
    values = np.nan_to_num(values[~np.isnan(values) | ~np.isnan(to_find)], nan=0.0 if higher else 1.0)
    if not values.size:
        return math.nan
    best_first = np.sort(values)[:: -1 if higher else 1]
    return float(best_first[math.ceil(spec.goals.share * len(values) - 1e-9) - 1])


def _enrolment(spec: Specification, samples: int) -> tuple[int, int | None]:
    """Cluster sizes count complete interviews, as in the simulation."""
    cluster_size, _ = clustering(spec)
    clusters = math.ceil(samples / cluster_size - 1e-9) if cluster_size > 1 else None
    complete = clusters * cluster_size if clusters else samples
    return math.ceil(complete / (1 - spec.goals.incomplete_share) - 1e-9), clusters
