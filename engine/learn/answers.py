"""Categorical data laid out for counting: one bit for each row and answer.

Only answers that somebody gave are counted as levels. Answers are numbered across all variables,
each variable's last one after all the others, because its count follows by subtraction.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.bits import LANES, row_bit
from engine.learn.lean import kernel

QUANTUM = 2.0**-24  # terms are multiples of this, so their sums are exact in any order


class Answers(NamedTuple):
    codes: Array  # [column, row], from 0 to levels - 1
    column: Array  # each variable's place in `codes`
    levels: Array
    first: Array  # the number of each variable's first answer; its last is `spelled` + column
    spelled: int  # how many answers are not a variable's last
    owner: Array  # each answer's variable
    masks: Array  # [answer, word]: the rows that gave it; the final mask holds every row
    blocks: Array  # the first `spelled` masks again, eight abreast
    by_row: Array  # [row, word]: the answers that it gave
    n_log_n: Array


def aligned_zeros(*shape: int) -> Array:
    """Words that start on a cache line, as wide vector loads are twice as slow across two."""
    size = int(np.prod(shape))
    words = np.zeros(size + LANES, np.uint64)
    start = -(words.ctypes.data // 8) % LANES
    return words[start : start + size].reshape(shape)


@lru_cache(maxsize=4)
def _n_log_n(rows: int) -> Array:
    n = np.maximum(np.arange(rows + 1.0), 1)
    return np.round(n * np.log(n) / QUANTUM) * QUANTUM


@kernel
def _renumber(values: Array, codes: Array, levels: Array, code_of: Array) -> None:
    for v in range(len(values)):
        given, renumbered = values[v], codes[v]
        for value in range(256):
            code_of[value] = 0
        for row in range(len(given)):
            code_of[given[row]] = 1
        for value in range(256):
            seen = code_of[value]
            code_of[value] = levels[v]
            levels[v] += seen
        for row in range(len(given)):
            renumbered[row] = code_of[given[row]]


@kernel
def _set_bits(answers: Answers) -> None:
    variables, rows = answers.codes.shape
    masks, by_row = answers.masks, answers.by_row
    for start in range(0, rows, 64):
        word = start // 64
        for v in range(variables):
            codes = answers.codes[v, start : start + 64]
            first, last = answers.first[v], answers.levels[v] - 1
            for i in range(len(codes)):
                answer = np.uint64(answers.spelled + v if codes[i] == last else first + codes[i])
                masks[answer, word] |= np.uint64(1) << np.uint64(i)
                by_row[start + i, answer >> np.uint64(6)] |= row_bit(np.int64(answer))
        masks[-1, word] = ~np.uint64(0) >> np.uint64(max(0, start + 64 - rows))
        for spelled in range(answers.spelled):
            answers.blocks[spelled // LANES, word, spelled % LANES] = masks[spelled, word]


def lay_out(values: Array) -> Answers:
    """From `values[variable, row]`, of type uint8."""
    variables, rows = values.shape
    codes, levels = np.empty((variables, rows), np.uint8), np.zeros(variables, np.int64)
    _renumber(np.require(values, requirements="CW"), codes, levels, np.empty(256, np.uint8))
    column = np.arange(variables, dtype=np.int64)
    owner = np.concatenate([np.repeat(column, levels - 1), column]).astype(np.uint32)
    spelled, words = len(owner) - variables, -(-rows // 64)
    answers = Answers(
        codes=codes,
        column=column,
        levels=levels,
        first=np.cumsum(levels - 1) - (levels - 1),
        spelled=spelled,
        owner=owner,
        masks=aligned_zeros(len(owner) + 1, -(-words // LANES) * LANES),
        blocks=aligned_zeros(-(-spelled // LANES), words, LANES),
        by_row=np.zeros((rows, -(-len(owner) // 64)), np.uint64),
        n_log_n=_n_log_n(rows),
    )
    _set_bits(answers)
    return answers


def reordered(answers: Answers, order: Array) -> Answers:
    """The same bits, with variable i now standing for what was `order[i]`."""
    return answers._replace(
        column=answers.column[order],
        levels=answers.levels[order],
        first=answers.first[order],
        owner=np.argsort(order).astype(np.uint32)[answers.owner],
    )
