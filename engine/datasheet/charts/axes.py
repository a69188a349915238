"""Axes and marks that several charts share."""

import math
from collections.abc import Sequence

from engine.datasheet.charts.shapes import Axis, Key, Line, Point
from engine.datasheet.charts.styles import GOAL_PEN
from engine.datasheet.wording import labelled, percent, setting
from engine.messages import tr, worded


def share_axis(title: str) -> Axis:
    return Axis(title, -0.03, 1.03, tuple((t / 100, percent(t / 100)) for t in range(0, 101, 20)), grid=True)


def count_axis(title: str, largest: float) -> Axis:
    """From zero to a round number at or above `largest`."""
    rough = max(largest, 5) / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough)
    top = step * math.ceil(max(largest, 5) / step)
    return Axis(title, -0.03 * top, 1.03 * top, tuple((t, worded(t)) for t in range(0, top + 1, step)), True)


def category_axis(title: str, names: Sequence[str]) -> Axis:
    """The names at 0, 1, 2 and so on."""
    return Axis(title, -0.5, len(names) - 0.5, tuple(enumerate(names)))


def log_axis(title: str, values: Sequence[int]) -> Axis:
    """Ticks at the ascending `values`, each placed at its natural logarithm."""
    low, high = math.log(values[0]), math.log(values[-1])
    margin = 0.07 * (high - low) or 0.5
    return Axis(title, low - margin, high + margin, tuple((math.log(v), worded(v)) for v in values))


def rectangle(left: float, bottom: float, right: float, top: float) -> tuple[Point, ...]:
    return (left, bottom), (right, bottom), (right, top), (left, top)


def goal_line(across: Axis, level: float | None) -> tuple[list[Line], list[Key]]:
    """A horizontal line at the goal, with its legend entry; nothing where there is no goal."""
    if level is None:
        return [], []
    line = Line(((across.low, level), (across.high, level)), GOAL_PEN)
    return [line], [Key(labelled(tr("Goal"), setting(level)), line=line)]
