"""The forecast as CSV files."""

from collections.abc import Iterator
from typing import Any

from engine.analyses.forecast import design
from engine.analyses.forecast.findings import Figures, Forecast, Recommendation
from engine.analyses.forecast.outcomes import places_run, trials_at
from engine.learn.learners import Algorithm
from engine.output import csv_bytes
from engine.specification import Size, Specification
from engine.tasks import Results

Row = dict[str, Any]

SUMMARIES = ("median", "q25", "q75", "low", "high")
FIGURE_COLUMNS = ("algorithm", "variables", "samples", "metric", *SUMMARIES, "trials", "undefined", "error")
STRESS_COLUMNS = ("stress", *FIGURE_COLUMNS)


def files(spec: Specification, forecast: Forecast, results: Results) -> dict[str, bytes]:
    written = {
        "forecast.csv": csv_bytes(forecast_rows(forecast), FIGURE_COLUMNS),
        "stress.csv": csv_bytes(stress_rows(forecast), STRESS_COLUMNS),
        "trials.csv": csv_bytes(trial_rows(spec, results)),
        "recommendations.csv": csv_bytes(map(recommendation_row, forecast.recommendations)),
    }
    if forecast.actual:
        written["actual.csv"] = csv_bytes(figure_rows(spec.size, forecast.actual), FIGURE_COLUMNS)
    return written


def trial_rows(spec: Specification, results: Results) -> list[Row]:
    """Each world's own figures, before any conditioning."""
    places = places_run(spec, results, spec.trials)
    return [
        {
            "algorithm": algorithm,
            "variables": size.variables,
            "samples": size.samples,
            "structure": place.structure,
            "trial": place.number,
            "true_links": trial["true_links"],
            "max_parents": trial["max_parents"],
            **{metric: trial["learners"][algorithm].get(metric) for metric in spec.metrics},
            "seconds": trial["learners"][algorithm]["seconds"],
        }
        for size in design.sizes(spec)
        for place, trial in zip(places, trials_at(spec, results, size, places), strict=True)
        if trial
        for algorithm in spec.learners
    ]


def figure_rows(size: Size, by_learner: dict[Algorithm, Figures]) -> Iterator[Row]:
    for algorithm, figures in by_learner.items():
        for metric, figure in figures.items():
            yield {
                "algorithm": algorithm,
                **size._asdict(),
                "metric": metric,
                **{name: round(float(getattr(figure, name)), 6) for name in (*SUMMARIES, "error")},
                "trials": len(figure.values),
                "undefined": figure.undefined,
            }


def forecast_rows(forecast: Forecast) -> list[Row]:
    return [row for size in sorted(forecast.figures) for row in figure_rows(size, forecast.figures[size])]


def stress_rows(forecast: Forecast) -> list[Row]:
    """The stress "none" is the same worlds left as they are."""
    tests = forecast.stress
    if tests is None:
        return []
    cases = [("none", tests.baseline), *tests.stressed.items()]
    return [
        {"stress": stress, **row} for stress, figures in cases for row in figure_rows(tests.size, figures)
    ]


def recommendation_row(advice: Recommendation) -> Row:
    return {
        "variables": advice.variables,
        "status": advice.status,
        "algorithm": advice.algorithm,
        "samples": advice.samples,
        "samples_low": advice.samples_range[0],
        "samples_high": advice.samples_range[1],
        "share": round(advice.share, 6),
        "enrol": advice.enrol,
        "clusters": advice.clusters,
        "budget": advice.budget,
    }
