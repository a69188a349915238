"""The tasks of a forecast. Each is a pure function of the specification and its arguments."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from engine.analyses.forecast.design import REORDERED, Focus, Variant, anchor, is_compared, learners_at
from engine.analyses.forecast.margins import world_comparisons
from engine.analyses.forecast.results import Features, Scored, Signals, Trial
from engine.analyses.forecast.scoring import Examination
from engine.analyses.forecast.stress import complete_interviews, without_common_causes
from engine.dataset import Dataset
from engine.evaluate.effects import most_ancestors
from engine.evaluate.similarity import meta_features
from engine.learn.kernel.entropy import shared_entropies
from engine.learn.learners import Algorithm
from engine.simulate.files import read_network
from engine.simulate.network import Network
from engine.specification import Size, Specification
from engine.worlds.choice import WorldKey, build_world, clustering, design_effect
from engine.worlds.signals import signals
from engine.worlds.time_order import expected_tiers, team_tiers
from engine.worlds.world import World

GUESSED_WORLDS = 3  # of each structure type, in which random guessing is scored too


def measure_signals(spec: Specification, dataset: Dataset) -> Signals:
    assert spec.profile
    effect = design_effect(spec.profile.cluster_size, spec.profile.icc)
    return signals(
        dataset, shared_entropies(dataset), {}, spec.learning, _outcome(spec), effect, team_tiers(spec)
    )


def measure_features(spec: Specification, dataset: Dataset) -> Features:
    entropies, concentrations = meta_features(dataset)
    return {"entropies": entropies.round(5).tolist(), "concentrations": concentrations.round(5).tolist()}


def run_trial(
    spec: Specification,
    key: WorldKey,
    size: Size,
    chosen: Algorithm | None = None,
    focus: Focus | None = None,
) -> Trial:
    """Where `size` has fewer variables than the world, a random few are dropped, never the target."""
    world = build_world(spec, key)
    kept = None
    if size.variables < key.variables:
        others = np.delete(np.arange(key.variables), world.target)
        drawn = np.random.default_rng([world.seed, 1]).permutation(others)
        kept = np.sort(np.append(drawn[: size.variables - 1], world.target))
    examination = Examination(world, world.sample(size.samples), _odds_ratio(spec), kept)
    learners = focus.learners if focus else learners_at(spec, size, chosen)
    result: Trial = {
        "true_links": int(examination.truth.sum()),
        "max_parents": int(examination.truth.sum(axis=0).max()),
        "learners": examination.learners(learners, spec.learning),
    }
    if is_compared(spec, key, size.samples) and (focus is None or size in focus.compared):
        result["comparisons"] = world_comparisons(spec, examination, chosen or spec.learners[-1])
    if key.number < GUESSED_WORLDS and (spec.planning or size == spec.size):
        result["guess"] = examination.guess()
    dataset = examination.dataset
    if spec.assessing and spec.profile and size == spec.size and not dataset.continuous:
        result["features"] = measure_features(spec, dataset)
    if size == anchor(spec):
        found = signals(
            dataset,
            examination.entropies,
            examination.graphs if spec.time_order is None else {},  # else learned under another order
            spec.learning,
            None if _outcome(spec) is None else world.target,
            design_effect(*clustering(spec)),
            team_tiers(spec),
        )
        result["signals"] = {name: round(value, 4) for name, value in found.items()}
    return result


def run_variant(
    spec: Specification,
    key: WorldKey,
    samples: int,
    variant: Variant,
    learners: tuple[Algorithm, ...],
    chosen: Algorithm | None = None,
) -> Scored:
    """The world of a trial, under a stress or with a fuller time order."""
    world = build_world(spec, key)
    dataset, kept = world.sample(samples), None
    rng = np.random.default_rng([world.seed, 2])
    if variant == REORDERED:
        world = replace(world, tiers=expected_tiers(world.dag, world.target, "tiers"))
    elif variant == "hidden-causes":
        kept = without_common_causes(world.dag, world.target, rng)
    else:
        dataset = dataset.take_rows(complete_interviews(dataset, variant, world.target, rng))
    examination = Examination(world, dataset, _odds_ratio(spec), kept)
    result: Scored = {"learners": examination.learners(learners, spec.learning)}
    if variant == REORDERED and is_compared(spec, key, samples):
        result["comparisons"] = world_comparisons(spec, examination, chosen or spec.learners[-1])
    return result


def run_known(spec: Specification, dataset: Dataset, number: int) -> Scored:
    """What is really recovered from a known network, on a fresh sample of the dataset's size."""
    assert spec.source and spec.source.kind == "network"
    network = _known_network(spec.source.path, spec.source.checksum, spec.source.encoding)
    outcome = _outcome(spec)
    seed = int(np.random.SeedSequence(spec.seed, spawn_key=(2, number)).generate_state(1)[0])
    world = World(
        network, most_ancestors(network.dag) if outcome is None else outcome, seed, tiers=team_tiers(spec)
    )
    examination = Examination(world, world.sample(dataset.rows), _odds_ratio(spec))
    learners = examination.learners(spec.learners, spec.learning)
    return {"learners": learners, "comparisons": world_comparisons(spec, examination, spec.learners[-1])}


@lru_cache(maxsize=1)
def _known_network(path: str, checksum: str, encoding: str | None) -> Network:
    return read_network(Path(path), encoding)


def _outcome(spec: Specification) -> int | None:
    return spec.profile.outcome if spec.profile and not spec.worlds.continuous else None


def _odds_ratio(spec: Specification) -> float | None:
    return spec.worlds.odds_ratio if spec.worlds.kind == "realistic" else None
