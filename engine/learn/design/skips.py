"""Sort the questions into blocks, each of which was put to the same respondents."""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array

# Questions share a block if this share of those asked either were asked both. Each block costs a search,
# so the share is lowered while there are many.
LIKENESS = (0.97, 0.9, 0.8, 0.65, 0.5)
MANY_BLOCKS = 8
LEAST_COVERAGE = 0.3  # of a block's respondents, for an earlier question to be set beside it


class Block(NamedTuple):
    """Masks of the rows that were `asked`, the block's `own` variables, and all that are `present`."""

    asked: Array
    own: Array
    present: Array


def blocks_of(unasked: Array, by_name: Array) -> list[Block]:
    """From the most widely asked block to the least. `by_name` lists the variables, and settles ties."""
    bits = np.packbits(~unasked, axis=1)
    both = np.array([np.bitwise_count(bits & each).sum(axis=1) for each in bits], np.int64)
    asked = both.diagonal()
    alike = both / np.maximum(asked[:, None] + asked - both, 1)
    widest_first = by_name[np.argsort(-asked[by_name], kind="stable")]
    for likeness in LIKENESS:
        members = _gathered(alike >= likeness, widest_first)
        if len(members) <= MANY_BLOCKS:
            break
    blocks, earlier = [], np.zeros(len(unasked), bool)
    for leader, own in members.items():
        covered = both[leader] >= LEAST_COVERAGE * asked[leader]
        blocks.append(Block(~unasked[leader], own, own | (earlier & covered)))
        earlier = earlier | own
    return blocks


def _gathered(alike: Array, order: Array) -> dict[int, Array]:
    """Each variable that is like no earlier leader leads a block of those that are like it."""
    members, free = {}, np.ones(len(alike), bool)
    for v in order.tolist():
        if free[v]:
            members[v] = free & (alike[v] | (np.arange(len(free)) == v))
            free &= ~members[v]
    return members
