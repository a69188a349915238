"""Split the rows by their answers to a set of variables. Only configurations that occur get a group."""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.answers import Answers, aligned_zeros
from engine.learn.kernel.bits import LANES, intersect, popcount_cycles
from engine.learn.kernel.lean import Integer, kernel_part

MOST_MASKS = 128
SORT_CYCLES = 4.0  # for each row


class Groups(NamedTuple):
    """Group g has `sizes[g]` rows: those of `masks[0, g]`, or the next so many of `rows[0]`.

    Groups that differ only in the set's last variable are adjacent, and share a `stratum`.
    """

    sizes: Array
    stratum: Array
    masks: Array
    rows: Array  # the second is scratch space, as is that of `masks`
    keys: Array
    turns: Array  # the low byte of each row's number
    buckets: Array
    mask_limit: int  # up to this many configurations, counting by masks beats sorting the rows


_popcount_cycles = cache(popcount_cycles)


def room_for_groups(answers: Answers) -> Groups:
    rows, words = len(answers.by_row), answers.masks.shape[1]
    by_masks = (len(answers.blocks) + 1) * (words * _popcount_cycles() + 4)
    by_sorting = rows * (SORT_CYCLES + answers.by_row.shape[1])
    return Groups(
        sizes=np.empty(rows + 2, np.uint32),
        stratum=np.empty(rows + 2, np.uint32),
        masks=aligned_zeros(2, MOST_MASKS + 1, words),
        rows=np.empty((2, rows), np.uint32),
        keys=np.empty(rows, np.uint16),
        turns=np.arange(rows).astype(np.uint8),
        buckets=np.empty(min(max(256, 4 * rows), 2**16 - 1), np.uint32),
        mask_limit=int(np.clip(by_sorting / by_masks, 1, MOST_MASKS)),
    )


@kernel_part
def configurations(levels: Array, members: Array) -> float:
    product = 1.0
    for v in members:
        product *= levels[v]
    return product


@kernel_part
def split_by_masks(answers: Answers, groups: Groups, members: Array) -> int:
    """For at most `MOST_MASKS` configurations. Returns the number of groups."""
    vectors = answers.masks.shape[1] // LANES
    side, count = len(members) & 1, 1
    groups.sizes[0] = intersect(answers.masks[-1], answers.masks[-1], groups.masks[side, 0], vectors)
    groups.stratum[0] = 0
    for v in members:
        strata, count, last = count, 0, answers.levels[v] - 1
        for stratum in range(strata):
            for level in range(last + 1):
                answer = answers.first[v] + level if level < last else answers.spelled + answers.column[v]
                whole, part = groups.masks[side, stratum], groups.masks[1 - side, count]
                size = intersect(whole, answers.masks[answer], part, vectors)
                groups.sizes[count], groups.stratum[count] = size, stratum
                count += size > 0
        side = 1 - side
    return count


@kernel_part
def _start_keys(keys: Array, turns: Array, mask: np.uint8) -> None:
    for row in range(len(keys)):
        keys[row] = turns[row] & mask


@kernel_part
def _add_to_keys(keys: Array, codes: Array, stride: np.uint16) -> None:
    """A function of its own, so that LLVM sees that every number fits in 16 bits."""
    for row in range(len(keys)):
        keys[row] += stride * codes[row]


@kernel_part
def key_rows(answers: Answers, groups: Groups, members: Array, width: int, lanes: Integer) -> None:
    """Key each row by its configuration and lane, and empty the keys' buckets."""
    keys, buckets, stride = groups.keys, groups.buckets, np.int64(lanes)
    _start_keys(keys, groups.turns, np.uint8(lanes - 1))
    for place in range(len(members) - 1, -1, -1):
        _add_to_keys(keys, answers.codes[answers.column[members[place]]], np.uint16(stride))
        stride *= answers.levels[members[place]]
    for key in range(width * lanes):
        buckets[key] = 0


@kernel_part
def count_keys(answers: Answers, groups: Groups, members: Array, width: int, lanes: Integer) -> None:
    key_rows(answers, groups, members, width, lanes)
    keys, buckets = groups.keys, groups.buckets
    for row in range(len(keys)):
        buckets[keys[row]] += 1


@kernel_part
def split_by_sorting(answers: Answers, groups: Groups, members: Array) -> int:
    """A radix sort, taking as many variables in each pass as the buckets hold. Returns the group count."""
    keys, buckets, rows, previous = groups.keys, groups.buckets, groups.rows[0], groups.rows[1]
    stop, count = len(members), 0
    while stop > 0:
        start = stop - 1
        while start > 0 and configurations(answers.levels, members[start - 1 : stop]) <= len(buckets):
            start -= 1
        width = int(configurations(answers.levels, members[start:stop]))
        # Rows with one configuration queue for its bucket, so neighbours take different lanes.
        lanes = 4 if stop == len(members) and 32 * width <= len(buckets) else 1
        count_keys(answers, groups, members[start:stop], width, lanes)
        placed, count, innermost = 0, 0, np.uint32(answers.levels[members[-1]])
        for configuration in range(width):
            begun, key = placed, np.uint64(configuration * lanes)
            while key < (configuration + 1) * lanes:
                placed, buckets[key] = placed + buckets[key], placed
                key += np.uint64(1)
            groups.sizes[count], groups.stratum[count] = placed - begun, np.uint32(configuration) // innermost
            count += placed > begun
        if stop == len(members):
            for row in range(len(rows)):
                key = keys[row]
                place = buckets[key]
                buckets[key], rows[place] = place + 1, row
            if start == 0:
                return count
        else:
            for i in range(len(rows)):
                previous[i] = rows[i]
            for i in range(len(rows)):
                key = keys[previous[i]]
                place = buckets[key]
                buckets[key], rows[place] = place + 1, previous[i]
        stop = start

    differs = previous  # from the row before: 1 in the last variable, 2 in another
    for i in range(len(rows)):
        differs[i] = 0
    for place in range(len(members)):
        codes, mark = answers.codes[answers.column[members[place]]], 1 + (place < len(members) - 1)
        for i in range(1, len(rows)):
            differs[i] |= mark * (codes[rows[i]] != codes[rows[i - 1]])
    count, stratum, size = 0, 0, 0
    for i in range(len(rows)):
        count += differs[i] > 0
        stratum += differs[i] > 1
        size = 1 if differs[i] else size + 1
        groups.sizes[count], groups.stratum[count] = size, stratum
    return count + 1
