"""Which worlds a study simulates. Each is fixed by the seed and its own place in the study."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.evaluate.effects import most_ancestors
from engine.simulate.gaussian import gaussian_network
from engine.simulate.interviewing import Interviewing
from engine.simulate.margins import random_margins
from engine.simulate.published import published_network, random_levels
from engine.simulate.realistic import WorldColumns, realistic_gaussian, realistic_network
from engine.simulate.recipe import EVENNESS_RANGE, STRENGTH_RANGE, TRAITS, Recipe, position_of
from engine.simulate.structures import random_dag, shuffled
from engine.specification import Balance, Specification, Strength, Worlds
from engine.support.structures import STRUCTURES, Structure
from engine.support.tasks import Results
from engine.worlds.regression import QUANTILES, predict, trait_target
from engine.worlds.time_order import expected_tiers, team_tiers
from engine.worlds.world import AnyNetwork, World

SIGNALS_KEY = "signals"
LOOK_ALIKES = 10  # for each structure type
KEPT_BYTES = 24_000_000
EVEN = 10  # times the evenest recipe: answers that are said to be equally common are so within a few points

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

    @property
    def series(self) -> str:
        """For the tasks that share this world."""
        return f"{self.variables}/{self.structure}/{self.number}"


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
        ranges |= {"deterministic": [0, 0.7], "gates": [0, 0.6]}
    if spec.worlds.strength == "weak":
        ranges["faint_strength"] = [0, 0.5]
    return np.array([np.interp(shares, (0, 1), ranges.get(trait, (0, 1))) for trait in TRAITS])


_kept: dict[WorldKey, tuple[Specification, World]] = {}  # the latest last


def build_world(spec: Specification, key: WorldKey) -> World:
    """A world's tasks go to one worker, which keeps the world for later stages, but not its rows."""
    built_for, world = _kept.pop(key, (None, None))
    if _kept:
        next(reversed(_kept.values()))[1].forget_rows()
    if world is None or built_for is not spec:
        world = _built(spec, key)
        while sum(each.table_bytes for _, each in _kept.values()) > KEPT_BYTES:
            del _kept[next(iter(_kept))]
    _kept[key] = spec, world
    return world


def passing_world(spec: Specification, key: WorldKey) -> World:
    """For a world that no later task needs, and that must not push out those that one does."""
    built_for, world = _kept.get(key, (None, None))
    return world if world and built_for is spec else _built(spec, key)


def _built(spec: Specification, key: WorldKey) -> World:
    place = (1, key.variables, list(STRUCTURES).index(key.structure), key.number)
    rng = np.random.default_rng(np.random.SeedSequence(spec.seed, spawn_key=place))
    return (_published if spec.worlds.kind == "published" else _realistic)(spec, key, rng)


def _published(spec: Specification, key: WorldKey, rng: np.random.Generator) -> World:
    """As in the paper, with no time order, weights or gaps."""
    worlds, levels = spec.worlds, spec.worlds.levels
    network: AnyNetwork
    if worlds.continuous:
        dag = random_dag(key.structure, key.variables, rng, worlds.max_parents)
        network = gaussian_network(shuffled(dag, rng), rng)
    else:
        if spec.profile:
            levels = max(2.0, float(np.mean([len(margin) for margin in spec.profile.margins])))
        network = published_network(
            key.structure, key.variables, levels, worlds.alpha, worlds.max_parents, rng
        )
    return World(
        network, most_ancestors(network.dag), int(rng.integers(2**62)), Interviewing(*clustering(spec))
    )


def _realistic(spec: Specification, key: WorldKey, rng: np.random.Generator) -> World:
    recipe = Recipe.at(np.array(key.traits))
    if spec.worlds.max_parents:
        recipe = replace(recipe, max_parents=min(recipe.max_parents, spec.worlds.max_parents), faint_causes=0)
    interviewing = Interviewing(*clustering(spec))
    if spec.profile is None:
        columns = _typed_columns(spec.worlds, key.variables, recipe, rng)
    else:
        columns, interviewing = _copied_columns(spec, key.variables, interviewing, rng)
    network: AnyNetwork
    if spec.worlds.continuous:
        network, outcome = realistic_gaussian(key.structure, key.variables, recipe, rng, columns.tiers), None
    else:
        network, outcome = realistic_network(key.structure, columns, recipe, rng), columns.outcome
    target = most_ancestors(network.dag) if outcome is None else outcome
    if spec.worlds.cluster_size > 1:
        interviewing = replace(interviewing, icc_of=target)
    tiers = columns.tiers if spec.time_order is None else expected_tiers(network.dag, target, spec.time_order)
    return World(network, target, int(rng.integers(2**62)), interviewing, tiers, _event(spec))


def _typed_columns(worlds: Worlds, variables: int, recipe: Recipe, rng: np.random.Generator) -> WorldColumns:
    if worlds.continuous:
        return WorldColumns([])
    evenness = recipe.evenness * (EVEN if worlds.balance == "even" else 1)
    margins = random_margins(random_levels(variables, worlds.levels, rng), evenness, rng)
    if worlds.prevalence is None:
        return WorldColumns(margins)
    return WorldColumns([np.array([1 - worlds.prevalence, worlds.prevalence]), *margins[1:]], outcome=0)


def _copied_columns(
    spec: Specification, variables: int, interviewing: Interviewing, rng: np.random.Generator
) -> tuple[WorldColumns, Interviewing]:
    """The dataset's own columns, each with its tier and its gaps.

    For a survey of another length they are a draw from those, outcome first, so that each tier keeps
    its share of them.
    """
    assert spec.profile
    profile, outcome, tiers = spec.profile, spec.profile.outcome, team_tiers(spec)
    drawn = np.arange(len(profile.names))
    if variables != len(drawn):
        drawn = rng.permutation(len(drawn))
        if outcome is None:
            drawn = np.resize(drawn, variables)
        else:
            drawn, outcome = np.append(outcome, np.resize(drawn[drawn != outcome], variables - 1)), 0
    margins = [np.array(profile.margins[column]) for column in drawn] if profile.margins else []
    gaps = tuple(profile.gaps[column] for column in drawn) if profile.gaps else ()
    return (
        WorldColumns(margins, outcome, None if tiers is None else tiers[drawn]),
        replace(
            interviewing,
            weighting=profile.weighting,
            weights_by_cluster=profile.weights_by_cluster,
            gaps=gaps,
        ),
    )


def _event(spec: Specification) -> int:
    answers = spec.profile.outcome_answers if spec.profile else ()
    return answers.index(spec.question.event) if spec.question.event in answers else 1
