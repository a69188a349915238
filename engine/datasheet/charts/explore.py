"""The datasheet's charts for any metric and learner, for exploring on screen."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.datasheet.charts import checks, curves, heat_map, ranges, readings, violins
from engine.datasheet.charts.shapes import Plot
from engine.datasheet.outlook import Outlook
from engine.study.findings import Findings
from engine.vocabulary import Algorithm, Metric


@dataclass(frozen=True)
class View:
    """`by_metric`, `by_learner` and `splittable` say which arguments of `plot` change it.

    A splittable view shows every learner, and once split shows one learner by structure type.
    """

    title: str
    reading: str
    build: Callable[[Metric, Algorithm, bool], Plot]
    by_metric: bool = True
    by_learner: bool = True
    splittable: bool = False

    def plot(self, metric: Metric, algorithm: Algorithm, split: bool = False) -> Plot:
        return self.build(metric, algorithm, split)


def views(findings: Findings) -> tuple[View, ...]:
    if findings.forecast is None:
        return ()
    outlook = Outlook(findings.specification, findings.forecast)
    return (*_grid_views(outlook), *_design_views(outlook), *_check_views(outlook))


def _grid_views(outlook: Outlook) -> list[View]:
    if not outlook.planning:
        return []
    return [
        View("Every design", readings.METRIC_MAP, lambda m, a, _: heat_map.metric_map(outlook, m, a)),
        View(
            f"Chance of meeting {outlook.goal}",
            readings.SHARE_MAP,
            lambda _, a, __: heat_map.share_map(outlook, a),
            by_metric=False,
        ),
    ]


def _design_views(outlook: Outlook) -> list[View]:
    design, size = f"For {outlook.design}. ", outlook.size
    found = [
        View(
            "Spread across worlds",
            design + readings.VIOLINS,
            lambda m, a, split: (
                violins.by_structure(outlook, m, a) if split else violins.by_learner(outlook, m)
            ),
            splittable=True,
        ),
        View("All figures", design + readings.BARS, lambda _, a, __: ranges.overview(outlook, a), False),
    ]
    if len(outlook.sample_sizes) > 1:
        reading = f"For {size.variables} variables. {readings.CURVES}"
        found.append(
            View("More respondents", reading, lambda m, a, _: curves.metric_curves(outlook, m, "samples", a))
        )
    if len(outlook.variable_sizes) > 1:
        reading = f"For {size.samples:,} respondents. {readings.CURVES}"
        found.append(
            View("Fewer variables", reading, lambda m, a, _: curves.metric_curves(outlook, m, "variables", a))
        )
    return found


def _check_views(outlook: Outlook) -> list[View]:
    def fixed(title: str, reading: str, build: Callable[[], Plot]) -> View:
        return View(title, reading, lambda *_: build(), by_metric=False, by_learner=False)

    found = []
    if tests := outlook.forecast.stress:
        found.append(
            View("Stress tests", readings.BARS, lambda m, a, _: ranges.under_stress(outlook, tests, m, a))
        )
    if alike := outlook.forecast.similarity:
        found.append(fixed("Similarity of answers", readings.SIMILARITY, lambda: checks.entropies(alike)))
        found.append(
            fixed("Similarity of associations", readings.SIMILARITY, lambda: checks.concentrations(alike))
        )
    if outlook.forecast.actual:
        found.append(
            fixed("Forecast against actual", readings.ACTUAL, lambda: checks.forecast_against_actual(outlook))
        )
    return found
