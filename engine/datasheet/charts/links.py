"""Charts about the learned network: calibration, and the look of a link."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.datasheet.charts.axes import share_axis
from engine.datasheet.charts.shapes import Key, Line, Mark, Pen, Plot, Point, RoutedLink
from engine.datasheet.charts.styles import ACCENT, INK, MUTED, SERIES
from engine.datasheet.wording import labelled
from engine.messages import tr


class CalibrationPoint(NamedTuple):
    said: float
    real: float
    pairs: int


def calibration_plot(curves: Mapping[str, Sequence[CalibrationPoint]], title: str) -> Plot:
    """Named curves against the diagonal."""
    diagonal = Line(((0, 0), (1, 1)), Pen(MUTED, 0.8, "dotted"))
    marks: list[Mark] = [diagonal]
    legend = []
    for series, (name, curve) in zip(SERIES, curves.items(), strict=False):
        points = [p for p in curve if math.isfinite(p.said + p.real)]
        marks.append(series.line(tuple((p.said, p.real) for p in points)))
        marks += [
            series.dot(
                (p.said, p.real),
                labelled(name, tr("{some} of {all}", some=round(p.real * p.pairs), all=p.pairs)),
            )
            for p in points
        ]
        legend.append(series.key(name))
    legend.append(Key(tr("Perfect"), line=diagonal))
    return Plot(
        title,
        share_axis(tr("Share of votes")),
        share_axis(tr("Share that were right")),
        tuple(marks),
        tuple(legend),
        150,
        square=True,
    )


def link_pen(confidence: float, directed: bool) -> Pen:
    """Heavier with confidence, and dashed where the direction is unknown."""
    width = 0.4 + 1.6 * confidence**2
    return Pen(INK, width) if directed else Pen(ACCENT, width, "dashed")


def routed_link(points: Sequence[Point], confidence: float, directed: bool, tip: str = "") -> RoutedLink:
    """A link along `points`, with its arrowhead, if it is directed, at the last of them."""
    pen = link_pen(confidence, directed)
    if not directed:
        return RoutedLink(tuple(points), pen, (), confidence, tip)
    length = 4.5 + 1.5 * pen.width
    end = complex(*points[-1])
    shaft = list(points[:-1])
    while len(shaft) > 1 and abs(complex(*shaft[-1]) - end) < length:
        shaft.pop()
    back = complex(*shaft[-1]) - end
    back *= length / (abs(back) or 1)
    corners = (end, end + back * (1 + 0.42j), end + back * (1 - 0.42j))
    base = end + 0.9 * back
    head = tuple((corner.real, corner.imag) for corner in corners)
    return RoutedLink((*shaft, (base.real, base.imag)), pen, head, confidence, tip)
