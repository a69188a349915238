"""Simulate the worlds that the pooled regression is fitted on, one JSON line each.

python -m engine.training.regression_worlds FIRST LAST >> worlds.jsonl
"""

import argparse
import json
import sys

import numpy as np

from engine.analyses.forecast.scoring import Examination
from engine.evaluate.effects import most_ancestors
from engine.learn.learners import suited_to
from engine.learn.options import LearnOptions
from engine.simulate.gaussian import GaussianNetwork
from engine.simulate.interviewing import Interviewing
from engine.simulate.network import Network
from engine.simulate.realistic import Columns, any_columns, realistic_gaussian, realistic_network
from engine.simulate.recipe import TRAITS, Recipe
from engine.specification import Worlds
from engine.tasks import Result
from engine.vocabulary import STRUCTURES
from engine.worlds.choice import design_effect
from engine.worlds.signals import signals
from engine.worlds.world import World

# Quantiles of the sizes drawn: most are those of a usual survey, and large ones are dear.
VARIABLES = ((0, 0.04, 0.12, 0.55, 0.88, 0.99, 1), (2, 6, 12, 26, 46, 80, 160))
ROWS = ((0, 0.04, 0.15, 0.5, 0.88, 0.985, 1), (50, 200, 600, 1800, 6500, 25_000, 100_000))


def _size(quantiles: tuple[tuple[float, ...], tuple[int, ...]], rng: np.random.Generator) -> int:
    return round(float(np.exp(np.interp(rng.random(), quantiles[0], np.log(quantiles[1])))))


def simulate(number: int) -> Result:
    rng = np.random.default_rng([2021, number])
    variables, rows = _size(VARIABLES, rng), _size(ROWS, rng)
    structure, traits = list(STRUCTURES)[number % len(STRUCTURES)], rng.random(len(TRAITS))
    recipe, continuous = Recipe.at(traits), rng.random() < 0.08
    outcome = 0 if rng.random() < 0.5 and not continuous else None
    network: Network | GaussianNetwork
    if continuous:
        network = realistic_gaussian(structure, variables, recipe, rng)
    else:
        columns = Columns(any_columns(variables, recipe.evenness, rng), outcome)
        network = realistic_network(structure, columns, recipe, rng)
    clusters = (1.0, 0.0)
    if rng.random() < 0.1:
        clusters = (min(rows / 8, float(np.exp(rng.uniform(1.5, 5.5)))), float(np.exp(rng.uniform(-5, -1))))
    target = most_ancestors(network.dag) if outcome is None else outcome
    world = World(network, target, int(rng.integers(2**62)), Interviewing(*clusters))
    examination = Examination(world, world.sample(rows), Worlds().odds_ratio)
    algorithms = suited_to(continuous)
    options = LearnOptions()
    learners = examination.learners(algorithms, options)
    found = signals(
        examination.dataset,
        examination.entropies,
        examination.graphs,
        options,
        outcome,
        design_effect(*clusters),
    )
    return {
        "variables": variables,
        "traits": dict(zip(TRAITS, traits.tolist(), strict=True)),
        "signals": found,
        "learners": learners,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    numbers = parser.parse_args()
    for number in range(numbers.first, numbers.last + 1):
        sys.stdout.write(json.dumps(simulate(number)) + "\n")
        sys.stdout.flush()
