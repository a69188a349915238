"""Saved trials as arrays, and the summary of one metric across worlds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.analyses.forecast import design
from engine.analyses.forecast.findings import Figure, Figures
from engine.dataset import Array
from engine.learn.learners import Algorithm
from engine.specification import Size, Specification
from engine.tasks import Result, Results
from engine.vocabulary import STRUCTURES, Stress, Structure


class Place(NamedTuple):
    structure: Structure
    number: int


@dataclass(frozen=True, eq=False)
class Outcomes:
    """`values[world, learner, metric]`, NaN where undefined, for the worlds that `ran` at one size.

    `bounds[learner, metric]` is a (low, high) that the 90% range must reach to, if any.
    """

    values: Array
    ran: Array
    bounds: Array | None = None


def places_run(spec: Specification, results: Results, trials: int | None) -> list[Place]:
    """Every world with a result, among the first `trials` of each structure type."""
    numbers = {int(key.rpartition("/")[2]) for key in results if key.startswith("trial/")}
    return [
        Place(structure, number)
        for number in sorted(numbers)
        if trials is None or number < trials
        for structure in spec.worlds.structure_types
    ]


def trials_at(
    spec: Specification, results: Results, size: Size, places: Sequence[Place], stress: Stress | None = None
) -> list[Result | None]:
    return [results.get(design.trial_key(spec, size, *place, stress)) for place in places]


def outcomes_of(spec: Specification, trials: Sequence[Result | None]) -> Outcomes:
    learners, metrics = spec.learners, spec.metrics
    values = np.full((len(trials), len(learners), len(metrics)), np.nan)
    for world, trial in enumerate(trials):
        if trial:
            values[world] = [[trial["learners"][a].get(metric) for metric in metrics] for a in learners]
    return Outcomes(values, np.array([trial is not None for trial in trials], bool))


def figures_of(spec: Specification, outcomes: Outcomes, places: Iterable[Place]) -> dict[Algorithm, Figures]:
    names = list(STRUCTURES)
    structures = np.array([names.index(place.structure) for place in places], int)
    figures: dict[Algorithm, Figures] = {algorithm: {} for algorithm in spec.learners}
    for a, algorithm in enumerate(spec.learners):
        for m, metric in enumerate(spec.metrics):
            values = outcomes.values[:, a, m]
            defined = outcomes.ran & ~np.isnan(values)
            figures[algorithm][metric] = figure_of(
                values[defined],
                tuple(names[s] for s in structures[defined].tolist()) if len(structures) else (),
                int(outcomes.ran.sum() - defined.sum()),
                None if outcomes.bounds is None else outcomes.bounds[a, m],
            )
    return figures


def figure_of(
    values: Array, structures: tuple[Structure, ...], undefined: int, bounds: Array | None
) -> Figure:
    """The 90% range is where one more world would fall, so it is wider than the middle 90% of those seen."""
    count = len(values)
    if not count:
        return Figure(values, structures, undefined, *[np.nan] * 6)
    ranks, ordered = np.arange(count), np.sort(values)
    q25, median, q75 = np.interp(np.array([0.25, 0.5, 0.75]) * (count - 1), ranks, ordered).tolist()
    low, high = np.interp(np.array([0.05, 0.95]) * (count + 1) - 1, ranks, ordered).tolist()
    if bounds is not None:
        low, high = min(low, float(bounds[0])), max(high, float(bounds[1]))
    # The median's rank has standard deviation √n / 2; span two of them either way.
    under, over = np.interp((count - 1) / 2 + np.array([-1, 1]) * np.sqrt(count), ranks, ordered).tolist()
    error = (over - under) / 4 if count >= 3 else np.nan
    return Figure(values, structures, undefined, median, q25, q75, low, high, error)
