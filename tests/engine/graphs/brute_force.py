"""Slow, obvious twins of the graph routines. They import nothing from the engine."""

from itertools import combinations, product

import numpy as np


def is_dag(graph):
    return not np.linalg.matrix_power(graph.astype(float), len(graph)).any()


def random_dag(rng, size, density):
    order = rng.permutation(size)
    return np.triu(rng.random((size, size)) < density, 1)[np.ix_(order, order)]


def v_structures(graph):
    arrows, linked = graph & ~graph.T, graph | graph.T
    return {
        (a, child, b)
        for a, b in combinations(range(len(graph)), 2)
        for child in range(len(graph))
        if arrows[a, child] and arrows[b, child] and not linked[a, b]
    }


def equivalent_dags(graph):
    """Every DAG with the graph's skeleton and v-structures."""
    wanted = v_structures(graph)
    fixed = np.zeros_like(graph)
    for a, child, b in wanted:
        fixed[a, child] = fixed[b, child] = True
    links = np.argwhere(np.triu((graph | graph.T) & ~(fixed | fixed.T)))
    for forwards in product([True, False], repeat=len(links)):
        dag = fixed.copy()
        for (a, b), forward in zip(links, forwards, strict=True):
            dag[a, b], dag[b, a] = forward, not forward
        if is_dag(dag) and v_structures(dag) == wanted:
            yield dag


def obeys(dag, forbidden, required):
    return not (dag & forbidden).any() and not (required & ~dag).any()


def arrows(size, *pairs):
    graph = np.zeros((size, size), bool)
    for pair in pairs:
        graph[pair] = True
    return graph
