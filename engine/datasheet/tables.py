"""The forecast as the rows of forecast.csv, stress.csv, actual.csv and recommendations.csv."""

from collections.abc import Iterator
from typing import Any

from engine.analyses.forecast.findings import Figures, Forecast, Recommendation
from engine.specification import Size
from engine.vocabulary import Algorithm

Row = dict[str, Any]

SUMMARIES = ("median", "q25", "q75", "low", "high")
FIGURE_COLUMNS = ("algorithm", "variables", "samples", "metric", *SUMMARIES, "trials", "undefined", "error")
STRESS_COLUMNS = ("stress", *FIGURE_COLUMNS)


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
