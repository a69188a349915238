"""ReportLab's canvas, without the work that it would repeat for every line of text."""

from functools import cache
from typing import Any

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = False  # spelling binary data in ASCII is slow, and makes a file a quarter larger
_colour = cache(HexColor)


class QuickCanvas(Canvas):
    """Colours are given as #rrggbb, and each is parsed once."""

    def setFillColor(self, colour: Any, alpha: float | None = None) -> None:
        super().setFillColor(_colour(colour), alpha)

    def setStrokeColor(self, colour: Any, alpha: float | None = None) -> None:
        super().setStrokeColor(_colour(colour), alpha)
