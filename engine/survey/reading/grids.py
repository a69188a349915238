"""From the rows of a text file or a sheet to columns."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from engine.errors import UserError
from engine.messages import Message
from engine.survey.choices import ReadOptions
from engine.survey.numerals import Marks, prefers_comma
from engine.survey.reading.capacity import check_size
from engine.survey.reading.cells import ColumnBuilder
from engine.survey.reading.headers import HEAD_ROWS, Heading, find_heading
from engine.survey.spelling import cell_text
from engine.survey.table import READ_AS_DECIMAL, READ_AS_THOUSANDS, Column

BLOCK_CELLS = 500_000
FOOTER_ROWS = 10
FAR_BELOW = 20  # empty rows, after which a lone cell is a stray whatever it holds
_TOTAL = re.compile(
    r"(?:grand |sub-?|sous-)?totals?(?: g[eé]n[eé]ral| geral)?:?|sum:?|jumla:?", re.IGNORECASE
)
_NOTE = re.compile(
    r"[#*`]|(?:source|f(?:ue|o)nte|chanzo|not[ae]s?|generated|exported|printed|end of)\b"
    r"|\(?\d+ (?:rows|records)",
    re.IGNORECASE,
)

Row = list[Any]


class Grid(NamedTuple):
    columns: list[Column]
    header_row: int
    notes: tuple[Message, ...]


def read_grid(
    rows: Iterator[Row],
    options: ReadOptions,
    after_block: Callable[[int], None],
    comma_likely: bool = False,
) -> Grid:
    """`after_block` is told how many rows are done."""
    header_row = options.header_row
    head = list(islice(rows, HEAD_ROWS + (header_row or 0)))
    if head:
        check_size(0, max(map(len, head)))
    texts = [[cell_text(cell) for cell in row] for row in head]
    heading = find_heading(texts, header_row)
    width, notes = len(heading.names), list(heading.notes)
    typed = {cell for row in head[heading.first_data :] for cell in row if isinstance(cell, str)}
    marks = Marks(options.decimal == "," if options.decimal else prefers_comma(list(typed)), comma_likely)
    builders = [ColumnBuilder(marks) for _ in range(width)]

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
        raise UserError(Message("The table has column names but no rows: choose another file or sheet."))
    columns = []
    for builder, name, label in zip(builders, heading.names, heading.labels, strict=True):
        columns.append(builder.finish(name, label))
        after_block(done)
    notes += _guesses(builders, heading.names)
    while len(columns) > heading.named and columns[-1].size == 1:  # left by a last separator or a stray cell
        columns.pop()
    return Grid(columns, heading.row, tuple(notes))


def _guesses(builders: list[ColumnBuilder], names: list[str]) -> list[Message]:
    guessed: dict[tuple[str, bool], list[str]] = {}
    for builder, name in zip(builders, names, strict=True):
        if written := builder.parsed.guessed:
            guessed.setdefault((written, builder.parsed.comma == ("," in written)), []).append(f"“{name}”")
    return [
        (READ_AS_DECIMAL if is_decimal else READ_AS_THOUSANDS).given(written=written, columns=columns[:5])
        for (written, is_decimal), columns in guessed.items()
    ]


def _filled(rows: Iterable[tuple[int, Row]], header: Row | None) -> Iterator[tuple[int, Row]]:
    """Skip empty rows, and the header where it is repeated because exports were joined."""
    return ((number, row) for number, row in rows if row != header and any(map(cell_text, row)))


def _without_footer(
    rows: Iterator[tuple[int, Row]], width: int, notes: list[Message]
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
        gap = tail[place][0] - tail[place - 1][0] - 1
        lone = len(cells) <= (1 if width < 6 else 2) and width > 1
        stray = lone and gap >= FAR_BELOW
        lone = stray or (lone and not cells[0][0].isdigit())
        noted = _TOTAL.fullmatch(cells[0]) or (lone and (gap or _NOTE.match(cells[0])))
        if stray or (noted and cells[0] not in earlier):
            end = place
        elif not lone:
            break
    if end < len(tail):
        notes.append(
            Message("Everything from row {row} was skipped as a total or a footnote.", row=tail[end][0])
        )
    yield from tail[:end]


def _fitted(rows: Iterable[tuple[int, Row]], heading: Heading) -> Iterator[Row]:
    width = len(heading.names)
    for number, row in rows:
        if len(row) == width:
            yield row
        elif any(map(cell_text, row[width:])):
            raise UserError(
                Message(
                    "Row {row} has {values} values but there are {columns} columns: "
                    "put quotes round any answer that holds the separator, or correct the header row.",
                    row=number,
                    values=len(row),
                    columns=width,
                ),
                "header_row",
            )
        else:
            yield row[:width] + [""] * (width - len(row))
