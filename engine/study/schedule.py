"""A study's stages: those of each of its analyses in turn."""

from collections.abc import Iterator
from typing import Any

from engine.analyses.registry import ANALYSES, analyses_of
from engine.specification import Specification
from engine.tasks import Results, Stage


def stages(spec: Specification, results: Results) -> Iterator[Stage]:
    """Lazy: `results` must hold a stage's results before the next is drawn."""
    analyses = analyses_of(spec)
    earlier: dict[str, Any] = {}
    for analysis in analyses:
        yield from analysis.stages(spec, results, earlier)
        if analysis is not analyses[-1]:
            earlier[analysis.name] = analysis.findings(spec, results, earlier)


def expected_seconds(spec: Specification) -> dict[str, float]:
    """CPU seconds on the reference machine, for each analysis in turn."""
    return {analysis.name: analysis.expected_seconds(spec) for analysis in analyses_of(spec)}


def analysis_of(stage: Stage) -> str | None:
    keys = [task.key for task in stage.tasks[:1]]
    return next((each.name for each in ANALYSES for key in keys if key.startswith(each.key_prefixes)), None)
