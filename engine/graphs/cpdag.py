"""Equivalence classes of DAGs, as bool matrices in which an undirected link is set both ways.

The kernels are imported late, so that a process which only counts colliders never loads numba.
"""

from itertools import combinations

import numpy as np

from engine.dataset import Array
from engine.graphs.dag import ancestors
from engine.graphs.knowledge import Constraints


def barred_arrows(constraints: Constraints) -> Array:
    """The forbidden arrows, and the reverse of each required one."""
    return np.ascontiguousarray(constraints.forbidden | constraints.required.T)


def cpdag_of(dag: Array, constraints: Constraints | None = None) -> Array:
    """The DAG's class: an arrow stays only if every equivalent DAG that obeys the constraints has it."""
    from engine.graphs.orientation import pattern, propagate

    dag = np.array(dag, dtype=bool, order="C")
    settled = np.zeros_like(dag) if constraints is None else barred_arrows(constraints).T.copy()
    graph = pattern(dag, settled)
    propagate(graph, False)
    return graph


def colliders(graph: Array) -> set[tuple[int, int, int]]:
    """Every a -> child <- b in which a and b are not linked, with a < b."""
    arrows, linked = graph & ~graph.T, graph | graph.T
    return {
        (a, child, b)
        for child in np.flatnonzero(arrows.sum(axis=0) > 1).tolist()
        for a, b in combinations(np.flatnonzero(arrows[:, child]).tolist(), 2)
        if not linked[a, b]
    }


def extend(
    graph: Array, rng: np.random.Generator, constraints: Constraints | None = None, late: Array | None = None
) -> Array:
    """A random DAG with the graph's links, arrows and colliders, obeying the constraints.

    PC's result or an ensemble graph may have no such DAG. Then, while there is a cycle, a random
    arrow on one loses its direction (or is dropped, if its reverse is forbidden), and links are
    directed one variable at a time, each time adding the fewest colliders. Where either would do, a link
    points into the variables marked `late`.
    """
    from engine.graphs.orientation import direct_all

    graph = np.array(graph, dtype=bool, order="C")
    if constraints is None:
        constraints = Constraints(np.zeros_like(graph), np.zeros_like(graph))
    barred = barred_arrows(constraints)
    graph = (graph | constraints.required) & ~barred
    preference = rng.permutation(len(graph))
    if late is not None:
        preference = preference[np.argsort(~late[preference], kind="stable")]
    dag = graph.copy()
    if direct_all(dag, preference):
        return dag
    while True:
        arrows = graph & ~graph.T
        on_cycles = np.argwhere(arrows & ancestors(arrows).T & ~constraints.required)
        if not on_cycles.size:
            direct_all(graph, preference)
            return graph
        a, b = rng.choice(on_cycles)
        graph[a, b] = graph[b, a] = not barred[b, a]
