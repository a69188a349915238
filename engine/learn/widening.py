"""Add to the lists of parent sets by greedy searches around the sets that an order has chosen."""

import math
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.graphs.knowledge import Constraints
from engine.learn.grouping import configurations
from engine.learn.lean import kernel, kernel_part
from engine.learn.parent_sets import ParentSets, copy_bits, first_allowed, holds, list_bits, offer, toggle
from engine.learn.scores import LEAST_GAIN, MAX_PARENTS, Score, score_changes
from engine.learn.terms import Terms, addition_gains

CHOSEN, NEARBY, AFRESH, AHEAD, AHEAD_AFRESH = 1, 2, 4, 8, 16
_PARENTS, _ALLOWED, _START = range(3)
TUNE = np.array([4.0, 2, 3, 4, 0, 0, 0, 0])


class Climber(NamedTuple):
    fixed: Array  # [child, v]: v is forbidden or required as a parent
    required: Array  # [child, word]
    bits: Array  # rows named above
    family: Array
    changes: Array
    nearby: Array
    at_limit: Array  # for each child, whether its chosen set would have gained from one parent too many
    tune: Array


def climber_for(constraints: Constraints) -> Climber:
    size = len(constraints.required)
    words = -(-size // 64)
    required = np.zeros((size, 64 * words), bool)
    required[:, :size] = constraints.required.T
    return Climber(
        fixed=np.ascontiguousarray((constraints.forbidden | constraints.required).T),
        required=np.packbits(required, axis=1, bitorder="little").view(np.uint64),
        bits=np.zeros((3, words), np.uint64),
        family=np.empty(size, np.int64),
        changes=np.empty(size),
        nearby=np.empty(2 * size, np.int64),
        at_limit=np.zeros(size, bool),
        tune=TUNE,
    )


@kernel_part
def _best_outsider(changes: Array, allowed: Array, fixed: Array) -> int:
    """Take from `changes` the variable that gains most among those not allowed; −1 if none gains."""
    best, gain = -1, LEAST_GAIN
    for v in range(len(changes)):
        if changes[v] > gain and not fixed[v] and not holds(allowed, v):
            best, gain = v, changes[v]
    return best


@kernel_part
def _climb(terms: Terms, score: Score, sets: ParentSets, climber: Climber, child: int, earlier: Array) -> int:
    """Add or remove the best allowed parent until none gains, listing the sets on the way.

    The last set is also listed with one parent fewer, and with one more that is not allowed, so that
    the chain can tell what another order would gain. Returns how many of those are in `nearby`.
    """
    parents, allowed, changes = climber.bits[_PARENTS], climber.bits[_ALLOWED], climber.changes
    fixed, family = climber.fixed[child], climber.family
    while True:
        size = list_bits(parents, family)
        family[size] = child
        value = score_changes(terms, score, family[: size + 1], np.bool_(True), changes)
        offer(sets, child, parents, value, earlier)
        best, gain = -1, LEAST_GAIN
        for v in range(len(changes)):
            if changes[v] > gain and not fixed[v] and holds(allowed, v):
                if size < MAX_PARENTS or holds(parents, v):
                    best, gain = v, changes[v]
        for v in family[:size]:
            if best < 0 and changes[v] >= 0 and not fixed[v]:
                best = v
        if best < 0:
            break
        toggle(parents, np.int64(best))
    count = 0
    for step in range(size + (int(climber.tune[0]) if size < MAX_PARENTS else 0)):
        v = family[step] if step < size else _best_outsider(changes, allowed, fixed)
        if v >= 0 and not fixed[v]:
            toggle(parents, v)
            offer(sets, child, parents, value + changes[v], earlier)
            toggle(parents, v)
            changes[v] = -np.inf
            if step < size + climber.tune[1]:
                family[count] = v
                count += 1
    return count


@kernel_part
def _grow_past_optimum(terms: Terms, score: Score, climber: Climber, child: int) -> bool:
    """Add the most significant parents, whatever their penalty, in case they pay only together."""
    parents, allowed, gains = climber.bits[_PARENTS], climber.bits[_ALLOWED], climber.changes
    levels, family = terms.answers.levels, climber.family
    size = list_bits(parents, family)
    weak = 0
    while size < MAX_PARENTS:
        cells = configurations(levels, family[:size]) * (levels[child] - 1)
        if cells > climber.tune[3] * terms.rows:
            break
        family[size] = child
        addition_gains(terms, family[: size + 1], gains)
        best, significance = -1, -np.inf
        for v in range(len(gains)):
            if holds(allowed, v) and not holds(parents, v) and not climber.fixed[child, v] and gains[v] > 0:
                freedom = 1.0 if terms.continuous else cells * (levels[v] - 1)
                z = (2 * gains[v] - freedom) / math.sqrt(2 * freedom)
                if z > significance:
                    best, significance = v, z
        weak += significance < 4
        if best < 0 or weak > climber.tune[2] or significance < climber.tune[4]:
            break
        family[size] = best
        size += 1
        toggle(parents, np.int64(best))
    return True


@kernel
def widen(terms: Terms, score: Score, sets: ParentSets, climber: Climber, earlier: Array, ways: int) -> None:
    parents, allowed, start = climber.bits[_PARENTS], climber.bits[_ALLOWED], climber.bits[_START]
    for child in range(len(sets.counts)):
        before, members = earlier[child], sets.members[child]
        for way in (AFRESH, AHEAD, AHEAD_AFRESH, CHOSEN):
            if not ways & way:
                continue
            copy_bits(before, allowed)
            if way == AFRESH or way == AHEAD_AFRESH:
                copy_bits(climber.required[child], parents)
            else:
                copy_bits(members[first_allowed(members, before, np.int64(0))], parents)
            if way >= AHEAD:
                _grow_past_optimum(terms, score, climber, child)
            count = _climb(terms, score, sets, climber, child, before)
        if ways & NEARBY:
            copy_bits(parents, start)
            for i in range(count):
                climber.nearby[i] = climber.family[i]
            for v in climber.nearby[:count]:
                copy_bits(start, parents)
                copy_bits(before, allowed)
                toggle(parents, v)
                toggle(allowed, v)
                _climb(terms, score, sets, climber, child, before)
