"""Say what was done to each column and to the rows, without repeating any respondent's words."""

from dataclasses import replace

import numpy as np

from engine.dataset import Array, Dataset
from engine.limits import FEWEST_SHOWN
from engine.remarks import Remark
from engine.survey.choices import ColumnChoice, ColumnRecord, Preparation, PreparationRecord
from engine.survey.numerals import number_text
from engine.survey.preparing.association import cross_table
from engine.survey.preparing.coverage import Coverage
from engine.survey.preparing.disclosure import can_be_said
from engine.survey.preparing.levels import GAP, levels_of, missing_count
from engine.survey.table import Column, Survey
from engine.survey.wordings import MadeUp, remark

SHARED_GAPS = 0.2  # the correlation between two columns' gaps that is worth a warning


def treatment_of(column: Column, choice: ColumnChoice, rows: Array | None = None) -> tuple[Remark, ...]:
    """Why a column is set aside, or what is done to it, quoting no value that few of `rows` hold."""
    if not choice.used:
        return (choice.reason,) if choice.reason else ()
    analysed = column if rows is None else replace(column, codes=column.codes[rows])
    levels = levels_of(column, choice)
    is_box = set(choice.renamed.values()) == {"No", "Yes"} or choice.gap_level == "No"
    if choice.use == "continuous":
        done = [remark("as-numbers")]
    elif choice.use == "binned":
        counts = analysed.counts()
        thin = any(counts[a.codes].sum() < FEWEST_SHOWN for a in levels.answers if a.kind == "range")
        done = [remark("cut") if thin else remark("cut-at", cuts=[*map(number_text, choice.cuts)])]
    else:
        done = [remark("yes-or-no") if is_box else remark("categories", count=len(levels.names))]
    if choice.hidden and choice.use == "categorical":
        done.append(remark("withheld"))
    if levels.merged:
        done.append(remark("merged", count=levels.merged))
    if choice.renamed and not is_box:
        done.append(remark("renamed"))
    common = [value for value in choice.missing_codes if can_be_said(analysed, choice, value)]
    if common:
        done.append(remark("read-as-missing", values=[*common]))
    if len(common) < len(choice.missing_codes) and not choice.hidden:
        done.append(remark("rare-missing"))
    kept = sum(a.count for a in levels.answers if a.level == choice.gap_level != a.name)
    if choice.gap_level and kept:
        done.append(remark("gaps-kept", count=kept, answer=choice.gap_level))
    if lost := sum(answer.count for answer in levels.answers if not answer.level):
        done.append(remark("gaps-left-out", count=lost))
    return tuple(done)


def record_of(
    survey: Survey,
    preparation: Preparation,
    counted: Coverage,
    dataset: Dataset,
    answers: dict[str, tuple[str, ...]],
) -> PreparationRecord:
    columns = []
    for choice in preparation.columns:
        column = survey.named[choice.name]
        if choice.name in counted.constant:
            choice = choice.aside(remark("one-answer-left"))
        own = answers.get(column.name, ())
        columns.append(
            ColumnRecord(
                name=column.name,
                label=column.title,
                use=choice.use,
                treatment=treatment_of(column, choice, counted.kept),
                answers=own,
                missing=missing_count(column, choice),
                made_up={answer: answer.remark for answer in own if isinstance(answer, MadeUp)},
            )
        )
    remarks = [remark("example")] if survey.simulated else []
    remarks += warnings_for(survey, preparation, counted)
    if dataset.design.clusters is not None:
        clusters = int(dataset.design.clusters.max()) + 1
        remarks.append(remark("clusters", column=preparation.cluster, count=clusters))
    return PreparationRecord(
        rows=survey.rows,
        rows_used=counted.rows_used,
        columns=tuple(columns),
        remarks=(*remarks, remark("unweighted")),
        simulated=survey.simulated,
    )


def warnings_for(survey: Survey, preparation: Preparation, counted: Coverage) -> list[Remark]:
    """The ways in which this preparation could mislead."""
    warnings = []
    if preparation.chosen_for:
        warnings.append(remark("flattered", outcome=survey.named[preparation.chosen_for].title))
    lost, outcome = survey.rows - counted.rows_used, preparation.outcome
    if (share := lost / survey.rows) > 0.05:
        if outcome and counted.gaps[outcome] > lost / 2:
            warnings.append(remark("lost-to-outcome", share=share, outcome=survey.named[outcome].title))
        else:
            costliest = [f'"{survey.named[name].title}"' for name in counted.costliest()]
            warnings.append(remark("lost-to-gaps", share=share, columns=[*costliest]))
    if pair := _sharing_gaps(survey, preparation, counted):
        warnings.append(remark("shared-gaps", first=pair[0], second=pair[1]))
    return warnings


def _sharing_gaps(survey: Survey, preparation: Preparation, counted: Coverage) -> tuple[str, str] | None:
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
