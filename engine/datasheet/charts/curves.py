"""How a figure changes with the number of respondents or of variables."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from engine.datasheet.charts.axes import count_axis, goal_line, log_axis, share_axis
from engine.datasheet.charts.shapes import Area, Key, Label, Line, Mark, Pen, Plot
from engine.datasheet.charts.styles import ACCENT_LIGHT, GOAL_PEN, INK, LEARNER_SERIES, SERIES, WHITE
from engine.datasheet.outlook import Outlook
from engine.datasheet.phrases import described, full_name
from engine.datasheet.wording import percent_beside, setting
from engine.specification import Size
from engine.vocabulary import ALGORITHMS, Algorithm, Metric

Across = Literal["samples", "variables"]
TITLES: dict[Across, str] = {"samples": "Respondents", "variables": "Variables"}


def metric_curves(
    outlook: Outlook, metric: Metric, across: Across, algorithm: Algorithm, others: bool = True
) -> Plot:
    """Medians, with the 90% range of `algorithm` as a band and, if `others`, the other learners' lines."""
    sizes = (outlook.sample_sizes if across == "samples" else outlook.variable_sizes) or [outlook.size]
    axis = log_axis(TITLES[across], [getattr(size, across) for size in sizes])
    learners = [a for a in outlook.spec.learners if others and a != algorithm] + [algorithm]
    bands: list[Mark] = []
    marks: list[Mark] = []
    legend, largest = {}, 1.0
    for learner in learners:
        series, chosen = LEARNER_SERIES[learner], learner == algorithm
        found = [(getattr(size, across), outlook.figure(metric, size, learner)) for size in sizes]
        found = [(n, figure) for n, figure in found if not math.isnan(figure.median)]
        if not found:
            continue
        largest = max(largest, *(f.high if chosen else f.median for _, f in found))
        if chosen:
            edge = [(math.log(n), f.low) for n, f in found] + [(math.log(n), f.high) for n, f in found[::-1]]
            bands.append(Area(tuple(edge), ACCENT_LIGHT, Pen(ACCENT_LIGHT, 2), opacity=0.75))
        marks.append(series.line(tuple((math.log(n), f.median) for n, f in found), 1.8 if chosen else 1.0))
        for n, figure in found:
            tip = f"{ALGORITHMS[learner]}, {n:,} {TITLES[across].lower()}\n{described(metric, figure)}"
            marks.append(series.dot((math.log(n), figure.median), tip, 6 if chosen else 5))
        legend[learner] = series.key(ALGORITHMS[learner] if others else "Typical world")
    lines, goal = goal_line(axis, outlook.spec.thresholds.get(metric))
    band = Key("90% range" + (f" of {ALGORITHMS[algorithm]}" if others else ""), Area((), ACCENT_LIGHT))
    return Plot(
        full_name(metric),
        axis,
        count_axis("", largest) if metric == "shd" else share_axis(""),
        (*bands, *lines, *marks),
        (*(legend[a] for a in outlook.spec.learners if a in legend), band, *goal),
        height=112,
    )


def share_curves(outlook: Outlook) -> Plot:
    """The share of worlds that meet the goals, for up to four numbers of variables."""
    spec = outlook.spec
    axis = log_axis("Respondents", spec.samples)
    target = Line(((axis.low, spec.goals.share), (axis.high, spec.goals.share)), GOAL_PEN)
    marks: list[Mark] = []
    legend = {}
    for series, variables in zip(SERIES, _spread(spec.variables, outlook.size.variables), strict=False):
        learner = outlook.learner_for(variables)
        found = [(n, outlook.share(Size(variables, n), learner)) for n in spec.samples]
        found = [(n, share) for n, share in found if not math.isnan(share)]
        curve: list[Mark] = [series.line(tuple((math.log(n), share) for n, share in found))]
        for n, share in found:
            tip = (
                f"{variables} variables, "
                f"{n:,} respondents\n{percent_beside(share, spec.goals.share)} of worlds"
            )
            curve.append(series.dot((math.log(n), share), tip, 6))
        marks = curve + marks
        legend[variables] = series.key(f"{variables} variables")
    row = outlook.forecast.headline
    if row.status == "met":
        x = math.log(row.samples)
        marks.insert(0, Line(((x, 0.14), (x, spec.goals.share)), Pen(INK, 0.8, "dotted")))
        marks.append(Label((x, 0.08), f"{row.samples:,}", INK, bold=True, backing=WHITE))
    keys = (*(legend[v] for v in sorted(legend)), Key(f"Asked for: {setting(spec.goals.share)}", line=target))
    return Plot("", axis, share_axis(""), (target, *marks), keys, height=112)


def _spread(values: Sequence[int], first: int) -> list[int]:
    """`first`, then up to three others, evenly spaced and including the ends."""
    others = [v for v in values if v != first]
    places = np.linspace(0, len(others) - 1, min(len(others), len(SERIES) - 1)).round().astype(int)
    return [first, *(others[place] for place in places)]
