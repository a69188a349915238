"""Draw respondents from a network, one by one or in clusters.

Every variable has a noise stream of its own, so a smaller sample is the start of a larger one.
In a cluster, part of each variable's normal noise is shared. A row's noises are still independent
and standard, so its distribution is exactly the network's.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from engine.clustering import measured_icc
from engine.dataset import Array, Dataset, Design
from engine.graphs.dag import topological_order
from engine.simulate.dense import DenseNetwork, drawn_answers
from engine.simulate.gaussian import GaussianNetwork
from engine.simulate.network import Network

PILOT_CELLS = 300_000
PILOT_CLUSTER_SIZE = 10
PILOT_SEED = 2**63  # no study has this seed
PILOT_STEPS = 12
VARIABLES_PER_TRAIT = 5  # one variable in so many describes the cluster, where the outcome's icc is given

Categorical = Network | DenseNetwork

_shared_variances: WeakKeyDictionary[Categorical, dict[tuple[float, int | None], float]] = WeakKeyDictionary()


def sample(
    network: Categorical | GaussianNetwork,
    rows: int,
    seed: int,
    cluster_size: float = 1.0,
    icc: float = 0.0,
    outcome: int | None = None,
) -> Dataset:
    """`rows` respondents, in clusters of `cluster_size` on average whose `measured_icc` is about `icc`.

    Given an `outcome`, some causes are `cluster_traits`, and `icc` is the outcome's own among clusters that
    are alike in those. That is what a planner's textbook means by it.
    """
    clusters = (np.arange(rows) / cluster_size).astype(np.int64) if cluster_size > 1 else None
    if isinstance(network, GaussianNetwork):
        # A sum of noises that each have this correlation has it too.
        shared = np.where(cluster_traits(network.dag, outcome if icc else None), 1, icc)
        return _continuous(network, rows, lambda v: _normals(seed, v, rows, clusters, shared[v]), clusters)
    if clusters is None or icc == 0:
        return _categorical(network, rows, lambda v: np.random.default_rng([seed, v]).random(rows), clusters)
    known = _shared_variances.setdefault(network, {})
    if (icc, outcome) not in known:
        known[icc, outcome] = _calibrate(network, icc, outcome)
    return _clustered(
        network, clusters, known[icc, outcome], outcome, lambda v: _noises(seed, v, rows, clusters)
    )


def rough_sample(
    network: Categorical | GaussianNetwork, rows: int, icc: float, outcome: int | None
) -> Dataset:
    """In clusters of `PILOT_CLUSTER_SIZE`, not calibrated to `icc`. Every world has the same noise."""
    if isinstance(network, GaussianNetwork):
        return sample(network, rows, PILOT_SEED, PILOT_CLUSTER_SIZE, icc, outcome)
    traits = cluster_traits(network.dag, outcome if icc else None)
    shares, clusters = np.where(traits, 1, math.sin(icc * math.pi / 2)), np.arange(rows) // PILOT_CLUSTER_SIZE
    return _categorical(network, rows, lambda v: _rough_uniforms(v, rows, shares[v]), clusters)


@lru_cache(maxsize=256)
def _rough_uniforms(variable: int, rows: int, shared: float) -> Array:
    return _uniforms(_noises(PILOT_SEED, variable, rows, np.arange(rows) // PILOT_CLUSTER_SIZE), shared)


def cluster_traits(dag: Array, outcome: int | None) -> Array:
    """The variables that a whole cluster has in common, like a village's road: some that have no cause."""
    traits = np.zeros(len(dag), bool)
    if outcome is not None:
        roots = np.flatnonzero(~dag.any(axis=0))
        traits[roots[roots != outcome][: max(1, len(dag) // VARIABLES_PER_TRAIT)]] = True
    return traits


def thresholds(rows: Array) -> Array:
    """For each row of probabilities, the points in [0, 1] at which one answer gives way to the next.

    The answer is the number of thresholds at or below a uniform draw. Scaling by the total leaves
    no gap for an impossible last answer.
    """
    running = rows.cumsum(axis=1)
    return running[:, :-1] / running[:, -1:]


def _categorical(
    network: Categorical, rows: int, uniforms: Callable[[int], Array], clusters: Array | None
) -> Dataset:
    values = np.zeros((network.variables, rows), np.uint8)
    if isinstance(network, DenseNetwork):
        for variable in map(int, topological_order(network.dag)):
            values[variable] = drawn_answers(network.chances(variable, values), uniforms(variable))
        return Dataset(values, network.levels, design=Design(clusters=clusters))
    for variable in map(int, topological_order(network.dag)):
        draws, numbers = uniforms(variable), network.row_numbers(variable, values)
        for points in thresholds(network.tables[variable].rows).T:
            values[variable] += points.take(numbers) <= draws
    return Dataset(values, network.levels, network.names, network.answers, Design(clusters=clusters))


def _continuous(
    network: GaussianNetwork, rows: int, normals: Callable[[int], Array], clusters: Array | None
) -> Dataset:
    values = np.empty((network.variables, rows))
    for variable in map(int, topological_order(network.dag)):
        values[variable] = normals(variable) * math.sqrt(network.noise_variances[variable])
        for parent in np.flatnonzero(network.dag[:, variable]):
            values[variable] += network.weights[parent, variable] * values[parent]
    return Dataset(values, np.zeros(network.variables, np.int64), design=Design(clusters=clusters))


def _normals(seed: int, variable: int, rows: int, clusters: Array | None, shared: float) -> Array:
    if clusters is None or shared == 0:
        return np.random.default_rng([seed, variable]).standard_normal(rows)
    return _mixed(_noises(seed, variable, rows, clusters), shared)


def _noises(seed: int, variable: int, rows: int, clusters: Array) -> tuple[Array, Array]:
    """Each respondent's own, and that of their cluster."""
    common = np.random.default_rng([seed, variable, 1]).standard_normal(clusters[-1] + 1)
    return np.random.default_rng([seed, variable]).standard_normal(rows), common[clusters]


def _mixed(noises: tuple[Array, Array], shared: float) -> Array:
    return math.sqrt(1 - shared) * noises[0] + math.sqrt(shared) * noises[1]


@lru_cache(maxsize=1)
def _pilot_noises(variables: int) -> tuple[Array, list[tuple[Array, Array]]]:
    """The pilot's clusters, and its noises, which are the same at every step and in every world."""
    clusters = np.arange(max(2000, PILOT_CELLS // variables)) // PILOT_CLUSTER_SIZE
    return clusters, [_noises(PILOT_SEED, v, len(clusters), clusters) for v in range(variables)]


def _clustered(
    network: Categorical,
    clusters: Array,
    shared: float,
    outcome: int | None,
    noises: Callable[[int], tuple[Array, Array]],
) -> Dataset:
    shares = np.where(cluster_traits(network.dag, outcome), 1, shared)
    return _categorical(network, len(clusters), lambda v: _uniforms(noises(v), shares[v]), clusters)


def _uniforms(noises: tuple[Array, Array], shared: float) -> Array:
    from scipy.special import ndtr

    return np.minimum(ndtr(_mixed(noises, shared)), 1 - 2**-53)


def _calibrate(network: Categorical, icc: float, outcome: int | None) -> float:
    """The share of the noise that a cluster must have in common for its answers to show `icc`.

    Cutting noise into answers weakens the correlation by an amount that depends on the network, so
    the share is found on a pilot sample, by false position. It does not depend on the cluster size.
    """
    clusters, noises = _pilot_noises(network.variables)
    # The correlation is close to linear in arcsin(share): exactly so for one even yes-or-no answer.
    low, low_miss, high, high_miss = 0.0, -icc, math.pi / 2, 1 - icc
    angle = icc * math.pi / 2
    for _ in range(PILOT_STEPS):
        pilot = _clustered(network, clusters, math.sin(angle), outcome, noises.__getitem__)
        miss = measured_icc(pilot if outcome is None else _beyond_traits(pilot, network.dag, outcome)) - icc
        if miss < 0:
            low, low_miss, high_miss = angle, miss, high_miss * _damping(miss, low_miss)
        else:
            high, high_miss, low_miss = angle, miss, low_miss * _damping(miss, high_miss)
        angle = (low * high_miss - high * low_miss) / (high_miss - low_miss)
        if abs(miss) < 0.001 + 0.1 * icc:  # the step just taken then errs by less than the pilot does
            break
    return math.sin(angle)


def _beyond_traits(dataset: Dataset, dag: Array, outcome: int) -> Dataset:
    """The outcome's answers, as indicators, less what the clusters' traits predict of them."""
    assert dataset.design.clusters is not None
    clusters, values = dataset.design.clusters, dataset.values
    _, firsts, sizes = np.unique(clusters, return_index=True, return_counts=True)
    traits = np.flatnonzero(cluster_traits(dag, outcome))
    known = np.column_stack(
        [np.ones(len(firsts)), *(values[v, firsts] == k for v in traits for k in range(1, dataset.levels[v]))]
    )
    given = values[outcome] == np.arange(1, max(2, dataset.levels[outcome]))[:, None]
    shares = np.add.reduceat(given, firsts, axis=1) / sizes
    predicted = known @ np.linalg.lstsq(known, shares.T)[0]
    return Dataset(given - predicted[clusters].T, np.zeros(len(given), np.int64), design=dataset.design)


def _damping(miss: float, earlier_miss: float) -> float:
    """Anderson and Björck's factor, which stops false position from creeping up on one side."""
    factor = 1 - miss / earlier_miss
    return factor if factor > 0 else 0.5
