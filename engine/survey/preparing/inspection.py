"""What was understood of a file and what is proposed for it, as plain data."""

from typing import Any

from engine.dataset import Array
from engine.survey.choices import ColumnChoice, Preparation
from engine.survey.preparing.coverage import coverage_of
from engine.survey.preparing.disclosure import revealed
from engine.survey.preparing.encoding import for_saving
from engine.survey.preparing.levels import levels_of, missing_count
from engine.survey.preparing.record import treatment_of, warnings_for
from engine.survey.table import Column, Survey
from engine.survey.wordings import remark, said, sentences


def describe(survey: Survey, preparation: Preparation) -> dict[str, Any]:
    """Works on any table, however small."""
    preparation = revealed(survey, for_saving(survey, preparation))
    counted = coverage_of(survey, preparation)
    columns = []
    for choice in preparation.columns:
        column = survey.named[choice.name]
        if choice.name in counted.constant:
            choice = choice.aside(remark("one-answer-left"))
        columns.append(
            {
                "name": column.name,
                "label": column.title,
                "use": choice.use,
                "levels": _shown_levels(column, choice, counted.kept),
                "missing": missing_count(column, choice),
                "reason": sentences(treatment_of(column, choice, counted.kept)),
            }
        )
    return {
        "rows": survey.rows,
        "rows_used": counted.rows_used,
        "format": str(survey.format),
        **survey.options.model_dump(),
        "sheets": list(survey.sheets),
        "cluster": preparation.cluster,
        "notes": [
            *([str(said(remark("example")))] if survey.simulated else []),
            *map(str, survey.notes),
            *(str(said(warning)) for warning in warnings_for(survey, preparation, counted)),
        ],
        "columns": columns,
    }


def _shown_levels(column: Column, choice: ColumnChoice, rows: Array) -> list[str]:
    if choice.use == "continuous" or (choice.private and not choice.used):
        return []
    if not choice.used and column.size <= 30:
        choice = choice.but(rare_below=0)
    return list(levels_of(column, choice, column.counts(rows)).names)
