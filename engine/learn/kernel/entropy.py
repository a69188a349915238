"""One dataset's joint entropies, cached and shared by every learner."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from engine.dataset import Array, Dataset
from engine.learn.design.filling import filled_at_random
from engine.learn.design.groups import FEWEST_ROWS, Group, groups_of
from engine.learn.kernel.canonical import Canonical, canonical_form


class Entropies:
    """Nothing is counted or filled in until it is needed. Not for use by two threads at once.

    Figures are weighted, and scaled to the effective number of rows.
    """

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._times: Array | None = None
        self._forms: dict[tuple[Group, bool], Canonical] = {}
        self._filled: dict[bool, Dataset] = {}

    @cached_property
    def groups(self) -> list[Group]:
        return groups_of(self.dataset)

    def resampled(self, rows: Array) -> "Entropies":
        """For learning from these rows, with the fillings and design effects of the whole dataset."""
        resample = Entropies(self.dataset)
        resample.groups, resample._times = self.groups, np.bincount(rows, minlength=self.dataset.rows)
        return resample

    def forms(self, additive: bool = False) -> list[tuple[Group, Canonical]]:
        """Each group that is large enough to search, largest first, with its terms."""
        usable = [g for g in self.groups if g.rows is None or g.size(self._times) >= FEWEST_ROWS]
        for group in usable:
            if (group, additive) not in self._forms:
                self._forms[group, additive] = group.canonical(additive, self._times)
        return [(group, self._forms[group, additive]) for group in usable]

    @property
    def filled(self) -> Dataset:
        return self.filled_for(additive=False)

    def filled_for(self, additive: bool) -> Dataset:
        """The dataset with no gaps. A question that was not asked gets a random respondent's answer."""
        if additive not in self._filled:
            self._filled[additive] = self._fill(additive)
        return self._filled[additive]

    def _fill(self, additive: bool) -> Dataset:
        dataset, gaps = self.dataset, self.dataset.design.gaps
        if gaps is None:
            return dataset
        filled = filled_at_random(dataset, gaps, np.random.default_rng(0))
        for group in self.groups:
            for v in np.flatnonzero(group.own):
                filled.values[v, group.rows] = group.completion(additive).values[v]
        return replace(filled, design=replace(dataset.design, blank=None, unasked=None))

    @cached_property
    def canonical(self) -> Canonical:
        """The terms of the `filled` dataset."""
        forms = self.forms() if len(self.groups) == 1 else []
        return forms[0][1] if forms else canonical_form(self.filled)

    def entropy(self, variables: Iterable[int]) -> float:
        """In nats per row: of the observed shares, or of the fitted Gaussian for continuous data."""
        return self.canonical.entropy(variables)

    def parent_gains(self, child: int, parents: Iterable[int], additive: bool = False) -> Array:
        """For each variable, the log-likelihood that the child gains by having it as a parent.

        That is the gain from adding it to `parents`, or the loss from removing it if it is one of
        them, among those who were asked both: never negative, and 0 for the child.
        """
        gains, parents = np.zeros(self.dataset.variables), list(parents)
        for group, canonical in self.forms(additive):
            if group.present[child]:
                decided = group.present if group.own[child] else group.own
                gains[decided] = canonical.parent_gains(child, parents)[decided]
        return gains

    @cached_property
    def widths(self) -> Array:
        """Each variable's columns in the additive model. A pair's product is its degrees of freedom."""
        widths = np.ones(self.dataset.variables, np.int64)
        for group, canonical in self.forms(additive=True):
            widths[group.own] = canonical.widths[canonical.place[group.own]].clip(1)
        return widths

    @cached_property
    def inflation(self) -> Array:
        """How many times clusters and weights inflate what each pair gains by chance."""
        inflation = np.ones((self.dataset.variables,) * 2)
        for group in self.groups:
            if group.sampling_inflation is not None:
                np.copyto(inflation, group.sampling_inflation.pairs, where=group.pairs)
        return inflation


# A worker fills a dataset's blanks and counts its rows once, for all of its tasks.
shared_entropies = lru_cache(maxsize=1)(Entropies)
