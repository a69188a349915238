"""The term of a set of variables, T(S) = Σ n ln n over its configurations, so that N·H(S) = N ln N − T(S).

One pass over the rows gives T(S ∪ {v}) for every variable v at once, which is what searches ask for.
"""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.answers import QUANTUM, Answers, aligned_zeros
from engine.learn.kernel.bits import WIDTH, count_masked, count_rows, drain
from engine.learn.kernel.cubes import Cubes, add_up_sizes, covering
from engine.learn.kernel.grouping import (
    MOST_MASKS,
    Groups,
    configurations,
    count_keys,
    split_by_masks,
    split_by_sorting,
)
from engine.learn.kernel.lean import kernel_part, kernel_step
from engine.learn.kernel.streaming import Stream, count_streaming, room_for_stream

WHOLE, WITHOUT_LAST, FREEDOM = range(3)  # the rows of a pass's result


class Tallies(NamedTuple):
    """Scratch space, with a column for each answer."""

    counts: Array  # the splits of the strata that have the answer; its count in a stratum; then in each group
    sums: Array  # of n ln n over groups, and over strata
    stream: Stream


def room_for_tallies(answers: Answers, groups: Groups) -> Tallies:
    counts = aligned_zeros(2 + MOST_MASKS, 32 * answers.by_row.shape[1]).view(np.uint32)
    sums = aligned_zeros(2, -(-len(answers.owner) // WIDTH) * WIDTH).view(np.float64)
    return Tallies(counts, sums, room_for_stream(answers, groups))


@kernel_part
def count_term(answers: Answers, groups: Groups, cubes: Cubes, members: Array) -> float:
    width, cube = configurations(answers.levels, members), covering(cubes, members)
    if cube >= 0:
        sizes = groups.buckets[: int(width)]
        add_up_sizes(cubes, cube, answers.levels, members, sizes)
    elif width <= MOST_MASKS // 4:
        sizes = groups.sizes[: split_by_masks(answers, groups, members)]
    elif width <= min(len(groups.buckets), len(groups.keys)):
        count_keys(answers, groups, members, int(width), np.int64(1))
        sizes = groups.buckets[: int(width)]
    else:
        sizes = groups.sizes[: split_by_sorting(answers, groups, members)]
    term = 0.0
    for size in sizes:
        term += answers.n_log_n[size]
    return term * QUANTUM


@kernel_step
def _subtract_for_last_answers(answers: Answers, size: int, counts: Array) -> None:
    for v in range(len(answers.levels)):
        answer, rest = np.uint64(answers.first[v]), size
        while answer < answers.spelled and answers.owner[answer] == v:
            rest -= counts[answer]
            answer += np.uint64(1)
        counts[np.uint64(answers.spelled + answers.column[v])] = rest


@kernel_part
def count_extensions(answers: Answers, groups: Groups, tallies: Tallies, members: Array, out: Array) -> None:
    """For every variable v, with x the last of the `members` and Z the others, fill in three rows.

    `out[WHOLE, v]` is T(Z, x, v) and `out[WITHOUT_LAST, v]` is T(Z, v). `out[FREEDOM, v]` is the
    degrees of freedom between x and v given Z, counting in each stratum the answers that occur there.
    """
    width = configurations(answers.levels, members)
    cube = covering(tallies.stream.cubes, members) if len(members) else -1
    masked = cube < 0 and width <= groups.mask_limit
    streamed = not masked and width <= len(tallies.stream.counts)
    if masked:
        count = split_by_masks(answers, groups, members)
    elif streamed:
        count = count_streaming(answers, groups, tallies.stream, members, int(width), cube)
    else:
        count = split_by_sorting(answers, groups, members)
    freedom, in_stratum, in_groups = tallies.counts[0], tallies.counts[1], tallies.counts[2:]
    if masked:
        count_masked(answers.blocks, groups.masks[0], count, in_groups)
    whole, without_last = tallies.sums[0], tallies.sums[1]
    start, stratum_start, splits, all_splits = 0, 0, 0, 0
    for group in range(count):
        size = int(np.int64(groups.sizes[group]))
        start += size
        closes = group == count - 1 or groups.stratum[group + 1] != groups.stratum[group]
        if closes and splits == 0 and size == 1 and not (masked or streamed):  # made counts must drain
            stratum_start = start
            continue
        in_group = in_groups[group if masked else 0]
        if masked:
            _subtract_for_last_answers(answers, size, in_group)
        elif streamed:
            in_group = tallies.stream.counts[groups.rows[0, group]]
        else:
            count_rows(answers.by_row, groups.rows[0, start - size : start], in_group)
        drain(in_group, size, answers.n_log_n, whole, in_stratum, size, 1)
        if closes:
            drain(in_stratum, start - stratum_start, answers.n_log_n, without_last, freedom, 1, splits)
            stratum_start, all_splits, splits = start, all_splits + splits, 0
        else:
            splits += 1
    for v in range(out.shape[1]):
        out[WHOLE, v], out[WITHOUT_LAST, v], out[FREEDOM, v] = 0, 0, -all_splits
    for answer in range(len(answers.owner)):
        v = answers.owner[answer]
        out[WHOLE, v] += whole[answer] * QUANTUM
        out[WITHOUT_LAST, v] += without_last[answer] * QUANTUM
        out[FREEDOM, v] += freedom[answer]
        whole[answer], without_last[answer], freedom[answer] = 0, 0, 0
