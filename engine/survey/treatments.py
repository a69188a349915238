"""How a column is best turned into a few levels, should it be used."""

import numpy as np

from engine.survey.choices import ColumnChoice
from engine.survey.levels import amounts, codes_of, levels_of
from engine.survey.ranges import quantile_cuts
from engine.survey.table import BLANK, Column

LONGEST_SCALE = 7  # more distinct numbers than this are cut into ranges


def most_levels(rows: int) -> int:
    return 12 if rows >= 2000 else 8


def rare_below(rows: int) -> int:
    """An answer is rare below 1% of the rows, held between 5 and 100. Tiny files have no rare answers."""
    return 0 if rows < 100 else min(max(rows // 100, 5), 100)


def is_numeric(column: Column, choice: ColumnChoice) -> bool:
    """True for quantities and scales, even with a few words or labelled codes among them."""
    codes, counts = amounts(column, choice), column.counts()
    labelled = np.isin(codes, list(column.value_labels)).sum()
    counts[[BLANK, *codes_of(column, choice.missing_codes + choice.left_out)]] = 0
    answers = np.count_nonzero(counts)
    mostly = len(codes) > answers / 2 or counts[codes].sum() > 0.9 * counts.sum()
    return bool(mostly and (labelled <= len(codes) / 2 or (labelled <= 2 < len(codes))))


def in_ranges(column: Column, choice: ColumnChoice, groups: int | None = None) -> ColumnChoice:
    rows, codes = len(column.codes), amounts(column, choice)
    groups = groups or (4 if rows >= 2000 else 3)
    cuts = quantile_cuts(column.numbers[codes - 1], column.counts()[codes], groups)
    return choice.but(use="binned", cuts=cuts, rare_below=rare_below(rows))


def in_categories(column: Column, choice: ColumnChoice) -> ColumnChoice:
    rows = len(column.codes)
    choice = choice.but(use="categorical", cuts=(), rare_below=0)
    if column.size > 1000:
        counts, is_scale = np.sort(column.counts()[1:])[::-1].tolist(), False
    else:
        answers = [answer for answer in levels_of(column, choice).answers if answer.kind != "gap"]
        counts = sorted((answer.count for answer in answers), reverse=True)
        is_scale = sum(answer.kind == "step" for answer in answers) > len(answers) / 2
    if len(counts) > most_levels(rows):
        return choice.but(
            rare_below=sum(counts) // 8
            if is_scale
            else max(counts[most_levels(rows) - 1] + 1, rare_below(rows))
        )
    ends = amounts(column, choice)
    if len(ends) > 2 and set(column.value_labels) & set(ends.tolist()) == {ends[0], ends[-1]}:
        return choice  # a rating scale labelled only at its ends keeps every point
    return choice.but(rare_below=rare_below(rows))


def treated(column: Column, choice: ColumnChoice) -> ColumnChoice:
    if is_numeric(column, choice) and len(amounts(column, choice)) > LONGEST_SCALE:
        return in_ranges(column, choice)
    return in_categories(column, choice)
