"""The ways in which an answer can depend on its causes, in a realistic world.

Each mechanism gives logits with one axis for each parent and a last one for the answer. A link
of strength s moves the log odds by about s between two extreme values of its cause.
"""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.simulate.recipe import Recipe

DETERMINISTIC_STRENGTH = 25.0


class Family(NamedTuple):
    """The margins of a variable and of its parents, and the strength of each link."""

    margin: Array
    parent_margins: list[Array]
    strengths: Array

    def along(self, parent: int, values: Array) -> Array:
        """Lay values indexed by one parent's answer (and perhaps the child's) on their axes."""
        shape = [1] * len(self.parent_margins) + [-1]
        shape[parent] = len(self.parent_margins[parent])
        return values.reshape(shape)

    @property
    def shape(self) -> tuple[int, ...]:
        return (*map(len, self.parent_margins), len(self.margin))


def link_strengths(recipe: Recipe, parents: int, rng: np.random.Generator) -> Array:
    """Log-normal, with a third of the variance shared by the links into one variable."""
    spread = recipe.strength_spread * (0.58 * rng.normal() + 0.82 * rng.normal(size=parents))
    return np.minimum(recipe.strength * np.exp(spread) / parents**recipe.dilution, DETERMINISTIC_STRENGTH)


def logits_of(family: Family, recipe: Recipe, rng: np.random.Generator) -> Array:
    """Pick a mechanism by the recipe's weights. Rows are configurations, first parent slowest."""
    weighted: dict[Callable[[Family, np.random.Generator], Array], float] = {
        _nominal: 1.0,
        _ordinal: recipe.ordinal,
        _any_cause: recipe.any_cause,
        _averaged: recipe.averaged,
        _skip_pattern: recipe.skip,
        _arbitrary: recipe.arbitrary,
    }
    weights = np.array(list(weighted.values()))
    mechanism = list(weighted)[rng.choice(len(weights), p=weights / weights.sum())]
    logits = np.broadcast_to(mechanism(family, rng), family.shape)
    if len(family.parent_margins) > 1:
        logits = logits + recipe.interaction * _arbitrary(family, rng)
    return logits.reshape(-1, len(family.margin))


def effect_table(rows: int, columns: int, rng: np.random.Generator) -> Array:
    """Doubly centred effects of strength 1: in a two-by-two table that is the log odds ratio."""
    effects = rng.normal(size=(rows, columns))
    effects -= effects.mean(axis=0)
    effects -= effects.mean(axis=1, keepdims=True)
    return effects / (4 * effects.std() + 1e-12)


def _nominal(family: Family, rng: np.random.Generator) -> Array:
    effects = (effect_table(len(margin), len(family.margin), rng) for margin in family.parent_margins)
    return reduce(np.add, (family.along(p, family.strengths[p] * each) for p, each in enumerate(effects)))


def rising_scores(levels: int, rng: np.random.Generator) -> Array:
    """Scores rising from 0 to 1 in uneven steps."""
    steps = np.concatenate([[0.0], np.cumsum(rng.gamma(3.0, size=levels - 1))])
    return steps / max(steps[-1], 1e-12)


def _graded(family: Family, parent: int, rng: np.random.Generator) -> Array:
    return family.along(
        parent, rising_scores(len(family.parent_margins[parent]), rng)[:: rng.choice([1, -1])]
    )


def _ordinal(family: Family, rng: np.random.Generator) -> Array:
    """Causes add up to push the answer along its scale (adjacent-category logits)."""
    push = reduce(np.add, (s * _graded(family, p, rng) for p, s in enumerate(family.strengths)))
    levels = len(family.margin)
    return push * np.linspace(0, np.sqrt(levels - 1), levels)


def _rarity(margin: Array, rng: np.random.Generator) -> Array:
    """0 for the commonest answer, rising to 1 for the rarest."""
    return np.sqrt(rising_scores(len(margin), rng))[np.argsort(np.argsort(-margin))]


def _any_cause(family: Family, rng: np.random.Generator) -> Array:
    """A noisy OR: any unusual cause makes an unusual answer likely. A quarter are noisy ANDs."""
    sign = rng.choice([1, 1, 1, -1])
    odds: Array = np.ones(1)
    for parent, margin in enumerate(family.parent_margins):
        active = _rarity(margin, rng) if sign > 0 else 1 - _rarity(margin, rng)
        odds = odds + family.along(parent, np.expm1(family.strengths[parent] * active))
    return sign * np.log(odds) * _rarity(family.margin, rng)


def _averaged(family: Family, rng: np.random.Generator) -> Array:
    """Each cause suggests an answer on the scale, and the suggestions are mixed by weight."""
    places = np.linspace(0, 1, len(family.margin))
    mixture: Array = np.zeros(1)
    for parent, strength in enumerate(family.strengths):
        suggestion = np.exp(-0.75 * strength * np.abs(_graded(family, parent, rng) - places))
        mixture = mixture + strength * suggestion / suggestion.sum(axis=-1, keepdims=True)
    return np.log(mixture)


def _skip_pattern(family: Family, rng: np.random.Generator) -> Array:
    """One answer of one cause rules the question out: the pair whose shares match best."""
    gate = int(rng.integers(len(family.strengths)))
    gaps = np.abs(family.parent_margins[gate][:, None] - family.margin)
    ruled_out = (gaps == gaps.min()).ravel()
    first = np.arange(gaps.size) == ruled_out.argmax()
    return _nominal(family, rng) + DETERMINISTIC_STRENGTH * family.along(gate, first)


def _arbitrary(family: Family, rng: np.random.Generator) -> Array:
    """Every configuration has a row of its own, as in the published worlds."""
    return rng.normal(size=family.shape) * 0.5 * np.sqrt(np.mean(family.strengths**2))
