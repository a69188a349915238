"""The sections after page one. Each is a module whose `build(findings)` gives it, or None."""

from importlib import import_module

from engine.datasheet.model import Section
from engine.study.findings import Findings

IN_ORDER = (
    "effects",
    "subgroups",
    "changes",
    "network_odds",
    "network",
    "respondents",
    "design",
    "gaps",
    "characteristics",
    "recommendations",
    "power",
    "effect_accuracy",
    "skeleton",
    "directions",
    "more_samples",
    "fewer_variables",
    "stress",
    "known_network",
    "planned_survey",
    "comparisons",
    "link_votes",
    "votes",
    "columns",
    "limits",
    "settings",
    "glossary",
    "method",
    "references",
)


def sections(findings: Findings) -> tuple[Section, ...]:
    built = (import_module(f"{__name__}.{name}").build(findings) for name in IN_ORDER)
    return tuple(section for section in built if section)
