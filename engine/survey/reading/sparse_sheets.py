"""Excel sheets read a cell at a time: slowly, but a stray far cell or an absurd date does no harm."""

import warnings
from datetime import datetime, time
from itertools import pairwise
from typing import IO, Any, NamedTuple

import openpyxl

from engine.survey.reading.bulk import Row

WIDEST_GAP = 100  # empty columns, beyond which a cell is no part of the table


class SparseSheet(NamedTuple):
    filled: dict[int, dict[int, Any]]  # by row and column
    first: int
    width: int

    @property
    def height(self) -> int:
        return len(self.filled)

    def row(self, number: int) -> Row:
        cells = self.filled.get(number)
        return [cells.get(self.first + place, "") for place in range(self.width)] if cells else []


def load_sparse(file: IO[bytes], name: str) -> SparseSheet:
    with warnings.catch_warnings(action="ignore"):  # of styles and dates, in words that quote the data
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        sheet = workbook[name]
        sheet.reset_dimensions()
        filled = {}
        for number, row in enumerate(sheet.iter_rows(values_only=True)):
            if cells := {place: _plain(cell) for place, cell in enumerate(row) if cell not in (None, "")}:
                filled[number] = cells
    used = sorted({place for cells in filled.values() for place in cells})
    if not used:
        return SparseSheet({}, 0, 0)
    last = next((a for a, b in pairwise(used) if b - a > WIDEST_GAP), used[-1])
    return SparseSheet(filled, used[0], last - used[0] + 1)


def _plain(cell: Any) -> Any:
    return cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell
