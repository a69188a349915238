"""Colours that survive a black-and-white printer and colour blindness.

Series differ in marker, dash and lightness as well as hue, and scales run from light to dark.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from engine.datasheet.charts.shapes import Dash, Dot, Key, Line, Marker, Pen, Point

INK = "#1c2530"
MUTED = "#56616e"
RULE = "#cfd5dc"
PANEL = "#f2f5f8"
WHITE = "#ffffff"
ACCENT = "#14507a"
ACCENT_LIGHT = "#c9deee"
GOAL = "#b3480b"
# A verdict's strong colour and its tint.
TONES = {
    "good": ("#0b6b55", "#e6f4ef"),
    "mixed": ("#8a5a00", "#fdf4dd"),
    "bad": ("#a23410", "#fcece5"),
    "unknown": (MUTED, PANEL),
    "neutral": (ACCENT, PANEL),
}

# Dash patterns, in line widths.
DASHES: dict[Dash, tuple[float, ...]] = {
    "solid": (),
    "dashed": (4, 2.5),
    "dotted": (1, 2),
    "dash-dot": (5, 2, 1, 2),
}
GOAL_PEN = Pen(GOAL, 1.0)

_RAMP = np.array([(255, 255, 255), (233, 242, 249), (201, 222, 238), (154, 196, 225), (92, 160, 206)])


class Series(NamedTuple):
    colour: str
    marker: Marker
    dash: Dash

    def line(self, points: tuple[Point, ...], width: float = 1.4) -> Line:
        return Line(points, Pen(self.colour, width, self.dash))

    def dot(self, at: Point, tip: str = "", size: float = 5.0) -> Dot:
        return Dot(at, self.colour, WHITE, self.marker, size, tip)

    def key(self, text: str) -> Key:
        return Key(text, line=self.line(()), dot=self.dot((0, 0)))


SERIES = (
    Series(ACCENT, "circle", "solid"),
    Series("#d98a00", "square", "dashed"),
    Series("#00876c", "triangle", "dash-dot"),
    Series("#a8558c", "diamond", "dotted"),
)


def every_series() -> Iterator[Series]:
    """As many as are needed. Each round pairs the markers with other colours and dashes."""
    for number in count():
        rounds, place = divmod(number, len(SERIES))
        yield Series(
            SERIES[(place + rounds) % len(SERIES)].colour,
            SERIES[place].marker,
            SERIES[(place - rounds) % len(SERIES)].dash,
        )


def shade(share: float) -> str:
    """From white at 0 to blue at 1, always light enough for dark text."""
    stops = np.linspace(0, 1, len(_RAMP))
    return "#" + "".join(f"{round(np.interp(share, stops, channel)):02x}" for channel in _RAMP.T)
