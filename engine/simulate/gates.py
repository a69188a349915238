"""Variables that are worked out from others: a copy, a regrouping, "any of these", "all of these", a total.

Such a variable can stand in for its causes, and they for it. Every resample then agrees on links that
are false, however many rows there are.
"""

import numpy as np

from engine.dataset import Array
from engine.simulate.realistic_tables import link_information

DRAWS = 6
MOST_DRIFT = 0.2  # the share of respondents by which a gate's margin may miss the one wanted
LEAST_KEPT = 0.25  # of each answer's share
LEAST_INFORMATION = 0.002  # nats, from each cause
EXACT_SHARE = 0.6  # the other gates are sometimes misrecorded
SLIPS = (0.002, 0.08)


def gate_table(
    margin: Array, parent_margins: list[Array], frequencies: Array, rng: np.random.Generator
) -> Array | None:
    """A table in which the causes fix the answer, or None if no such rule comes near the margin."""
    shape = tuple(map(len, parent_margins))
    tables = [_cut(_scores(shape, rng), frequencies, margin) for _ in range(DRAWS)]
    for table in sorted(tables, key=lambda table: np.abs(frequencies @ table - margin).sum()):
        reached = frequencies @ table
        if np.abs(reached - margin).sum() / 2 > MOST_DRIFT or (reached < LEAST_KEPT * margin).any():
            continue
        if link_information(table.reshape(*shape, -1), frequencies).min() >= LEAST_INFORMATION:
            slips = 0.0 if rng.random() < EXACT_SHARE else np.exp(rng.uniform(*np.log(SLIPS)))
            return (1 - slips) * table + slips * reached
    return None


def _scores(shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """For each configuration: the highest, lowest or sum of its answers, each counted up or down."""
    answers = np.indices(shape).reshape(len(shape), -1) / np.maximum(np.array(shape) - 1, 1)[:, None]
    answers = np.where(rng.random((len(shape), 1)) < 0.5, answers, 1 - answers)
    return (np.max, np.min, np.sum)[rng.integers(3)](answers, axis=0).round(9)


def _cut(scores: Array, frequencies: Array, margin: Array) -> Array:
    """Give each score the answer in whose part of the margin its middle respondent falls."""
    ranks = np.unique(scores, return_inverse=True)[1]
    shares = np.bincount(ranks, frequencies)
    answers = np.searchsorted(margin.cumsum()[:-1], shares.cumsum() - shares / 2)
    return np.eye(len(margin))[answers[ranks]]
