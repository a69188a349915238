"""Plain text in any script, measured, broken into lines and drawn. Nothing is read as markup.

ReportLab has no font fallback and no right-to-left text. So each line is put into visual order,
cut into runs of one font, and shaped by HarfBuzz wherever letters join or carry marks.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz
from bidi import get_display
from reportlab.pdfgen.canvas import Canvas

from engine.datasheet.charts.styles import INK
from engine.datasheet.pdf import fonts, system_fonts
from engine.support import isolates
from engine.support.messages import runs_leftwards

LEFT_TO_RIGHT_MARK = "\u200e"
# Reordering keeps only marks with their letters, so two marks that never print stand in for joiners.
HIDE_JOINERS = str.maketrans(fonts.JOINERS, "\U000e0100\U000e0101")
SHOW_JOINERS = str.maketrans("\U000e0100\U000e0101", fonts.JOINERS, LEFT_TO_RIGHT_MARK + isolates.MARKS)
# Were these reordered with Arabic names that nothing isolates, an arrow would point at the cause.
SEPARATOR = re.compile("[→←↔—·]")
# Thai and Lao write some vowels as letters, before or after the consonant that they belong to.
LEADING_VOWELS, TRAILING_VOWELS = "เแโใไເແໂໃໄ", "ะาำາຳະ"
CLOSING = "，。、；：？！）」』"  # never at the start of a line of Chinese or Japanese
INVISIBLE = 3  # PDF's mode for text that is neither filled nor stroked


_smallest: ContextVar[float] = ContextVar("smallest", default=0.0)


@contextmanager
def no_smaller_than(points: float) -> Iterator[None]:
    """For all text that is measured or drawn meanwhile, in charts and tables too."""
    token = _smallest.set(points)
    try:
        yield
    finally:
        _smallest.reset(token)


class Style(NamedTuple):
    points: float
    bold: bool = False
    colour: str = INK
    spacing: float = 1.38

    @property
    def size(self) -> float:
        return max(self.points, _smallest.get())

    @property
    def leading(self) -> float:
        return self.size * self.spacing


class Run(NamedTuple):
    """Lengths are in thousandths of the text size. `glyphs` is empty where the text needs no shaping."""

    font: str
    text: str
    width: float
    glyphs: tuple[tuple[int, float, float], ...] = ()


class TextLine(NamedTuple):
    text: str
    right_to_left: bool = False


def _reads_right_to_left(text: str) -> bool:
    """A sentence goes by its own words, and not by the names in it."""
    if text.isascii() or SEPARATOR.search(own := isolates.outside_isolates(text)):
        return False
    return isolates.begins_leftwards(own) or (runs_leftwards() and isolates.has_leftwards(own))


def _visual_order(line: TextLine) -> str:
    if not line.right_to_left and not isolates.has_leftwards(line.text):
        return isolates.without_isolates(line.text)
    text = line.text.translate(HIDE_JOINERS)
    if not line.right_to_left:
        text = SEPARATOR.sub(rf"{LEFT_TO_RIGHT_MARK}\g<0>{LEFT_TO_RIGHT_MARK}", text)
    return get_display(text, base_dir="R" if line.right_to_left else "L").translate(SHOW_JOINERS)


def _by_font(text: str) -> Iterator[tuple[tuple[str, bool], str]]:
    """Each character with its family, and whether it is part of a word that runs leftwards."""
    family, leftwards = fonts.LATIN, False
    for character in text:
        if character not in fonts.JOINERS:
            direction = unicodedata.bidirectional(character)
            family = fonts.family_of(character) or fonts.LATIN
            leftwards = direction in isolates.LEFTWARDS or (leftwards and direction == "NSM")
        yield (family, leftwards), character


@lru_cache(maxsize=20_000)
def runs(line: TextLine, bold: bool) -> tuple[Run, ...]:
    """From left to right."""
    if line.text.isascii() and not line.right_to_left:
        return (_run(line.text, fonts.LATIN, bold, False),)
    found = []
    for (family, leftwards), group in groupby(_by_font(_visual_order(line)), key=lambda pair: pair[0]):
        text = "".join(character for _, character in group)
        found.append(_run(_spoken_order(text) if leftwards else text, family, bold, leftwards))
    return tuple(found)


def _spoken_order(text: str) -> str:
    """Undoes the reversal of a word, which left each letter's marks after it."""
    letters: list[str] = []
    for character in text:
        if letters and (unicodedata.bidirectional(character) == "NSM" or character in fonts.JOINERS):
            letters[-1] += character
        else:
            letters.append(character)
    return "".join(reversed(letters))


def _run(text: str, family: str, bold: bool, leftwards: bool) -> Run:
    name = family
    if fonts.is_bundled(family):
        font = fonts.font(family, bold)
        name, joined = font.fontName, family not in (fonts.LATIN, fonts.SYMBOLS)
        if text.isascii() or not (joined or any(unicodedata.category(c) in ("Mn", "Cf") for c in text)):
            return Run(name, text, font.stringWidth(text, 1000))
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.direction = "rtl" if leftwards else "ltr"
    if buffer.script == "Hani":  # a font for all of East Asia would otherwise draw Japan's forms
        buffer.language = "ja" if re.search("[ぁ-ヿ]", text) else "zh-Hans"
    uharfbuzz.shape(fonts.shaper(name), buffer)
    glyphs, x = [], 0.0
    for glyph, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append((glyph.codepoint, x + position.x_offset, position.y_offset))
        x += position.x_advance
    return Run(name, text, x, tuple(glyphs))


def printable(text: str) -> str:
    text = fonts.visible(text, kept=isolates.MARKS)
    if text.isascii():
        return text
    unseen = "\n" + fonts.JOINERS + isolates.MARKS
    text = "".join(c if c in unseen or fonts.family_of(c) else fonts.REPLACEMENT for c in text)
    return "\n".join(isolates.with_directions(isolates.balanced(line)) for line in text.split("\n"))


def one_line(text: str) -> TextLine:
    text = printable(text).replace("\n", " ")
    return TextLine(text, _reads_right_to_left(text))


def width_of(line: TextLine, style: Style) -> float:
    return _thousandths(line, style.bold) * style.size / 1000


@lru_cache(maxsize=20_000)
def _thousandths(line: TextLine, bold: bool) -> float:
    return sum(run.width for run in runs(line, bold))


def widest_word(text: str, style: Style) -> float:
    words = set(printable(text).replace("\n", " ").split(" "))
    return max(width_of(TextLine(word), style) for word in words) + 0.01


def wrap(text: str, style: Style, width: float, most: int | None = None) -> list[TextLine]:
    """Lines no wider than `width`. Beyond `most` lines, the text ends in an ellipsis."""
    lines = []
    for paragraph in printable(text).split("\n") if text else ():
        leftwards, carried = _reads_right_to_left(paragraph), ""
        for part in _broken(paragraph, style, width):
            lines.append(TextLine(carried + part, leftwards))
            carried = isolates.still_open(carried + part)
    if most is not None and len(lines) > most:
        last = lines[most - 1]
        kept = _longest_start(last.text, style, width - style.size)
        lines[most - 1 :] = [last._replace(text=f"{kept}…")]
    return lines


def _broken(paragraph: str, style: Style, width: float) -> Iterator[str]:
    space, words, used = width_of(TextLine(" "), style), list[str](), 0.0
    for word in filter(None, paragraph.split(" ")):
        length = width_of(TextLine(word), style)
        if words and used + length > width + 1e-6:
            yield " ".join(words)
            words, used = [], 0.0
        while length > width + 1e-6 and (start := _longest_start(word, style, width)) != word:
            joint = max(map(start.rfind, "_/-"))
            start = start[: joint + 1] if joint > len(start) // 2 else start
            yield start
            word = word[len(start) :]
            length = width_of(TextLine(word), style)
        words.append(word)
        used += length + space
    yield " ".join(words)


def _longest_start(text: str, style: Style, width: float) -> str:
    """At least one letter, and never parting a letter from its marks or breaking a conjunct."""
    start = ""
    for end in range(1, len(text) + 1):
        if end < len(text) and _inseparable(text[end - 1], text[end]):
            continue
        if start and width_of(TextLine(text[:end]), style) > width:
            break
        start = text[:end]
    return start


def _inseparable(before: str, after: str) -> bool:
    leads = unicodedata.combining(before) == 9 or before in LEADING_VOWELS + isolates.OPENERS
    return leads or unicodedata.category(after)[0] == "M" or after in TRAILING_VOWELS + CLOSING + isolates.END


def draw_line(
    canvas: Canvas, line: TextLine, style: Style, x: float, middle: float, anchor: float = 0
) -> None:
    """Centred vertically on `middle`. An `anchor` of 0 starts the line at `x`, 0.5 centres it, 1 ends it."""
    if not line.text:
        return
    x -= anchor * width_of(line, style)
    y, scale = middle - 0.36 * style.size, style.size / 1000
    canvas.setFillColor(style.colour)
    for run in runs(line, style.bold):
        canvas.setFont(
            run.font if fonts.is_bundled(run.font) else fonts.font(fonts.LATIN).fontName, style.size
        )
        if run.glyphs:
            # Shaped glyphs have no characters of their own, so say what to search and copy.
            canvas.addLiteral(f"/Span <</ActualText <feff{run.text.encode('utf-16-be').hex()}>>> BDC")
            _draw_glyphs(canvas, run, x, y, style.size)
            canvas.addLiteral("EMC")
        elif run.text:
            canvas.drawString(x, y, run.text)
        x += run.width * scale


def _draw_glyphs(canvas: Canvas, run: Run, x: float, y: float, size: float) -> None:
    places = [(glyph, x + right * size / 1000, y + up * size / 1000) for glyph, right, up in run.glyphs]
    if fonts.is_bundled(run.font):
        for glyph, *place in places:
            canvas.drawString(*place, chr(fonts.FIRST_GLYPH + glyph))
        return
    for glyph, left, base in places:
        system_fonts.draw_glyph(canvas, run.font, glyph, left, base, size)
    # Readers search and select only where there is text, so an invisible letter lies over each shape.
    canvas.saveState()
    for _, *place in places:
        canvas.drawString(*place, "M", mode=INVISIBLE)
    canvas.restoreState()


def draw_lines(
    canvas: Canvas, lines: list[TextLine], style: Style, x: float, top: float, anchor: float = 0
) -> float:
    """Downwards from `top`. Returns the height at which they end."""
    for number, line in enumerate(lines):
        draw_line(canvas, line, style, x, top - (number + 0.5) * style.leading, anchor)
    return top - len(lines) * style.leading
