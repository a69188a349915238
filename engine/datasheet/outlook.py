"""A forecast seen from the one design that the datasheet leads with."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.analyses.forecast.findings import Figure, Forecast
from engine.datasheet.phrases import value
from engine.specification import Size, Specification
from engine.vocabulary import ALGORITHMS, METRICS, Algorithm, Metric

NO_FIGURE = Figure(np.empty(0), (), 0, math.nan, math.nan, math.nan, math.nan, math.nan, math.nan)
READING_ORDER: tuple[Metric, ...] = (
    "skeleton_recall",
    "skeleton_precision",
    "v_recall",
    "v_precision",
    "pcor",
    "wrong_effects",
)


@dataclass(frozen=True, eq=False)
class Outlook:
    """Look-ups never fail: an unfinished study has gaps, which read as undefined figures."""

    spec: Specification
    forecast: Forecast
    complete: bool = True

    @property
    def planning(self) -> bool:
        return self.spec.kind == "plan"

    @property
    def size(self) -> Size:
        """The recommended design when planning; otherwise the data in hand."""
        return self.forecast.headline.tried if self.planning else self.spec.size

    @property
    def algorithm(self) -> Algorithm:
        return self.forecast.headline.algorithm if self.planning else self.forecast.algorithm

    @property
    def learner(self) -> str:
        return ALGORITHMS[self.algorithm]

    @property
    def design(self) -> str:
        return f"{self.size.variables:,} variables and {self.size.samples:,} respondents"

    @property
    def worlds(self) -> int:
        return self.forecast.worlds.get(self.size, 0)

    @property
    def goal(self) -> str:
        return "the goal" if len(self.spec.thresholds) == 1 else "the goals"

    @property
    def metrics(self) -> tuple[Metric, ...]:
        """Those that are shares and apply to this kind of data, in the order that they are read."""
        return tuple(metric for metric in READING_ORDER if metric in self.spec.metrics)

    @cached_property
    def hardest_goal(self) -> Metric:
        """The goal that the typical world is furthest from meeting."""

        def margin(metric: Metric) -> float:
            gap = self.figure(metric).median - self.spec.thresholds[metric]
            return math.inf if math.isnan(gap) else -gap if metric == "wrong_effects" else gap

        return min(self.spec.thresholds, key=margin)

    @property
    def sample_sizes(self) -> list[Size]:
        """Every size simulated with the leading design's variables, ascending."""
        return sorted(size for size in self.forecast.figures if size.variables == self.size.variables)

    @property
    def variable_sizes(self) -> list[Size]:
        """Every size simulated with the leading design's respondents, ascending."""
        return sorted(size for size in self.forecast.figures if size.samples == self.size.samples)

    def figure(self, metric: Metric, size: Size | None = None, algorithm: Algorithm | None = None) -> Figure:
        learners = self.forecast.figures.get(size or self.size, {})
        return learners.get(algorithm or self.algorithm, {}).get(metric, NO_FIGURE)

    def shown(self, metric: Metric, number: float) -> str:
        """As it is printed: a figure that misses its goal is never rounded onto it."""
        return value(metric, number, self.spec.thresholds.get(metric, math.nan))

    def median(self, metric: Metric, size: Size | None = None, algorithm: Algorithm | None = None) -> str:
        return self.shown(metric, self.figure(metric, size, algorithm).median)

    def meets(self, metric: Metric, number: float) -> bool:
        """Whether a figure reaches its goal."""
        margin = number - self.spec.thresholds[metric]
        return (margin if METRICS[metric].higher_is_better else -margin) >= -1e-9

    def share(self, size: Size | None = None, algorithm: Algorithm | None = None) -> float:
        """Of worlds that meet every goal."""
        return self.forecast.shares.get(size or self.size, {}).get(algorithm or self.algorithm, math.nan)

    def chance(self, metric: Metric, size: Size | None = None) -> float:
        return self.forecast.chance.get(size or self.size, {}).get(metric, math.nan)

    def actual(self, metric: Metric, algorithm: Algorithm | None = None) -> Figure:
        return (self.forecast.actual or {}).get(algorithm or self.algorithm, {}).get(metric, NO_FIGURE)

    def learner_for(self, variables: int) -> Algorithm:
        """The learner recommended for one row of a plan."""
        rows = self.forecast.recommendations
        return next((row.algorithm for row in rows if row.variables == variables), self.algorithm)
