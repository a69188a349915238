"""Interventional odds ratios, and how many of the true ones a learned network finds."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.clustering import intracluster_correlations, weights_by_answer
from engine.dataset import Array, Dataset
from engine.evaluate.structure import share
from engine.graphs.dag import ancestors
from engine.support import limits

Z_95 = 1.96
LEAST_RESPONDENTS = 0.5  # stands in for an empty cell, as in Haldane and Anscombe's correction
ROUNDING = 1e-9  # a smaller log odds ratio is floating-point error
LEAST_TRUE_PART = 0.1  # a claim is wrong unless the true log odds ratio is this much of it


class LogOddsRatios(NamedTuple):
    """Both are indexed [variable's level, target's level], with the reference levels left out."""

    estimate: Array
    standard_error: Array


def most_ancestors(dag: Array) -> int:
    """The paper's choice of target. Ties go to the first variable."""
    return int(ancestors(dag).sum(axis=0).argmax())


def effect_recovery(
    true: Sequence[Array],
    learned: Sequence[Array],
    rows: int,
    odds_ratio: float | None,
    arms: Sequence[Array] | None = None,
) -> dict[str, float]:
    """PCOR and the share of claimed effects that are wrong, from matching entries of `interventions`.

    An effect is claimed when its learned 95% interval excludes 1. A true effect counts towards
    PCOR when it is beyond `odds_ratio` either way or, given None, when its own interval at `rows`
    excludes 1, as in the paper. Either figure is NaN when there is nothing to count.

    `arms` is from `effective_arms`. Without it every answer counts as given by all the rows, as in the paper.
    """
    estimates = _compare(_two_by_two(learned), rows)
    if arms:
        respondents = _two_by_two([shares * arm[:, None] for shares, arm in zip(learned, arms, strict=True)])
        variances = (1 / np.maximum(respondents, LEAST_RESPONDENTS)).sum(axis=0)
        estimates = estimates._replace(standard_error=np.sqrt(variances))
    claims = _significant_signs(estimates)
    true_cells = _two_by_two(true)
    sizes = _compare(true_cells, limits.MAX_ROWS).estimate  # the same whatever the survey's size
    if odds_ratio is None:
        effects = _significant_signs(_compare(true_cells, rows))
    else:
        effects = np.sign(sizes) * (abs(sizes) > math.log(odds_ratio) + ROUNDING)
    wrong = (claims != 0) & (claims * sizes < LEAST_TRUE_PART * abs(estimates.estimate))
    return {
        "pcor": share(np.count_nonzero(effects * claims > 0), np.count_nonzero(effects)),
        "wrong_effects": share(np.count_nonzero(wrong), np.count_nonzero(claims)),
    }


def effective_arms(dataset: Dataset, target: int) -> list[Array]:
    """For each variable, the independent respondents' worth of information on the target under each answer.

    That is Kish's effective number of those who answered both, over the clusters' 1 + (m − 1)·ρx·ρy.
    """
    design = dataset.design
    alike = np.nan_to_num(intracluster_correlations(dataset)).clip(0, 1)
    design_effects = 1 + (design.cluster_size - 1) * alike * alike[target]
    gaps, arms = design.gaps, []
    for variable, (answers, levels) in enumerate(zip(dataset.values, dataset.levels.tolist(), strict=True)):
        either = None if gaps is None else gaps[variable] | gaps[target]
        totals, squares = weights_by_answer(answers, either, levels, design.weights)
        arms.append(totals**2 / np.where(squares > 0, squares, 1) / design_effects[variable])
    return arms


def _two_by_two(variables: Sequence[Array]) -> Array:
    """The four cells of every comparison with the first levels, for all the variables at once."""
    if not variables:
        return np.zeros((4, 0, 0))
    others = np.concatenate([distributions[1:] for distributions in variables])
    references = np.repeat([each[0] for each in variables], [len(each) - 1 for each in variables], axis=0)
    return np.array(np.broadcast_arrays(others[:, 1:], others[:, :1], references[:, 1:], references[:, :1]))


def _compare(probabilities: Array, rows: int) -> LogOddsRatios:
    """ln(ad / bc) and its standard error, for the cells a, b, c, d along the first axis.

    Always finite. A cell counts as at least half a respondent, which may shrink an effect but never
    enlarges or reverses it. Where a whole row or column of the two-by-two table is under that, there
    is nothing to compare and the estimate is exactly 0.
    """
    respondents = probabilities * rows
    no_a, no_b, no_c, no_d = respondents < LEAST_RESPONDENTS
    a, b, c, d = cells = np.maximum(respondents, LEAST_RESPONDENTS)
    raw = np.log(np.maximum(respondents, np.finfo(float).tiny))
    uncorrected = raw[0] - raw[1] - raw[2] + raw[3]
    estimate = np.clip(np.log(a * d / (b * c)), np.minimum(uncorrected, 0), np.maximum(uncorrected, 0))
    estimate[((no_a | no_d) & (no_b | no_c)) | (abs(estimate) < ROUNDING)] = 0
    return LogOddsRatios(estimate, np.sqrt((1 / cells).sum(axis=0)))


def _significant_signs(ratios: LogOddsRatios) -> Array:
    return np.sign(ratios.estimate) * (abs(ratios.estimate) > Z_95 * ratios.standard_error)
