"""Charts that test the simulation: against the user's data, and against a known network."""

import math

import numpy as np

from engine.analyses.forecast.findings import Similarity
from engine.dataset import Array
from engine.datasheet.charts.axes import share_axis
from engine.datasheet.charts.shapes import Axis, Key, Line, Mark, Pen, Plot
from engine.datasheet.charts.styles import LEARNER_SERIES, MUTED, SERIES
from engine.datasheet.outlook import Outlook
from engine.datasheet.phrases import span
from engine.datasheet.wording import percent
from engine.vocabulary import ALGORITHMS, METRICS


def entropies(similarity: Similarity) -> Plot:
    title = "Variety of answers (entropy)"
    return _ranked(title, "Variables", similarity.real_entropies, similarity.simulated_entropies)


def concentrations(similarity: Similarity) -> Plot:
    real, simulated = similarity.real_concentrations, similarity.simulated_concentrations
    return _ranked("Strength of association (concentration)", "Pairs of variables", real, simulated)


def _ranked(title: str, things: str, real: Array, simulated: Array) -> Plot:
    """Two distributions as quantile curves, which need no bins."""
    marks: list[Mark] = []
    legend, largest = [], 0.01
    for series, name, values in zip(
        SERIES, ("These data", "Simulated worlds"), (real, simulated), strict=False
    ):
        if not len(values := values[np.isfinite(values)]):
            continue
        ranks = np.linspace(0, 1, 41)
        values = np.quantile(values, ranks)
        points = tuple(zip(ranks.tolist(), values.tolist(), strict=True))
        marks.append(series.line(points))
        marks += [series.dot(p, f"{name}: {p[1]:.3f}", 4) for p in points[::4]]
        legend.append(series.key(name))
        largest = max([largest, *values.tolist()])
    step = next(s for s in (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2) if 5 * s >= largest)
    steps = math.ceil(largest / step)
    ticks = tuple((i * step, f"{i * step:g}") for i in range(steps + 1))
    return Plot(
        title,
        Axis(f"{things}, in order", -0.06, 1.06, ((0, "Lowest"), (0.5, "Middle"), (1, "Highest"))),
        Axis("", -0.03 * steps * step, 1.03 * steps * step, ticks, grid=True),
        tuple(marks),
        tuple(legend),
        height=92,
    )


def forecast_against_actual(outlook: Outlook) -> Plot:
    """Every figure of every learner. A bar that crosses the diagonal held the actual value."""
    diagonal = Line(((0, 0), (1, 1)), Pen(MUTED, 0.8, "dotted"))
    bars: list[Mark] = []
    dots: list[Mark] = []
    legend = []
    for algorithm in outlook.spec.learners:
        series = LEARNER_SERIES[algorithm]
        legend.append(Key(ALGORITHMS[algorithm], dot=series.dot((0, 0), size=6)))
        for metric in outlook.metrics:
            said, real = outlook.figure(metric, algorithm=algorithm), outlook.actual(metric, algorithm).median
            if math.isnan(said.median + real):
                continue
            tip = (
                f"{ALGORITHMS[algorithm]}: {METRICS[metric].plain}\nForecast {percent(said.median)} "
                f"({span(metric, said.low, said.high)})\nActual {percent(real)}"
            )
            bars.append(Line(((real, said.low), (real, said.high)), Pen(series.colour, 0.6)))
            dots.append(series.dot((real, said.median), tip, 6))
    legend.append(Key("Forecast equals actual", line=diagonal))
    marks = (diagonal, *bars, *dots)
    return Plot("", share_axis("Actual"), share_axis("Forecast"), marks, tuple(legend), 190, square=True)
