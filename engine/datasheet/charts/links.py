"""Charts about the learned network: calibration, effects on the outcome, and the look of a link."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.datasheet.charts.axes import share_axis
from engine.datasheet.charts.shapes import Axis, Dot, Key, Line, Mark, Pen, Plot, Point, RoutedLink
from engine.datasheet.charts.styles import ACCENT, INK, MUTED, SERIES, WHITE

WIDEST_ODDS_RATIO = 100.0


class CalibrationPoint(NamedTuple):
    said: float
    real: float
    pairs: int


class Effect(NamedTuple):
    """A `doubtful` effect is drawn hollow."""

    label: str
    odds_ratio: float
    low: float
    high: float
    doubtful: bool = False


def calibration_plot(
    curves: Mapping[str, Sequence[CalibrationPoint]],
    title: str = "",
    said: str = "Share of votes",
    real: str = "Share that were real",
) -> Plot:
    """Up to four named curves against the diagonal."""
    diagonal = Line(((0, 0), (1, 1)), Pen(MUTED, 0.8, "dotted"))
    marks: list[Mark] = [diagonal]
    legend = []
    for series, (name, curve) in zip(SERIES, curves.items(), strict=False):
        points = [p for p in curve if math.isfinite(p.said + p.real)]
        marks.append(series.line(tuple((p.said, p.real) for p in points)))
        marks += [
            series.dot((p.said, p.real), f"{name}: said {p.said:.0%}, right {p.real:.0%} of {p.pairs:,}")
            for p in points
        ]
        legend.append(series.key(name))
    legend.append(Key("Perfect", line=diagonal))
    return Plot(title, share_axis(said), share_axis(real), tuple(marks), tuple(legend), 150, square=True)


def forest_plot(effects: Sequence[Effect], doubtful: str = "Direction cannot be told") -> Plot:
    """Odds ratios on a logarithmic axis, first at the top. About 20 fit on a page.

    An interval that runs off the axis ends without its cap.
    """
    limit = math.log(WIDEST_ODDS_RATIO)

    def position(odds_ratio: float) -> float:
        return min(math.log(max(odds_ratio, 1 / WIDEST_ODDS_RATIO)), limit)

    ends = [position(v) for e in effects for v in (e.odds_ratio, e.low, e.high) if not math.isnan(v)]
    low, high = min([-0.75, *ends]) - 0.1, max([0.75, *ends]) + 0.1
    steps = (2, 5, 10, 20) if high - low < 5 else (3, 10, 30, 100)
    ticks = [(0.0, "1"), *((math.log(s), f"{s}") for s in steps), *((-math.log(s), f"1/{s}") for s in steps)]
    ticks = [(x, f"{'≥' if x > 0 else '≤'}{text}" if abs(x) > limit - 1e-9 else text) for x, text in ticks]
    pen = Pen(ACCENT, 1.3)
    marks: list[Mark] = [Line(((0, 0.4), (0, len(effects) + 0.6)), Pen(INK, 0.8))]
    rows = list(zip(range(len(effects), 0, -1), effects, strict=True))
    for y, effect in rows:
        tip = f"{effect.label}: odds ratio {effect.odds_ratio:.2f}"
        if not math.isnan(effect.low) and not math.isnan(effect.high):
            tip += f" ({effect.low:.2f} to {effect.high:.2f})"
            span = position(effect.low), position(effect.high)
            marks.append(Line(((span[0], y), (span[1], y)), pen))
            marks += [Line(((x, y - 0.13), (x, y + 0.13)), pen) for x in span if abs(x) < limit - 1e-9]
        if not math.isnan(effect.odds_ratio):
            fill = WHITE if effect.doubtful else ACCENT
            marks.append(Dot((position(effect.odds_ratio), y), fill, ACCENT, size=6, tip=tip))
    legend = (Key(doubtful, dot=Dot((0, 0), WHITE, ACCENT, size=6)),)
    return Plot(
        "",
        Axis("Odds ratio", low, high, tuple(sorted(t for t in ticks if low <= t[0] <= high)), grid=True),
        Axis("", 0.4, len(effects) + 0.6, tuple((y, effect.label) for y, effect in rows)),
        tuple(marks),
        legend if any(e.doubtful for e in effects) else (),
        height=22.0 * len(effects) + 6,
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
