"""Resample the simulated worlds that confidence is fitted on, one JSON line each.

python -m engine.training.confidence_worlds ALGORITHM METHOD RESAMPLES FIRST LAST >> votes.jsonl
"""

import argparse
import json
import sys

import numpy as np

from engine.analyses.links.calibration import METHODS
from engine.analyses.links.evidence import evidence_for_links
from engine.analyses.links.relearning import relearn
from engine.analyses.links.resampling import resampled_rows
from engine.analyses.links.votes import packed
from engine.dataset import Dataset
from engine.graphs.cpdag import extend
from engine.learn.kernel.entropy import Entropies
from engine.learn.learners import LEARNERS, Algorithm
from engine.learn.learning import learn
from engine.learn.options import LearnOptions
from engine.simulate.gaussian import GaussianNetwork
from engine.simulate.network import Network
from engine.simulate.realistic import any_world, realistic_gaussian
from engine.simulate.recipe import TRAITS, Recipe
from engine.simulate.sampling import sample
from engine.tasks import Result
from engine.vocabulary import STRUCTURES, Resampling

# Quantiles of the sizes drawn: most are those of a usual survey, and large ones are dear.
# In smaller worlds half the pairs may be linked, which is no fair guess about a user's columns.
VARIABLES = ((0, 0.3, 0.68, 0.93, 0.995, 1), (12, 17, 26, 46, 75, 120))
ROWS = ((0, 0.05, 0.2, 0.55, 0.9, 0.99, 1), (50, 200, 500, 1500, 6000, 25_000, 60_000))
CONTINUOUS_SHARE = 0.1
CLUSTERED_SHARE = 0.2


def simulate(number: int, algorithm: Algorithm, method: Resampling, resamples: int) -> Result:
    rng = np.random.default_rng([2019, number, list(LEARNERS).index(algorithm), METHODS.index(method)])
    variables, rows = (round(np.exp(np.interp(rng.random(), q, np.log(at)))) for q, at in (VARIABLES, ROWS))
    network: Network | GaussianNetwork
    if rng.random() < CONTINUOUS_SHARE and LEARNERS[algorithm].continuous:
        structure = list(STRUCTURES)[rng.integers(len(STRUCTURES))]
        network = realistic_gaussian(structure, variables, Recipe.at(rng.random(len(TRAITS))), rng)
    else:
        network = any_world(variables, rng)
    cluster_size, icc = 1.0, 0.0
    if rng.random() < CLUSTERED_SHARE:
        cluster_size, icc = min(rows / 6, np.exp(rng.uniform(2, 5))), 0.9 * rng.random() ** 2
    dataset = sample(network, rows, number, cluster_size, icc)
    return {"truth": packed(network.dag), **resampled(dataset, algorithm, method, resamples, rng)}


def resampled(
    dataset: Dataset, algorithm: Algorithm, method: Resampling, resamples: int, rng: np.random.Generator
) -> Result:
    entropies = Entropies(dataset)
    graph = learn(entropies, algorithm).graph
    draws = (resampled_rows(dataset, method, rng) for _ in range(resamples))
    return {
        "algorithm": algorithm,
        "method": method,
        "variables": dataset.variables,
        "rows": dataset.rows,
        "continuous": dataset.continuous,
        "graph": packed(graph),
        "evidence": evidence_for_links(dataset, entropies, extend(graph, rng)).saved(),
        "graphs": [packed(relearn(dataset, each, method, algorithm, LearnOptions())[0]) for each in draws],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("algorithm", choices=list(LEARNERS))
    parser.add_argument("method", choices=METHODS)
    for name in ("resamples", "first", "last"):
        parser.add_argument(name, type=int)
    chosen = parser.parse_args()
    for number in range(chosen.first, chosen.last + 1):
        sys.stdout.write(
            json.dumps(simulate(number, chosen.algorithm, chosen.method, chosen.resamples)) + "\n"
        )
