"""Stata, SPSS and SAS files, with their labels and declared missing codes."""

import io
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyreadstat

from engine.errors import UserError
from engine.survey.choices import ReadOptions
from engine.survey.reading.capacity import check_size
from engine.survey.reading.cells import ColumnBuilder
from engine.survey.reading.headers import distinct_names
from engine.survey.spelling import cell_text, tidy
from engine.survey.table import Column, Contents, Progress

BLOCK_CELLS = 20_000_000
READERS: dict[str, tuple[Any, dict[str, bool]]] = {
    "Stata": (pyreadstat.read_dta, {"user_missing": True}),
    "SPSS": (pyreadstat.read_sav, {"user_missing": True}),
    "SAS": (pyreadstat.read_sas7bdat, {"user_missing": True}),
    "SAS transport": (pyreadstat.read_xport, {}),
}


class _SharingFile(io.BufferedReader):
    """pyreadstat never lets other threads run, the window's included, unless it calls Python code."""

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size)


def read_labelled(path: Path, kind: str, options: ReadOptions, progress: Progress) -> Contents:
    reader, settings = READERS[kind]

    def read(**part: int) -> tuple[dict[str, list[Any]], Any]:
        with _SharingFile(io.FileIO(path)) as file:
            try:
                return reader(file, encoding=options.encoding, output_format="dict", **settings, **part)
            except (
                pyreadstat.ReadstatError,
                pyreadstat.PyreadstatError,
                UnicodeError,
                OverflowError,
            ) as error:
                if (
                    isinstance(error, UnicodeError)
                    or "encoding" in str(error)
                    or "character set" in str(error)
                ):
                    raise UserError(
                        f"The text of this {kind} file cannot be read: choose its encoding, such as cp1252.",
                        "encoding",
                    ) from None
                raise UserError(
                    f"The file is damaged or not in {kind} format: export the data again."
                ) from None

    _, meta = read(metadataonly=True)
    names, total = meta.column_names, max(meta.number_rows or 0, 0)
    check_size(total, len(names))
    builders = [ColumnBuilder() for _ in names]
    step, done = max(BLOCK_CELLS // max(len(names), 1), 1), 0
    tagged: dict[str, set[str]] = {name: set() for name in names}
    while names and (done < total or not total):
        block, about = read(row_offset=done, row_limit=step)
        rows = len(block[names[0]])
        done += rows
        check_size(done, len(names))
        for name, builder in zip(names, builders, strict=True):
            cells, tags = block.pop(name), about.missing_user_values.get(name, ())
            tagged[name].update(tags)
            if tags:  # Stata's .a to .z
                cells = [f".{cell}" if isinstance(cell, str) else cell for cell in cells]
            builder.add(np.array(cells, dtype=object))
        progress(done / (total or 2 * done + 1))
        if rows < step:
            break
    if not done:
        raise UserError("The file has no rows: choose a file with a row for each respondent.")
    columns = []
    for name, shown, builder in zip(names, distinct_names(names), builders, strict=True):
        column = builder.finish(shown, tidy(meta.column_names_to_labels.get(name) or ""))
        value_labels = {
            f".{value}" if value in tagged[name] else cell_text(value): tidy(label)
            for value, label in meta.variable_value_labels.get(name, {}).items()
        }
        ranges = [*meta.missing_ranges.get(name, []), *({"lo": f".{tag}"} for tag in tagged[name])]
        columns.append(_labelled(_as_typed(column), value_labels, ranges))
    return Contents(columns, ReadOptions(encoding=options.encoding), f"{kind} file")


def _as_typed(column: Column) -> Column:
    """Stata keeps 1.2 in single precision, which would show as 1.20000004768372."""
    with np.errstate(over="ignore"):
        single = column.numbers.astype(np.float32)
    if (single != column.numbers).any() or (column.numbers % 1 == 0).all():
        return column
    return replace(column, numbers=single.astype(str).astype(float))


def _labelled(column: Column, labels: dict[str, str], missing: list[dict[str, Any]]) -> Column:
    declared: set[int | None] = set()
    for span in missing:
        if isinstance(span["lo"], str):
            declared.add(column.code_of(tidy(span["lo"])))
        else:
            declared.update(
                (1 + np.flatnonzero((column.numbers >= span["lo"]) & (column.numbers <= span["hi"]))).tolist()
            )
    by_code = {code: label for value, label in labels.items() if label and (code := column.code_of(value))}
    return replace(column, value_labels=by_code, declared_missing=frozenset(filter(None, declared)))
