"""For each variable, the parent sets worth having: those that score above all their listed subsets.

The best set that an order allows is then the first in the list whose members all come earlier.
Sets of variables are bits in 64-bit words.
"""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.bits import lowest_bit
from engine.learn.kernel.lean import Integer, kernel_part

MAX_SETS = 512
IMPOSSIBLE = -1e10  # the score of the empty set that ends each list until a real one replaces it


class ParentSets(NamedTuple):
    counts: Array
    scores: Array  # [variable, entry], falling
    members: Array  # [variable, entry, word]
    overflowed: Array  # one flag
    best_with: Array  # [variable, parent]: the best score of a set that holds the parent


def no_parent_sets(variables: int) -> ParentSets:
    room = MAX_SETS + 8  # lists a power of two apart would all compete for one corner of the cache
    scores = np.empty((variables, room))
    members = np.empty((variables, room, -(-variables // 64)), np.uint64)
    scores[:, 0], members[:, 0] = IMPOSSIBLE, 0
    best_with = np.full((variables, variables), -np.inf)
    return ParentSets(np.ones(variables, np.int64), scores, members, np.zeros(1, bool), best_with)


@kernel_part
def holds(bits: Array, v: Integer) -> bool:
    return bits[np.uint64(v) >> np.uint64(6)] >> np.uint64(v & 63) & np.uint64(1) != 0


@kernel_part
def toggle(bits: Array, v: Integer) -> None:
    bits[np.uint64(v) >> np.uint64(6)] ^= np.uint64(1) << np.uint64(v & 63)


@kernel_part
def copy_bits(source: Array, target: Array) -> None:
    target[0] = source[0]
    for word in range(1, len(source)):
        target[word] = source[word]


@kernel_part
def include(source: Array, target: Array) -> None:
    target[0] |= source[0]
    for word in range(1, len(source)):
        target[word] |= source[word]


@kernel_part
def list_bits(bits: Array, out: Array) -> int:
    count = 0
    for word in range(len(bits)):
        rest = bits[word]
        while rest:
            out[count] = 64 * word + lowest_bit(rest)
            rest &= rest - np.uint64(1)
            count += 1
    return count


@kernel_part
def within(part: Array, whole: Array) -> bool:
    if part[0] & ~whole[0]:
        return False
    word = np.uint64(1)
    while word < len(part) and not part[word] & ~whole[word]:
        word += np.uint64(1)
    return word == len(part)


@kernel_part
def first_allowed(members: Array, allowed: Array, start: Integer) -> Integer:
    """The first entry of one variable's list, from `start` on, with only `allowed` members."""
    entry = np.uint64(start)
    while not within(members[entry], allowed):
        entry += np.uint64(1)
    return np.int64(entry)


@kernel_part
def offer(sets: ParentSets, child: int, parents: Array, score: float, in_use: Array) -> None:
    """List a set, unless a subset does as well, and strike out the supersets that do no better.

    A full list gives up an entry from its middle, but not the best of those within `in_use`.
    """
    scores, members, count = sets.scores[child], sets.members[child], sets.counts[child]
    score, place = max(score, IMPOSSIBLE / 10), 0  # many required parents can cost more than that
    while scores[place] >= score:
        if within(members[place], parents):
            return
        place += 1
    spare = -1
    if count == MAX_SETS:
        sets.overflowed[0] = True
        spare = MAX_SETS // 2 + (first_allowed(members, in_use, np.int64(0)) == MAX_SETS // 2)
    kept = 0
    for entry in range(count):
        if entry != spare and (entry < place or not within(parents, members[entry])):
            if kept < entry:
                scores[kept] = scores[entry]
                copy_bits(members[entry], members[kept])
            kept += 1
    sets.counts[child] = kept + 1
    while kept > 0 and scores[kept - 1] < score:
        scores[kept] = scores[kept - 1]
        copy_bits(members[kept - 1], members[kept])
        kept -= 1
    scores[kept] = score
    copy_bits(parents, members[kept])
    for word in range(len(parents)):
        rest = parents[word]
        while rest:
            parent = 64 * word + lowest_bit(rest)
            sets.best_with[child, parent] = max(sets.best_with[child, parent], score)
            rest &= rest - np.uint64(1)
