"""Learn a graph from a dataset with any learner."""

import time
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset, Design
from engine.graphs.cpdag import cpdag_of, extend
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.entropy import Entropies
from engine.learn.kernel.scores import graph_score
from engine.learn.learners import LEARNERS, Algorithm
from engine.learn.learners.declaration import Found, SearchProblem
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
    simulated: bool = False,
) -> Found:
    """Search each group in turn for the links of its own questions, keeping those found before."""
    learner, size = LEARNERS[algorithm], entropies.dataset.variables
    known = constraints or Constraints(*np.zeros((2, size, size), bool))
    dag, limits = known.required, []
    for group, canonical in entropies.forms(learner.additive):
        forbidden = known.forbidden if group.own.all() else (known.forbidden | ~group.pairs) & ~dag
        so_far = Constraints(canonical.arranged(forbidden), canonical.arranged(dag))
        graph, reached = learner.search(SearchProblem(canonical, options, so_far, bootstrapped, simulated))
        if group.own.all():
            return canonical.restored(graph), reached
        follow_ups = group.own[canonical.order]
        dag = canonical.restored(extend(graph, np.random.default_rng(0), so_far, follow_ups))
        limits += reached
    return cpdag_of(dag, known), list(dict.fromkeys(limits))


def _collider_example() -> Entropies:
    a, b = np.arange(64) % 2, np.arange(64) // 32
    return Entropies(Dataset(np.array([a, b, a + b], np.uint8), np.array([2, 2, 3])))


@cache
def _load(algorithm: Algorithm) -> None:
    _search(_collider_example(), algorithm, LearnOptions(), None)


@cache
def warm_up() -> None:
    """Compile every kernel, or load it from disk."""
    for algorithm in LEARNERS:
        _load(algorithm)
    example = _collider_example()
    example.parent_gains(2, [0])
    example.entropy([0])
    Entropies(replace(example.dataset, design=Design(blank=np.eye(3, 64, dtype=bool)))).forms(additive=True)
    graph_score(example.canonical, np.zeros((3, 3), bool), "qnml")


def learn(
    entropies: Entropies,
    algorithm: Algorithm,
    options: LearnOptions = LearnOptions(),  # noqa: B008 (frozen)
    constraints: Constraints | None = None,
    bootstrapped: bool = False,
    simulated: bool = False,
) -> Learned:
    """The same data always give the same graph, whatever the order of their rows and columns."""
    _load(algorithm)
    start = time.process_time()
    graph, limits = _search(entropies, algorithm, options, constraints, bootstrapped, simulated)
    return Learned(graph, time.process_time() - start, tuple(limits))
