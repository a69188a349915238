"""Turn a survey and its preparation into the dataset that is learned from."""

import numpy as np

from engine import limits
from engine.dataset import Array, Dataset, Design
from engine.errors import UserError
from engine.survey.choices import ColumnChoice, Preparation, PreparationRecord
from engine.survey.preparing.levels import levels_of
from engine.survey.preparing.record import record_of
from engine.survey.preparing.tally import Tally, tally
from engine.survey.table import BLANK, Column, Survey


def encode(survey: Survey, preparation: Preparation) -> tuple[Dataset, PreparationRecord]:
    counted = check(survey, preparation)
    used = [choice for choice in preparation.used if choice.name not in counted.constant]
    values = np.empty((len(used), counted.rows_used), np.float64 if preparation.continuous else np.uint8)
    answers = []
    for row, choice in zip(values, used, strict=True):
        row[:], names = _encoded(survey.named[choice.name], choice, counted.kept)
        answers.append(names)
    dataset = Dataset(
        values,
        np.array([len(names) for names in answers], np.int64),
        tuple(choice.name for choice in used),
        tuple(answers),
        Design(clusters=_clusters(survey, preparation, counted.kept)),
    )
    return dataset, record_of(survey, preparation, counted, dataset)


def check(survey: Survey, preparation: Preparation, counted: Tally | None = None) -> Tally:
    """Raise `UserError` unless the preparation leaves something to analyse."""
    if survey.rows < limits.MIN_ROWS:
        raise UserError(
            f"The file has too few rows to learn from ({survey.rows}): "
            f"use one with at least {limits.MIN_ROWS} respondents."
        )
    for name in (preparation.cluster, preparation.stratum, *(choice.name for choice in preparation.used)):
        if name and name not in survey.named:
            raise UserError(f'The file no longer has the column "{name}": prepare it again.')
    for choice in preparation.used:
        column = survey.named[choice.name]
        if (choice.use == "categorical" and column.size > limits.MAX_LEVELS) or len(
            choice.cuts
        ) >= limits.MAX_LEVELS:
            count = len(levels_of(column, choice).names)
            if count > limits.MAX_LEVELS:
                raise UserError(
                    f'"{choice.name}" has {count:,} different answers, over the limit of '
                    f"{limits.MAX_LEVELS}: leave it out, or let its answers be merged or cut into ranges.",
                    "columns",
                )
    counted = counted or tally(survey, preparation)
    if counted.rows_used < limits.MIN_ROWS:
        raise UserError(
            f"Only {counted.rows_used} rows answer every chosen column, and {limits.MIN_ROWS} are needed: "
            f'leave out columns with many gaps, such as "{max(counted.gaps, key=counted.gaps.__getitem__)}".',
            "columns",
        )
    variables = len(preparation.used) - len(counted.constant)
    if variables < 2 and preparation.continuous:
        raise UserError("Fewer than two columns hold numbers: analyse the data as categories.", "continuous")
    if variables < 2:
        raise UserError(
            "Fewer than two columns can be analysed: use a file, or choose columns, with answers that vary "
            "and are not identifiers or free text.",
            "columns",
        )
    if variables > limits.MAX_VARIABLES or variables * counted.rows_used > limits.MAX_CELLS:
        room = min(limits.MAX_VARIABLES, limits.MAX_CELLS // counted.rows_used)
        raise UserError(f"{variables:,} columns are over the limit of {room}: choose fewer.", "columns")
    if preparation.outcome in counted.constant:
        raise UserError(
            f'The outcome "{preparation.outcome}" has one answer in the rows that remain: '
            "choose another, or leave out the columns whose gaps remove its other answers.",
            "outcome",
        )
    if preparation.cluster and np.count_nonzero(survey.named[preparation.cluster].counts(counted.kept)) < 2:
        raise UserError(
            f'"{preparation.cluster}" puts every row in one cluster: choose another, or none.', "cluster"
        )
    return counted


def _encoded(column: Column, choice: ColumnChoice, kept: Array) -> tuple[Array, tuple[str, ...]]:
    codes = column.codes[kept]
    if choice.use == "continuous":
        return column.numbers[codes.astype(np.int64) - 1], ()
    levels = levels_of(column, choice)
    of_row = levels.of_code[codes]
    given = np.bincount(of_row, minlength=len(levels.names)) > 0
    return (np.cumsum(given) - 1)[of_row], tuple(
        name for name, seen in zip(levels.names, given, strict=True) if seen
    )


def _clusters(survey: Survey, preparation: Preparation, kept: Array) -> Array | None:
    """A row whose cluster is blank is a cluster of its own."""
    if not preparation.cluster:
        return None
    column = survey.named[preparation.cluster]
    clusters = column.codes[kept].astype(np.int64)
    blank = clusters == BLANK
    if preparation.stratum:
        clusters += survey.named[preparation.stratum].codes[kept].astype(np.int64) * column.size
    clusters[blank] = -1 - np.arange(blank.sum())
    return np.unique(clusters, return_inverse=True)[1]
