"""Which values stand for a missing answer. Undeclared codes count only where the evidence is clear."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.survey.spelling import folded
from engine.survey.table import BLANK, Column
from engine.survey.vocabulary import MISSING_LABEL, PLACEHOLDERS, plain

_NEGATIVE = re.compile(r"-(?:[1-9]|9+[5-9]|9+\.9+|(\d)\1+)")
_HIGH = re.compile(r"9+[7-9]|9+\.9+|[78]|9|77+|88+")


def missing_codes(columns: Sequence[Column]) -> list[tuple[str, ...]]:
    """For each column, its values that mean "missing".

    A code that is clear in one column is evidence for the same code in a doubtful one.
    """
    found = [_stated(column) for column in columns]
    placeholders = [_placeholders(column) for column in columns]
    for column, codes, own in zip(columns, found, placeholders, strict=True):
        codes |= _undeclared(column, codes, Counter())
        codes |= own if len(column.numbers) > len(column.words) - len(own) else set()
    known = Counter(folded(c.value(code)) for c, codes in zip(columns, found, strict=True) for code in codes)
    for column, codes, own in zip(columns, found, placeholders, strict=True):
        codes |= _undeclared(column, codes, known)
        codes |= {code for code in own - codes if not _is_answer(column, code, known)}
    return [tuple(c.value(code) for code in sorted(codes)) for c, codes in zip(columns, found, strict=True)]


def _stated(column: Column) -> set[int]:
    labelled = {code for code, label in column.value_labels.items() if MISSING_LABEL.fullmatch(plain(label))}
    return labelled | column.declared_missing


def _placeholders(column: Column) -> set[int]:
    short = (column.word_codes[place] for place in np.flatnonzero(np.strings.str_len(column.words) < 9))
    return {code for code in short if folded(column.answer(code)) in PLACEHOLDERS}


def _is_answer(column: Column, code: int, known: Counter[str]) -> bool:
    """NA can be Namibia or North America, or "not applicable" in a column that has blanks as well."""
    word = column.value(code)
    others = [column.value(other) for other in column.word_codes[:300] if other != code]
    if word == "NA" and sum(bool(re.fullmatch("[A-Z]{2}", other)) for other in others) > max(
        len(others) / 2, 1
    ):
        return True
    if word in ("Nan", "Na") or (word == "-" and "+" in others):
        return True
    return folded(word) in ("na", "n/a") and not known[folded(word)] and bool((column.codes == BLANK).any())


class _Suspects(NamedTuple):
    """Values at one end of a column that look like codes, the nearest first, and the other values."""

    codes: Array
    code_counts: Array
    values: Array
    counts: Array
    seen: int  # in how many columns the nearest is known to be a code


def _undeclared(column: Column, found: set[int], known: Counter[str]) -> set[int]:
    def outermost(codes: range, pattern: re.Pattern[str]) -> list[int]:
        free = (code for code in codes[:9] if code not in found)
        return list(
            takewhile(lambda c: c not in column.value_labels and pattern.fullmatch(column.value(c)), free)
        )

    low, high = outermost(column.number_codes, _NEGATIVE), outermost(column.number_codes[::-1], _HIGH)
    if not low and not high:
        return set()
    counts = column.counts()
    real = np.setdiff1d(np.arange(1, 1 + len(column.numbers)), list(found))
    codes: set[int] = set()
    for run, is_clear in ((high, _is_clear_high), (low, _is_clear_low)):
        for length in range(len(run), 0, -1):  # the longest run that stands apart from the rest
            own = np.array(run[:length][::-1])
            rest, seen = np.setdiff1d(real, own), known[column.value(own[0])]
            suspects = _Suspects(
                column.numbers[own - 1], counts[own], column.numbers[rest - 1], counts[rest], seen
            )
            if len(rest) and is_clear(suspects):
                codes.update(own.tolist())
                real = rest
                break
    return codes


def _is_clear_low(suspects: _Suspects) -> bool:
    codes, code_counts, values, counts, seen = suspects
    code, lowest, highest = codes[0], values[0], values[-1]
    if lowest < 0:  # the column has real negative values
        return bool(code <= -77 and code < lowest - 2 * (highest - lowest))
    if codes[-1] == -highest and len(codes) == np.count_nonzero(values):  # as on a scale from -2 to 2
        return bool(seen and len(codes) == 1 and code_counts[0] < 0.1 * counts.sum())
    if lowest - code >= 2:
        return bool(len(values) > 1 or code <= -7 or seen)
    thinning = len(codes) > 1 and codes[1] == code - 1 and code_counts[1] < code_counts[0] < 2 * counts[0]
    if thinning and len(values) > 5:  # the lower tail of a score
        return False
    piled_up = code_counts[0] >= max(counts[:3].max(), 5)
    return bool(seen or (len(values) >= 10 and (piled_up or (values % 1).any())))


def _is_clear_high(suspects: _Suspects) -> bool:
    codes, code_counts, values, counts, seen = suspects
    code, count, highest = codes[0], code_counts[0], values[-1]
    if code < 10:
        if len(values) < 2 or values[0] not in (0, 1) or (values % 1).any():
            return False
        if highest <= (3 if code == 9 else 2):
            return True
        return bool(highest <= code - 3 and (seen >= 2 or count > counts[-1] >= 10))
    if len(values) < 2:
        return bool(highest <= 1)
    # Amounts heap at round numbers, never at 99, but a real age of 98 comes once or twice.
    apart = code - highest > max(2 * np.diff(values[-5:]).max(), 0.1 * code)
    piled_up = count >= max(5, 3 * counts[-5:].mean())
    return bool(code >= 3 * highest or (count >= 3 and code >= 1.9 * highest) or (apart and piled_up))
