"""Which values stand for a missing answer. Undeclared codes count only where the evidence is clear."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.survey.cells import folded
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
    short = (column.word_codes[place] for place in np.flatnonzero(np.strings.str_len(column.words) < 8))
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


def _undeclared(column: Column, found: set[int], known: Counter[str]) -> set[int]:
    def suspects(codes: range, pattern: re.Pattern[str]) -> list[int]:
        run = []
        for code in codes[:9]:
            if code not in found:
                if code in column.value_labels or not pattern.fullmatch(column.value(code)):
                    break
                run.append(code)
        return run

    low, high = suspects(column.number_codes, _NEGATIVE), suspects(column.number_codes[::-1], _HIGH)
    if not low and not high:
        return set()
    counts = column.counts()
    real = np.ones(column.size, bool)
    real[[BLANK, *found]] = real[column.word_codes.start :] = False
    codes: set[int] = set()
    for run, is_clear in ((high, _is_clear_high), (low, _is_clear_low)):
        for length in range(len(run), 0, -1):  # the longest run that stands apart from the rest
            rest = real.copy()
            rest[run[:length]] = False
            nearest = run[length - 1]
            values = column.numbers[np.flatnonzero(rest) - 1]
            seen = known[column.value(nearest)]
            if len(values) and is_clear(
                column.numbers[nearest - 1], counts[nearest], values, counts[rest], seen
            ):
                codes.update(run[:length])
                real = rest
                break
    return codes


def _is_clear_low(code: float, count: int, values: np.ndarray, counts: np.ndarray, seen: int) -> bool:
    lowest, highest = values[0], values[-1]
    if lowest < 0:  # a column with real negative values
        return code <= -77 and code < lowest - 2 * (highest - lowest)
    if code == -highest and len(values) <= highest + 1:  # as on a scale from -1 to 1
        return bool(seen) and count < 0.1 * counts.sum()
    if lowest - code >= 2 or seen:
        return len(values) > 1 or code <= -7 or bool(seen)
    # A count that starts at 0, not the thin lower tail of a difference.
    return len(values) >= 10 and ((count >= counts[:3].max() / 2 and count >= 5) or bool((values % 1).any()))


def _is_clear_high(code: float, count: int, values: np.ndarray, counts: np.ndarray, seen: int) -> bool:
    highest = values[-1]
    if code < 10:
        if len(values) < 2 or values[0] not in (0, 1) or (values % 1).any():
            return False
        return highest <= (3 if code == 9 else 2) or (
            highest <= code - 3 and (seen >= 2 or count > counts[-1] >= 10)
        )
    if len(values) < 2 and highest > 1:
        return False
    if code >= 3 * highest:
        return True
    piled_up = (
        count >= 5 and count >= 3 * counts[-5:].mean() and code - highest > 2 * np.diff(values[-5:]).max()
    )
    # Amounts heap at round numbers, never at 99, but a real age of 98 comes once or twice.
    return (count >= 3 and code >= 1.9 * highest) or (piled_up and code - highest >= 0.1 * code)
