"""Which worlds a study simulates. Each is fixed by the seed and its own place in the study."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset
from engine.evaluate.effects import most_ancestors
from engine.simulate.gaussian import GaussianNetwork, gaussian_network
from engine.simulate.margins import random_margins
from engine.simulate.network import Network
from engine.simulate.published import published_network, random_levels
from engine.simulate.realistic import Columns, realistic_gaussian, realistic_network
from engine.simulate.recipe import EVENNESS_RANGE, STRENGTH_RANGE, TRAITS, Recipe, position_of
from engine.simulate.sampling import sample
from engine.simulate.structures import random_dag, shuffled
from engine.specification import Balance, Specification, Strength
from engine.tasks import Results
from engine.vocabulary import STRUCTURES, Structure
from engine.worlds.regression import QUANTILES, predict, trait_target

SIGNALS_KEY = "signals"
LOOK_ALIKES = 10  # for each structure type

_STRENGTHS: dict[Strength, tuple[float, float]] = {
    "unknown": STRENGTH_RANGE,
    "weak": (0.3, 0.7),
    "moderate": (0.8, 1.8),
    "strong": (2.2, 6.0),
}
_EVENNESS: dict[Balance, tuple[float, float]] = {
    "unknown": (0.4, 8.0),
    "even": (5.0, 8.0),
    "uneven": (0.7, 1.5),
    "lopsided": (0.15, 0.3),
}


class WorldKey(NamedTuple):
    variables: int
    structure: Structure
    number: int
    traits: tuple[float, ...]  # its place among recipes


@dataclass(frozen=True, eq=False)
class World:
    network: Network | GaussianNetwork
    target: int  # whose odds ratios are judged
    seed: int
    cluster_size: float = 1.0
    icc: float = 0.0

    @property
    def dag(self) -> Array:
        return self.network.dag

    def sample(self, rows: int) -> Dataset:
        return sample(self.network, rows, self.seed, self.cluster_size, self.icc)


def anchored(spec: Specification) -> bool:
    """Whether the worlds are drawn to resemble a real dataset."""
    return spec.profile is not None and spec.worlds.kind == "realistic"


def clustering(spec: Specification) -> tuple[float, float]:
    """Cluster size and intra-cluster correlation: as typed, or else as measured."""
    if spec.profile and anchored(spec) and spec.worlds.cluster_size == 1:
        return spec.profile.cluster_size, spec.profile.icc
    return spec.worlds.cluster_size, spec.worlds.icc


def design_effect(cluster_size: float, icc: float) -> float:
    return 1 + (cluster_size - 1) * icc


def world_keys(spec: Specification, results: Results, variables: int, numbers: range) -> list[WorldKey]:
    """The worlds of each number form a Latin hypercube, so a few already span every trait."""
    ranges = _trait_quantiles(spec, results)
    keys = []
    for number in numbers:
        rng = np.random.default_rng(np.random.SeedSequence(spec.seed, spawn_key=(0, number)))
        slices = np.argsort(rng.random((len(TRAITS), len(STRUCTURES))), axis=1)
        shares = (slices + rng.random(slices.shape)) / len(STRUCTURES)
        traits = np.array([np.interp(s, (0, *QUANTILES, 1), r) for s, r in zip(shares, ranges, strict=True)])
        keys += [
            WorldKey(variables, structure, number, tuple(traits[:, place].tolist()))
            for place, structure in enumerate(STRUCTURES)
            if structure in spec.worlds.structure_types
        ]
    return keys


def look_alikes(spec: Specification, results: Results) -> list[WorldKey]:
    """Worlds like the user's data. Any leading part of the list is a fair sample of them."""
    return world_keys(spec, results, spec.size.variables, range(LOOK_ALIKES))


def _trait_quantiles(spec: Specification, results: Results) -> Array:
    """Each trait's minimum, `QUANTILES` and maximum: given the data's signals, or the user's words."""
    shares = np.array([0, *QUANTILES, 1])
    if anchored(spec) and SIGNALS_KEY in results:
        quantiles = predict([results[SIGNALS_KEY]]).quantiles
        inner = np.array([quantiles[trait_target(trait)][0] for trait in TRAITS])
        lowest, highest = inner[:, 0] - 0.05, inner[:, -1] + 0.05
        return np.clip(np.column_stack([lowest, inner, highest]), 0, 1)
    ranges = {
        "strength": [position_of(end, STRENGTH_RANGE) for end in _STRENGTHS[spec.worlds.strength]],
        "evenness": [position_of(end, EVENNESS_RANGE) for end in _EVENNESS[spec.worlds.balance]],
    }
    if spec.worlds.strength in ("weak", "moderate"):
        ranges["deterministic"] = [0, 0.7]
    return np.array([np.interp(shares, (0, 1), ranges.get(trait, (0, 1))) for trait in TRAITS])


def build_world(spec: Specification, key: WorldKey) -> World:
    place = (1, key.variables, list(STRUCTURES).index(key.structure), key.number)
    rng = np.random.default_rng(np.random.SeedSequence(spec.seed, spawn_key=place))
    build = _published if spec.worlds.kind == "published" else _realistic
    network, outcome = build(spec, key, rng)
    target = most_ancestors(network.dag) if outcome is None else outcome
    return World(network, target, int(rng.integers(2**62)), *clustering(spec))


def _published(
    spec: Specification, key: WorldKey, rng: np.random.Generator
) -> tuple[Network | GaussianNetwork, None]:
    worlds = spec.worlds
    if worlds.continuous:
        dag = random_dag(key.structure, key.variables, rng, worlds.max_parents)
        return gaussian_network(shuffled(dag, rng), rng), None
    levels = worlds.levels
    if spec.profile:
        levels = max(2.0, float(np.mean([len(margin) for margin in spec.profile.margins])))
    return published_network(
        key.structure, key.variables, levels, worlds.alpha, worlds.max_parents, rng
    ), None


def _realistic(
    spec: Specification, key: WorldKey, rng: np.random.Generator
) -> tuple[Network | GaussianNetwork, int | None]:
    recipe = Recipe.at(np.array(key.traits))
    if spec.worlds.max_parents:
        recipe = replace(recipe, max_parents=min(recipe.max_parents, spec.worlds.max_parents))
    if spec.worlds.continuous:
        return realistic_gaussian(key.structure, key.variables, recipe, rng), None
    columns = _columns(spec, key.variables, recipe, rng)
    return realistic_network(key.structure, columns, recipe, rng), columns.outcome


def _columns(spec: Specification, variables: int, recipe: Recipe, rng: np.random.Generator) -> Columns:
    """The dataset's own columns; for a survey of another length, a draw from them, outcome first."""
    if spec.profile is None:
        levels = random_levels(variables, spec.worlds.levels, rng)
        return Columns(random_margins(levels, recipe.evenness, rng))
    margins, outcome = [np.array(margin) for margin in spec.profile.margins], spec.profile.outcome
    if variables == len(margins):
        return Columns(margins, outcome)
    drawn = np.resize(rng.permutation(len(margins)), variables)
    if outcome is not None:
        drawn[0] = outcome
    return Columns([margins[column] for column in drawn], None if outcome is None else 0)
