"""How each learner's CPU time grows with rows and with variables: `python -m tests.benchmarks.growth`."""

import numpy as np
import pandas as pd

from engine.learn.kernel.entropy import Entropies
from engine.learn.learners import LEARNERS
from engine.learn.learning import learn
from engine.simulate.published import published_network
from engine.simulate.sampling import sample

SIZES = [(40, 10**power) for power in range(3, 7)] + [
    (variables, 10_000) for variables in (20, 100, 250, 500)
]
STRUCTURES = ("forest-fire", "ic-dag", "small-world")


def main():
    rows = []
    for variables, samples in SIZES:
        for structure in STRUCTURES:
            network = published_network(structure, variables, 3, 20, None, np.random.default_rng(0))
            dataset = sample(network, samples, 0)
            for algorithm, learner in LEARNERS.items():
                name = str(learner.label)
                entropies = Entropies(dataset)
                seconds = learn(entropies, algorithm).seconds
                counted = entropies.canonical.terms.cache.written[0]
                rows.append((variables, samples, name, 1000 * seconds, counted))
    table = pd.DataFrame(rows, columns=["variables", "rows", "learner", "CPU ms", "sets counted"])
    print("Means, each learner doing all its own counting")
    print(table.pivot_table(index=["variables", "rows"], columns="learner", sort=False).round().to_string())


if __name__ == "__main__":
    main()
