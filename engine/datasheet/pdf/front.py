"""Page one."""

from collections.abc import Sequence
from io import BytesIO

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from engine.datasheet.charts.shapes import Pen
from engine.datasheet.charts.styles import ACCENT, INK, MUTED, PANEL, TONES, WHITE
from engine.datasheet.model import Datasheet, KeyFigure, Summary, Tone
from engine.datasheet.pdf.charts import exhibit
from engine.datasheet.pdf.flow import (
    BODY,
    NOTE,
    SUBHEADING,
    Painted,
    Sized,
    beside,
    gap,
    panel,
    rule,
    stack,
    text,
)
from engine.datasheet.pdf.marks import trace
from engine.datasheet.pdf.typesetting import Line, Style, draw_line
from engine.errors import UserError

LOGO = 110.0, 52.0
BETWEEN_FIGURES = 12.0
MOST_AIR = 10.0  # added between the parts of a page with room to spare


def front_page(datasheet: Datasheet, alerts: Sequence[str], width: float, height: float) -> Sized:
    """Always one page: what would overflow is set on a wider page and scaled down."""
    scale = 1.0
    while (used := stack(parts := _parts(datasheet, alerts, width / scale)).height) * scale > height:
        scale *= 0.98
    air = min(MOST_AIR, (height / scale - used) / len(parts))
    page = stack([piece for part in parts for piece in (part, gap(air))])

    def paint(canvas: Canvas) -> None:
        canvas.scale(scale, scale)
        page.drawOn(canvas, 0, 0)

    return Painted(width, page.height * scale, paint)


def warning(words: str, width: float, bold: bool = False) -> Sized:
    edge, fill = TONES["mixed"]
    return panel(lambda inside: text(words, Style(8.8, bold), inside, most=30), width, fill, edge, 5)


def _parts(datasheet: Datasheet, alerts: Sequence[str], width: float) -> list[Sized]:
    summary = datasheet.summary
    edge, fill = TONES[summary.tone]
    verdict = panel(lambda inside: _verdict(summary, inside), width, fill, edge, 10)
    warnings = [piece for alert in alerts for piece in (warning(alert, width, bold=True), gap(4))]
    parts = [
        _masthead(datasheet, width),
        stack([*warnings, verdict, gap(5), text(summary.basis, NOTE._replace(size=8.2), width)]),
    ]
    if summary.figures:
        each = (width + BETWEEN_FIGURES) / len(summary.figures) - BETWEEN_FIGURES
        parts.append(_figures(summary.figures, each))
    if summary.exhibit:
        parts.append(exhibit(summary.exhibit, width, 300))
    steps: list[Sized] = [text("What to do next", SUBHEADING._replace(size=11), width)]
    for number, step in enumerate(summary.next_steps, 1):
        steps += [gap(2.5), text(step, BODY, width, bullet=f"{number}.")]
    parts.append(stack(steps))
    if summary.caveat:
        parts.append(panel(lambda inside: _caveat(summary.caveat, inside), width, PANEL, MUTED, 7))
    return [stack([gap(8 if number else 0), part]) for number, part in enumerate(parts)]


def _masthead(datasheet: Datasheet, width: float) -> Sized:
    room = width - (LOGO[0] + 12 if datasheet.logo else 0)
    title = Style(21 if len(datasheet.title) < 50 else 16, bold=True, spacing=1.28)
    words = stack(
        [
            text(datasheet.kind.upper(), Style(8.2, bold=True, colour=ACCENT), room),
            gap(2),
            text(datasheet.title, title, room),
            gap(2),
            text(datasheet.byline, Style(9.5, colour=MUTED), room),
        ]
    )
    return beside([words, _logo(datasheet.logo)], 12) if datasheet.logo else words


def _logo(data: bytes) -> Sized:
    try:
        image = ImageReader(BytesIO(data))
        image.getRGBData()
    except OSError:
        raise UserError("The logo cannot be read: choose another PNG or JPEG image.", "logo") from None

    def paint(canvas: Canvas) -> None:
        canvas.drawImage(image, 0, 0, *LOGO, mask="auto", preserveAspectRatio=True, anchor="ne")

    return Painted(*LOGO, paint)


def _verdict(summary: Summary, width: float) -> Sized:
    room = width - 36
    status = text(summary.status.upper(), Style(8.6, bold=True, colour=TONES[summary.tone][0]), room)
    words = stack([status, gap(2), text(summary.verdict, Style(13, bold=True, spacing=1.33), room)])
    return beside([_badge(summary.tone), words], 10)


def _badge(tone: Tone) -> Sized:
    """A tick, a cross or a mark, so that the verdict does not rest on colour."""

    def paint(canvas: Canvas) -> None:
        canvas.setFillColor(TONES[tone][0])
        canvas.circle(13, 13, 13, stroke=0, fill=1)
        pen = Pen(WHITE, 2.6)
        if tone == "good":
            trace(canvas, ((7, 13), (11.3, 8.5), (19, 17.5)), pen)
        elif tone == "bad":
            trace(canvas, ((8.3, 8.3), (17.7, 17.7)), pen)
            trace(canvas, ((8.3, 17.7), (17.7, 8.3)), pen)
        else:
            draw_line(canvas, Line("!" if tone == "mixed" else "?"), Style(18, True, WHITE), 13, 13, 0.5)

    return Painted(26, 26, paint)


def _figures(figures: Sequence[KeyFigure], width: float) -> Sized:
    """Row by row, so that the columns stay level whatever wraps."""
    rows: list[list[Sized]] = [
        [
            stack([rule(width, INK, 0.8), gap(4), text(f.label, Style(8.8, bold=True), width)])
            for f in figures
        ],
        [text(f.value, Style(24, True, ACCENT, 1.2), width) for f in figures],
        [_dots(f.tenths, width) for f in figures],
        [stack([text(f.meaning, Style(8.8, spacing=1.3), width), gap(3)]) for f in figures],
        [text(f.detail, NOTE, width) for f in figures],
    ]
    return stack([beside(row, BETWEEN_FIGURES) for row in rows])


def _dots(filled: int | None, width: float) -> Sized:
    def paint(canvas: Canvas) -> None:
        canvas.setLineWidth(0.7)
        for number in range(0 if filled is None else 10):
            full = number < (filled or 0)
            canvas.setFillColor(ACCENT if full else WHITE)
            canvas.setStrokeColor(ACCENT if full else MUTED)
            canvas.circle(4 + 10 * number, 9, 3.6, stroke=1, fill=1)

    return Painted(width, 14, paint)


def _caveat(words: str, width: float) -> Sized:
    return stack([text("The main caveat", Style(8.8, bold=True), width), text(words, Style(8.8), width)])
