"""Each metric in everyday words."""

import math
from typing import NamedTuple

from engine.analyses.forecast.findings import Figure
from engine.datasheet.wording import UNDEFINED, listed, of_ten, percent_beside, setting
from engine.vocabulary import METRICS, Metric


class Phrases(NamedTuple):
    everyday: str  # with a gap for how many out of ten
    goal: str  # follows "to", with a gap for the threshold
    undefined: str  # why a world can have no such figure


PHRASES: dict[Metric, Phrases] = {
    "skeleton_recall": Phrases(
        "of 10 real links, expect to find {}",
        "find at least {} of the real links",
        "there was no real link to find",
    ),
    "skeleton_precision": Phrases(
        "of 10 links drawn, expect {} to be real",
        "draw links of which at least {} are real",
        "no link was drawn",
    ),
    "v_recall": Phrases(
        "of 10 directions that data can show, expect to find {}",
        "find at least {} of the directions that data can show",
        "there was no direction that data can show",
    ),
    "v_precision": Phrases(
        "of 10 directions claimed, expect {} to be right",
        "claim directions of which at least {} are right",
        "no direction was claimed",
    ),
    "pcor": Phrases(
        "of 10 real effects on the outcome, expect to find {}",
        "find at least {} of the real effects on the outcome",
        "there was no real effect large enough to count",
    ),
    "wrong_effects": Phrases(
        "of 10 effects claimed, expect {} to be wrong",
        "claim effects of which at most {} are wrong",
        "no effect was claimed",
    ),
}


def full_name(metric: Metric) -> str:
    return f"{METRICS[metric].plain} ({METRICS[metric].technical})"


def everyday(metric: Metric, share: float) -> str:
    """A clause such as "of 10 real links, expect to find about 7"."""
    if math.isnan(share):
        return f"there is no figure for {METRICS[metric].plain.lower()}, as {PHRASES[metric].undefined}"
    return PHRASES[metric].everyday.format(of_ten(share))


def goal_phrase(thresholds: dict[Metric, float]) -> str:
    """What follows "the goal is to"."""
    return listed([PHRASES[metric].goal.format(setting(level)) for metric, level in thresholds.items()])


def value(metric: Metric, number: float, goal: float = math.nan) -> str:
    if metric == "shd":
        return UNDEFINED if math.isnan(number) else f"{number:,.0f}"
    return percent_beside(number, goal, METRICS[metric].higher_is_better)


def span(metric: Metric, low: float, high: float) -> str:
    if math.isnan(low) or math.isnan(high):
        return UNDEFINED
    return f"{value(metric, low)} to {value(metric, high)}"


def simulation_error(metric: Metric, figure: Figure) -> str:
    """In points, or mistakes for SHD."""
    if math.isnan(figure.error):
        return UNDEFINED
    error = figure.error * (1 if metric == "shd" else 100)
    return "<1" if error < 0.95 else f"±{error:.0f}"


def described(metric: Metric, figure: Figure) -> str:
    """A figure in full, for hovering."""
    if math.isnan(figure.median):
        return "No world gave this figure"
    return (
        f"Median {value(metric, figure.median)}\n"
        f"Middle half {span(metric, figure.q25, figure.q75)}\n"
        f"90% range {span(metric, figure.low, figure.high)}"
    )
