"""A study's stages in order: the forecast's, then the learned network's."""

from collections.abc import Iterator

from engine.specification import Specification, SurveySource
from engine.tasks import Results, Stage


def learns_network(spec: Specification) -> bool:
    return spec.kind != "plan" and isinstance(spec.source, SurveySource)


def stages(spec: Specification, results: Results) -> Iterator[Stage]:
    """Lazy: `results` must hold a stage's results before the next is drawn."""
    algorithm, worlds = spec.learners[0], []
    if spec.kind != "learn":
        from engine.analyses.forecast import schedule
        from engine.analyses.forecast.summary import forecast
        from engine.worlds.choice import look_alikes

        yield from schedule.stages(spec, results)
        if learns_network(spec) and (found := forecast(spec, results)):
            algorithm, worlds = found.algorithm, look_alikes(spec, results)
    if learns_network(spec):
        from engine.analyses.links import schedule as links

        yield from links.stages(spec, algorithm, worlds, results)


def expected_seconds(spec: Specification) -> float:
    """CPU seconds on the reference machine."""
    seconds = 0.0
    if spec.kind != "learn":
        from engine.analyses.forecast import schedule

        seconds += schedule.expected_seconds(spec)
    if learns_network(spec):
        from engine.analyses.links import schedule as links

        seconds += links.expected_seconds(spec)
    return seconds
