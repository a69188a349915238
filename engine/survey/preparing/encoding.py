"""Turn a survey and its preparation into the dataset that is learned from."""

from dataclasses import replace

import numpy as np

from engine import limits
from engine.dataset import Array, Dataset, Design
from engine.errors import UserError
from engine.messages import Message
from engine.survey.choices import ColumnChoice, Preparation, PreparationRecord
from engine.survey.preparing.coverage import Coverage, coverage_of
from engine.survey.preparing.disclosure import concealed, revealed
from engine.survey.preparing.levels import amounts, levels_of
from engine.survey.preparing.ranges import without_thin_ranges
from engine.survey.preparing.record import record_of
from engine.survey.table import BLANK, Column, Survey


def encode(survey: Survey, preparation: Preparation) -> tuple[Dataset, PreparationRecord]:
    preparation = revealed(survey, preparation)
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
        tuple(tuple(map(str, names)) for names in answers),
        Design(clusters=_clusters(survey, preparation, counted.kept)),
    )
    return dataset, record_of(
        survey, preparation, counted, dataset, dict(zip(dataset.names, answers, strict=True))
    )


def for_saving(survey: Survey, preparation: Preparation) -> Preparation:
    """The preparation with no cut point or value that would give away what a few people answered."""
    preparation = revealed(survey, preparation)
    kept = coverage_of(survey, preparation).kept
    widened = []
    for choice in preparation.columns:
        if choice.cuts:
            column = survey.named[choice.name]
            codes = amounts(column, choice)
            cuts = without_thin_ranges(column.numbers[codes - 1], column.counts(kept)[codes], choice.cuts)
            widened.append(choice.but(cuts=cuts))
    analysed = replace(survey, columns=tuple(replace(c, codes=c.codes[kept]) for c in survey.columns))
    return concealed(analysed, preparation.with_choices(widened))


def check(survey: Survey, preparation: Preparation, counted: Coverage | None = None) -> Coverage:
    """Raise `UserError` unless the preparation leaves something to analyse."""
    if survey.rows < limits.MIN_ROWS:
        few = Message(
            "The file has too few rows to learn from ({rows}): use one with at least {least} respondents."
        )
        raise UserError(few.given(rows=survey.rows, least=limits.MIN_ROWS))
    for name in (preparation.cluster, preparation.stratum, *(choice.name for choice in preparation.used)):
        if name and name not in survey.named:
            raise UserError(
                Message('The file no longer has the column "{column}": prepare it again.', column=name)
            )
    for choice in preparation.used:
        _check_answers(survey.named[choice.name], choice)
    counted = counted or coverage_of(survey, preparation)
    if counted.rows_used < limits.MIN_ROWS:
        gappy = Message(
            "Only {rows} rows answer every chosen column, and {least} are needed: "
            'leave out columns with many gaps, such as "{column}".'
        )
        raise UserError(
            gappy.given(rows=counted.rows_used, least=limits.MIN_ROWS, column=counted.costliest()[0]),
            "columns",
        )
    _check_size(len(preparation.used) - len(counted.constant), counted.rows_used, preparation.continuous)
    if preparation.outcome in counted.constant:
        flat = Message('The outcome "{column}" has one answer in the rows that are analysed: choose another.')
        raise UserError(flat.given(column=preparation.outcome), "outcome")
    if preparation.cluster and np.count_nonzero(survey.named[preparation.cluster].counts(counted.kept)) < 2:
        single = Message('"{column}" puts every row in one cluster: choose another, or none.')
        raise UserError(single.given(column=preparation.cluster), "cluster")
    return counted


def _check_answers(column: Column, choice: ColumnChoice) -> None:
    most = column.size if choice.use == "categorical" else len(choice.cuts) + 1
    if most > limits.MAX_LEVELS and (count := len(levels_of(column, choice).names)) > limits.MAX_LEVELS:
        many = Message(
            '"{column}" has {count} different answers, over the limit of {most}: '
            "leave it out, or let its answers be merged or cut into ranges."
        )
        raise UserError(many.given(column=column.name, count=count, most=limits.MAX_LEVELS), "columns")


def _check_size(variables: int, rows: int, continuous: bool) -> None:
    if variables < 2 and continuous:
        raise UserError(
            Message("Fewer than two columns hold numbers: analyse the data as categories."), "continuous"
        )
    if variables < 2:
        few = Message(
            "Fewer than two columns can be analysed: use a file, or choose columns, with answers that vary "
            "and are not identifiers or free text."
        )
        raise UserError(few, "columns")
    if variables > (room := min(limits.MAX_VARIABLES, limits.MAX_CELLS // rows)):
        many = Message(
            "{count} columns are over the limit of {most}: choose fewer.", count=variables, most=room
        )
        raise UserError(many, "columns")


def _encoded(column: Column, choice: ColumnChoice, kept: Array) -> tuple[Array, tuple[str, ...]]:
    codes = column.codes[kept]
    if choice.use == "continuous":
        return column.numbers[codes.astype(np.int64) - 1], ()
    levels = levels_of(column, choice, column.counts(kept))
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
