"""Fit a label into a box."""

import re
from functools import lru_cache

WIDTHS = (" iljI.,:;'!|()", 0.28), ("ftr-/", 0.38), ("csz_?vxy", 0.5), ("mwMW%@…", 0.92)
_WIDTH_OF = {character: width for characters, width in WIDTHS for character in characters}


@lru_cache(maxsize=2**14)
def measure(text: str) -> float:
    """About how wide a text is in Noto Sans at size 1."""
    return sum(_WIDTH_OF.get(character) or (0.68 if character.isupper() else 0.6) for character in text)


def wrapped(label: str, room: float, most_lines: int) -> tuple[str, ...]:
    """Lines no wider than `room`. What must go is taken from the middle: questions often start alike."""
    label = " ".join(label.split())
    lines = _lines(label, room)
    if len(lines) <= most_lines:
        return tuple(lines)
    fits, too_long = 0, len(label)
    while too_long - fits > 1:
        kept = (fits + too_long) // 2
        if len(_lines(_elided(label, kept), room)) <= most_lines:
            fits = kept
        else:
            too_long = kept
    return tuple(_lines(_elided(label, fits), room))


def _elided(label: str, kept: int) -> str:
    """Cuts between words, where that loses only a few more letters."""
    head, tail = label[: kept // 2], label[len(label) - (kept + 1) // 2 :]
    if kept > 20:
        head, tail = re.sub(r" \S{0,3}$", "", head), re.sub(r"^\S{0,3} ", "", tail)
    return f"{head.rstrip()}… {tail.lstrip()}".rstrip()


def _lines(text: str, room: float) -> list[str]:
    """Breaks after a space, underscore, slash or hyphen, or between the words of a camelCase name."""
    lines = [""]
    for piece in re.split(r"(?<=[ _/-])|(?<=[a-z])(?=[A-Z])", text):
        if lines[-1] and measure((lines[-1] + piece).rstrip()) > room:
            lines.append("")
        lines[-1] += piece
        while len(line := lines[-1].rstrip()) > 1 and measure(line) > room:
            cut = next((n for n in range(2, len(line)) if measure(line[:n]) > room), len(line)) - 1
            lines[-1:] = lines[-1][:cut], lines[-1][cut:]
    return [line.strip() for line in lines if line.strip()] or [""]
