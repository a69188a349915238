"""Interventional odds ratios on the outcome, in each resample."""

from collections.abc import Sequence

import numpy as np

from engine.analyses.effects.results import RatioBatch, ResampleRatios
from engine.analyses.links.resampling import resampled_rows
from engine.analyses.links.results import Packed
from engine.analyses.links.searches import RESAMPLE_STREAM
from engine.analyses.links.votes import unpacked
from engine.dataset import Array, Dataset
from engine.graphs.cpdag import extend
from engine.graphs.dag import ancestors
from engine.specification import Specification

MOST_ANSWERS = 8  # of one variable that are compared, the commonest
FEWEST_RESPONDENTS = 10  # for an answer to be compared
COMMON_SHARE = 0.1  # for an answer to serve as the reference
NEGATIVES = frozenset({"no", "non", "não", "false", "none", "never", "absent", "negative", "0"})


def resampled_ratios(spec: Specification, dataset: Dataset, first: int, graphs: list[Packed]) -> RatioBatch:
    """Each graph is fitted to the resample from which it was learned."""
    assert spec.profile and spec.profile.outcome is not None
    constraints = spec.knowledge.constraints(dataset.names)
    compared, resamples = compared_answers(dataset), []
    for number, cells in enumerate(graphs, first):
        rng = np.random.default_rng([spec.seed, RESAMPLE_STREAM, number])
        rows = resampled_rows(dataset, spec.resampling, rng)
        if spec.resampling == "jackknife":
            # Estimates from 90% samples vary a third as much as those from new surveys would.
            rows = resampled_rows(dataset, "bootstrap", rng)
        graph = unpacked(cells, dataset.variables)
        dag, sample = extend(graph, rng, constraints), dataset.take_rows(rows)
        resamples.append(resample_effects(graph, dag, sample, spec.profile.outcome, compared, number))
    return {"first": first, "compared": compared, "resamples": resamples}


def compared_answers(dataset: Dataset) -> list[list[int]]:
    """For each variable, its reference answer and then the answers to compare with that.

    The reference is a plain "no" if there is one, otherwise the first answer, unless few gave it.
    """
    compared = []
    for column, answers in zip(dataset.values, dataset.answers, strict=True):
        counts = np.bincount(column, minlength=len(answers))
        commonest = np.argsort(-counts, kind="stable")[:MOST_ANSWERS].tolist()
        kept = sorted(level for level in commonest if counts[level] >= FEWEST_RESPONDENTS) or commonest[:1]
        common = [level for level in kept if counts[level] >= COMMON_SHARE * dataset.rows] or commonest[:1]
        reference = next((level for level in common if answers[level].casefold() in NEGATIVES), common[0])
        compared.append([reference, *(level for level in kept if level != reference)])
    return compared


def resample_effects(
    graph: Array, dag: Array, dataset: Dataset, outcome: int, compared: Sequence[Sequence[int]], seed: int
) -> ResampleRatios:
    """The log odds ratios of the outcome's causes in `dag`, one DAG of the class `graph`."""
    from engine.evaluate.effects import log_odds_ratios
    from engine.evaluate.interventions import interventions
    from engine.evaluate.parameters import fit

    causes = np.flatnonzero(ancestors(dag)[:, outcome])
    ratios = {}
    if len(causes):
        kept = np.append(causes, outcome)
        network = fit(dag[np.ix_(kept, kept)], dataset.take_variables(kept))
        distributions = interventions(network, len(causes), seed, dataset.rows)
        for cause, shares in zip(causes.tolist(), distributions, strict=False):
            table = shares[np.ix_(compared[cause], compared[outcome])]
            ratios[str(cause)] = np.round(log_odds_ratios(table, dataset.rows).estimate, 3).ravel().tolist()
    possible = ancestors(graph)
    return {
        "ratios": ratios,
        "certain": np.flatnonzero(ancestors(graph & ~graph.T)[:, outcome]).tolist(),
        "related": np.flatnonzero(possible[:, outcome] | possible[outcome]).tolist(),
    }
