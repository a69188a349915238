"""Kummerfeld and Rix's three studies: `python -m tests.benchmarks.resampling_paper [DATASETS]`.

CAUSAL_DATASHEET_REFERENCE_DATA names a folder with `networks/child.bif` and `networks/hepar2.bif`.
"""

import os
import sys
from pathlib import Path

import numpy as np

from engine.analyses.links.calibration import METHODS, Rehearsal, calibration_of, judged
from engine.analyses.links.resampling import resampled_rows
from engine.analyses.links.votes import packed, tally
from engine.graphs.cpdag import cpdag_of
from engine.learn.kernel.entropy import Entropies
from engine.learn.learning import learn
from engine.learn.options import LearnOptions
from engine.simulate.files import read_network
from engine.simulate.gaussian import gaussian_network
from engine.simulate.sampling import sample
from engine.simulate.structures import random_dag, shuffled

RESAMPLES = 200
DISCOUNTS = {"gaussian": 4, "child": 2, "hepar2": 2}  # the authors' package charges a Gaussian arc double


def rehearsal(study, rows, number):
    rng = np.random.default_rng([rows, number])
    if study == "gaussian":
        network = gaussian_network(shuffled(random_dag("random", 100, rng, links_per_variable=1), rng), rng)
    else:
        network = read_network(Path(os.environ["CAUSAL_DATASHEET_REFERENCE_DATA"], f"networks/{study}.bif"))
    dataset = sample(network, rows, rows + number)

    def search(data):
        return learn(Entropies(data), "ges", LearnOptions(penalty_discount=DISCOUNTS[study])).graph

    votes = {
        method: tally(
            [
                packed(search(dataset.take_rows(resampled_rows(dataset, method, rng))))
                for _ in range(RESAMPLES)
            ],
            network.variables,
        )
        for method in METHODS
    }
    return Rehearsal(network.dag, search(dataset), votes)


def edges_judged(worlds):
    """As in the paper, each kind of edge is a forecast of its own. It is judged against the true CPDAG."""
    truths = [cpdag_of(world.truth) for world in worlds]
    shares = {
        method: np.array([(w.votes[method].arrows, np.triu(w.votes[method].lines)) for w in worlds])
        / RESAMPLES
        for method in METHODS
    }
    return judged(shares, np.array([(truth & ~truth.T, truth & truth.T) for truth in truths])).values()


if __name__ == "__main__":
    datasets = int(sys.argv[1]) if sys.argv[1:] else 5
    print("| Study | Rows | SHD | Edge Brier | Edge reliability | Link Brier | Link precision, recall |")
    for study in DISCOUNTS:
        for rows in (100, 500, 1000):
            worlds = [rehearsal(study, rows, number) for number in range(datasets)]
            found, edges = calibration_of(worlds, rows), edges_judged(worlds)
            single = found.accuracy["single"]
            cells = [
                " / ".join(f"{accuracy.shd:.1f}" for accuracy in found.accuracy.values()),
                " / ".join(f"{each.brier:.3f}" for each in edges),
                " / ".join(f"{each.reliability:.4f}" for each in edges),
                " / ".join(f"{each.brier:.3f}" for each in found.links.values()),
                f"{single.adjacency_precision:.2f}, {single.adjacency_recall:.2f}",
            ]
            print(f"| {study.capitalize()} | {rows:,} | {' | '.join(cells)} |", flush=True)
