"""A study's findings: as saved when it finished, or else from its results. No data file is needed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from engine.analyses.registry import analyses_of
from engine.specification import Specification
from engine.study.changes.findings import Revision
from engine.study.comparing import compared
from engine.study.extending import check_revision
from engine.study.findings import Findings
from engine.study.legacy import migration
from engine.study.storage.store import Rows, Study
from engine.support import codec
from engine.support.tasks import Results

# Rows of the table of findings. The first two hold some goals, and the parts that were found under them.
FINISHED = "finished"  # every part
OTHER_GOALS = "other goals"  # the parts that depend on goals, as last printed for others than the run's
REVISION = "revision"  # what is kept of the study that this one revises
PASSED = "passed"  # the questions of time order that got "Don't know", until a revision takes them in

Parts = dict[str, Any]  # by their analyses' names


def findings(study: Study, specification: Specification | None = None) -> Findings:
    """`specification` tries other goals or notes without saving them."""
    spec = specification or study.specification
    check_revision(study.specification, spec)
    complete = study.finished_for(spec)
    saved = _saved_parts(study, spec) if complete else {}
    ran, results = migration.as_it_ran(study.first_format, spec), study.results_for(spec)
    parts = _summarised(
        ran, results, saved | migration.parts_found_otherwise(study.first_format, ran, results)
    )
    found = Findings(
        specification=spec,
        version=study.version,
        date=study.date,
        complete=complete,
        failed=len(study.failed_for(spec)),
        summarised_afresh=not study.by_this_version
        and any(parts[n] is not None for n in parts.keys() - saved),
        found=parts,
    )
    if REVISION not in study.findings:
        return found
    return replace(found, changes=compared(codec.decode(Revision, study.findings[REVISION]), found))


def last_finished(study: Study, spec: Specification) -> Specification | None:
    """`spec` cut back to the trials, sizes and resamples of the last run that got to the end."""
    ran = study.finished_as
    return ran and ran.changed(goals=spec.goals, notes=spec.notes, source=spec.source)


def rows_at_the_end(spec: Specification, results: Results) -> Rows:
    """What to save of the findings of a run that has just finished."""
    return {FINISHED: _row(spec, _summarised(spec, dict(sorted(results.items())), {})), OTHER_GOALS: None}


def rows_for_goals(study: Study, found: Findings) -> Rows:
    """What more to save with the goals of `found`, so that the study reopens with these figures."""
    spec, ran = found.specification, study.finished_as
    if not (found.complete and study.by_this_version and ran and ran.goals != spec.goals):
        return {}
    judged = {each.name: found.found[each.name] for each in analyses_of(spec) if each.judges_goals}
    return {OTHER_GOALS: _row(spec, judged)}


def rows_of_revision(revision: Revision) -> Rows:
    return {REVISION: codec.encode(revision)}


def rows_of_revision_in(study: Study) -> Rows:
    """A reproduction of a revised study is still one whose choices were made after seeing results."""
    return {key: row for key, row in study.findings.items() if key == REVISION}


def rows_of_passed(pairs: Iterable[Sequence[str]]) -> Rows:
    return {PASSED: [list(pair) for pair in pairs]}


def passed_in(study: Study) -> list[list[str]]:
    return study.findings.get(PASSED) or []


def _summarised(spec: Specification, results: Results, saved: Parts) -> Parts:
    parts = dict(saved)
    for analysis in analyses_of(spec):
        if analysis.name not in parts:
            parts[analysis.name] = analysis.findings(spec, results, parts)
    return parts


def _row(spec: Specification, parts: Parts) -> dict[str, Any]:
    return {"goals": codec.encode(spec.goals), "parts": codec.encode(parts)}


def _saved_parts(study: Study, spec: Specification) -> Parts:
    parts = {}
    for row in filter(None, map(study.findings.get, (FINISHED, OTHER_GOALS))):
        try:
            same_goals = codec.decode(type(spec.goals), row["goals"]) == spec.goals
            for each in analyses_of(spec):
                if each.name in row["parts"] and (same_goals or not each.judges_goals):
                    parts[each.name] = codec.decode(each.found_type, row["parts"][each.name])
        except codec.Misfit:  # saved by another version, whose results can still be summarised
            return {}
    return parts
