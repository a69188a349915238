"""Small datasets, and slow, obvious twins of the counting kernels."""

import math
from collections import Counter

import numpy as np

from engine.dataset import Dataset


def categories(values, names=()):
    values = np.array(values, np.uint8)
    return Dataset(values, values.max(axis=1).astype(np.int64) + 1, tuple(names))


def numbers(values):
    return Dataset(np.ascontiguousarray(values, float), np.zeros(len(values), np.int64))


def sampled(dag, rows, rng, most_levels=3):
    levels = rng.integers(2, most_levels + 1, len(dag))
    values = np.zeros((len(dag), rows), int)
    generation = np.linalg.matrix_power(dag + np.eye(len(dag)), len(dag)).astype(bool).sum(axis=0)
    for v in np.argsort(generation):
        table = rng.dirichlet(np.full(levels[v], 0.5), tuple(levels[dag[:, v]]))
        bounds = table.cumsum(-1)[tuple(values[dag[:, v]])]
        values[v] = (rng.random((rows, 1)) > bounds[..., :-1]).sum(-1)
    return categories(values)


def linear(dag, rng, rows=2000, exact=False):
    """Linear Gaussian data. If `exact`, the sample's covariances are the population's."""
    noise = rng.normal(size=(rows, len(dag)))
    if exact:
        noise = np.linalg.qr(noise - noise.mean(axis=0))[0]
    weights = dag * rng.uniform(0.5, 1.5, dag.shape) * rng.choice([-1, 1], dag.shape)
    return numbers((noise @ np.linalg.inv(np.eye(len(dag)) - weights)).T)


def entropy(values, members):
    rows = values.shape[1]
    counts = Counter(map(bytes, np.ascontiguousarray(values[list(members)].T)))
    return -sum(n / rows * math.log(n / rows) for n in counts.values())


def likelihood(values, child, parents):
    return values.shape[1] * (entropy(values, parents) - entropy(values, [*parents, child]))


def g_squared(values, x, y, given):
    """The statistic, and the degrees of freedom among the answers seen in each stratum."""
    strata = {}
    for row in values.T.tolist():
        strata.setdefault(tuple(row[v] for v in given), []).append((row[x], row[y]))
    freedom = sum((len({a for a, _ in s}) - 1) * (len({b for _, b in s}) - 1) for s in strata.values())
    return 2 * (likelihood(values, x, [*given, y]) - likelihood(values, x, given)), freedom
