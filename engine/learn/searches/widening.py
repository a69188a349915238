"""Add to the lists of parent sets, by greedy climbs from around the sets that an order has chosen."""

import math
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.grouping import configurations
from engine.learn.kernel.lean import Flag, kernel, kernel_part, kernel_step
from engine.learn.kernel.scores import LEAST_GAIN, MAX_PARENTS, Score, score_additions, score_removals
from engine.learn.kernel.terms import Terms, addition_gains
from engine.learn.searches.order_chain import Chain, mixed
from engine.learn.searches.parent_sets import (
    ParentSets,
    copy_bits,
    first_allowed,
    holds,
    list_bits,
    offer,
    toggle,
    within,
)

# Where a variable's climbs start. The last three are tried once for each chosen set.
CHOSEN = 0  # its chosen set
AFRESH = 1  # no parents
AHEAD = 2  # the chosen set, grown past its optimum: a hub's parents show little one at a time
NEARBY = 3  # the chosen set without each parent, and with each of the best later variables
TURNED = 4  # the chosen family, with each parent as the child instead

OUTSIDERS_LISTED = 8
OUTSIDERS_CLIMBED = 2
WEAK_STEPS = 4  # growing ahead ends after this many parents under CLEAR_Z, or before one under LEAST_Z
CLEAR_Z, LEAST_Z = 4.0, 1.0
MOST_PARAMETERS_PER_ROW = 4
_PARENTS, _ALLOWED, _START = range(3)


class Climber(NamedTuple):
    fixed: Array  # [child, v]: v is forbidden or required as a parent
    forbidden: Array  # [child, word]
    required: Array
    bits: Array  # rows named above
    family: Array
    changes: Array
    nearby: Array
    tried: Array  # a hash table of starts


def climber_for(constraints: Constraints) -> Climber:
    size = len(constraints.required)
    words = -(-size // 64)
    padded = np.zeros((2, size, 64 * words), bool)
    padded[:, :, :size] = constraints.forbidden.T, constraints.required.T
    forbidden, required = np.packbits(padded, axis=2, bitorder="little").view(np.uint64)
    return Climber(
        fixed=padded[0] | padded[1],
        forbidden=forbidden,
        required=required,
        bits=np.zeros((3, words), np.uint64),
        family=np.empty(size, np.int64),
        changes=np.empty(size),
        nearby=np.empty(size, np.int64),
        tried=np.zeros(1 << (128 * size).bit_length(), np.uint64),
    )


@kernel_part
def _best_addition(changes: Array, fixed: Array, allowed: Array, inside: Flag) -> int:
    """The variable that gains most, of those `inside` the allowed ones or of the rest; −1 if none gains."""
    best, gain = -1, LEAST_GAIN
    for v in range(len(changes)):
        if changes[v] > gain and not fixed[v] and holds(allowed, v) == inside:
            best, gain = v, changes[v]
    return best


@kernel_step
def _climb(terms: Terms, score: Score, sets: ParentSets, climber: Climber, child: int, earlier: Array) -> int:
    """Add the best allowed parent, or else remove the worst, until neither gains, listing each set.

    The last set is also listed with one parent fewer, and with one more that is not allowed, so that
    the chain can tell what another order would gain. The variables worth a climb of their own are left
    at the start of `climber.family`, and their number is returned.
    """
    parents, allowed, changes = climber.bits[_PARENTS], climber.bits[_ALLOWED], climber.changes
    fixed, family = climber.fixed[child], climber.family
    while True:
        size = list_bits(parents, family)
        family[size] = child
        value = score_additions(terms, score, family[: size + 1], changes)
        offer(sets, child, parents, value, earlier)
        best = _best_addition(changes, fixed, allowed, np.bool_(True)) if size < MAX_PARENTS else -1
        if best < 0:
            score_removals(terms, score, family[: size + 1], value, changes)
            gain = 0.0
            for v in family[:size]:
                if changes[v] >= gain and not fixed[v]:
                    best, gain = v, changes[v]
        if best < 0:
            break
        toggle(parents, np.int64(best))
    count = 0
    for step in range(size + (OUTSIDERS_LISTED if size < MAX_PARENTS else 0)):
        v = family[step] if step < size else _best_addition(changes, fixed, allowed, np.bool_(False))
        if v < 0:
            break
        if not fixed[v]:
            toggle(parents, v)
            offer(sets, child, parents, value + changes[v], earlier)
            toggle(parents, v)
            changes[v] = -np.inf
            if step < size + OUTSIDERS_CLIMBED:
                family[count] = v
                count += 1
    return count


@kernel_step
def _grow_past_optimum(terms: Terms, climber: Climber, child: int) -> None:
    """Add the most significant parents, whatever their penalty, in case they pay only together."""
    parents, allowed, gains = climber.bits[_PARENTS], climber.bits[_ALLOWED], climber.changes
    levels, family = terms.answers.levels, climber.family
    size, weak = list_bits(parents, family), 0
    while size < MAX_PARENTS and weak < WEAK_STEPS:
        parameters = configurations(levels, family[:size]) * (levels[child] - 1)
        if parameters > MOST_PARAMETERS_PER_ROW * terms.rows:
            break
        family[size] = child
        addition_gains(terms, family[: size + 1], gains)
        best, significance = -1, LEAST_Z
        for v in range(len(gains)):
            freedom = 1.0 if terms.continuous else parameters * (levels[v] - 1)
            if 2 * gains[v] > freedom and holds(allowed, v) and not climber.fixed[child, v]:
                z = (2 * gains[v] - freedom) / math.sqrt(2 * freedom)
                if z > significance:
                    best, significance = v, z
        if best < 0:
            break
        weak += significance < CLEAR_Z
        family[size] = best
        size += 1
        toggle(parents, np.int64(best))


@kernel_part
def _allow_all_but_descendants(sets: ParentSets, chain: Chain, child: int, allowed: Array) -> None:
    for word in range(len(allowed)):
        allowed[word] = ~np.uint64(0)
    toggle(allowed, child)
    for v in chain.order:
        members, earlier = sets.members[v], chain.earlier[v]
        if holds(earlier, child) and not within(
            members[first_allowed(members, earlier, np.int64(0))], allowed
        ):
            toggle(allowed, v)


@kernel_part
def _is_new(tried: Array, bits: Array, label: int) -> bool:
    key = mixed(np.uint64(label + 1))
    for word in bits:
        key = mixed(key ^ word)
    slot = key & np.uint64(len(tried) - 1)
    new, tried[slot] = tried[slot] != key, key
    return new


@kernel
def widen(terms: Terms, score: Score, sets: ParentSets, climber: Climber, chain: Chain, way: int) -> None:
    """Climb for every variable, in one of the five ways. The chain must be settled again afterwards."""
    parents, allowed, start = climber.bits[_PARENTS], climber.bits[_ALLOWED], climber.bits[_START]
    for v in range(len(sets.counts)):
        members = sets.members[v]
        chosen = members[first_allowed(members, chain.earlier[v], np.int64(0))]
        copy_bits(climber.required[v] if way == AFRESH else chosen, start)
        if way >= AHEAD and not _is_new(climber.tried, start, 8 * v + way):
            continue
        step, count = -1, 0  # a first climb from the start, then one for each variable nearby
        while step < count:
            child = v
            copy_bits(start, parents)
            copy_bits(chain.earlier[v], allowed)
            if way == AHEAD:
                _allow_all_but_descendants(sets, chain, v, allowed)
                _grow_past_optimum(terms, climber, v)
            elif step >= 0:
                toggle(parents, climber.nearby[step])
                toggle(allowed, climber.nearby[step])
                if way == TURNED:
                    child = climber.nearby[step]
                    toggle(parents, v)
                    for word in range(len(parents)):
                        kept = parents[word] & ~climber.forbidden[child, word]
                        allowed[word] = parents[word] = kept | climber.required[child, word]
            found = _climb(terms, score, sets, climber, child, chain.earlier[child])
            if step < 0 and way >= NEARBY:
                count = found if way == NEARBY else list_bits(parents, climber.family)
                copy_bits(parents, start)
                for i in range(count):
                    climber.nearby[i] = climber.family[i]
            step += 1
