"""Labels that are stored in the wrong place: codes in the question's text, and numbers as labels."""

import re
from dataclasses import replace

import numpy as np

from engine.survey.numerals import parse_number
from engine.survey.table import Column

_CODE = re.compile(r"(?:^|(?<=[\s,;(\[]))(-?\d{1,4})\s*[:=](?!\d\d\b(?![-–]))\s*")


def with_labels_resolved(column: Column) -> Column:
    return _with_listed_codes(_with_numbers_restored(column))


def _with_numbers_restored(column: Column) -> Column:
    """R saves the factor levels "0" and "1" as the codes 1 and 2. The labels are the real values."""
    if len(column.words) or not column.value_labels or len(column.value_labels) < len(column.numbers):
        return column
    numbers = np.array([parse_number(column.value_labels[code]) for code in column.number_codes])
    if np.isnan(numbers).any() or len(set(numbers)) < len(numbers):
        return column
    new = np.concatenate([[0], 1 + numbers.argsort().argsort()]).astype(column.codes.dtype)
    return replace(
        column,
        codes=new[column.codes],
        numbers=np.sort(numbers),
        value_labels={},
        declared_missing=frozenset(int(new[code]) for code in column.declared_missing),
    )


def _with_listed_codes(column: Column) -> Column:
    """Read a label such as "Smoker, 1: yes, 0: no, 2: missing"."""
    question, *pairs = _CODE.split(column.title)
    if column.value_labels or len(pairs) < 4:
        return column
    listed = {value: text.strip(" ,;)]") for value, text in zip(pairs[::2], pairs[1::2], strict=True)}
    labels = {code: text for value, text in listed.items() if text and (code := column.code_of(value))}
    if len(labels) < 2:
        return column
    return replace(column, label=question.strip(" ,;:(["), value_labels=labels)
