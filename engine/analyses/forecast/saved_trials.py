"""A study's trials, corrected for how the user's data differ from the worlds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.analyses.forecast import design
from engine.analyses.forecast.comparisons import borrowed, carried, comparisons_of, stake
from engine.analyses.forecast.conditioning import Correction, correction
from engine.analyses.forecast.curves import curves_of
from engine.analyses.forecast.outcomes import Outcomes, TrialPlace, outcomes_of, trials_at
from engine.analyses.forecast.steadying import variance_factor
from engine.analyses.links.results import under
from engine.dataset import Array
from engine.evaluate.precision import Comparisons, Stake
from engine.specification import Size, Specification
from engine.support.structures import STRESSES
from engine.support.tasks import Result, Results
from engine.worlds.choice import SIGNALS_KEY, clustering


@dataclass(frozen=True, eq=False)
class SavedTrials:
    specification: Specification
    results: Results
    places: Sequence[TrialPlace]
    steadied: bool = False  # by any further worlds' information, which no earlier stage may depend on

    def trials(self, size: Size, variant: design.Variant | None = None) -> list[Result | None]:
        return trials_at(self.specification, self.results, size, self.places, variant)

    def outcomes(self, size: Size, variant: design.Variant | None = None) -> Outcomes:
        outcomes = self._corrected(size, variant)
        if size.variables not in self._variance_factors:
            return outcomes
        scaled = replace(
            outcomes.compared, sampling=outcomes.compared.sampling * self._variance_factors[size.variables]
        )
        return outcomes.with_comparisons(self.specification, scaled, self.stake)

    def _corrected(self, size: Size, variant: design.Variant | None = None) -> Outcomes:
        spec = self.specification
        outcomes = outcomes_of(spec, self.trials(size, variant), self.stake)
        if variant is None and not self._measured:
            outcomes = self._with_borrowed(outcomes, size)
        if self.correction:
            outcomes = self.correction.applied(outcomes, size)
        if self._measured and variant not in STRESSES:
            at_anchor = self._at_anchor.compared if self._at_anchor else None
            alongside = self._alongside(size)
            comparisons = carried(spec, self._measured, at_anchor, alongside, outcomes.compared, size.samples)
            outcomes = outcomes.with_comparisons(spec, comparisons, self.stake)
        return outcomes

    def side_by_side(
        self, sizes: Sequence[Size], variants: Sequence[design.Variant]
    ) -> tuple[Size, list[Outcomes]] | None:
        """The worlds as they are and in each variant, at the first of the sizes where any has them all.

        Variants are run at one size only, and the goals may have changed since it was chosen.
        """
        for size in sizes:
            every = (None, *variants)
            common = np.all(
                [[trial is not None for trial in self.trials(size, each)] for each in every], axis=0
            )
            if common.any():
                outcomes = (self.outcomes(size, each) for each in every)
                return size, [
                    replace(each, values=np.where(common[:, None, None], each.values, np.nan), ran=common)
                    for each in outcomes
                ]
        return None

    def steadied_by(self, variables: int) -> int:
        """How many worlds' information scaled the margins."""
        return len(self._informed(variables)) * (self._variance_factors.get(variables, 1) != 1)

    def _informed(self, variables: int) -> dict[tuple[str, int], Result]:
        """Each world's information, by its place."""
        saved = under(design.information_key(variables), self.results) if self.steadied else {}
        return {
            (structure, int(number)): each for number in saved for structure, each in saved[number].items()
        }

    @cached_property
    def stake(self) -> Stake:
        return stake(self.specification, self._measured)

    @property
    def piloted(self) -> bool:
        """Whether the worlds' margins differ by a pilot's own chance."""
        return "outlook" in (self._measured or {})

    @property
    def outcome_icc(self) -> float:
        """As typed, or else as measured."""
        spec = self.specification
        return (
            self._measured["icc"] if self._measured and spec.worlds.cluster_size == 1 else clustering(spec)[1]
        )

    @cached_property
    def correction(self) -> Correction | None:
        anchor = design.anchor(self.specification)
        if anchor is None or self._at_anchor is None or SIGNALS_KEY not in self.results:
            return None
        trials = self.trials(anchor)
        if not all(
            "signals" in trial for trial in trials if trial
        ):  # release 0.1.0 measured none for a pilot
            return None
        return correction(self.specification, self.results[SIGNALS_KEY], trials, self._at_anchor, anchor)

    def _with_borrowed(self, outcomes: Outcomes, size: Size) -> Outcomes:
        """A world in which the estimator was not run at this size takes its margins from the nearest."""
        spec, compared = self.specification, outcomes.compared
        known = _were_compared(self.trials(size))
        lacking = outcomes.ran & ~known
        for samples in sorted(spec.samples, key=lambda each: abs(math.log(each / size.samples))):
            trials = self.trials(size._replace(samples=samples))
            if (found := lacking & _were_compared(trials)).any():
                there = comparisons_of([trial and trial.get("comparisons") for trial in trials])
                compared = borrowed(compared, there, known, found, size.samples / samples)
                lacking &= ~found
        return (
            outcomes
            if compared is outcomes.comparisons
            else outcomes.with_comparisons(spec, compared, self.stake)
        )

    @cached_property
    def _variance_factors(self) -> dict[int, float]:
        return {
            each: self._variance_factor(each) for each in self.specification.variables if self._informed(each)
        }

    def _variance_factor(self, variables: int) -> float:
        spec, informed = self.specification, self._informed(variables)
        sizes = [
            size for size in design.sizes(spec) if size.variables == variables and any(self.trials(size))
        ]
        curve = curves_of(spec, self.stake, {size: self._corrected(size) for size in sizes})[variables]
        fitted = max(map(self._fitted, sizes), key=len)
        pairs = [(fitted[place], informed[place]) for place in fitted if place in informed]
        return variance_factor(curve, pairs, list(informed.values()))

    def _fitted(self, size: Size) -> dict[TrialPlace, Result]:
        """The estimator's comparisons at this size, scaled to one respondent."""
        saved = (trial and trial.get("comparisons") for trial in self.trials(size))
        return {
            place: {**each, "sampling": np.array(each["sampling"]) * size.samples}
            for place, each in zip(self.places, saved, strict=True)
            if each and "variables" in each
        }

    def _alongside(self, size: Size) -> Comparisons:
        """In plain worlds of as many rows and, if those were tried, of as many variables as the data."""
        assert self.specification.profile
        whole = self.trials(size._replace(variables=len(self.specification.profile.names)))
        trials = whole if any(whole) else self.trials(size)
        return comparisons_of([trial and trial.get("comparisons") for trial in trials])

    @property
    def _measured(self) -> Result | None:
        measured = design.own_comparisons(self.specification, self.results)
        return measured if measured and measured["sampling"] else None

    @cached_property
    def _at_anchor(self) -> Outcomes | None:
        anchor = design.anchor(self.specification)
        trials = self.trials(anchor) if anchor else []
        return outcomes_of(self.specification, trials, self.stake) if any(trials) else None


def _were_compared(trials: Sequence[Result | None]) -> Array:
    return np.array([trial is not None and "comparisons" in trial for trial in trials], bool)
