"""Fit the correction from votes to confidence, on the output of `engine.training.confidence_worlds`.

python -m engine.training.confidence_fit votes.jsonl

A fifth of the worlds is held out to report on.
"""

import argparse
import fileinput
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from engine.analyses.links.confidence import MODEL_FILE, Search, forward, link_confidence, predictors
from engine.analyses.links.evidence import Evidence
from engine.analyses.links.scoring import brier_score, calibration_gap
from engine.analyses.links.votes import Tally, tally, unpacked
from engine.dataset import Array
from engine.tasks import Result
from engine.vocabulary import ALGORITHMS

MEMBERS, HIDDEN_UNITS, STEPS = 3, 12, 200
PENALTY = 4.0  # ridge
KEPT = (
    (0, 0.01, 0.1),
    (0.08, 0.3, 1),
)  # by vote share: the many pairs with few votes are thinned and reweighted
TYPICAL_PAIRS = 300  # wider worlds are weighted down, so as not to swamp the rest


class Case(NamedTuple):
    search: Search
    votes: Tally
    real: Array  # [a, b]: whether the two are linked


def case_of(world: Result, resamples: int | None = None) -> Case:
    variables = world["variables"]
    graph, truth = unpacked(world["graph"], variables), unpacked(world["truth"], variables)
    evidence = Evidence.from_saved(world["evidence"])
    search = Search(world["algorithm"], world["method"], world["continuous"], world["rows"], graph, evidence)
    return Case(search, tally(world["graphs"][:resamples], variables), truth | truth.T)


def fit(worlds: Sequence[Result]) -> Result:
    """Each world counts twice: with all its resamples, and with a random part of them."""
    rng = np.random.default_rng(0)
    blocks = []
    for world in worlds:
        for resamples in (None, int(len(world["graphs"]) ** rng.random())):
            search, votes, real = case_of(world, resamples)
            named = predictors(search, votes)
            chance = np.interp(named["vote share"], *KEPT)
            weight = 0.5 * min(1, np.sqrt(TYPICAL_PAIRS / len(chance))) / chance
            block = np.column_stack([*named.values(), real[np.triu_indices(len(real), 1)], weight])
            blocks.append(block[rng.random(len(chance)) < chance])
    table = np.concatenate(blocks)
    inputs = table[:, :-2]
    centre, scale = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 0.1)
    members = [_member((inputs - centre) / scale, table[:, -2], table[:, -1], rng) for _ in range(MEMBERS)]
    figures = {"lowest": inputs.min(axis=0), "highest": inputs.max(axis=0), "centre": centre, "scale": scale}
    return {"predictors": list(named)} | {
        name: np.round(values, 4).tolist() for name, values in (*figures.items(), ("members", members))
    }


def loss(flat: Array, inputs: Array, real: Array, weight: Array) -> tuple[float, Array]:
    """The penalised log loss, and its gradient."""
    weights = flat.reshape(inputs.shape[1] + 2, -1).astype(inputs.dtype)
    hidden, log_odds = forward(inputs, weights)
    error = weight * (expit(log_odds) - real)
    by_sum = error[:, None] * np.column_stack([np.ones_like(error), weights[-1, 1:] * (1 - hidden**2)])
    gradient = np.vstack([inputs.T @ by_sum, by_sum.sum(axis=0), np.append(0, error @ hidden)])
    misfit = np.sum(weight * (np.logaddexp(0, log_odds) - real * log_odds), dtype=float)
    return misfit + PENALTY / 2 * flat @ flat, gradient.ravel() + PENALTY * flat


def _member(inputs: Array, real: Array, weight: Array, rng: np.random.Generator) -> Array:
    start = rng.normal(0, 0.2, (inputs.shape[1] + 2, HIDDEN_UNITS + 1))
    data = tuple(each.astype(np.float32) for each in (inputs, real, weight))
    found = minimize(loss, start.ravel(), data, "L-BFGS-B", jac=True, options={"maxiter": STEPS})
    return found.x.reshape(start.shape)


def report(worlds: Iterable[Result], model: Result | None = None) -> None:
    """Over the pairs that some resample linked."""
    found = defaultdict(list)
    for search, votes, real in map(case_of, worlds):
        voted = np.triu(votes.linked) > 0
        figures = np.array([votes.linked / votes.total, link_confidence(search, votes, model), real])
        found[search.algorithm, search.method].append(figures[:, voted])
    print("| Learner | Method | Datasets | Gap, votes | Gap, confidence | Brier, votes | Brier, confidence |")
    for (algorithm, method), parts in sorted(found.items()):
        *said, real = np.concatenate(parts, axis=1)
        scores = [f"{score(each, real):.3f}" for score in (calibration_gap, brier_score) for each in said]
        print("|", " | ".join([ALGORITHMS[algorithm], method, str(len(parts)), *scores]), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    with fileinput.input(parser.parse_args().files, encoding="utf-8") as lines:
        simulated = [json.loads(line) for line in lines]
    fitted = fit([world for n, world in enumerate(simulated) if n % 5])
    MODEL_FILE.write_text(json.dumps(fitted) + "\n", encoding="utf-8")
    report(simulated[::5], fitted)
