"""Realistic worlds: links from faint to deterministic, between variables with given margins."""

import math
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.graphs.dag import ancestors
from engine.simulate.gaussian import GaussianNetwork
from engine.simulate.margins import random_margins
from engine.simulate.mechanisms import link_strengths
from engine.simulate.network import Network
from engine.simulate.realistic_structure import outline, wired
from engine.simulate.realistic_tables import realistic_table
from engine.simulate.recipe import TRAITS, Recipe
from engine.vocabulary import STRUCTURES, Structure

PILOT_ROWS = 4000  # simulated while building, to see how often each configuration occurs
NO_TIER = -1


class Columns(NamedTuple):
    """The margin of each variable. The outcome, if named, is placed downstream, as far as its tier allows.

    No arrow of the world will lead to an earlier one of the `tiers`, nor into tier 0 from outside it.
    """

    margins: list[Array]
    outcome: int | None = None
    tiers: Array | None = None


def realistic_network(
    structure: Structure, columns: Columns, recipe: Recipe, rng: np.random.Generator
) -> Network:
    """Variable i has `columns.margins[i]`; its place in the causal order is random within its tier."""
    draft = outline(structure, len(columns.margins), recipe, rng)
    column_at = _seat_columns(draft, columns, recipe, rng)
    margins = [columns.margins[column] for column in column_at]
    dag = wired(draft, np.array([len(margin) for margin in margins]), recipe, rng)
    tables = _tables(dag, margins, recipe, rng)
    places = np.argsort(column_at)
    return Network.from_tables(
        [tuple(column_at[dag[:, place]].tolist()) for place in places], [tables[place] for place in places]
    )


def realistic_gaussian(
    structure: Structure, variables: int, recipe: Recipe, rng: np.random.Generator, tiers: Array | None = None
) -> GaussianNetwork:
    """Linear worlds in which every variable has variance 1, so that scale hides the order."""
    dag = wired(outline(structure, variables, recipe, rng), np.ones(variables, int), recipe, rng)
    weights, noise, covariance = np.zeros(dag.shape), np.ones(variables), np.eye(variables)
    for child in range(variables):
        if not (parents := np.flatnonzero(dag[:, child])).size:
            continue
        # A log odds ratio s between the halves of a split at the median is a slope near s / 3.
        slopes = link_strengths(recipe, len(parents), rng) / 3 * rng.choice([-1, 1], len(parents))
        variance = 1 + slopes @ covariance[np.ix_(parents, parents)] @ slopes
        weights[parents, child], noise[child] = slopes / np.sqrt(variance), 1 / variance
        covariance[child, :child] = covariance[:child, child] = covariance[:child] @ weights[:, child]
    order = rng.permutation(variables)
    if tiers is not None:
        order = np.argsort(np.lexsort([order, _periods(tiers, None, rng)]))
    return GaussianNetwork(weights[np.ix_(order, order)], noise[order])


def any_columns(variables: int, evenness: float, rng: np.random.Generator) -> list[Array]:
    """Margins for a questionnaire that may be all yes/no, all on one scale, or mixed."""
    style = rng.random()
    if style < 0.25:
        levels = np.full(variables, 2)
    elif style < 0.4:
        levels = np.where(rng.random(variables) < rng.uniform(0, 0.4), 2, rng.choice([3, 3, 3, 4, 5]))
    else:
        levels = np.minimum(1 + rng.geometric(1 / rng.uniform(1.1, 3.0), variables), 16)
    return random_margins(levels, evenness, rng)


def any_world(variables: int, rng: np.random.Generator) -> Network:
    """A draw from the whole range of realistic worlds."""
    recipe = Recipe.at(rng.random(len(TRAITS)))
    columns = Columns(any_columns(variables, recipe.evenness, rng))
    return realistic_network(list(STRUCTURES)[rng.integers(len(STRUCTURES))], columns, recipe, rng)


def _seat_columns(draft: Array, columns: Columns, recipe: Recipe, rng: np.random.Generator) -> Array:
    """The column at each place. Neighbours tend to be alike, as questions of one module are."""
    variables = len(draft)
    linked = (draft | draft.T | np.eye(variables, dtype=bool)).astype(float)
    upstream = ancestors(draft).sum(axis=0)
    local = linked @ (linked @ rng.normal(size=variables) / linked.sum(axis=1)) / linked.sum(axis=1)
    depth = np.log1p(upstream)
    likeness = local / (local.std() + 1e-9) + rng.normal(0.3, 0.7) * depth / (depth.std() + 1e-9)
    alike = recipe.alike_neighbours
    likeness = alike * likeness + (1 - alike) * rng.normal(size=variables)
    entropies = [-(margin * np.log(margin + 1e-12)).sum() for margin in columns.margins]
    periods = np.zeros(variables) if columns.tiers is None else _periods(columns.tiers, columns.outcome, rng)
    period_at = np.sort(periods)
    column_at = np.empty(variables, np.int64)
    column_at[np.lexsort([likeness, period_at])] = np.lexsort([entropies, periods])
    if columns.outcome is not None:
        weights = (upstream**2.0 + 1e-9) * (period_at == periods[columns.outcome])
        place = rng.choice(variables, p=weights / weights.sum())
        column_at[column_at == columns.outcome] = column_at[place]
        column_at[place] = columns.outcome
    return column_at


def _periods(tiers: Array, outcome: int | None, rng: np.random.Generator) -> Array:
    """Each column's tier. One in none gets that of some column after tier 0, and the outcome the last."""
    later = tiers[tiers > 0] if (tiers > 0).any() else np.ones(1, int)
    guessed = rng.choice(later, len(tiers))
    if outcome is not None:
        guessed[outcome] = later.max()
    return np.where(tiers == NO_TIER, guessed, tiers)


def _tables(dag: Array, margins: list[Array], recipe: Recipe, rng: np.random.Generator) -> list[Array]:
    """Fill the tables in causal order, simulating as it goes."""
    pilot: list[Array] = []
    tables = []
    for child, margin in enumerate(margins):
        parents = np.flatnonzero(dag[:, child])
        configurations = np.zeros(PILOT_ROWS, np.intp)
        for parent in parents:
            configurations = configurations * len(margins[parent]) + pilot[parent]
        parent_margins = [margins[parent] for parent in parents]
        counts = np.bincount(configurations, minlength=math.prod(map(len, parent_margins)))
        table = realistic_table(margin, parent_margins, counts / PILOT_ROWS, recipe, rng)
        tables.append(table)
        draws = rng.random(PILOT_ROWS)
        answers = np.zeros(PILOT_ROWS, np.intp)
        for bound in table.cumsum(axis=1).T[:-1]:
            answers += draws > bound[configurations]
        pilot.append(answers)
    return tables
