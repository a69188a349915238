"""Give a realistic world its many faint causes."""

import numpy as np

from engine.dataset import Array
from engine.simulate.dense import FaintCause
from engine.simulate.mechanisms import effect_table, rising_scores
from engine.simulate.recipe import Recipe

MOST_LINKED = 0.9  # of the pairs
SPREAD = 0.6  # of the logarithm of strength, between faint links
STRONGEST = 3.0


def faint_links(dag: Array, recipe: Recipe, rng: np.random.Generator) -> Array:
    """More arrows for a DAG numbered in causal order. Some causes, like age or wealth, touch nearly all."""
    variables = len(dag)
    causes, effects = np.nonzero(np.triu(~dag, 1))
    count = min(round(recipe.faint_causes * variables), int(MOST_LINKED * len(causes)))
    appeal = rng.lognormal(0, 1, variables)[causes] * rng.lognormal(0, 0.4, variables)[effects]
    chosen = np.argsort(rng.exponential(1 / appeal))[:count]
    links = np.zeros_like(dag)
    links[causes[chosen], effects[chosen]] = True
    return links


def faint_cause(
    parent: int, margins: tuple[Array, Array], recipe: Recipe, rng: np.random.Generator
) -> FaintCause:
    """Nominal or ordinal, by the recipe's weights. `margins` are the child's and the parent's."""
    answers, parent_answers = map(len, margins)
    strength = min(recipe.faint_strength * rng.lognormal(0, SPREAD), STRONGEST)
    if rng.random() * (1 + recipe.ordinal) < 1:
        logits = strength * effect_table(answers, parent_answers, rng)
    else:
        push = rising_scores(parent_answers, rng) * rng.choice([strength, -strength])
        logits = np.outer(np.linspace(0, np.sqrt(answers - 1), answers), push)
    logits -= (logits @ margins[1])[:, None]  # so that the average respondent's chances hardly move
    return FaintCause(parent, np.exp(logits).astype(np.float32))
