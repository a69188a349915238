"""Numbers as people write them: decimal commas, thousands separators, percentages and currency."""

import re
import unicodedata

import numpy as np

from engine.dataset import Array

_TRIMMINGS = re.compile(r"^(?P<sign>[-+]?)[$€£¥₹]\s*|\s*[%$€£¥₹]$")
_SPACED = re.compile(r"[-+]?[1-9]\d{0,2}(?:[ '’\u00a0\u202f]\d{3})+(?:[.,]\d+)?")
_EXPONENT = r"(?:[eE][-+]?\d{1,2})?"
_WITH_POINT = re.compile(rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:,\d\d\d?)*,\d{{3}})(?:\.\d*)?|\.\d+){_EXPONENT}")
_WITH_COMMA = re.compile(rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:\.\d{{3}})+)(?:,\d+)?|,\d+){_EXPONENT}")
_LIST = re.compile(r"\d{1,2}(?:,\d{1,2}){2,}")


def number_text(number: float) -> str:
    return f"{number + 0.0:.15g}" if abs(number) < 1e15 else repr(float(number)).removesuffix(".0")


def prefers_comma(texts: list[str]) -> bool | None:
    """Whether the decimal mark is a comma, or None if no text settles it, as 1,234 does not."""
    bare = [_bare(text) for text in texts if "," in text or "." in text]
    votes = sum(bool(_WITH_COMMA.fullmatch(text)) - bool(_WITH_POINT.fullmatch(text)) for text in bare)
    return votes > 0 if votes else None


def parse_number(text: str, comma: bool = False) -> float:
    """NaN unless the text is a number. `comma` settles what could be read either way."""
    text = _bare(text)
    with_point, with_comma = _WITH_POINT.fullmatch(text), _WITH_COMMA.fullmatch(text)
    if with_comma and (comma or not with_point):
        text = text.replace(".", "").replace(",", ".")
    elif not with_point:
        return np.nan
    text = text.replace(",", "")
    if len(text) > 15 and text.isdigit():  # an identifier, whose last digits a float would lose
        return np.nan
    return float(text)


def parse_numbers(texts: list[str], comma: bool) -> Array:
    """The distinct texts of one column. Its own evidence on the decimal mark overrules `comma`."""
    joined = "\n".join(texts)
    if not comma and not re.search(r"[^-\d.\n]|(?<![\d.])\d{16}", joined):
        try:
            return np.array([text or "nan" for text in texts], dtype=float)
        except ValueError:  # dates and ranges, such as 15-19
            pass
    if "," in joined and any(_LIST.fullmatch(text) for text in texts):  # several ticks in one cell
        return np.array([np.nan if "," in text else parse_number(text) for text in texts])
    own = prefers_comma(texts[:2000])
    return np.array([parse_number(text, comma if own is None else own) for text in texts], dtype=float)


def _bare(text: str) -> str:
    text = text.strip()
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("٫", ".")
    if text[:1].isdigit() and text[-1:].isdigit() and len(text) < 5:
        return text
    text = _TRIMMINGS.sub(r"\g<sign>", text)
    return re.sub(r"[\s'’]", "", text) if _SPACED.fullmatch(text) else text
