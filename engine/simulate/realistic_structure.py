"""Bend one of the structure types to a recipe's density and number of parents."""

import numpy as np

from engine.dataset import Array
from engine.graphs.dag import topological_order
from engine.simulate.recipe import Recipe
from engine.simulate.structures import random_dag
from engine.support.structures import Structure

MAX_CONFIGURATIONS = 3000


def outline(structure: Structure, variables: int, recipe: Recipe, rng: np.random.Generator) -> Array:
    """A graph of the given type, numbered so that every arrow runs from low to high."""
    dag = random_dag(structure, variables, rng, links_per_variable=recipe.links_per_variable)
    if recipe.hubs_are_causes and structure in ("forest-fire", "barabasi-albert"):
        dag = dag.T
    order = np.asarray(topological_order(np.ascontiguousarray(dag)))
    return dag[np.ix_(order, order)]


def wired(draft: Array, levels: Array, recipe: Recipe, rng: np.random.Generator) -> Array:
    """Thin or thicken an outline. Links that hold it together are the last to go."""
    variables = len(draft)
    wanted = max(1, round(recipe.links_per_variable * variables))
    wiring = _Wiring(levels, recipe.max_parents)
    parts = np.arange(variables)
    spare = []
    for cause, effect in rng.permutation(np.argwhere(draft)).tolist():
        if wiring.links < wanted and parts[cause] != parts[effect] and wiring.add(cause, effect):
            parts[parts == parts[cause]] = parts[effect]
        else:
            spare.append((cause, effect))
    for _ in range(20 * variables):
        if wiring.links >= min(wanted, variables - 1):
            break
        cause, effect = sorted(rng.integers(variables, size=2).tolist())
        if parts[cause] != parts[effect] and wiring.suits(effect, recipe, rng) and wiring.add(cause, effect):
            parts[parts == parts[cause]] = parts[effect]
    for cause, effect in spare:
        if wiring.links < wanted:
            wiring.add(cause, effect)
    for _ in range(10 * wanted):
        if wiring.links >= wanted:
            break
        cause, effect = wiring.candidate(rng.random() < recipe.closure, rng)
        if wiring.suits(effect, recipe, rng):
            wiring.add(cause, effect)
    return wiring.dag


class _Wiring:
    """A growing DAG that keeps every table small."""

    def __init__(self, levels: Array, max_parents: int) -> None:
        self.levels, self.max_parents = levels.tolist(), max_parents
        self.dag = np.zeros((len(levels), len(levels)), bool)
        self.parents = [0] * len(levels)
        self.configurations = [1] * len(levels)
        self.neighbours: list[list[int]] = [[] for _ in levels]
        self.links = 0

    def add(self, cause: int, effect: int) -> bool:
        configurations = self.configurations[effect] * self.levels[cause]
        full = self.parents[effect] >= self.max_parents or configurations > MAX_CONFIGURATIONS
        if full or cause == effect or self.dag[cause, effect]:
            return False
        self.dag[cause, effect] = True
        self.parents[effect] += 1
        self.configurations[effect] = configurations
        self.neighbours[cause].append(effect)
        self.neighbours[effect].append(cause)
        self.links += 1
        return True

    def suits(self, effect: int, recipe: Recipe, rng: np.random.Generator) -> bool:
        return self.parents[effect] > 0 or rng.random() >= recipe.convergence

    def candidate(self, closing: bool, rng: np.random.Generator) -> tuple[int, int]:
        """A random pair or, when closing a triangle, two neighbours of one variable."""
        pool = self.neighbours[rng.integers(len(self.dag))] if closing else range(len(self.dag))
        a, b = (pool[int(u * len(pool))] if pool else 0 for u in rng.random(2))
        return min(a, b), max(a, b)
