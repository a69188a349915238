"""The regular lines of a large text file, split many at a time by pandas. Python takes five times as long."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from engine.dataset import Array
from engine.survey.numerals import Marks
from engine.survey.spelling import folded
from engine.survey.words.common_answers import PLACEHOLDERS

Row = list[Any]


class Cells(NamedTuple):
    values: Array
    absent: str = ""  # what NaN stands for


class Lines(NamedTuple):
    """How a file's lines are split. A regular one is a whole row, with a cell for each column."""

    separator: str
    width: int

    def is_regular(self, line: str) -> bool:
        separator = self.separator
        if '"' in line:
            outside = line.split('"')[::2]
            pairs, line = line.count('"') / 2, '"'.join(outside)
            if line.count(separator + '"') + line.startswith('"') != pairs:
                return False
        return line.count(separator) == self.width - 1 and bool(line.strip(separator + ' \t\r\n"'))

    def split(self, line: str) -> Row:
        return next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))

    def columns(self, block: list[Row | str], numeric: dict[int, str], marks: Marks) -> Iterator[Cells]:
        """`numeric` gives the columns that can be read as numbers, and what each has for no answer."""
        data = "".join(row if isinstance(row, str) else self._joined(row) for row in block).encode()
        data = data.replace(b"\0", b"")
        if marks.comma is None and marks.comma_likely and (b"." in data or b"," in data):
            numeric = {}
        table = self._table(data, numeric, marks)
        if any(_loses_digits(table[place].to_numpy()) for place in numeric):
            table, numeric = self._table(data, {}, marks), {}
        return (Cells(table[place].to_numpy(), numeric.get(place, "")) for place in range(self.width))

    def _joined(self, row: Row) -> str:
        return self.separator.join('"' + cell.replace('"', '""') + '"' for cell in row) + "\n"

    def _table(self, data: bytes, numeric: dict[int, str], marks: Marks) -> Any:
        import pandas as pd

        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):  # of a stray word
            return pd.read_csv(
                io.BytesIO(data),
                sep=self.separator,
                header=None,
                skipinitialspace=True,
                skip_blank_lines=False,
                decimal="," if marks.comma and self.separator != "," else ".",
                dtype={place: object for place in range(self.width) if place not in numeric},
                keep_default_na=False,
                na_values={place: [absent] for place, absent in numeric.items()},
            )

    def numeric_columns(self, head: list[Row], marks: Marks) -> dict[int, str]:
        """Those whose first cells are plain numbers, with at most one way of writing no answer."""
        if marks.comma and self.separator == ",":
            return {}
        number = re.compile(rf"-?\d{{1,14}}(?:{',' if marks.comma else '[.]'}\d+)?", re.ASCII)
        numeric = {}
        for place, cells in enumerate(zip(*(row for row in head if len(row) == self.width), strict=True)):
            others = {cell for cell in set(cells) if not number.fullmatch(cell)}
            absent = others.pop() if others else ""
            if not others and (not absent or folded(absent) in PLACEHOLDERS):
                numeric[place] = absent
        return numeric


def _loses_digits(values: Array) -> bool:
    """A long identifier must stay text."""
    return values.dtype != object and bool((np.abs(values.astype(float)) >= 1e15).any())
