"""The term of a set of variables, T(S) = Σ n ln n over its configurations, so that N·H(S) = N ln N − T(S).

One pass over the rows gives T(S ∪ {v}) for every variable v at once, which is what searches ask for.
"""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.answers import Answers
from engine.learn.bits import count_masked, count_rows
from engine.learn.grouping import MOST_MASKS, Groups, configurations, split_by_masks, split_by_sorting
from engine.learn.lean import kernel_part

WHOLE, WITHOUT_LAST, FREEDOM = range(3)  # the rows of a pass's result


class Tallies(NamedTuple):
    """Scratch space, with a column for each answer."""

    counts: Array  # in one group, and in its stratum
    sums: Array  # the result's three rows


def room_for_tallies(answers: Answers) -> Tallies:
    width = 64 * answers.by_row.shape[1]
    return Tallies(np.zeros((2, width), np.uint32), np.zeros((3, width)))


@kernel_part
def count_term(answers: Answers, groups: Groups, members: Array) -> float:
    if configurations(answers.levels, members) <= MOST_MASKS:
        count = split_by_masks(answers, groups, members)
    else:
        count = split_by_sorting(answers, groups, members)
    term = 0.0
    for group in range(count):
        term += answers.n_log_n[groups.sizes[group]]
    return term


@kernel_part
def count_extensions(answers: Answers, groups: Groups, tallies: Tallies, members: Array, out: Array) -> None:
    """For every variable v, with x the last of the `members` and Z the others, fill in three rows.

    `out[WHOLE, v]` is T(Z, x, v) and `out[WITHOUT_LAST, v]` is T(Z, v). `out[FREEDOM, v]` is the
    degrees of freedom between x and v given Z, counting in each stratum the answers that occur there.
    """
    masked = configurations(answers.levels, members) <= groups.mask_limit
    count = split_by_masks(answers, groups, members) if masked else split_by_sorting(answers, groups, members)
    width, n_log_n = len(answers.owner), answers.n_log_n
    in_group, in_stratum = tallies.counts[0], tallies.counts[1]
    whole, without_last, freedom = tallies.sums[WHOLE], tallies.sums[WITHOUT_LAST], tallies.sums[FREEDOM]
    start, splits, all_splits = 0, 0, 0
    for group in range(count):
        size = np.int64(groups.sizes[group])
        start += size
        closes = group == count - 1 or groups.stratum[group + 1] != groups.stratum[group]
        if closes and splits == 0 and size == 1:
            continue
        if masked:
            count_masked(answers.blocks, groups.masks[0, group], in_group)
            lasts = in_group[answers.spelled :]
            for v in range(len(answers.levels)):
                others, rest = in_group[answers.first[v] :], size
                for level in range(answers.levels[v] - 1):
                    rest -= others[level]
                lasts[answers.column[v]] = rest
        else:
            count_rows(answers.by_row, groups.rows[0, start - size : start], in_group)
        if size > 1:
            for answer in range(width):
                whole[answer] += n_log_n[in_group[answer]]
        for answer in range(len(in_group)):
            in_stratum[answer] += in_group[answer]
            in_group[answer] = 0
        if not closes:
            splits += 1
            continue
        for answer in range(width):
            without_last[answer] += n_log_n[in_stratum[answer]]
        for answer in range(len(in_group)):
            freedom[answer] += splits if in_stratum[answer] else 0
            in_stratum[answer] = 0
        all_splits += splits
        splits = 0
    for row in range(3):
        sums, result = tallies.sums[row], out[row]
        for v in range(len(result)):
            result[v] = -all_splits if row == FREEDOM else 0
        for answer in range(width):
            result[answers.owner[answer]] += sums[answer]
            sums[answer] = 0
