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
