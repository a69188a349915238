"""Standardise under several time orders and fillings of the blanks."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset, Design
from engine.estimate import variation
from engine.estimate.columns import Columns
from engine.estimate.curves import Curves, in_deviations
from engine.estimate.detail import Assignment
from engine.estimate.imputation import Imputation
from engine.estimate.outcome import Outcome
from engine.estimate.ranges import Levels
from engine.estimate.standardisation import Fitted, Lead, Problem, standardised
from engine.estimate.uncertainty import Estimate, Spread, ranged, spread_of
from engine.estimate.variance import TaylorVariance

FIRST_DRAWS = 4
AGREEMENT = 0.15  # of the variance within draws, which widens a range by 7% at most


class PoolingJob(NamedTuple):
    """One variable among some rows. `held[draw]` is what to adjust for; `codes` renumbers its answers."""

    variable: int
    rows: Array
    held: Array
    codes: Array
    reference: int  # as renumbered
    assignment: Assignment
    backgrounds: tuple[int, ...] = ()  # by which the effect may vary
    most_fits: int | None = None  # of the draws


class Pooled(NamedTuple):
    levels: Levels  # by the job's codes, and last as things are
    comparable: Array  # [code, code], in the middle draw
    alike: Array  # [code, background]: rough p-values for the effect being the same in all its groups


class Pooler:
    """The fillings do not depend on the jobs, so neither does any one job's result."""

    def __init__(self, dataset: Dataset, columns: Columns, outcome: Outcome, seed: list[int]) -> None:
        self.dataset, self.columns, self.outcome, self.seed = dataset, columns, outcome, seed
        self._curves = {
            v: Curves(columns, v, outcome.values) for v in columns.places if v != outcome.variable
        }
        self._variances: dict[tuple[Design, bool, bytes], TaylorVariance] = {}

    def pooled(self, jobs: Mapping[object, PoolingJob]) -> dict[object, Pooled]:
        if not jobs:
            return {}
        shapes = {key: self.shapes(job) for key, job in jobs.items()}
        found: dict[object, list[tuple[Spread, Array]]] = {key: [] for key in jobs}
        orders, alike, leads = {key: _in_turn(job) for key, job in jobs.items()}, {}, dict[object, Lead]()
        imputation = Imputation(self.dataset, self.columns, np.random.default_rng(self.seed))
        for draw in range(max(map(len, orders.values()))):
            waiting = [key for key in jobs if draw < len(orders[key]) and not _agree(found[key], jobs[key])]
            if waiting:
                imputation.redraw()
            for key in waiting:
                job, held = jobs[key], orders[key]
                same = np.flatnonzero((held[:draw] == held[draw]).all(axis=1))
                if same.size and not imputation.gappy:
                    found[key].append(found[key][same[0]])
                    continue
                fitted = Fitted(self.problem(job, held[draw], shapes[key]), leads.get(key))
                estimate, leads[key] = (
                    standardised(fitted),
                    leads.get(key, fitted.lead)._replace(scores=fitted.lead.scores),
                )
                found[key].append((spread_of(estimate, fitted.problem.variance), fitted.model.comparable))
                if not draw:
                    alike[key] = self._alike(job, estimate)
                del fitted, estimate  # or their columns would be held beside the next fit's
        results = {}
        for key, draws in found.items():
            spreads, comparables = zip(*draws, strict=True)
            results[key] = Pooled(
                ranged(spreads, self.outcome.scale), np.median(comparables, axis=0), alike[key]
            )
        return results

    def shapes(self, job: PoolingJob) -> dict[int, Array]:
        """The curves and steps of each measurement that the job may hold fixed, as [column, place]."""
        if not (measurements := [v for v in self._curves if job.held[:, v].any()]):
            return {}
        rows = job.rows[self.dataset.design.answered(job.variable, self.dataset.rows)[job.rows]]
        answers = job.codes[self.dataset.values[job.variable, rows]]
        given = np.unique(answers)
        exposure = in_deviations(answers == given[len(given) == 2 :, None])  # of two, each tells the other
        return {v: self._curves[v].table(exposure, rows) for v in measurements}

    def problem(self, job: PoolingJob, held: Array, shapes: dict[int, Array]) -> Problem:
        columns, rows = self.columns, job.rows
        factors = [v for v in columns.factors if held[v]]
        plain = held[columns.owner]
        for factor in factors:
            plain &= columns.owner != factor
        curved = {v: table for v, table in shapes.items() if held[v] and len(table)}
        owners = np.concatenate([columns.owner[plain], *(np.full(len(t), v) for v, t in curved.items())])
        matrix = np.empty((len(owners), len(rows)), np.float32)
        among, unfilled = slice(None) if len(rows) == self.dataset.rows else rows, iter(matrix)
        for column in np.flatnonzero(plain).tolist():
            next(unfilled)[:] = columns.matrix[column][among]
        for variable, table in curved.items():
            places = columns.places[variable][among].astype(np.intp)
            for shape in table:
                next(unfilled)[:] = shape[places]
        return Problem(
            answers=job.codes.take(columns.answers[job.variable][among]),
            size=int(job.codes.max()) + 1,
            reference=job.reference,
            held=matrix,
            owners=owners,
            factors=[columns.factors[v][rows] for v in factors],
            outcome=self.outcome.values[among],
            scale=self.outcome.scale,
            variance=self._variance(job),
        )

    def _variance(self, job: PoolingJob) -> TaylorVariance:
        """Many jobs have the same rows and design."""
        design, _, by_cluster, _ = job.assignment
        if (key := (design, by_cluster, job.rows.tobytes())) not in self._variances:
            self._variances[key] = TaylorVariance(design.take_rows(job.rows), len(job.rows), by_cluster)
        return self._variances[key]

    def _alike(self, job: PoolingJob, estimate: Estimate) -> Array:
        assert estimate.residuals
        influence = estimate.influence[:-1] + estimate.residuals.pulls * estimate.residuals.values
        groups = [self.columns.answers[background, job.rows] for background in job.backgrounds]
        return np.array(
            [
                [variation.screened(own - influence[job.reference], each) for each in groups]
                for own in influence
            ]
        )


def _in_turn(job: PoolingJob) -> Array:
    """Its draws: first a few that span the possible orders, then the rest, each close to the one before."""
    by_size = np.argsort(-job.held.sum(axis=1), kind="stable")
    if job.most_fits and job.most_fits < len(by_size):
        by_size = by_size[np.linspace(0, len(by_size) - 1, job.most_fits).round().astype(int)]
    turns = np.linspace(0, len(by_size) - 1, FIRST_DRAWS).round().astype(int).tolist()
    return job.held[by_size[list(dict.fromkeys([*turns, *range(len(by_size))[::-1]]))]]


def _agree(draws: list[tuple[Spread, Array]], job: PoolingJob) -> bool:
    """Whether the first draws differ so little, beside their own chance, that more would change no range."""
    if len(draws) != FIRST_DRAWS:
        return False
    levels, covariance = (np.array([spread[part] for spread, _ in draws]) for part in (0, 1))
    own, reference = covariance.diagonal(axis1=1, axis2=2), [job.reference]
    variances = own + own[:, reference] - 2 * covariance[:, job.reference]
    between = (levels - levels[:, reference]).var(axis=0, ddof=1) + np.sqrt(variances.clip(0)).var(axis=0)
    return bool((between <= AGREEMENT * variances.mean(axis=0))[:-1].all())
