"""Count every answer in every configuration of a set, reading the rows once and in order.

Sorted rows are fetched from all over a file, which is slow once it outgrows the processor's cache.
"""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.answers import Answers, aligned_zeros
from engine.learn.kernel.bits import LANES, add_row
from engine.learn.kernel.cubes import Cubes, add_up_counts, add_up_sizes, new_cube, room_for_cubes
from engine.learn.kernel.grouping import Groups, key_rows
from engine.learn.kernel.lean import Integer, kernel_part, kernel_step

FEWEST_ROWS = 20_000
STREAM_BYTES = 32 * 2**20
ROWS_PER_CONFIGURATION = 16  # with fewer, emptying the table costs more than sorting would
CARRY_EVERY = 128  # rows, so that no byte overflows


class Stream(NamedTuple):
    """`[configuration, answer]`. The counts are zero between passes."""

    recent: Array  # in single bytes, eight to a word
    counts: Array
    cubes: Cubes


def room_for_stream(answers: Answers, groups: Groups) -> Stream:
    rows, words = answers.by_row.shape
    most = min(rows // ROWS_PER_CONFIGURATION, STREAM_BYTES // (256 * words), len(groups.buckets))
    most = most if rows >= FEWEST_ROWS else 0
    recent, counts = aligned_zeros(most, LANES * words), aligned_zeros(most, 32 * words).view(np.uint32)
    return Stream(recent, counts, room_for_cubes(answers, wanted=most > 0))


@kernel_step
def _carry(recent: Array, counts: Array) -> None:
    single_bytes = recent.view(np.uint8)
    for answer in range(len(counts)):
        counts[answer] += single_bytes[answer]
        single_bytes[answer] = 0


@kernel_part
def _read_rows(answers: Answers, groups: Groups, recent: Array, members: Array, counts: Array) -> None:
    """Add to `counts[configuration, answer]`, and leave the configurations' sizes in `groups.buckets`."""
    keys, sizes, words = groups.keys, groups.buckets, answers.by_row.shape[1]
    key_rows(answers, groups, members, len(counts), np.int64(1))
    for row in range(len(keys)):
        key = keys[row]
        add_row(answers.by_row[np.uint64(row)], words, recent[key])
        sizes[key] += 1
        if sizes[key] & (CARRY_EVERY - 1) == 0:
            _carry(recent[key], counts[key])
    for configuration in range(len(counts)):
        if sizes[configuration]:
            _carry(recent[configuration], counts[configuration])


@kernel_step
def _count_cube(answers: Answers, groups: Groups, stream: Stream, members: Array) -> int:
    cubes = stream.cubes
    cube, size = new_cube(cubes, answers.levels, members)
    counts = cubes.counts[cube, : cubes.cells[cube]]
    for cell in counts:
        for answer in range(len(cell)):
            cell[answer] = 0
    _read_rows(answers, groups, stream.recent, cubes.members[:size], counts)
    for place in range(len(counts)):
        cubes.sizes[cube, place] = groups.buckets[place]
    return cube


@kernel_part
def count_streaming(
    answers: Answers, groups: Groups, stream: Stream, members: Array, width: int, cube: Integer
) -> int:
    """For `width` configurations, from the `cube` that covers them unless that is −1.

    Returns the number of groups. Group g's counts are in row `groups.rows[0, g]` of the stream's.
    """
    sizes = groups.buckets[:width]
    if cube < 0 and width <= len(stream.cubes.targets):
        cube = _count_cube(answers, groups, stream, members)
    if cube < 0:
        _read_rows(answers, groups, stream.recent, members, stream.counts[:width])
    else:
        add_up_sizes(stream.cubes, cube, answers.levels, members, sizes)
        add_up_counts(stream.cubes, cube, stream.counts)
    count, innermost = 0, answers.levels[members[-1]]
    for configuration in range(width):
        if sizes[configuration]:
            groups.sizes[count], groups.stratum[count] = sizes[configuration], configuration // innermost
            groups.rows[0, count] = configuration
            count += 1
    return count
