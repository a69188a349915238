"""When two pieces of text are the same answer."""

import re
import unicodedata

from engine.survey.numerals import number_text

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_IGNORED = re.compile(r"['’‘`]|(?<!\d) | (?!\d)|(?<=[^\W\d]{2})\.$")
_ACCENTS = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def folded(text: str) -> str:
    """The same for tidy answers that differ only in case, spacing or such punctuation as a full stop."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("–", "-")
    return _IGNORED.sub("", text)


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))


def cell_text(cell: object) -> str:
    if cell is None:
        return ""
    return number_text(cell) if isinstance(cell, float) else tidy(str(cell))
