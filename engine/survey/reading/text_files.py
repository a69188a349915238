"""CSV and other delimited text."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from engine.errors import UserError
from engine.limits import MAX_ROWS
from engine.survey.choices import ENCODINGS, ReadOptions
from engine.survey.reading.capacity import MAX_TEXT_BYTES, check_size
from engine.survey.reading.grids import read_grid
from engine.survey.reading.headers import HEAD_ROWS, LOWEST_HEADER
from engine.survey.table import Contents, Progress

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
SAMPLE_BYTES = 100_000
LONGEST_CELL = 1_000_000


def read_text(path: Path, options: ReadOptions, progress: Progress) -> Contents:
    size = path.stat().st_size
    if size > MAX_TEXT_BYTES:
        raise UserError(
            f"The file is over the limit of {MAX_TEXT_BYTES / 1e9:g} GB for text: "
            "save a copy with only the columns that you need."
        )
    records, sample = _scan(path)
    encoding = _known(options.encoding) if options.encoding else _detect(sample)
    csv.field_size_limit(LONGEST_CELL)
    try:
        with path.open("rb") as raw:
            text = io.TextIOWrapper(raw, "utf-8-sig" if encoding == "utf-8" else encoding, newline="")
            head = list(islice(text, HEAD_ROWS))
            separator, width = _separator(head)
            check_size(records - LOWEST_HEADER, width)
            text.seek(0)
            grid = read_grid(
                _rows(text, separator),
                options.header_row,
                lambda _: progress(raw.tell() / size),
                decimal_comma=separator == ";",
            )
    except UnicodeError:
        raise UserError(
            f"The file is not all in the encoding {encoding}: choose another, or save it as CSV UTF-8.",
            "encoding",
        ) from None
    understood = ReadOptions(header_row=grid.header_row, encoding=encoding)
    return Contents(grid.columns, understood, f"Text separated by {SEPARATORS[separator]}", grid.notes)


def _scan(path: Path) -> tuple[int, bytes]:
    """Count the records without parsing them, and collect the lines that show the encoding."""
    records, quoted = 0, False
    with path.open("rb") as file:
        start = file.read(SAMPLE_BYTES)
        file.seek(0)
        unusual = bytearray()
        for line in file:
            quoted ^= line.count(b'"') % 2 == 1
            records += not quoted and bool(line.strip(b',;|" \t\r\n\0'))
            if len(unusual) < SAMPLE_BYTES and not line.isascii():
                unusual += line
            if records > MAX_ROWS + LOWEST_HEADER:
                break
    return records, start if b"\0" in start else bytes(unusual)


def _detect(sample: bytes) -> str:
    # A few accents fit many encodings equally well. ENCODINGS lists the likelier ones first.
    matches = from_bytes(sample, cp_isolation=list(ENCODINGS), threshold=1.0, preemptive_behaviour=False)
    fits = {_known(name): match for match in matches for name in match.could_be_from_charset}
    if not fits:
        raise UserError(
            "The file's encoding cannot be told: choose it, or save the file as CSV UTF-8.", "encoding"
        )
    if "utf-8" in fits and b"\0" not in sample:
        return "utf-8"
    order = list(ENCODINGS)
    return min(fits, key=lambda name: (round(fits[name].chaos, 1), order.index(name)))


def _known(encoding: str) -> str:
    try:
        "".encode(encoding)
        return codecs.lookup(encoding).name
    except LookupError:
        raise UserError(f'"{encoding}" is not an encoding: try utf-8 or cp1252.', "encoding") from None


def _separator(head: list[str]) -> tuple[str, int]:
    """The separator that gives most lines the same number of cells, and that number."""
    if head and re.match(r'\s*(?:<[!?a-zA-Z]+[\s>]|\[\s*\{|\[\s*$|\{\s*(?:"|$))', head[0]):
        raise UserError(
            "The file holds a web page, XML or JSON, not a table: export the data as CSV or Excel."
        )
    stated = re.fullmatch(r'"?sep=(.)"?\s*', head[0]) if head else None
    best, best_fit = (",", 1), (0.0, 0)
    for separator in stated[1] if stated and stated[1] in SEPARATORS else SEPARATORS:
        try:
            widths = Counter(len(row) for row in _reader(head, separator) if row)
        except csv.Error:
            continue
        for width, lines in widths.items():
            if width < 2:
                continue
            # Rows may stop at their last answer, so a line with fewer cells is weaker evidence.
            share = (lines + sum(n for w, n in widths.items() if 1 < w < width) / 2) / widths.total()
            fit = (share - (0.3 if separator == " " else 0), width if separator != "," else 0)
            if fit > best_fit and share > (0.9 if separator == " " else 0.3):
                best, best_fit = (separator, width), fit
    return best


def _reader(lines: Iterator[str] | list[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(text: io.TextIOWrapper, separator: str) -> Iterator[list[str]]:
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from (line for line in text if line != "\x1a")
        ended = True

    number = 0
    try:
        for row in _reader(lines(), separator):
            if ended:  # only a quote left open makes the reader look past the last line
                raise csv.Error
            number += 1
            yield [] if number == 1 and row and row[0].startswith("sep=") else row
    except csv.Error:
        raise UserError(
            f"Row {number + 1:,} opens a quote that is never closed: remove or close it."
        ) from None
