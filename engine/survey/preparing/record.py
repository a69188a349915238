"""Say what was done to each column and to the rows, without repeating any respondent's words."""

import numpy as np

from engine.dataset import Dataset
from engine.survey.choices import ColumnChoice, ColumnRecord, Preparation, PreparationRecord
from engine.survey.example import NOTICE
from engine.survey.numerals import number_text
from engine.survey.preparing.association import cross_table
from engine.survey.preparing.levels import GAP, levels_of, missing_count
from engine.survey.preparing.tally import Tally
from engine.survey.table import Column, Survey

FLATTERY = (
    'These columns were chosen from many for being related to "{}". Choosing and learning from the same rows '
    "flatters the result: links to it look stronger and surer than they would in new data."
)
WEIGHTS = (
    "Survey weights are not used in learning, so the results describe the respondents, not the population."
)
SHARED_GAPS = 0.2  # the correlation between two columns' gaps that is worth a warning
CONSTANT = "Has one answer in the rows that are analysed."


def treatment_of(column: Column, choice: ColumnChoice) -> str:
    """Why a column is set aside, or what is done to it."""
    if not choice.used:
        return choice.reason
    levels = levels_of(column, choice)
    if choice.use == "continuous":
        parts = ["Used as numbers"]
    elif choice.use == "binned":
        parts = [f"Cut into ranges at {', '.join(map(number_text, choice.cuts))}"]
    elif set(choice.renamed.values()) == {"No", "Yes"} or choice.gap_level == "No":
        parts = ["Read as yes or no"]
    else:
        parts = [
            f"Used as {len(levels.names)} categories"
            + (", with their values hidden" if choice.private else "")
        ]
    if levels.merged:
        parts.append(f"{levels.merged} rare answers merged" if levels.merged > 1 else "a rare answer renamed")
    if choice.renamed and parts[0] != "Read as yes or no":
        parts.append("answers renamed or merged by hand")
    if choice.missing_codes and not choice.private:
        parts.append(f"{', '.join(choice.missing_codes)} read as missing")
    if choice.gap_level and (
        rows := sum(a.count for a in levels.answers if a.level == choice.gap_level != a.name)
    ):
        parts.append(f'{_rows(rows)} without an answer kept as "{choice.gap_level}"')
    if rows := sum(answer.count for answer in levels.answers if not answer.level):
        parts.append(f"{_rows(rows)} without a usable answer left out")
    return "; ".join(parts) + "."


def record_of(
    survey: Survey, preparation: Preparation, counted: Tally, dataset: Dataset
) -> PreparationRecord:
    answers = dict(zip(dataset.names, dataset.answers, strict=True))
    columns = []
    for choice in preparation.columns:
        column = survey.named[choice.name]
        if choice.name in counted.constant:
            choice = choice.but(use="excluded", reason=CONSTANT)
        columns.append(
            ColumnRecord(
                name=column.name,
                label=column.title,
                use=choice.use,
                treatment=treatment_of(column, choice),
                answers=answers.get(column.name, ()),
                missing=missing_count(column, choice),
            )
        )
    remarks = [NOTICE] if survey.simulated else []
    remarks += warnings_for(survey, preparation, counted)
    if dataset.design.clusters is not None:
        within = f' within "{preparation.stratum}"' if preparation.stratum else ""
        clusters = dataset.design.clusters.max() + 1
        remarks.append(f'"{preparation.cluster}"{within} groups the rows into {clusters:,} clusters.')
    return PreparationRecord(
        rows=survey.rows,
        rows_used=counted.rows_used,
        columns=tuple(columns),
        remarks=(*remarks, WEIGHTS),
        simulated=survey.simulated,
    )


def warnings_for(survey: Survey, preparation: Preparation, counted: Tally) -> list[str]:
    """The ways in which this preparation could mislead."""
    warnings = [FLATTERY.format(survey.named[preparation.chosen_for].title)] if preparation.chosen_for else []
    lost, outcome = survey.rows - counted.rows_used, preparation.outcome
    if lost > 0.05 * survey.rows:
        if outcome and counted.gaps[outcome] > lost / 2:
            cause = f'Most have no answer to the outcome, "{survey.named[outcome].title}".'
        else:
            names = [f'"{survey.named[n].title}" ({counted.gaps[n]:,})' for n in counted.costliest()]
            cause = f"The most gaps are in {', '.join(names)}."
        warnings.append(
            f"The {lost / survey.rows:.0%} of rows that are left out may differ from the rest. {cause}"
        )
    if pair := _sharing_gaps(survey, preparation, counted):
        warnings.append(
            f'"{pair[0]}" and "{pair[1]}" keep their blanks as an answer, and tend to be blank for the same  '
            "rows. Such columns look linked because of who was asked or replied, whatever was said."
        )
    return warnings


def _sharing_gaps(survey: Survey, preparation: Preparation, counted: Tally) -> tuple[str, str] | None:
    earlier: dict[str, np.ndarray] = {}
    for choice in [choice for choice in preparation.used if choice.gap_level not in ("", "No")][:50]:
        column = survey.named[choice.name]
        gaps = (levels_of(column, choice.but(gap_level="")).of_code == GAP)[column.codes[counted.kept]]
        if gaps.sum() < 10:
            continue
        for title, other in earlier.items():
            table = cross_table(gaps, other, (2, 2)).astype(float)
            if np.linalg.det(table) > SHARED_GAPS * np.sqrt(table.sum(0).prod() * table.sum(1).prod()) > 0:
                return title, column.title
        earlier[column.title] = gaps
    return None


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
