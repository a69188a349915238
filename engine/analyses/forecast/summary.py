"""Turn saved trials into a forecast."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.analyses.choice.analysis import chosen_learner
from engine.analyses.forecast import design
from engine.analyses.forecast.arrows import expected_arrows
from engine.analyses.forecast.curves import curves_of
from engine.analyses.forecast.findings import Figures, Forecast, Recommendation, Similarity, StressTests
from engine.analyses.forecast.grades import Grader, Reordered
from engine.analyses.forecast.outcomes import Outcomes, figures_of, outcomes_of, places_run
from engine.analyses.forecast.power import precision_of
from engine.analyses.forecast.saved_trials import SavedTrials
from engine.analyses.forecast.sizing import advise, settled
from engine.analyses.forecast.stress import HIDDEN_SHARE, INCOMPLETE_SHARE
from engine.evaluate.metrics import METRICS, Metric
from engine.evaluate.similarity import cosine
from engine.learn.learners import Algorithm
from engine.specification import Size, Specification
from engine.support.structures import STRESSES
from engine.support.tasks import Result, Results
from engine.worlds.choice import SIGNALS_KEY, anchored


def forecast(spec: Specification, results: Results, trials: int | None = None) -> Forecast | None:
    """From whatever has finished, or from the first `trials` worlds of each structure type."""
    saved = SavedTrials(spec, results, places_run(spec, results, trials or spec.trials), steadied=not trials)
    by_size = {size: found for size in design.sizes(spec) if any(found := saved.trials(size))}
    if not by_size or (spec.assessing and spec.size not in by_size):
        return None
    outcomes = {size: saved.outcomes(size) for size in by_size}
    curves = curves_of(spec, saved.stake, outcomes)
    advice = advise(spec, curves, saved.places, chosen_learner(spec, results), saved.piloted)
    figures = {size: _of_those_run(saved, each, by_size[size]) for size, each in outcomes.items()}
    finished = [trial for found in by_size.values() for trial in found if trial]
    timed = finished if spec.planning else [trial for trial in by_size[spec.size] if trial]
    here = Size(advice.headline.variables, advice.headline.samples) if spec.planning else spec.size
    precision = precision_of(curves[here.variables], here.samples, saved.outcome_icc)
    tested = (stress_size(spec, advice.headline), *reversed(outcomes))
    grader = Grader(spec, curves, here, advice.algorithm, _reordered(saved, tested, here.variables))
    corrector = saved.correction
    return Forecast(
        figures=figures,
        shares=advice.shares,
        recommendations=advice.recommendations,
        headline=advice.headline,
        algorithm=advice.algorithm,
        chance={size: _chance(spec, found) for size, found in by_size.items()},
        stress=_stress_tests(saved, tested),
        similarity=_similarity(results.get(design.FEATURES_KEY), by_size.get(spec.size, [])),
        conditioned=anchored(spec) and SIGNALS_KEY in results,
        unfamiliar=corrector is not None and corrector.widening > 1,
        actual=_actual(saved),
        worlds={size: int(each.learned.any(axis=1).sum()) for size, each in outcomes.items()},
        stable=None if spec.trials else settled(spec, advice, figures),
        seconds={
            a: float(np.mean([trial["learners"][a]["seconds"] for trial in timed if a in trial["learners"]]))
            for a in spec.learners
        },
        limits=_limits(finished),
        precision=precision,
        grades=grader.grades(precision),
        uncorrected=tuple((a, m) for a, m in corrector.uncorrected if METRICS[m].judges_learner)
        if corrector
        else (),
        arrows=expected_arrows(results, advice.headline),
        informed=saved.steadied_by(here.variables),
    )


def stress_size(spec: Specification, headline: Recommendation) -> Size:
    return spec.size if spec.assessing else headline.tried


def _of_those_run(
    saved: SavedTrials, outcomes: Outcomes, trials: Sequence[Result | None]
) -> dict[Algorithm, Figures]:
    run = next(filter(None, trials))["learners"]
    return {
        a: each for a, each in figures_of(saved.specification, outcomes, saved.places).items() if a in run
    }


def _chance(spec: Specification, trials: Sequence[Result | None]) -> dict[Metric, float]:
    guesses = [trial["guess"] for trial in trials if trial and "guess" in trial]
    scores = {
        metric: [guess[metric] for guess in guesses if guess.get(metric) is not None]
        for metric in spec.metrics
    }
    return {metric: float(np.mean(values)) if values else np.nan for metric, values in scores.items()}


def _limits(trials: Sequence[Result]) -> dict[str, int]:
    reached = ({limit for each in trial["learners"].values() for limit in each["limits"]} for trial in trials)
    return dict(sorted(Counter(limit for each in reached for limit in each).items()))


def _stress_tests(saved: SavedTrials, sizes: Sequence[Size]) -> StressTests | None:
    spec = saved.specification
    if not design.stressed(spec) or not (found := saved.side_by_side(sizes, tuple(STRESSES))):
        return None
    size, (plain, *under_each) = found
    trials = saved.trials(size, "hidden-causes")
    stressed = {s: _of_those_run(saved, each, trials) for s, each in zip(STRESSES, under_each, strict=True)}
    return StressTests(size, _of_those_run(saved, plain, trials), stressed, HIDDEN_SHARE, INCOMPLETE_SHARE)


def _reordered(saved: SavedTrials, sizes: Sequence[Size], variables: int) -> Reordered | None:
    found = saved.side_by_side([size for size in sizes if size.variables == variables], (design.REORDERED,))
    return Reordered(*found[1]) if found else None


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


def _actual(saved: SavedTrials) -> dict[Algorithm, Figures] | None:
    spec, results = saved.specification, saved.results
    samples = [results[key] for key in sorted(results) if key.startswith(design.KNOWN_PREFIX)]
    return figures_of(spec, outcomes_of(spec, samples, saved.stake), ()) if samples else None
