"""Share the variables among layers, so that arrows point down and links stay short."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

SWEEPS = 120  # annealing moves for each variable
DEPTH_COST = 2.0  # of one more layer, against that of a link crossing one


class Edge(NamedTuple):
    source: int
    target: int
    directed: bool


def assign_layers(
    nodes: int, edges: Sequence[Edge], capacity: int, times: Sequence[int | None] = ()
) -> list[int]:
    """Each node's layer, from 0. Linked nodes never share one, and none holds more than `capacity`.

    A node is above those with later `times`. An arrow points upwards only where it closes a cycle.
    """
    neighbours: list[list[int]] = [[] for _ in range(nodes)]
    for a, b, _ in edges:
        neighbours[a].append(b)
        neighbours[b].append(a)
    timed = [(node, time) for node, time in enumerate(times) if time is not None and neighbours[node]]
    wanted = [(a, b) for a, b, directed in edges if directed]
    wanted += [(a, b) for a, earlier in timed for b, later in timed if earlier < later]
    order = _causal_order(wanted, neighbours)
    place = {node: n for n, node in enumerate(order)}
    arrows = [(a, b) for a, b in wanted if place[a] < place[b]]
    above = [[a for a, b in arrows if b == node] for node in range(nodes)]
    below = [[b for a, b in arrows if a == node] for node in range(nodes)]
    layers: dict[int, int] = {}
    filled = Counter[int]()
    for node in order:
        layer = max((layers[parent] + 1 for parent in above[node]), default=0)
        while filled[layer] >= capacity or any(layers.get(other) == layer for other in neighbours[node]):
            layer += 1
        layers[node] = layer
        filled[layer] += 1
    _shorten_links(layers, neighbours, above, below, capacity)
    filled = Counter(layers.values())
    for node in range(nodes):
        if not neighbours[node]:  # as far down as there is room, out of the way
            spare = [layer for layer in filled if filled[layer] < capacity]
            layers[node] = max(spare) if spare else max(filled, default=-1) + 1
            filled[layers[node]] += 1
    renumbered = {layer: n for n, layer in enumerate(sorted(filled))}
    return [renumbered[layers[node]] for node in range(nodes)]


def _causal_order(arrows: list[tuple[int, int]], neighbours: list[list[int]]) -> list[int]:
    """The linked nodes, causes first. Among those that are ready, the head of the longest chain leads."""
    height = [0] * len(neighbours)
    for _ in neighbours:
        for a, b in arrows:
            height[a] = max(height[a], height[b] + 1)
    waiting = Counter(b for _, b in arrows)
    left, order = {node for node, own in enumerate(neighbours) if own}, []
    while left:
        node = min(left, key=lambda n: (waiting[n], -height[n], -len(neighbours[n]), n))
        left.remove(node)
        order.append(node)
        waiting.subtract(b for a, b in arrows if a == node)
    return order


def _shorten_links(
    layers: dict[int, int],
    neighbours: list[list[int]],
    above: list[list[int]],
    below: list[list[int]],
    capacity: int,
) -> None:
    """Anneal by moving a node to another layer, or swapping it with one there if that is full."""

    def length(node: int) -> float:
        layer = layers[node]
        for other in above[node]:
            if layers[other] >= layer:
                return math.inf
        for other in below[node]:
            if layers[other] <= layer:
                return math.inf
        total = 0.0
        for other in neighbours[node]:
            total += costs[layers[other] - layer]
        return total

    def lengths_after(moves: list[tuple[int, int]]) -> float:
        layers.update(moves)
        return length(moves[0][0]) + (length(moves[1][0]) if len(moves) > 1 else 0)

    if not layers:
        return
    rng, nodes, depth = random.Random(0), sorted(layers), max(layers.values()) + 1
    members = [[node for node in nodes if layers[node] == layer] for layer in range(depth)]
    costs = {gap: abs(gap) ** 1.3 or math.inf for gap in range(-depth, depth)}
    steps = SWEEPS * len(nodes)
    for step in range(steps):
        node = rng.choice(nodes)
        old, new = layers[node], layers[rng.choice(neighbours[node])] + rng.choice((-2, -1, -1, 1, 1, 2))
        if new == old or not 0 <= new < depth:
            continue
        moves, back = [(node, new)], [(node, old)]
        if len(members[new]) >= capacity:
            swapped = rng.choice(members[new])
            moves.append((swapped, old))
            back.append((swapped, new))
        change = lengths_after(moves)
        if change == math.inf:  # as most moves are
            layers.update(back)
        else:
            change -= lengths_after(back)
        if len(moves) == 1:
            change += DEPTH_COST * ((not members[new]) - (len(members[old]) == 1))
        if change > 2.0 * (1 - step / steps) * rng.expovariate(1):
            continue
        for moved, to in moves:
            members[layers[moved]].remove(moved)
            members[to].append(moved)
            layers[moved] = to
