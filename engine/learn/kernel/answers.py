"""Categorical data laid out for counting: one bit for each row and answer.

Only answers that somebody gave are counted as levels. Answers are numbered across all variables,
each variable's last one after all the others, because its count follows by subtraction.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.bits import LANES, SMALL, row_bits
from engine.learn.kernel.lean import kernel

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
    n_log_n: Array  # in units of QUANTUM


def aligned_zeros(*shape: int) -> Array:
    """Words that start on a cache line, as wide vector loads are twice as slow across two."""
    size = math.prod(shape)
    words = np.zeros(size + LANES, np.uint64)
    start = -(words.__array_interface__["data"][0] // 8) % LANES
    return words[start : start + size].reshape(shape)


@lru_cache(maxsize=4)
def _n_log_n(rows: int) -> Array:
    n = np.maximum(np.arange(rows + float(SMALL)), 1)
    return np.round(n * np.log(n) / QUANTUM)


@kernel
def _close_gaps(codes: Array, levels: Array, code_of: Array) -> None:
    """Renumber each variable's answers from 0 without gaps, and count them."""
    for v in range(len(codes)):
        given, gaps = codes[v], False
        for value in range(256):
            code_of[value] = 0
        for row in range(len(given)):
            code_of[given[row]] = 1
        for value in range(256):
            if code_of[value]:
                gaps |= value != levels[v]
                code_of[value] = levels[v]
                levels[v] += 1
        for row in range(len(given) if gaps else 0):
            given[row] = code_of[given[row]]


@kernel
def _mark_rows(codes: Array, words: Array, bits: Array, by_row: Array) -> None:
    """Set bit `bits[v, code]` of word `words[v, code]` in each row, for each of its answers."""
    for start in range(0, len(by_row), 1024):
        marked = by_row[start : start + 1024]
        for v in range(len(codes)):
            given, word, bit = codes[v, start:], words[v], bits[v]
            for row in range(len(marked)):
                marked[row, word[given[row]]] |= bit[given[row]]


def lay_out(values: Array) -> Answers:
    """From `values[variable, row]`, of type uint8."""
    variables, rows = values.shape
    codes, levels = np.array(values, order="C"), np.zeros(variables, np.int64)
    _close_gaps(codes, levels, np.empty(256, np.uint8))
    column = np.arange(variables, dtype=np.int64)
    owner = np.concatenate([np.repeat(column, levels - 1), column]).astype(np.uint32)
    spelled, words = len(owner) - variables, -(-rows // 64)
    first = np.cumsum(levels - 1) - (levels - 1)
    numbers = first[:, None] + np.arange(levels.max())
    numbers[column, levels - 1] = spelled + column

    by_row = np.zeros((rows, -(-len(owner) // 64)), np.uint64)
    _mark_rows(codes, (numbers // 64).astype(np.uint32), row_bits(numbers), by_row)
    masks = aligned_zeros(len(owner) + LANES, -(-words // LANES) * LANES)
    mask_bytes = masks.view(np.uint8)[:, : -(-rows // 8)]
    mask_bytes[-1] = np.packbits(np.ones(rows, bool), bitorder="little")
    for level in range(numbers.shape[1]):
        having = np.flatnonzero(levels > level)
        mask_bytes[numbers[having, level]] = np.packbits(codes[having] == level, axis=1, bitorder="little")
    blocks = aligned_zeros(-(-spelled // LANES), words, LANES)
    blocks[:] = masks[: LANES * len(blocks), :words].reshape(-1, LANES, words).transpose(0, 2, 1)
    return Answers(codes, column, levels, first, spelled, owner, masks, blocks, by_row, _n_log_n(rows))


def reordered(answers: Answers, order: Array) -> Answers:
    """The same bits, with variable i now standing for what was `order[i]`."""
    return answers._replace(
        column=answers.column[order],
        levels=answers.levels[order],
        first=answers.first[order],
        owner=np.argsort(order).astype(np.uint32)[answers.owner],
    )
