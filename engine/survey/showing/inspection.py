"""What was understood of a file and what is proposed for it, as plain data."""

from typing import Any

from engine.support.isolates import without_isolates
from engine.survey.choices import DESIGN_ROLES, ColumnChoice, Preparation
from engine.survey.guessing.answers.levels import levels_of, missing_count
from engine.survey.guessing.coding import coverage_of
from engine.survey.guessing.outcomes import answers_as_prepared
from engine.survey.guessing.short_names import short_names
from engine.survey.preparing.coverage import Coverage
from engine.survey.preparing.revealing import revealed
from engine.survey.preparing.sample_design import design_notes, design_of
from engine.survey.reading_notes import without_small_counts
from engine.survey.remarks import remark, said, sentences
from engine.survey.settling.definitions import as_prepared
from engine.survey.settling.encoding import for_saving
from engine.survey.settling.record import definition_remarks, population_remarks, treatment_of, warnings_for
from engine.survey.table import Survey


def describe(survey: Survey, preparation: Preparation) -> dict[str, Any]:
    """Works on any table, however small."""
    survey = as_prepared(survey, revealed(survey, preparation))
    settled = revealed(survey, for_saving(survey, preparation))
    preparation = preparation.with_choices(settled.used)
    counted = coverage_of(survey, preparation)
    short = short_names([(survey.named[choice.name], choice) for choice in preparation.used])
    columns: dict[bool, list[dict[str, Any]]] = {False: [], True: []}
    for choice in preparation.columns:
        column = survey.named[choice.name]
        columns[bool(column.made_from)].append(
            {
                "name": column.name,
                "label": column.title,
                "short": short.get(choice.name),
                "use": "excluded" if choice.name in counted.constant else choice.use,
                "levels": _shown_levels(choice, counted),
                "missing": missing_count(column, choice),
                "blank": counted.blank.get(choice.name),
                "unasked": counted.unasked.get(choice.name),
                "first": choice.first,
                "reason": without_isolates(sentences(treatment_of(choice, counted))),
            }
        )
    remarks = [
        *([remark("example")] if survey.simulated else []),
        *counted.left_out,
        *warnings_for(preparation, counted),
        *design_notes(preparation),
    ]
    clusters = design_of(survey, preparation, counted.rows)[0].clusters
    return {
        "rows": survey.rows,
        "rows_used": counted.rows_used,
        "format": str(survey.format),
        **survey.options.model_dump(),
        "sheets": list(survey.sheets),
        **{role: getattr(preparation, role) for role in DESIGN_ROLES},
        **{part: getattr(preparation, part) for part in ("unit", "round", "case_control", "groupings")},
        "cluster_within": list(preparation.cluster_within),
        "clusters": None if clusters is None else len(set(clusters.tolist())),
        "where": [without_isolates(str(said(each))) for each in population_remarks(survey, preparation)],
        "defined": [without_isolates(str(said(each))) for each in definition_remarks(survey)],
        "outcome": preparation.outcome,
        "event": answers_as_prepared(survey, preparation).event if preparation.outcome else None,
        "notes": [
            without_isolates(str(said(each))) for each in (*map(without_small_counts, survey.notes), *remarks)
        ],
        "columns": columns[False],
        "made_columns": columns[True],
    }


def _shown_levels(choice: ColumnChoice, counted: Coverage) -> list[str]:
    if choice.use == "continuous" or (choice.private and not choice.used):
        return []
    column = counted.population.column(choice.name)
    if not choice.used and column.size <= 30:
        choice = choice.but(rare_below=0)
    return list(levels_of(column, choice, column.counts(counted.kept)).names)
