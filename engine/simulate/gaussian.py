"""Linear Gaussian worlds, as in Kummerfeld and Rix."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from engine.dataset import Array


@dataclass(frozen=True, eq=False, repr=False)
class GaussianNetwork:
    """Variable b is the sum of `weights[a, b]` times each variable a, plus normal noise."""

    weights: Array
    noise_variances: Array

    @property
    def variables(self) -> int:
        return len(self.weights)

    @cached_property
    def dag(self) -> Array:
        return self.weights != 0


def gaussian_network(dag: Array, rng: Generator) -> GaussianNetwork:
    """Weights uniform on ±[0.5, 1.5] and noise variances uniform on [1, 3], in the DAG's own order."""
    weights = np.zeros(dag.shape)
    links = np.count_nonzero(dag)
    weights[dag] = rng.uniform(0.5, 1.5, links) * rng.choice([-1, 1], links)
    return GaussianNetwork(weights, rng.uniform(1, 3, len(dag)))
