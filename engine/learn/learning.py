"""Learn a graph from a dataset with any of the four learners."""

import time
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.entropy import Entropies
from engine.learn.kernel.scores import graph_score, search_score
from engine.learn.options import LearnOptions
from engine.learn.searches.ges import ges
from engine.learn.searches.order_mcmc import order_mcmc
from engine.learn.searches.pc import pc
from engine.vocabulary import ALGORITHMS, Algorithm


class Learned(NamedTuple):
    graph: Array  # [a, b] is a -> b; an undirected link is set both ways
    seconds: float  # of CPU, with all counting that was not yet in the cache, and without compilation
    limits: tuple[str, ...]  # a sentence for each search limit that was reached


def _search(
    entropies: Entropies, algorithm: Algorithm, options: LearnOptions, constraints: Constraints | None
) -> tuple[Array, list[str]]:
    terms, order, place, pair_gains, _ = entropies.canonical
    if constraints is None:
        known = Constraints(*np.zeros((2, len(order), len(order)), bool))
    else:
        known = Constraints(*(matrix.take(order, 0).take(order, 1) for matrix in constraints))
    if algorithm == "pc":
        graph, limits = pc(terms, options.pc_alpha, pair_gains, known)
    else:
        score = search_score(entropies, "qnml" if algorithm == "order-qnml" else "bic", options)
        graph, limits = (ges if algorithm == "ges" else order_mcmc)(terms, score, known)
    return graph.take(place, 0).take(place, 1), limits


def _collider_example() -> Entropies:
    a, b = np.arange(64) % 2, np.arange(64) // 32
    return Entropies(Dataset(np.array([a, b, a + b], np.uint8), np.array([2, 2, 3])))


@cache
def _load(algorithm: Algorithm) -> None:
    _search(_collider_example(), algorithm, LearnOptions(), None)


def warm_up() -> None:
    """Compile every kernel, or load it from disk."""
    for algorithm in ALGORITHMS:
        _load(algorithm)
    example = _collider_example()
    example.parent_gains(2, [0])
    graph_score(example, np.zeros((3, 3), bool), "qnml")


def learn(
    entropies: Entropies,
    algorithm: Algorithm,
    options: LearnOptions = LearnOptions(),  # noqa: B008 (frozen)
    constraints: Constraints | None = None,
) -> Learned:
    """The same data always give the same graph, whatever the order of their rows and columns."""
    _load(algorithm)
    start = time.process_time()
    graph, limits = _search(entropies, algorithm, options, constraints)
    return Learned(graph, time.process_time() - start, tuple(limits))
