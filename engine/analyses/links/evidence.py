"""How strongly the whole dataset speaks for each link, given the rest of the learned network."""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset
from engine.evaluate.chi_squared import normal_score
from engine.learn.kernel.entropy import Entropies
from engine.simulate.clusters import measured_icc
from engine.tasks import Result

LARGEST_SCORE = 99.0


class Evidence(NamedTuple):
    """G² tests of independence as standard normal scores, for the pairs in `np.triu_indices` order.

    A pair is tested alone, then given the parents of each of the two in turn, which gives a `weaker`
    and a `stronger` result. `detour` is the weaker step of the strongest way through a third variable.
    `inflation` is how many times clustering inflates G² by chance, and has been divided out.
    `freedom` is the degrees of freedom of the test alone.
    """

    alone: Array
    weaker: Array
    stronger: Array
    detour: Array
    inflation: Array
    freedom: Array

    def saved(self) -> dict[str, list[float]]:
        return {name: values.round(1).tolist() for name, values in self._asdict().items()}

    @classmethod
    def from_saved(cls, saved: Result) -> "Evidence":
        return cls(*(np.array(saved[name], float) for name in cls._fields))


def evidence_for_links(dataset: Dataset, entropies: Entropies, dag: Array) -> Evidence:
    levels = np.full(dataset.variables, 2.0) if dataset.continuous else dataset.levels.astype(float)
    freedom = np.maximum(np.outer(levels - 1, levels - 1), 1)
    inflation = chance_inflation(dataset)
    alone, given = np.zeros((2, *dag.shape))
    for child in range(dataset.variables):
        parents = np.flatnonzero(dag[:, child])
        configurations = np.ones(dataset.variables)
        if not dataset.continuous:
            configurations *= levels[parents].prod()
            configurations[parents] /= levels[parents]
        for scores, known, tables in ((alone, (), 1.0), (given, tuple(parents.tolist()), configurations)):
            statistic = 2 * np.abs(entropies.parent_gains(child, known)) / inflation[child]
            score = normal_score(statistic, np.minimum(tables * freedom[child], dataset.rows))
            scores[child] = np.minimum(score, LARGEST_SCORE)
    np.fill_diagonal(alone, 0)
    detour = np.array([np.minimum(row, alone).max(axis=1) for row in np.maximum(alone, 0)])
    pairs = np.triu_indices(dataset.variables, 1)
    weaker, stronger = np.minimum(given, given.T), np.maximum(given, given.T)
    return Evidence(*(matrix[pairs] for matrix in (alone, weaker, stronger, detour, inflation, freedom)))


def chance_inflation(dataset: Dataset) -> Array:
    """The design effect on the association of two unrelated variables: 1 + (m − 1)·ρa·ρb.

    m is the size of the average respondent's cluster, and ρ a variable's intra-cluster correlation.
    """
    if dataset.design.clusters is None:
        return np.ones((dataset.variables, dataset.variables))
    size = dataset.design.cluster_size
    icc = [measured_icc(dataset.take_variables(np.array([v]))) for v in range(dataset.variables)]
    return 1 + (size - 1) * np.outer(icc, icc)
