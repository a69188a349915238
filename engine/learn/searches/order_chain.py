"""A Markov chain over orders of the variables. An order scores as the best DAG that it allows."""

import math
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.lean import NEGLIGIBLE, Integer, kernel, kernel_part, kernel_step
from engine.learn.searches.parent_sets import (
    ParentSets,
    copy_bits,
    first_allowed,
    holds,
    include,
    list_bits,
    toggle,
)


class Chain(NamedTuple):
    order: Array
    earlier: Array  # [variable, word]: the bits of those before it; a last row is scratch space
    chosen: Array  # each variable's entry in its list of parent sets
    alternative: Array  # the entry it would have with the moving variable on its other side; scratch space
    weights: Array
    random_state: Array


def chain_from(order: Array) -> Chain:
    size = len(order)
    earlier = np.zeros((size + 1, -(-size // 64)), np.uint64)
    chosen, alternative = np.zeros((2, size), np.int64)
    return Chain(order.astype(np.int64), earlier, chosen, alternative, np.empty(size), np.zeros(1, np.uint64))


@kernel_part
def mixed(z: np.uint64) -> np.uint64:
    """SplitMix64's scrambler."""
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> np.uint64(31)


@kernel_part
def _uniform(state: Array) -> float:
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    return (mixed(state[0]) >> np.uint64(11)) * 2.0**-53


@kernel_part
def _settle_run(sets: ParentSets, chain: Chain, run: Array) -> float:
    """Choose parents for consecutive variables, given the bits of all before them in the scratch row."""
    so_far, total = chain.earlier[-1], 0.0
    for v in run:
        copy_bits(so_far, chain.earlier[v])
        chain.chosen[v] = first_allowed(sets.members[v], so_far, np.int64(0))
        total += sets.scores[v, chain.chosen[v]]
        toggle(so_far, v)
    return total


@kernel
def settle(sets: ParentSets, chain: Chain) -> float:
    """Bring the chain up to date with its order and the lists, and return the order's score."""
    for word in range(chain.earlier.shape[1]):
        chain.earlier[-1, word] = 0
    return _settle_run(sets, chain, chain.order)


@kernel_part
def _score_places(sets: ParentSets, chain: Chain, v: int, home: Integer) -> None:
    """Set `weights[place]` to the order's score, up to a constant, with v moved from `home` to there."""
    order, allowed, own = chain.order, chain.earlier[-1], sets.members[v]
    for word in range(len(allowed)):
        allowed[word] = ~np.uint64(0)
    entry: Integer = np.int64(0)
    others = 0.0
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


@kernel_part
def _place_of(order: Array, v: int) -> Integer:
    place = np.uint64(0)
    while order[place] != v:
        place += np.uint64(1)
    return np.int64(place)


@kernel_step
def _relocate(sets: ParentSets, chain: Chain, v: int, temperature: float) -> None:
    """A Gibbs move: redraw v's place from all places."""
    order, earlier, home = chain.order, chain.earlier, _place_of(chain.order, v)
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


@kernel_step
def _reverse(sets: ParentSets, chain: Chain, v: int, temperature: float) -> None:
    """A Metropolis move: put v ahead of a random parent, taking along the ancestors between the two.

    No other arrow is disturbed, which moving one variable at a time can seldom manage.
    """
    order, chosen, ahead, listed = chain.order, chain.chosen, chain.earlier[-1], chain.alternative
    count = list_bits(sets.members[v, chosen[v]], listed)
    if count == 0:
        return
    parent = listed[int(_uniform(chain.random_state) * count)]
    start, stop = _place_of(order, parent), _place_of(order, v)
    copy_bits(chain.earlier[parent], ahead)
    include(sets.members[v, chosen[v]], ahead)
    toggle(ahead, parent)
    for place in range(stop - 1, start, -1):
        if holds(ahead, order[place]):
            include(sets.members[order[place], chosen[order[place]]], ahead)
    if holds(ahead, parent):
        return  # a longer path joins the two
    change = sets.scores[v, first_allowed(sets.members[v], ahead, chosen[v])] - sets.scores[v, chosen[v]]
    toggle(ahead, v)
    change += sets.scores[parent, first_allowed(sets.members[parent], ahead, np.int64(0))]
    change -= sets.scores[parent, chosen[parent]]
    if change < temperature * math.log(_uniform(chain.random_state)):
        return
    moved, stayed = start, 0
    for u in order[start : stop + 1]:
        if holds(ahead, u):
            order[moved] = u
            moved += 1
        else:
            listed[stayed] = u
            stayed += 1
    for i in range(stayed):
        order[moved + i] = listed[i]
    copy_bits(chain.earlier[parent], ahead)
    _settle_run(sets, chain, order[start : stop + 1])


@kernel
def anneal(sets: ParentSets, chain: Chain, hot: float, cold: float, sweeps: int) -> float:
    """Give every variable both moves in each sweep, cooling geometrically. Returns the final score."""
    settle(sets, chain)
    for sweep in range(sweeps):
        temperature = hot * (cold / hot) ** (sweep / max(sweeps - 1, 1))
        for v in range(len(chain.order)):
            _relocate(sets, chain, v, temperature)
        for v in range(len(chain.order)):
            _reverse(sets, chain, v, temperature)
    return settle(sets, chain)
