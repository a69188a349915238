"""Look-ups in the description of a study's data."""

from pathlib import PureWindowsPath

from engine.specification import NetworkSource, Specification, SurveySource
from engine.survey.choices import PreparationRecord


def file_name(source: SurveySource | NetworkSource) -> str:
    """Without its folders, which can name the user. Either system's separators are understood."""
    return PureWindowsPath(source.path).name


def record_of(spec: Specification) -> PreparationRecord | None:
    return spec.source.record if isinstance(spec.source, SurveySource) else None


def outcome_label(spec: Specification) -> str:
    if spec.profile is None or spec.profile.outcome is None:
        return ""
    name, record = spec.profile.names[spec.profile.outcome], record_of(spec)
    columns = record.columns if record else ()
    return next((column.label for column in columns if column.name == name), "") or name


def shown_answer(spec: Specification, column: str, answer: str) -> str:
    """An answer that the program named, such as a range, is in the current language."""
    record = record_of(spec)
    found = next((each for each in record.columns if each.name == column), None) if record else None
    return str(found.shown(answer)) if found else answer
