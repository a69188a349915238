"""A Markov chain over orders of the variables. An order scores as the best DAG that it allows."""

import math
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.lean import kernel, kernel_part
from engine.learn.parent_sets import ParentSets, copy_bits, first_allowed, holds, toggle

NEGLIGIBLE = -16.0  # the log of a relative probability


class Chain(NamedTuple):
    order: Array
    earlier: Array  # [variable, word]: the bits of those before it; a last row is scratch space
    chosen: Array  # each variable's entry in its list of parent sets
    alternative: Array  # the entry it would have with the moving variable on its other side
    weights: Array
    random_state: Array


def chain_from(order: Array) -> Chain:
    size = len(order)
    earlier = np.zeros((size + 1, -(-size // 64)), np.uint64)
    chosen, alternative = np.zeros((2, size), np.int64)
    return Chain(order.astype(np.int64), earlier, chosen, alternative, np.empty(size), np.zeros(1, np.uint64))


@kernel_part
def _uniform(state: Array) -> float:
    """SplitMix64."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    z = (state[0] ^ state[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return ((z ^ z >> np.uint64(31)) >> np.uint64(11)) * 2.0**-53


@kernel
def settle(sets: ParentSets, chain: Chain) -> float:
    """Bring the chain up to date with its order and the lists, and return the order's score."""
    so_far, total = chain.earlier[-1], 0.0
    for word in range(len(so_far)):
        so_far[word] = 0
    for v in chain.order:
        copy_bits(so_far, chain.earlier[v])
        chain.chosen[v] = first_allowed(sets.members[v], so_far, np.int64(0))
        total += sets.scores[v, chain.chosen[v]]
        toggle(so_far, v)
    return total


@kernel_part
def _score_places(sets: ParentSets, chain: Chain, v: int, home: int) -> None:
    """Set `weights[place]` to the order's score, up to a constant, with v moved from `home` to there."""
    order, allowed, own = chain.order, chain.earlier[-1], sets.members[v]
    for word in range(len(allowed)):
        allowed[word] = ~np.uint64(0)
    entry, others = np.int64(0), 0.0
    for place in range(len(order) - 1, 0, -1):
        chain.weights[place] = sets.scores[v, entry] + others
        u = order[place if place > home else place - 1]
        toggle(allowed, u)
        if holds(own[entry], u):
            entry = first_allowed(own, allowed, entry + 1)
        now = other = chain.chosen[u]
        if sets.best_with[u, v] >= sets.scores[u, now] and (place <= home or holds(sets.members[u, now], v)):
            toggle(chain.earlier[u], v)
            other = first_allowed(sets.members[u], chain.earlier[u], now if place > home else 0)
            toggle(chain.earlier[u], v)
            others += abs(sets.scores[u, other] - sets.scores[u, now])
        chain.alternative[u] = other
    chain.weights[0] = sets.scores[v, entry] + others


@kernel_part
def _draw_place(weights: Array, temperature: float, random_state: Array) -> int:
    top = -np.inf
    for value in weights:
        if value > top:
            top = value
    total, previous, weight = 0.0, np.inf, 0.0
    for place in range(len(weights)):
        if weights[place] != previous:
            previous = weights[place]
            exponent = (previous - top) / temperature
            weight = math.exp(exponent) if exponent > NEGLIGIBLE else 0.0
        total += weight
        weights[place] = total
    drawn, place = _uniform(random_state) * total, 0
    while place < len(weights) - 1 and weights[place] <= drawn:
        place += 1
    return place


@kernel
def anneal(sets: ParentSets, chain: Chain, hot: float, cold: float, sweeps: int) -> float:
    """In each sweep, redraw every variable's place from all places (a Gibbs move), cooling geometrically.

    Returns the final order's score.
    """
    order, earlier = chain.order, chain.earlier
    settle(sets, chain)
    for sweep in range(sweeps):
        temperature = hot * (cold / hot) ** (sweep / max(sweeps - 1, 1))
        for v in range(len(order)):
            home = np.int64(0)
            while order[home] != v:
                home += 1
            _score_places(sets, chain, v, home)
            goal = _draw_place(chain.weights, temperature, chain.random_state)
            step = 1 if goal > home else -1
            for place in range(home, goal, step):
                u = order[place] = order[place + step]
                toggle(earlier[u], v)
                toggle(earlier[v], u)
                chain.chosen[u] = chain.alternative[u]
            order[goal] = v
            chain.chosen[v] = first_allowed(sets.members[v], earlier[v], np.int64(0))
    return settle(sets, chain)
