"""From the rows of a text file or a sheet to columns."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from engine.errors import UserError
from engine.survey.numerals import parse_number, prefers_comma
from engine.survey.reading.capacity import check_size
from engine.survey.reading.cells import ColumnBuilder
from engine.survey.reading.headers import HEAD_ROWS, Heading, find_heading
from engine.survey.spelling import cell_text
from engine.survey.table import Column

BLOCK_CELLS = 500_000
FOOTER_ROWS = 10
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?(?: général)?:?|sum:?", re.IGNORECASE)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_NOTE = re.compile(
    r"[#*`]|(?:source|notes?|generated|exported|printed|end of)\b|\(?\d+ (?:rows|records)", re.IGNORECASE
)

Row = list[Any]


class Grid(NamedTuple):
    columns: list[Column]
    header_row: int
    notes: tuple[str, ...]


def read_grid(
    rows: Iterator[Row],
    header_row: int | None,
    after_block: Callable[[int], None],
    decimal_comma: bool = False,
) -> Grid:
    """`after_block` is told how many rows are done. `decimal_comma` holds unless the numbers disagree."""
    head = list(islice(rows, HEAD_ROWS + (header_row or 0)))
    if head:
        check_size(0, max(map(len, head)))
    texts = [[cell_text(cell) for cell in row] for row in head]
    heading = find_heading(texts, header_row)
    width, notes = len(heading.names), list(heading.notes)
    typed = {cell for row in head[heading.first_data :] for cell in row if isinstance(cell, str)}
    comma = prefers_comma(list(typed))
    if comma is None:
        comma = decimal_comma
        if doubtful := min(filter(_EITHER_WAY.fullmatch, typed), default=None):
            written = f"1{doubtful[-4]}234"
            meaning = "a little over one" if parse_number(written, comma) < 2 else "over a thousand"
            notes.append(f"A number written like {written} is read as {meaning}.")
    builders = [ColumnBuilder(comma) for _ in range(width)]

    numbered = enumerate(chain(head[heading.first_data :], rows), heading.first_data + 1)
    header = head[heading.row - 1] if heading.row else None
    body = _fitted(_without_footer(_filled(numbered, header), width, notes), heading)
    done = 0
    while block := list(islice(body, max(BLOCK_CELLS // width, 1000))):
        done += len(block)
        check_size(done, width)
        cells = np.array(block, dtype=object)
        for place, builder in enumerate(builders):
            builder.add(cells[:, place])
        after_block(done)
    if not done:
        raise UserError(
            "The table has column names but no rows: choose a file or sheet with a row for each respondent."
        )
    columns = []
    for builder, name, label in zip(builders, heading.names, heading.labels, strict=True):
        columns.append(builder.finish(name, label))
        after_block(done)
    return Grid(columns, heading.row, tuple(notes))


def _filled(rows: Iterable[tuple[int, Row]], header: Row | None) -> Iterator[tuple[int, Row]]:
    """Skip empty rows, and the header where it is repeated because exports were joined."""
    return ((number, row) for number, row in rows if row != header and any(map(cell_text, row)))


def _without_footer(
    rows: Iterator[tuple[int, Row]], width: int, notes: list[str]
) -> Iterator[tuple[int, Row]]:
    last = deque(islice(rows, FOOTER_ROWS))
    for row in rows:
        last.append(row)
        yield last.popleft()
    tail = list(last)
    end = len(tail)
    for place in range(len(tail) - 1, 0, -1):
        cells = [text for text in map(cell_text, tail[place][1]) if text]
        earlier = {text for _, row in tail[:place] for text in map(cell_text, row)}
        lone = len(cells) <= (1 if width < 6 else 2) and width > 1 and not cells[0][0].isdigit()
        set_apart = tail[place][0] > tail[place - 1][0] + 1
        if cells[0] not in earlier and (
            _TOTAL.fullmatch(cells[0]) or (lone and (set_apart or _NOTE.match(cells[0])))
        ):
            end = place
        elif not lone:
            break
    if end < len(tail):
        notes.append(f"Everything from row {tail[end][0]:,} was skipped as a total or a footnote.")
    yield from tail[:end]


def _fitted(rows: Iterable[tuple[int, Row]], heading: Heading) -> Iterator[Row]:
    width = len(heading.names)
    for number, row in rows:
        if len(row) == width:
            yield row
        elif any(map(cell_text, row[width:])):
            raise UserError(
                f"Row {number:,} has {len(row):,} values but there are {width:,} columns: "
                "put quotes round any answer that holds the separator, or correct the header row.",
                "header_row",
            )
        else:
            yield row[:width] + [""] * (width - len(row))
