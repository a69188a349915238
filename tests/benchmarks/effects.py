"""The effects of 40 variables on an outcome, with ranges, beside DoWhy on the same job.

Run with `uv run --with dowhy python -m tests.benchmarks.effects`. Both are told the whole causal order.
"""

import logging
import time
import tracemalloc
import warnings
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit
from statsmodels.genmod.families import Binomial

from engine.dataset import Dataset
from engine.estimate.comparisons import Asked, comparisons
from engine.estimate.outcome import Outcome
from engine.estimate.time_order import TimeOrder

CAUSES, ROWS, WORLDS = 40, 5000, 10


class World:
    """Each yes or no depends a little on a third of those before it, and differently for the older half."""

    def __init__(self, seed):
        rng, size = np.random.default_rng(seed), CAUSES + 1
        self.slopes = np.triu(rng.normal(0, 0.6, (size, size)) * (rng.random((size, size)) < 0.33), 1)
        self.older = np.triu(rng.normal(0, 0.3, (size, size)), 1) * (self.slopes != 0)
        self.levels = rng.normal(-0.5, 0.7, size) - self.slopes.sum(axis=0) * 0.4

    def sample(self, noise, setting=None):
        values = np.zeros(noise.shape, np.float32)
        for v in range(len(values)):
            scores = (
                self.levels[v]
                + self.slopes[:v, v] @ values[:v]
                + values[0] * (self.older[:v, v] @ values[:v])
            )
            values[v] = setting[1] if setting and setting[0] == v else noise[v] < expit(scores)
        return values

    def truth(self):
        noise = np.random.default_rng(0).random((CAUSES + 1, 30_000))
        risks = [[self.sample(noise, (v, answer))[-1].mean() for answer in (0, 1)] for v in range(CAUSES)]
        return np.diff(risks)[:, 0]


def ours(values, tiers):
    dataset = Dataset(values.astype(np.uint8), np.full(len(values), 2))
    graph = (tiers[:, None] <= tiers) & ~np.eye(len(tiers), dtype=bool)
    asked = Asked(references=dict.fromkeys(range(CAUSES), 0))
    found = comparisons(dataset, Outcome.of(dataset, CAUSES, 1), TimeOrder.of_tiers(tiers), [graph], asked)
    return np.array([(each.effect.difference.low, each.effect.difference.high) for each in found])


def theirs(values, causes=range(CAUSES), method="linear_regression", **options):
    from dowhy import CausalModel

    table, ranges = pd.DataFrame(values.T.astype(float)).add_prefix("q"), []
    for v in causes:
        model = CausalModel(table, f"q{v}", f"q{CAUSES}", common_causes=list(table.columns[:v]))
        estimand = model.identify_effect(proceed_when_unidentifiable=True, method_name="maximal-adjustment")
        estimate = model.estimate_effect(
            estimand, f"backdoor.{method}", confidence_intervals=True, method_params=options
        )
        ranges.append(np.ravel(estimate.get_confidence_intervals()))
    return np.array(ranges)


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def main():
    import dowhy

    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    order, rows = np.arange(CAUSES + 1), []
    tiers = np.append(np.arange(CAUSES) * 3 // CAUSES, 3)
    for seed in range(WORLDS):
        world = World(seed)
        values, truth = (
            world.sample(np.random.default_rng([seed, 1]).random((CAUSES + 1, ROWS))),
            world.truth(),
        )
        for name, (ranges, seconds) in {
            "ours": timed(ours, values, order),
            f"DoWhy {dowhy.__version__}, linear": timed(theirs, values),
            "ours, three tiers only": timed(ours, values, tiers),
        }.items():
            inside = (ranges[:, 0] <= truth) & (truth <= ranges[:, 1])
            rows.append((name, inside.mean(), np.diff(ranges).mean(), seconds))
    print(pd.DataFrame(rows, columns=["", "truth inside", "width", "CPU s"]).groupby("").mean().round(3))
    # DoWhy's ranges for a logistic model need a bootstrap, which is too slow to run for every cause.
    logistic = partial(theirs, glm_family=Binomial(), num_simulations=100)
    seconds = timed(logistic, values, range(5, CAUSES, 10), "generalized_linear_model")[1]
    print(f"DoWhy, logistic with 100 bootstraps, for 4 of the causes: {seconds:.1f} CPU s")
    for size in (ROWS, 10 * ROWS):
        values = World(0).sample(np.random.default_rng(1).random((CAUSES + 1, size)))
        seconds = timed(ours, values, order)[1]
        tracemalloc.start()
        ours(values, order)
        print(f"{size:,} rows: {seconds:.2f} CPU s, {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
        tracemalloc.stop()


if __name__ == "__main__":
    main()
