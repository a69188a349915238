"""The likelihood behind each link of a learned DAG, and behind each link that it left out."""

from functools import cached_property

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.entropy import Entropies
from engine.worlds.profile import margins_of, weighting_effect

CLOSEST_PARENTS = 4  # a table over more would seem to fix any answer


class Likelihoods:
    """Matrices are [parent, child]. Gains are in nats, with the design's inflation divided out.

    With `additive`, a gain given the other parents is that of the additive model, not of a table.
    """

    def __init__(self, entropies: Entropies, dag: Array, additive: bool = False) -> None:
        self.entropies, self.dag, self.additive = entropies, dag, additive
        self.dataset = entropies.filled
        self.rows = self.dataset.rows / weighting_effect(self.dataset.design)
        self.families = [np.flatnonzero(column).tolist() for column in dag.T]

    def gains_given(self, child: int, parents: list[int]) -> Array:
        return self.entropies.parent_gains(child, parents, self.additive) / self.entropies.inflation[child]

    @cached_property
    def gains(self) -> Array:
        """Given the child's other parents."""
        return np.column_stack([self.gains_given(*family) for family in enumerate(self.families)])

    @cached_property
    def information(self) -> Array:
        """Each pair's mutual information, in nats a row."""
        canonical = self.entropies.canonical
        return np.maximum(canonical.restored(canonical.pair_gains), 0) / canonical.terms.rows

    @cached_property
    def pair_gains(self) -> Array:
        """Given nothing."""
        gains = np.column_stack([self.entropies.parent_gains(child, []) for child in range(len(self.dag))])
        return gains / self.entropies.inflation

    @cached_property
    def _levels(self) -> Array:
        if self.dataset.continuous:
            return np.full(len(self.dag), 2.0)
        return np.array([max(2.0, len(margin)) for margin in margins_of(self.dataset)])

    @cached_property
    def pair_freedom(self) -> Array:
        return np.outer(self._levels - 1, self._levels - 1)

    @cached_property
    def freedom(self) -> Array:
        """Of the test behind each of the `gains`."""
        if self.additive or self.dataset.continuous:
            widths = self.entropies.widths if self.additive else np.ones(len(self.dag))
            return 1.0 * np.outer(widths, widths)
        configurations = np.array([self._levels[parents].prod() for parents in self.families])
        others = configurations / np.where(self.dag, self._levels[:, None], 1)
        return np.minimum(self.pair_freedom * others, max(self.rows, 1))

    @cached_property
    def entropy(self) -> Array:
        return np.array([self.entropies.entropy([v]) for v in range(len(self.dag))])

    @cached_property
    def explained(self) -> Array:
        """How far each variable's closest parents fix it, from 0 to 1."""
        entropy, left = self.entropies.entropy, []
        for child, parents in enumerate(self.families):
            closest = sorted(parents, key=lambda parent: -self.gains[parent, child])[:CLOSEST_PARENTS]
            left.append(entropy([*closest, child]) - entropy(closest))
        return self._share(self.entropy - np.array(left))

    @cached_property
    def pair_explained(self) -> Array:
        """How far the parent alone would fix the child."""
        return self._share(self.information) * ~np.eye(len(self.dag), dtype=bool)

    def _share(self, information: Array) -> Array:
        share = (
            1 - np.exp(-2 * information) if self.dataset.continuous else information / (self.entropy + 1e-9)
        )
        return np.clip(share, 0, 1)

    @cached_property
    def left_by_stand_ins(self) -> Array:
        """For each link, the share of its gain that is left once the best stand-in is a parent too.

        A copy of the parent leaves none, and then the data cannot tell which of the two is the cause.
        """
        left = np.ones(self.dag.shape)
        for parent, child in np.argwhere(self.dag).tolist():
            family = self.families[child]
            beside = self.entropies.parent_gains(child, family, self.additive)
            instead = self.entropies.parent_gains(child, [v for v in family if v != parent], self.additive)
            # By the chain rule, a stand-in takes from the link just what the link takes from it.
            taken = np.delete(instead - beside, [child, *family]).max(initial=0)
            left[parent, child] = np.clip(1 - taken / (beside[parent] + 1e-9), 0, 1)
        return left
