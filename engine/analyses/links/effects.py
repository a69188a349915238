"""Interventional odds ratios on the outcome, in each resample and across them all."""

from collections.abc import Sequence

import numpy as np

from engine.analyses.links.findings import Effect, Effects
from engine.dataset import Array, Dataset
from engine.graphs.dag import ancestors
from engine.tasks import Result

MOST_ANSWERS = 8  # of one variable that are compared, the commonest
FEWEST_RESPONDENTS = 10  # for an answer to be compared
COMMON_SHARE = 0.1  # for an answer to serve as the reference
NEGATIVES = frozenset({"no", "non", "não", "false", "none", "never", "absent", "negative", "0"})
LEAST_CAUSE_SHARE = 0.2  # of resamples, for a variable's effects to be reported
AGREEMENT = 0.8  # of the resamples that relate a variable to the outcome, for the direction to be known
TAILS = (0.025, 0.975)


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
) -> Result:
    """The log odds ratios of the outcome's causes in `dag`, one DAG of the class `graph`.

    "certain" variables are causes in every DAG of the class. "related" ones may be causes or effects.
    """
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


def effects_across(
    resamples: Sequence[Result],
    outcome: int,
    compared: Sequence[Sequence[int]],
    answers: Sequence[Sequence[str]],
    drawn: Array,
) -> Effects:
    """The median where the variable is a cause, and the interval over all the resamples.

    A direction is never called known against `drawn`, the graph in the picture.
    """
    outcome_reference, *outcome_answers = (answers[outcome][level] for level in compared[outcome])
    certain, related = (
        np.bincount([v for each in resamples for v in each[kind]], minlength=len(answers))
        for kind in ("certain", "related")
    )
    effects = []
    for variable in range(len(answers)):
        found = np.array(
            [each["ratios"][key] for each in resamples if (key := str(variable)) in each["ratios"]]
        )
        share = len(found) / len(resamples)
        if share < LEAST_CAUSE_SHARE or not found.size:
            continue
        every = np.pad(found, ((0, len(resamples) - len(found)), (0, 0)))
        figures = np.exp([np.median(found, axis=0), *np.quantile(every, TAILS, axis=0)]).T.tolist()
        known = bool(certain[variable] >= AGREEMENT * related[variable] and not drawn[outcome, variable])
        reference, *others = (answers[variable][level] for level in compared[variable])
        comparisons = [(answer, outcome_answer) for answer in others for outcome_answer in outcome_answers]
        effects += [
            Effect(variable, answer, reference, outcome_answer, ratio, low, high, share, known)
            for (answer, outcome_answer), (ratio, low, high) in zip(comparisons, figures, strict=True)
        ]
    return Effects(outcome, outcome_reference, tuple(sorted(effects, key=_clearest_first)))


def _clearest_first(effect: Effect) -> tuple[float, float]:
    """By how far the interval stays from 1, then by size, weighted by how often the variable is a cause."""
    return -max(effect.low, 1 / effect.high, 1), -effect.cause_share * abs(np.log(effect.odds_ratio))
