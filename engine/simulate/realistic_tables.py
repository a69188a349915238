"""One variable's probability table in a realistic world, in which every cause really matters.

A table drawn blindly often ignores a parent: another masks it, or an answer is all but fixed
without it. Nobody would call that a link, yet every learner would be marked down for missing it.
"""

import numpy as np

from engine.dataset import Array
from engine.simulate.margins import with_margin
from engine.simulate.mechanisms import DETERMINISTIC_STRENGTH, Family, link_strengths, logits_of
from engine.simulate.recipe import Recipe

DRAWS = 4
DELIVERED = 0.25  # of the information that a link's strength promises
BOOST = 1.5  # for the strength of a link that fell short, in the next draw
ROUNDING_TOLERANCE = 0.04  # how far a margin may move when its table is made exactly deterministic


def realistic_table(
    margin: Array, parent_margins: list[Array], frequencies: Array, recipe: Recipe, rng: np.random.Generator
) -> Array:
    """A row for each parent configuration; `frequencies` are how often each occurs."""
    if not parent_margins or len(margin) == 1:
        return np.tile(margin, (len(frequencies), 1))
    strengths = link_strengths(recipe, len(parent_margins), rng)
    if deterministic := rng.random() < recipe.deterministic:
        strengths = DETERMINISTIC_STRENGTH * rng.uniform(0.7, 1, len(parent_margins))
    family = Family(margin, parent_margins, strengths)
    wanted = DELIVERED * _promised(family)
    drawn = []
    for _ in range(DRAWS):
        table = with_margin(logits_of(family, recipe, rng), frequencies, margin)
        for candidate in (_rounded(table, frequencies, margin), table) if deterministic else (table,):
            information = link_information(candidate.reshape(family.shape), frequencies)
            delivered = (information + 1e-9) / (wanted + 1e-9)
            if delivered.min() >= 1:
                return candidate
        drawn.append((delivered.min(), table))
        boosted = np.where(delivered < 1, BOOST, 1) * family.strengths
        family = family._replace(strengths=np.minimum(boosted, DETERMINISTIC_STRENGTH))
    return max(drawn, key=lambda pair: pair[0])[1]


def link_information(table: Array, frequencies: Array) -> Array:
    """I(child; parent | other parents) for each parent, from a table with an axis for each."""
    joint = frequencies.reshape(*table.shape[:-1], 1) * table
    without = [_conditional_entropy(joint.sum(axis=parent)) for parent in range(table.ndim - 1)]
    return np.array(without) - _conditional_entropy(joint)


def _conditional_entropy(joint: Array) -> float:
    given = joint / (joint.sum(axis=-1, keepdims=True) + 1e-300)
    return float(-(joint * np.log(given + 1e-300)).sum())


def _promised(family: Family) -> Array:
    """A log odds ratio s between even yes/no variables carries s²/32 nats; lopsided ones carry less."""
    evenness = [min(1.0, 2 * (1 - margin @ margin)) for margin in (family.margin, *family.parent_margins)]
    scale = np.sqrt(np.maximum(evenness[0] * np.array(evenness[1:]), 0))
    return np.minimum(family.strengths**2 / 32, 0.15) * scale


def _rounded(table: Array, frequencies: Array, margin: Array) -> Array:
    """The nearest table of noughts and ones, where that keeps the margin."""
    exact = np.eye(len(margin))[table.argmax(axis=1)]
    reached = frequencies @ exact
    close = np.abs(reached - margin).max() < ROUNDING_TOLERANCE and (reached > margin / 2).all()
    return exact if close else table
