"""Count the resamples' votes, and make one graph of them."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from engine.analyses.links.results import Packed
from engine.dataset import Array
from engine.graphs.dag import ancestors


class VoteCounts(NamedTuple):
    """Of `total` graphs, `arrows[a, b]` have a -> b and `lines[a, b]` have an undirected link."""

    arrows: Array
    lines: Array
    total: int

    @property
    def linked(self) -> Array:
        return self.arrows + self.arrows.T + self.lines


def packed(graph: Array) -> Packed:
    return np.flatnonzero(graph).tolist()


def unpacked(cells: Packed, variables: int) -> Array:
    graph = np.zeros((variables, variables), bool)
    graph.flat[cells] = True
    return graph


def tally(graphs: Sequence[Packed], variables: int) -> VoteCounts:
    size = variables**2
    cells = np.fromiter(chain.from_iterable(graphs), np.int64)
    starts = np.repeat(size * np.arange(len(graphs)), [len(graph) for graph in graphs])
    reversed_cells = cells % variables * variables + cells // variables
    both_ways = np.isin(starts + cells, starts + reversed_cells, assume_unique=True, kind="sort")
    arrows, lines = (np.bincount(cells[kind], minlength=size) for kind in (~both_ways, both_ways))
    return VoteCounts(arrows.reshape(variables, -1), lines.reshape(variables, -1), len(graphs))


def highest_votes(votes: VoteCounts) -> Array:
    """Each pair's most voted relation. A tie goes to the weaker claim: absent, then undirected."""
    forward, backward = votes.arrows, votes.arrows.T
    linked = np.maximum(np.maximum(forward, backward), votes.lines) > votes.total - votes.linked
    return linked & (backward <= np.maximum(forward, votes.lines))


def without_cycles(graph: Array, support: Array) -> Array:
    """While arrows form a cycle, the one on a cycle with the least `support` loses its direction."""
    graph = graph.copy()
    while True:
        arrows = graph & ~graph.T
        on_cycles = np.argwhere(arrows & ancestors(arrows).T)
        if not len(on_cycles):
            return graph
        a, b = on_cycles[support[tuple(on_cycles.T)].argmin()]
        graph[b, a] = True


def ensemble(votes: VoteCounts, settled: Array | None = None) -> Array:
    """The highest votes, with no cycle. An arrow that is `settled` by knowledge is the last to give way."""
    support = votes.arrows if settled is None else votes.arrows + settled * (votes.total + 1)
    return without_cycles(highest_votes(votes), support)
