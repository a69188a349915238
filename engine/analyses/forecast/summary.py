"""Turn saved trials into a forecast."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.analyses.forecast import design
from engine.analyses.forecast.conditioning import Correction, correction
from engine.analyses.forecast.findings import Figures, Forecast, Recommendation, Similarity, StressTests
from engine.analyses.forecast.outcomes import Outcomes, Place, figures_of, outcomes_of, places_run, trials_at
from engine.analyses.forecast.sizing import advise
from engine.analyses.forecast.stability import settled
from engine.analyses.forecast.stress import HIDDEN_SHARE, INCOMPLETE_SHARE
from engine.evaluate.metrics import Metric
from engine.evaluate.similarity import cosine
from engine.learn.learners import Algorithm
from engine.specification import Size, Specification
from engine.tasks import Result, Results
from engine.vocabulary import STRESSES, Stress
from engine.worlds.choice import SIGNALS_KEY, anchored


def forecast(spec: Specification, results: Results, trials: int | None = None) -> Forecast | None:
    """From whatever has finished, or from the first `trials` worlds of each structure type."""
    places = places_run(spec, results, trials or spec.trials)
    by_size = {
        size: found for size in design.sizes(spec) if any(found := trials_at(spec, results, size, places))
    }
    if not by_size or (spec.assessing and spec.size not in by_size):
        return None
    outcomes = {size: outcomes_of(spec, found) for size, found in by_size.items()}
    measured = anchored(spec) and SIGNALS_KEY in results
    corrector = None
    if measured and design.conditioned(spec):
        corrector = correction(spec, results[SIGNALS_KEY], by_size[spec.size], outcomes[spec.size], spec.size)
        outcomes = {size: corrector.applied(each, size) for size, each in outcomes.items()}
    advice = advise(spec, outcomes)
    figures = {size: figures_of(spec, each, places) for size, each in outcomes.items()}
    finished = [trial for found in by_size.values() for trial in found if trial]
    timed = finished if spec.planning else [trial for trial in by_size[spec.size] if trial]
    return Forecast(
        figures=figures,
        shares=advice.shares,
        recommendations=advice.recommendations,
        headline=advice.headline,
        algorithm=advice.algorithm,
        chance={size: _chance(spec, found) for size, found in by_size.items()},
        stress=_stress_tests(spec, results, places, outcomes, stress_size(spec, advice.headline), corrector),
        similarity=_similarity(results.get(design.FEATURES_KEY), by_size.get(spec.size, [])),
        conditioned=measured,
        unfamiliar=corrector is not None and corrector.widening > 1,
        actual=_actual(spec, results),
        worlds={size: int(each.ran.sum()) for size, each in outcomes.items()},
        stable=None if spec.trials else settled(spec, advice, figures),
        seconds={
            a: float(np.mean([trial["learners"][a]["seconds"] for trial in timed])) for a in spec.learners
        },
        limits=_limits(spec, finished),
    )


def stress_size(spec: Specification, headline: Recommendation) -> Size:
    return spec.size if spec.assessing else headline.tried


def _chance(spec: Specification, trials: Sequence[Result | None]) -> dict[Metric, float]:
    guesses = [trial["guess"] for trial in trials if trial and "guess" in trial]
    scores = {
        metric: [guess[metric] for guess in guesses if guess.get(metric) is not None]
        for metric in spec.metrics
    }
    return {metric: float(np.mean(values)) if values else np.nan for metric, values in scores.items()}


def _limits(spec: Specification, trials: Sequence[Result]) -> dict[str, int]:
    reached = ({limit for a in spec.learners for limit in trial["learners"][a]["limits"]} for trial in trials)
    return dict(sorted(Counter(limit for each in reached for limit in each).items()))


def _stress_tests(
    spec: Specification,
    results: Results,
    places: Sequence[Place],
    outcomes: dict[Size, Outcomes],
    chosen: Size,
    corrector: Correction | None,
) -> StressTests | None:
    """At the chosen size or, where the goals have changed since, at the size that was tested."""
    if not design.stressed(spec):
        return None
    for size in (chosen, *reversed(outcomes)):
        stressed: dict[Stress, Outcomes] = {
            stress: outcomes_of(spec, trials_at(spec, results, size, places, stress)) for stress in STRESSES
        }
        common = np.all([outcomes[size].ran, *(each.ran for each in stressed.values())], axis=0)
        if common.any():
            break
    else:
        return None

    def summarised(each: Outcomes) -> dict[Algorithm, Figures]:
        return figures_of(spec, replace(each, ran=common), places)

    if corrector:
        stressed = {stress: corrector.applied(each, size) for stress, each in stressed.items()}
    return StressTests(
        size,
        summarised(outcomes[size]),
        {stress: summarised(each) for stress, each in stressed.items()},
        HIDDEN_SHARE,
        INCOMPLETE_SHARE,
    )


def _similarity(real: Result | None, trials: Sequence[Result | None]) -> Similarity | None:
    worlds = [_features(trial["features"]) for trial in trials if trial and "features" in trial]
    if real is None or not worlds:
        return None
    entropies, concentrations = _features(real)
    return Similarity(
        cosine=float(np.mean([cosine((entropies, concentrations), world) for world in worlds])),
        real_entropies=entropies,
        simulated_entropies=np.median([world[0] for world in worlds], axis=0),
        real_concentrations=concentrations,
        simulated_concentrations=np.median([world[1] for world in worlds], axis=0),
    )


def _features(stored: Result) -> tuple[np.ndarray, np.ndarray]:
    return np.array(stored["entropies"]), np.array(stored["concentrations"])


def _actual(spec: Specification, results: Results) -> dict[Algorithm, Figures] | None:
    samples = [results[key] for key in sorted(results) if key.startswith(design.KNOWN_PREFIX)]
    return figures_of(spec, outcomes_of(spec, samples), ()) if samples else None
