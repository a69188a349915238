"""The bundled fonts, and which of them prints each character."""

import unicodedata
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache

import uharfbuzz
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from engine.datasheet.model import Datasheet
from engine.messages import Message, tr
from resources import FOLDER

LATIN = "NotoSans"  # also Greek and Cyrillic
# By the first word of a character's Unicode name.
SCRIPT_FAMILIES = {
    "DEVANAGARI": "NotoSansDevanagari",
    "BENGALI": "NotoSansBengali",
    "ETHIOPIC": "NotoSansEthiopic",
    "ARABIC": "NotoSansArabic",
    "ARABIC-INDIC": "NotoSansArabic",
    "EXTENDED": "NotoSansArabic",
}
SYMBOLS = "NotoSansMath"
WITH_BOLD = (LATIN, "NotoSansDevanagari", "NotoSansArabic")
SCRIPT_NAMES = {
    "CJK": Message("Chinese or Japanese"),
    "HIRAGANA": Message("Japanese"),
    "KATAKANA": Message("Japanese"),
    "HANGUL": Message("Korean"),
}
JOINERS = "\u200c\u200d"
REPLACEMENT = "\ufffd"
FIRST_GLYPH = 0xE000  # ReportLab draws characters, so each glyph is given a private one from here


@cache
def font(family: str, bold: bool = False) -> TTFont:
    if bold and family not in WITH_BOLD:
        return font(family)
    name = f"{family}-{'Bold' if bold else 'Regular'}"
    loaded = TTFont(name, FOLDER / "fonts" / f"{name}.ttf", shapable=False)
    for glyph, (advance, _) in enumerate(loaded.face.hmetrics):
        loaded.face.charToGlyph[FIRST_GLYPH + glyph] = glyph
        loaded.face.charWidths[FIRST_GLYPH + glyph] = advance
    pdfmetrics.registerFont(loaded)
    return loaded


@cache
def shaper(name: str) -> uharfbuzz.Font:
    """Every bundled font has 1,000 units to the em."""
    return uharfbuzz.Font(uharfbuzz.Face((FOLDER / "fonts" / f"{name}.ttf").read_bytes()))


@cache
def family_of(character: str) -> str | None:
    """None if no bundled font has it."""
    if unicodedata.category(character) == "Co":
        return None
    families = (SCRIPT_FAMILIES.get(_script(character), LATIN), LATIN, SYMBOLS)
    return next((f for f in families if ord(character) in font(f).face.charToGlyph), None)


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def visible(text: str) -> str:
    """Composed, without control characters, and with plain spaces and line ends."""
    if text.isascii() and text.isprintable():
        return text
    lines = unicodedata.normalize("NFC", text).splitlines()
    return "\n".join("".join(map(_visible, line)) for line in lines)


@cache
def _visible(character: str) -> str:
    if character.isspace():
        return "\xa0" if character in "\xa0\u202f" else " "
    invisible = unicodedata.category(character) in ("Cc", "Cf") or _script(character) == "VARIATION"
    return "" if invisible and character not in JOINERS else character


def unprintable_scripts(datasheet: Datasheet) -> tuple[str, ...]:
    """The scripts in this datasheet that no bundled font has. Their characters print as �."""
    characters = set(visible("".join(set("".join(strings_in(datasheet)))))) - {"\n", *JOINERS}
    names = set()
    for character in characters:
        if family_of(character) is None:
            script, lettered = _script(character), unicodedata.category(character)[0] in "LM"
            name = str(SCRIPT_NAMES.get(script, script.title()))
            names.add(name if lettered and script else tr("Symbols or emoji"))
    return tuple(sorted(names))


def strings_in(part: object) -> Iterator[str]:
    """Every string that a part of a datasheet would print."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, tuple):
        for item in part:
            yield from strings_in(item)
    elif is_dataclass(part):
        for field in fields(part):
            if field.name not in ("tip", "points"):
                yield from strings_in(getattr(part, field.name))
