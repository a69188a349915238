"""Learn a graph from a dataset with any learner."""

import time
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.entropy import Entropies
from engine.learn.kernel.scores import graph_score
from engine.learn.learners import LEARNERS, Algorithm
from engine.learn.learners.declaration import Found, Problem
from engine.learn.limits import Limit
from engine.learn.options import LearnOptions


class Learned(NamedTuple):
    graph: Array  # [a, b] is a -> b; an undirected link is set both ways
    seconds: float  # of CPU, with all counting that was not yet in the cache, and without compilation
    limits: tuple[Limit, ...]  # those that the search reached


def _search(
    entropies: Entropies,
    algorithm: Algorithm,
    options: LearnOptions,
    constraints: Constraints | None,
    bootstrapped: bool = False,
) -> Found:
    order, place = entropies.canonical.order, entropies.canonical.place
    if constraints is None:
        known = Constraints(*np.zeros((2, len(order), len(order)), bool))
    else:
        known = Constraints(*(matrix.take(order, 0).take(order, 1) for matrix in constraints))
    graph, limits = LEARNERS[algorithm].search(Problem(entropies, options, known, bootstrapped))
    return graph.take(place, 0).take(place, 1), limits


def _collider_example() -> Entropies:
    a, b = np.arange(64) % 2, np.arange(64) // 32
    return Entropies(Dataset(np.array([a, b, a + b], np.uint8), np.array([2, 2, 3])))


@cache
def _load(algorithm: Algorithm) -> None:
    _search(_collider_example(), algorithm, LearnOptions(), None)


def warm_up() -> None:
    """Compile every kernel, or load it from disk."""
    for algorithm in LEARNERS:
        _load(algorithm)
    example = _collider_example()
    example.parent_gains(2, [0])
    graph_score(example, np.zeros((3, 3), bool), "qnml")


def learn(
    entropies: Entropies,
    algorithm: Algorithm,
    options: LearnOptions = LearnOptions(),  # noqa: B008 (frozen)
    constraints: Constraints | None = None,
    bootstrapped: bool = False,
) -> Learned:
    """The same data always give the same graph, whatever the order of their rows and columns."""
    _load(algorithm)
    start = time.process_time()
    graph, limits = _search(entropies, algorithm, options, constraints, bootstrapped)
    return Learned(graph, time.process_time() - start, tuple(limits))
