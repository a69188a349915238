"""Look-ups in the description of a study's data."""

from pathlib import PureWindowsPath

from engine.specification import NetworkSource, Specification, SurveySource
from engine.survey.choices import ColumnRecord, PreparationRecord


def file_name(source: SurveySource | NetworkSource) -> str:
    """Without its folders, which can name the user. Either system's separators are understood."""
    return PureWindowsPath(source.path).name


def record_of(spec: Specification) -> PreparationRecord | None:
    return spec.source.record if isinstance(spec.source, SurveySource) else None


def outcome_label(spec: Specification) -> str:
    if spec.profile is None or spec.profile.outcome is None:
        return ""
    name = spec.profile.names[spec.profile.outcome]
    short = column.short if (column := _column(spec, name)) else ""
    return short if short and "…" not in short else full_label(spec, name)


def full_label(spec: Specification, name: str) -> str:
    return " ".join((((column := _column(spec, name)) and column.label) or name).split())


def shown_answer(spec: Specification, column: str, answer: str) -> str:
    """An answer that the program named, such as a range, is in the current language."""
    found = _column(spec, column)
    return str(found.shown(answer)) if found else answer


def _column(spec: Specification, name: str) -> ColumnRecord | None:
    record = record_of(spec)
    return next((each for each in record.columns if each.name == name), None) if record else None
