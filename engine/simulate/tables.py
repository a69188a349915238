"""Conditional probability tables that stay small however many parents a variable has.

Each kind holds some `rows` of probabilities and a rule from a configuration of the parents to one
of them. A configuration's key is the sum of the parents' answers, each times its `multiplier`,
modulo 2**64. Dense tables use the strides, so that the key is the row. The others use
pseudo-random odd numbers, with which two configurations share a key less than once in 2**56.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.dataset import Array

DENSE_CELLS = 2**16  # the largest table that is drawn or fitted in full


def scramble(keys: Array) -> Array:
    """SplitMix64's output function, on uint64: every bit in affects every bit out."""
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return keys ^ (keys >> np.uint64(31))


def strides(levels: Sequence[int]) -> Array:
    """Multipliers that number the configurations from 0, the first parent varying slowest."""
    steps = [1] * len(levels)
    for place in range(len(levels) - 1, 0, -1):
        steps[place - 1] = steps[place] * int(levels[place])
    return np.array(steps, np.uint64)


def hashing_multipliers(parents: int, seed: int = 0) -> Array:
    return scramble(np.arange(1, parents + 1, dtype=np.uint64) + np.uint64(seed)) | np.uint64(1)


def configuration_keys(parents: Sequence[int], multipliers: Array, values: Array) -> Array:
    """The key of each respondent in `values[variable, respondent]`."""
    keys = np.zeros(values.shape[1], np.uint64)
    for parent, multiplier in zip(parents, multipliers, strict=True):
        keys += values[parent] * multiplier
    return keys


@dataclass(frozen=True, eq=False)
class Table:
    """A dense table, with one row for every configuration."""

    rows: Array
    multipliers: Array

    def row_numbers(self, keys: Array) -> Array:
        return keys.view(np.int64)


@dataclass(frozen=True, eq=False)
class DerivedTable(Table):
    """A random table too large to hold. Each configuration's hash picks from a stock of random rows.

    The multipliers carry the seed.
    """

    def row_numbers(self, keys: Array) -> Array:
        half = np.uint64(32)
        return ((scramble(keys) >> half) * np.uint64(len(self.rows)) >> half).view(np.int64)


@dataclass(frozen=True, eq=False)
class SparseTable(Table):
    """A row for each of the ascending `keys`, and a last one for every other configuration."""

    keys: Array

    def row_numbers(self, keys: Array) -> Array:
        places = np.searchsorted(self.keys, keys)
        return np.where(self.keys.take(places, mode="clip") == keys, places, len(self.keys))
