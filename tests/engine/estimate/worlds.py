"""Small worlds whose effects can be worked out, and a short way to estimate them."""

import numpy as np
from scipy.special import expit

from engine.dataset import Dataset, Design
from engine.estimate.comparisons import Asked, comparisons
from engine.estimate.judgement import judged
from engine.estimate.outcome import Outcome
from engine.estimate.time_order import TimeOrder


def coin(rng, chance, rows=None):
    return (rng.random(len(chance) if rows is None else rows) < chance).astype(int)


def dataset_of(*columns, measurements=None, **design):
    values = np.array(columns, np.uint8)
    levels = values.max(axis=1).astype(np.int64) + 1
    return Dataset(values, levels, design=Design(**design), measurements=measurements or {})


def estimated(dataset, tiers=None, event=1, graph=None, matters=0.05, asked=None, **options):
    """The last variable is the outcome. By default the order is known and the network is complete."""
    size = dataset.variables
    tiers = np.arange(size) if tiers is None else np.array(tiers)
    if graph is None:
        graph = ~np.eye(size, dtype=bool) & (tiers[:, None] <= tiers)
    outcome = Outcome.of(dataset, size - 1, event)
    found = comparisons(dataset, outcome, TimeOrder.of_tiers(tiers), [graph], asked or Asked(), **options)
    return judged(found, matters)


def effect_of(variable, dataset, **options):
    return estimated(dataset, variables=[variable], **options)[0]


def confounded(rng, rows, risk=None):
    """Wealth (three answers) and age make a net likelier. Returns the columns and the net's true effect."""
    risk = risk or (lambda wealth, age, net: expit(0.3 - 0.7 * wealth + 0.5 * age - 0.8 * net))
    wealth, age = rng.integers(3, size=rows), coin(rng, 0.5, rows)
    net = coin(rng, expit(-2.2 + 1.1 * wealth + 0.6 * age))
    everyone = np.indices((3, 2))
    truth = (risk(*everyone, 1) - risk(*everyone, 0)).mean()
    return [wealth, age, net, coin(rng, risk(wealth, age, net))], truth
