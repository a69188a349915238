"""Saved trials as arrays, and the summary of one metric across worlds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.analyses.forecast import design
from engine.analyses.forecast.comparisons import comparisons_of
from engine.analyses.forecast.findings import Figure, Figures
from engine.dataset import Array
from engine.evaluate.metrics import METRICS
from engine.evaluate.precision import Comparisons, Stake
from engine.learn.learners import Algorithm
from engine.specification import Size, Specification
from engine.support.structures import STRUCTURES, Structure
from engine.support.tasks import Result, Results


class TrialPlace(NamedTuple):
    structure: Structure
    number: int


@dataclass(frozen=True, eq=False)
class Outcomes:
    """`values[world, learner, metric]`, NaN where undefined, for the worlds that `ran` at one size."""

    values: Array
    ran: Array
    comparisons: Comparisons | None = None  # [world, comparison]
    left_out: Array | None = None  # [world, learner]: the world ran without that learner

    @property
    def learned(self) -> Array:
        """[world, learner]."""
        left_out = np.zeros(self.values.shape[:2], bool) if self.left_out is None else self.left_out
        return self.ran[:, None] & ~left_out

    @property
    def compared(self) -> Comparisons:
        return self.comparisons or comparisons_of([None] * len(self.ran))

    def with_comparisons(self, spec: Specification, comparisons: Comparisons, stake: Stake) -> "Outcomes":
        """With the metrics that are read from them."""
        comparisons = replace(comparisons, sampling=np.where(self.ran[:, None], comparisons.sampling, np.nan))
        values = self.values.copy()
        for m, metric in enumerate(spec.metrics):
            if compute := METRICS[metric].of_comparisons:
                values[..., m] = compute(comparisons, stake)[:, None]
        return replace(self, values=values, comparisons=comparisons)


def places_run(spec: Specification, results: Results, trials: int | None) -> list[TrialPlace]:
    """Every world with a result, among the first `trials` of each structure type."""
    return [
        TrialPlace(structure, number)
        for number in design.trial_numbers(results)
        if trials is None or number < max(trials, spec.trials_done)
        for structure in spec.worlds.structure_types
    ]


def trials_at(
    spec: Specification,
    results: Results,
    size: Size,
    places: Sequence[TrialPlace],
    variant: design.Variant | None = None,
) -> list[Result | None]:
    return [results.get(design.trial_key(spec, size, *place, variant)) for place in places]


def outcomes_of(spec: Specification, trials: Sequence[Result | None], stake: Stake) -> Outcomes:
    """Each world's own figures."""
    learners, metrics = spec.learners, spec.metrics
    values = np.full((len(trials), len(learners), len(metrics)), np.nan)
    for world, trial in enumerate(trials):
        if trial:
            values[world] = [[trial["learners"].get(a, {}).get(m) for m in metrics] for a in learners]
    comparisons = comparisons_of([trial and trial.get("comparisons") for trial in trials])
    ran = np.array([trial is not None for trial in trials], bool)
    left_out = np.array(
        [[a not in trial["learners"] if trial else False for a in learners] for trial in trials]
    )
    return Outcomes(values, ran, None, left_out.reshape(values.shape[:2]).astype(bool)).with_comparisons(
        spec, comparisons, stake
    )


def figures_of(
    spec: Specification, outcomes: Outcomes, places: Iterable[TrialPlace]
) -> dict[Algorithm, Figures]:
    names, learned = list(STRUCTURES), outcomes.learned
    structures = np.array([names.index(place.structure) for place in places], int)
    figures: dict[Algorithm, Figures] = {algorithm: {} for algorithm in spec.learners}
    for a, algorithm in enumerate(spec.learners):
        for m, metric in enumerate(spec.metrics):
            values = outcomes.values[:, a, m]
            ran = learned[:, a] if METRICS[metric].judges_learner else outcomes.ran
            defined = ran & ~np.isnan(values)
            figures[algorithm][metric] = figure_of(
                values[defined],
                tuple(names[s] for s in structures[defined].tolist()) if len(structures) else (),
                int(ran.sum() - defined.sum()),
            )
    return figures


def figure_of(values: Array, structures: tuple[Structure, ...], undefined: int) -> Figure:
    """The 90% range is where one more world would fall, so it is wider than the middle 90% of those seen."""
    count = len(values)
    if not count:
        return Figure(values, structures, undefined, *[np.nan] * 6)
    ranks, ordered = np.arange(count), np.sort(values)
    q25, median, q75 = np.interp(np.array([0.25, 0.5, 0.75]) * (count - 1), ranks, ordered).tolist()
    low, high = np.interp(np.array([0.05, 0.95]) * (count + 1) - 1, ranks, ordered).tolist()
    # The median's rank has standard deviation √n / 2; span two of them either way.
    under, over = np.interp((count - 1) / 2 + np.array([-1, 1]) * np.sqrt(count), ranks, ordered).tolist()
    error = (over - under) / 4 if count >= 3 else np.nan
    return Figure(values, structures, undefined, median, q25, q75, low, high, error)
