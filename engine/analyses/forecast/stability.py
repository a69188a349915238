"""When more trials would no longer change the advice."""

from collections.abc import Mapping

from engine.analyses.forecast.findings import Figures, Recommendation
from engine.analyses.forecast.sizing import Advice
from engine.evaluate.metrics import METRICS
from engine.learn.learners import Algorithm
from engine.specification import Size, Specification

LARGEST_ERROR = 0.03  # of a headline median
WIDEST_RATIO = 1.5  # between the ends of a sample size's 90% range


def settled(spec: Specification, advice: Advice, figures: Mapping[Size, dict[Algorithm, Figures]]) -> bool:
    size = spec.size if spec.assessing else advice.headline.tried
    shown = [figure for metric, figure in figures[size][advice.algorithm].items() if METRICS[metric].is_share]
    steady = all(figure.error <= LARGEST_ERROR for figure in shown if len(figure.values) > figure.undefined)
    return steady and all(map(_pinned_down, advice.recommendations))


def _pinned_down(recommendation: Recommendation) -> bool:
    low, high = recommendation.samples_range
    return low is None or (high is not None and high <= WIDEST_RATIO * low)
