"""Order and ancestry in a graph of arrows, `dag[a, b]` being a -> b."""

import numpy as np

from engine.dataset import Array


def topological_order(dag: Array) -> Array:
    """The variables with every cause before its effects: by generation, then by index."""
    waiting = dag.sum(axis=0)
    order = np.empty(len(dag), np.int64)
    placed = 0
    while placed < len(dag):
        ready = np.flatnonzero(waiting == 0)
        if not ready.size:
            raise ValueError("The graph has a cycle.")
        order[placed : placed + ready.size] = ready
        placed += ready.size
        waiting -= dag[ready].sum(axis=0)
        waiting[ready] = -1
    return order


def ancestors(dag: Array) -> Array:
    """`[a, b]` is true where arrows lead from a to b. A variable on a cycle is its own ancestor."""
    reach = np.array(dag, dtype=bool)
    for via in np.flatnonzero(reach.any(axis=0) & reach.any(axis=1)):
        reach[reach[:, via]] |= reach[via]
    return reach
