"""Choose the learner from the data."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset
from engine.graphs.cpdag import extend
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.entropy import Entropies, shared_entropies
from engine.learn.learners import LEARNERS, Algorithm, suited_to
from engine.learn.learning import learn
from engine.learn.misfit import leftover_scores
from engine.learn.options import LearnOptions
from engine.support.remarks import Remark

TABLES, ADDITIVE, CONTINUOUS = "order-qnml", "order-additive", "order-bic"
DENSE = 1.3  # the misfit from which the additive learner makes fewer mistakes
LARGEST_SCORE = 10.0  # so that a few missed links do not pass for many
MOST_ROWS = 20_000


class LearnerChoice(NamedTuple):
    algorithm: Algorithm
    reason: Remark  # worded by `engine.learn.reasons`


def choose_learner(
    dataset: Dataset,
    options: LearnOptions = LearnOptions(),  # noqa: B008 (frozen)
    constraints: Constraints | None = None,
    candidates: Collection[Algorithm] = LEARNERS,
) -> LearnerChoice:
    """Tables, unless their network leaves dependence all over: causes are then too many for a table."""
    allowed = [name for name in suited_to(dataset.continuous) if name in candidates]
    if dataset.continuous and CONTINUOUS in allowed:
        return LearnerChoice(CONTINUOUS, Remark(id="continuous"))
    if TABLES not in allowed or ADDITIVE not in allowed:
        usual = [name for name in (TABLES, ADDITIVE, CONTINUOUS) if name in allowed]
        return LearnerChoice(usual[0] if usual else allowed[-1], Remark(id="best-allowed"))
    misfit, dense = density(_unlinked_scores(dataset, options, constraints))
    algorithm, reason = (ADDITIVE, "many-small-causes") if dense else (TABLES, "few-causes")
    return LearnerChoice(algorithm, Remark(id=reason, arguments={"misfit": round(misfit, 2)}))


def density(scores: Array) -> tuple[float, bool]:
    """The misfit, from the unlinked pairs' leftover `scores`, and whether it shows the data to be dense."""
    misfit = float(np.minimum(scores, LARGEST_SCORE).mean()) if scores.size else 1.0
    return misfit, misfit > max(DENSE, 1 + 3 * math.sqrt(2 / max(scores.size, 1)))


def _unlinked_scores(dataset: Dataset, options: LearnOptions, constraints: Constraints | None) -> Array:
    """The leftover dependence of each pair that the tables' network could have linked, and did not."""
    if dataset.rows > MOST_ROWS:
        dataset = dataset.take_rows(np.linspace(0, dataset.rows - 1, MOST_ROWS).astype(int))
    entropies = shared_entropies(dataset)
    dag = extend(learn(entropies, TABLES, options, constraints).graph, np.random.default_rng(0), constraints)
    unlinked = np.triu(~(dag | dag.T), 1)
    if constraints is not None:
        unlinked &= ~(constraints.forbidden & constraints.forbidden.T)
    scores = leftover(entropies, dag)
    return scores[unlinked & ~np.isnan(scores)]


def leftover(entropies: Entropies, dag: Array) -> Array:
    """Each pair's `leftover_scores`, among those who were asked both and allowing for the design."""
    scores = np.full(dag.shape, np.nan)
    for group, _ in entropies.forms():
        np.copyto(scores, leftover_scores(group.completion(False), dag), where=group.pairs)
    return scores / entropies.inflation
