"""Fit the chances of links and arrows, on the output of `engine.training.chances_worlds`.

python -m engine.training.chances_fit arrows.jsonl

A tenth of the worlds is held out to report on.
"""

import argparse
import fileinput
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import jax
import numpy as np

from engine.analyses.links.chances import MARKS, MODEL, RELATIONS, chances_of, marks_of
from engine.analyses.links.confidence import RepeatedSearch
from engine.analyses.links.evidence import Evidence
from engine.analyses.links.findings import LIKELY, SURE
from engine.analyses.links.panel import Panel, linked_in_any
from engine.analyses.links.scoring import brier_score, calibration_gap
from engine.analyses.links.testimony import Testimony, inputs_of
from engine.analyses.links.votes import tally, unpacked
from engine.dataset import Array
from engine.evaluate.structure import recovery
from engine.graphs.cpdag import cpdag_of
from engine.graphs.dag import ancestors
from engine.graphs.knowledge import Constraints
from engine.learn.choosing import TABLES
from engine.learn.learners import LEARNERS
from engine.support.committee import MODELS, Committee
from engine.support.tasks import Result
from engine.training.fitting import Hyperparameters, fit_committee

SETTINGS = Hyperparameters(
    members=3,
    hidden=(48, 24),
    activation="tanh",
    epochs=8,
    batch=512,
    learning_rate=0.004,
    weight_decay=0.15,
    input_noise=0.15,
    least_scale=0.1,
)
UNVOTED_KEPT, UNVOTED_WEIGHT = 0.1, 3.0  # the many pairs that no search linked are thinned, and matter less
TYPICAL_PAIRS = 60  # worlds with more voted pairs are weighted down, so as not to swamp the rest


class Truth(NamedTuple):
    """Among the variables that are not hidden."""

    dag: Array
    linked: Array  # by an arrow, through hidden variables, or by a hidden common cause
    causes: Array
    pattern: Array  # the arrows of the whole world's CPDAG
    complete: bool  # no common cause is hidden


def truth_of(world: Result) -> Truth:
    dag, kept = unpacked(world["truth"], world["all"]), np.ix_(world["kept"], world["kept"])
    hidden = ~np.isin(np.arange(len(dag)), world["kept"])
    from_hidden = ancestors(dag & hidden[:, None])
    linked = dag | (dag @ from_hidden) | (from_hidden.T @ from_hidden)
    np.fill_diagonal(linked, False)
    known = Constraints(*np.zeros((2, *dag.shape), bool))
    known.forbidden[kept] = unpacked(world["forbidden"], world["variables"])
    linked, complete = (linked | linked.T)[kept], dag[hidden].sum(axis=1).max(initial=0) < 2
    return Truth(dag[kept], linked, ancestors(dag)[kept], cpdag_of(dag, known)[kept], complete)


def testimony_of(world: Result, resamples: int | None = None) -> Testimony:
    size = world["variables"]
    graph, evidence = unpacked(world["graph"], size), Evidence.from_saved(world["evidence"])
    search = RepeatedSearch(
        world["algorithm"], world["method"], world["continuous"], world["rows"], graph, evidence
    )
    panel = Panel.from_saved(world["panel"], size)
    known = Constraints(unpacked(world["forbidden"], size), np.zeros_like(graph))
    return Testimony(search, world["graphs"][:resamples], panel, known)


def fit(worlds: Sequence[Result], settings: Hyperparameters = SETTINGS) -> Committee:
    """One world in eight keeps only a random part of its resamples."""
    rng, learners, blocks = np.random.default_rng(0), list(LEARNERS), []
    for number, world in enumerate(worlds):
        testimony = testimony_of(world, None if number % 8 else int(len(world["graphs"]) ** rng.random()))
        inputs = inputs_of(testimony, learners)
        voted = linked_in_any(testimony.panel.graphs) | (inputs["vote share"] > 0)
        kept = (voted | (rng.random(voted.shape) < UNVOTED_KEPT)) & ~np.eye(len(voted), dtype=bool)
        weight = np.where(voted, 1, UNVOTED_WEIGHT) * min(2, np.sqrt(2 * TYPICAL_PAIRS / (voted.sum() + 1)))
        columns = [*inputs.values(), *_targets(truth_of(world)) * weight]
        blocks.append(np.array([matrix[kept] for matrix in columns], np.float32))
    table = np.concatenate(blocks, axis=1)
    named = dict(zip(inputs, table, strict=False))
    outputs = dict.fromkeys(RELATIONS + MARKS, 0.0)
    model = fit_committee(named, outputs, table[len(named) :].T, _log_loss, settings)
    return replace(model, about={"learners": learners})


def _targets(truth: Truth) -> Array:
    """[output, a, b]. A link that only hidden variables make has no mark, not even "absent"."""
    neither = ~(truth.causes | truth.causes.T)
    relations = truth.causes, truth.causes.T, neither & truth.linked, neither & ~truth.linked
    return np.array([*relations, *marks_of(truth.pattern)[:3], ~truth.linked])


def _log_loss(outputs: Any, targets: Any) -> Any:
    parts = outputs[..., : len(RELATIONS)], outputs[..., len(RELATIONS) :]
    return -targets * jax.numpy.concatenate([jax.nn.log_softmax(part) for part in parts], axis=-1)


def report(worlds: Iterable[Result], model: Committee | None = None) -> None:
    """Links are judged where some resample voted for one, and directions where a link is likely."""
    links, ends, mistakes = defaultdict(list), defaultdict(list), defaultdict(list)
    for world in worlds:
        testimony, truth = testimony_of(world), truth_of(world)
        kind, forbidden = world["kind"], testimony.known.forbidden
        chances, votes = chances_of(testimony, forbidden, model), tally(world["graphs"], len(forbidden))
        judged = (np.triu(votes.linked) > 0) & (truth.dag | truth.dag.T | ~truth.linked)
        links[kind].append(np.array([chances.linked, votes.linked / votes.total, truth.linked])[:, judged])
        ends[kind].append(
            np.array([chances.causes, truth.causes])[:, (chances.linked >= LIKELY) & ~forbidden]
        )
        if TABLES in testimony.panel.graphs and truth.complete and not forbidden.any():
            graphs = chances.likeliest, testimony.panel.graphs[TABLES]
            mistakes[kind].append([recovery(truth.dag, graph)["shd"] for graph in graphs])
    print(
        "| Worlds | Links: gap | Brier | Votes' Brier | Arrows: gap | Brier | Sure | Wrong | SHD / qNML's |"
    )
    for kind in sorted(links):
        (said, voted, real), (causes, true) = np.hstack(links[kind]), np.hstack(ends[kind])
        sure = np.abs(causes - 0.5) >= SURE - 0.5
        ours, theirs = np.sum(mistakes[kind] or [[np.nan] * 2], axis=0)
        figures = (
            *(calibration_gap(said, real), brier_score(said, real), brier_score(voted, real)),
            *(calibration_gap(causes, true), brier_score(causes, true)),
            *(sure.mean(), ((causes > 0.5) != true)[sure].sum() / max(sure.sum(), 1), ours / theirs),
        )
        print("|", " | ".join([kind, *(f"{figure:.3f}" for figure in figures)]), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    with fileinput.input(parser.parse_args().files, encoding="utf-8") as lines:
        simulated = [json.loads(line) for line in lines]
    fitted = fit([world for n, world in enumerate(simulated) if n % 10])
    fitted.save(MODELS / f"{MODEL}.npz")
    report(simulated[::10], fitted)
