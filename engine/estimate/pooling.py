"""Standardise under several time orders and fillings of the blanks."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset
from engine.estimate.columns import Columns
from engine.estimate.imputation import Imputation
from engine.estimate.outcome import Outcome
from engine.estimate.ranges import Levels
from engine.estimate.standardisation import Standardised, standardised
from engine.estimate.variance import Sampling


class Job(NamedTuple):
    """One variable among some rows. `held[draw]` is what to adjust for; `codes` renumbers its answers."""

    variable: int
    rows: Array
    held: Array
    codes: Array


class Pooled(NamedTuple):
    levels: Levels  # by the job's codes, and last as things are
    comparable: Array  # [code, code], in the middle draw


def pooled(
    dataset: Dataset, columns: Columns, outcome: Outcome, jobs: Mapping[object, Job], rng: np.random.Generator
) -> dict[object, Pooled]:
    """The fillings do not depend on the jobs, so neither does any one job's result."""
    if not jobs:
        return {}
    imputation = Imputation(dataset, columns, rng)
    centre, scale = 0.0, 1.0
    if not outcome.binary:
        centre, scale = float(np.nanmean(outcome.values)), float(np.nanstd(outcome.values)) or 1.0
    values = ((outcome.values - centre) / scale).astype(np.float32)
    found: dict[object, list[Standardised]] = {key: [] for key in jobs}
    freedom = {}
    varying = {key: job for key, job in jobs.items() if imputation.gappy or (job.held != job.held[0]).any()}
    sampled: Array | None = None
    for draw in range(len(next(iter(jobs.values())).held)):
        imputation.redraw()
        for key, job in (varying if draw else jobs).items():
            same = np.flatnonzero((job.held[:draw] == job.held[draw]).all(axis=1))
            if same.size and not imputation.gappy:
                found[key].append(found[key][same[0]])
                continue
            if sampled is None or not np.array_equal(sampled, job.rows):
                sampled, sampling = job.rows, Sampling(dataset.design.take_rows(job.rows), len(job.rows))
            freedom[key] = sampling.freedom
            held = job.held[draw][columns.owner]
            matrix = columns.matrix[held]
            if len(job.rows) < dataset.rows:
                matrix = matrix.take(job.rows, axis=1)
            answers = job.codes[columns.answers[job.variable, job.rows]]
            count = int(job.codes.max()) + 1
            found[key].append(
                standardised(
                    answers, count, matrix, columns.owner[held], values[job.rows], sampling, outcome.binary
                )
            )
    results = {}
    for key, draws in found.items():
        levels, covariance, comparable = map(np.array, zip(*draws, strict=True))
        mixed = Levels(centre + scale * levels, scale**2 * covariance, freedom[key], outcome.binary)
        results[key] = Pooled(mixed, np.median(comparable, axis=0))
    return results
