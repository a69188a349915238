"""What a plan's first worlds say the later ones should be spent on."""

import math
from collections.abc import Collection

import numpy as np

from engine.analyses.forecast import design
from engine.analyses.forecast.curves import curves_of
from engine.analyses.forecast.design import Focus
from engine.analyses.forecast.outcomes import places_run
from engine.analyses.forecast.saved_trials import SavedTrials
from engine.analyses.forecast.sizing import advise, mean_scores
from engine.dataset import Array
from engine.learn.learners import Algorithm
from engine.specification import Size, Specification
from engine.support.tasks import Results

CLEAR_LEAD = 2.0  # standard errors, from which the runner-up is dropped too


def focus_of(
    spec: Specification, results: Results, trials: int, chosen: Algorithm | None, tried: Collection[Size]
) -> Focus | None:
    """From the first `trials` worlds of each structure type, at the sizes `tried`. None if few finished."""
    saved = SavedTrials(spec, results, places_run(spec, results, trials))
    outcomes = {size: saved.outcomes(size) for size in design.sizes(spec) if saved.places and size in tried}
    if not outcomes or any(each.ran.sum() < 2 for each in outcomes.values()):
        return None
    curves = curves_of(spec, saved.stake, outcomes)
    advised = advise(spec, curves, saved.places, chosen).recommendations
    compared = {
        Size(each.variables, min(spec.samples, key=lambda samples: abs(math.log(samples / each.samples))))
        for each in advised
    }
    learners = design.varied_learners(spec, chosen)
    if not chosen and design.drops_learners(spec, chosen):
        scores = np.concatenate([mean_scores(curves[each.variables], each.samples) for each in advised])
        learners = tuple(spec.learners[place] for place in leaders(scores))
    reached = all(each.status != "not-met" for each in advised)
    return Focus(learners, frozenset({*compared, *filter(None, [design.anchor(spec)])}), reached)


def with_winner(spec: Specification, results: Results, trials: int, focus: Focus) -> Focus:
    """The better of its learners, once they have run in so many `trials` at the sizes that it compares."""
    saved = SavedTrials(spec, results, places_run(spec, results, trials))
    curves = curves_of(spec, saved.stake, {size: saved.outcomes(size) for size in focus.compared})
    scores = np.concatenate(
        [mean_scores(curves[size.variables], size.samples) for size in sorted(focus.compared)]
    )
    own = np.nansum(scores[:, [spec.learners.index(each) for each in focus.learners]], axis=0)
    return focus._replace(learners=(focus.learners[int(own.argmax())],))


def leaders(scores: Array) -> list[int]:
    """Of `scores[world, learner]`: the best learner, and the next unless it is clearly behind."""
    scores = scores[~np.isnan(scores).any(axis=1)]
    if len(scores) < 2:
        return list(range(scores.shape[1]))
    best, second = np.argsort(-scores.mean(axis=0), kind="stable")[:2].tolist()
    lead = scores[:, best] - scores[:, second]
    clear = lead.mean() > CLEAR_LEAD * lead.std(ddof=1) / math.sqrt(len(lead))
    return [best] if clear else sorted([best, second])
