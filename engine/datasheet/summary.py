"""Page one: the verdict, four figures, one chart, what to do next and the main caveat."""

import math

from engine.datasheet.advice import main_caveat, next_steps
from engine.datasheet.charts import curves, ranges, readings
from engine.datasheet.model import Exhibit, KeyFigure, Summary
from engine.datasheet.outlook import Outlook
from engine.datasheet.phrases import PHRASES, everyday, goal_phrase, simulation_error, span
from engine.datasheet.sections.data import outcome_label
from engine.datasheet.verdict import verdict
from engine.datasheet.wording import UNDEFINED, capitalised, count, setting, shortened, tenths
from engine.vocabulary import METRICS, Metric

HEADLINE_METRICS: tuple[Metric, ...] = (
    "skeleton_recall",
    "skeleton_precision",
    "pcor",
    "v_recall",
    "v_precision",
)


def summary(outlook: Outlook, about_network: str) -> Summary:
    tone, status, sentence = verdict(outlook)
    steps = next_steps(outlook)
    if about_network:
        steps.insert(1, about_network)
    if not outlook.complete:
        steps = ["Resume the study and let it finish before acting on any figure here."]
    return Summary(
        tone=tone,
        status=status,
        verdict=sentence,
        basis=_basis(outlook),
        figures=tuple(_key_figure(outlook, metric) for metric in _headline_metrics(outlook)),
        exhibit=_exhibit(outlook),
        next_steps=tuple(steps),
        caveat=main_caveat(outlook),
    )


def _basis(outlook: Outlook) -> str:
    spec = outlook.spec
    kind = "realistic world" if spec.worlds.kind == "realistic" else "published-method world"
    like = " like these data" if outlook.forecast.conditioned and not outlook.planning else ""
    goal = f"The goal is for {setting(spec.goals.share)} of them to succeed"
    if len(spec.thresholds) > 1:
        goal += f", and success is to {goal_phrase(spec.thresholds)}"
    text = (
        f"We tested the analysis on {count(outlook.worlds, kind)}{like}: invented populations whose true "
        f"causes are known. {goal}. The figures below are for the typical world, with {outlook.design}. "
        "A variable is one question, and two are linked when one directly affects the other."
    )
    outcome = outcome_label(spec)
    return (
        f"{text} The outcome is “{shortened(outcome, 100)}”." if outcome and "pcor" in spec.metrics else text
    )


def _headline_metrics(outlook: Outlook) -> list[Metric]:
    """Four, the user's goals among them."""
    wanted = dict.fromkeys([outlook.hardest_goal, *outlook.spec.thresholds, *HEADLINE_METRICS])
    chosen = [metric for metric in wanted if metric in outlook.metrics][:4]
    return [metric for metric in outlook.metrics if metric in chosen]


def _key_figure(outlook: Outlook, metric: Metric) -> KeyFigure:
    figure, words = outlook.figure(metric), METRICS[metric]
    if math.isnan(figure.median):
        why = (
            f"In every world, {PHRASES[metric].undefined}." if figure.undefined else "No trial has given one."
        )
        return KeyFigure(words.plain, UNDEFINED, f"No figure. {why}")
    detail = f"90% range {span(metric, figure.low, figure.high)}"
    if (error := simulation_error(metric, figure)) != UNDEFINED:
        detail += f"\nSimulation error {error} point{'' if error in ('<1', '±1') else 's'}"
    shown = outlook.median(metric)
    meaning = f"{capitalised(everyday(metric, figure.median))}."
    return KeyFigure(words.plain, shown, meaning, detail, tenths(figure.median))


def _exhibit(outlook: Outlook) -> Exhibit:
    """When planning, how the goal comes nearer, if it is in sight. Otherwise, every figure's range."""
    if outlook.planning and len(outlook.sample_sizes) > 1 and outlook.forecast.headline.share >= 0.2:
        title = f"The chance of meeting {outlook.goal}"
        return Exhibit(title, (curves.share_curves(outlook),), readings.SHARE_CURVES)
    return Exhibit("What to expect", (ranges.overview(outlook, outlook.algorithm),), readings.BARS)
