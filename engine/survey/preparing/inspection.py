"""What was understood of a file and what is proposed for it, as plain data."""

from typing import Any

from engine.survey.choices import ColumnChoice, Preparation
from engine.survey.example import NOTICE
from engine.survey.preparing.levels import levels_of, missing_count
from engine.survey.preparing.record import CONSTANT, treatment_of, warnings_for
from engine.survey.preparing.tally import tally
from engine.survey.table import Column, Survey


def describe(survey: Survey, preparation: Preparation) -> dict[str, Any]:
    """Works on any table, however small."""
    counted = tally(survey, preparation)
    columns = []
    for choice in preparation.columns:
        column = survey.named[choice.name]
        if choice.name in counted.constant:
            choice = choice.but(use="excluded", reason=CONSTANT)
        columns.append(
            {
                "name": column.name,
                "label": column.title,
                "use": choice.use,
                "levels": _shown_levels(column, choice),
                "missing": missing_count(column, choice),
                "reason": treatment_of(column, choice),
            }
        )
    return {
        "rows": survey.rows,
        "rows_used": counted.rows_used,
        "format": survey.format,
        **survey.options.model_dump(),
        "sheets": list(survey.sheets),
        "cluster": preparation.cluster,
        "notes": [
            *([NOTICE] if survey.simulated else []),
            *survey.notes,
            *warnings_for(survey, preparation, counted),
        ],
        "columns": columns,
    }


def _shown_levels(column: Column, choice: ColumnChoice) -> list[str]:
    if choice.use == "continuous" or (choice.private and not choice.used):
        return []
    if not choice.used and column.size <= 30:
        choice = choice.but(rare_below=0)
    return list(levels_of(column, choice).names)
