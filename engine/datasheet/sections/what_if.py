"""What more respondents, or fewer variables, would do for data in hand."""

import math

from engine.datasheet import advice
from engine.datasheet.charts import curves, readings
from engine.datasheet.model import Block, Exhibit, Paragraph, Section, Table
from engine.datasheet.outlook import Outlook
from engine.datasheet.wording import percent_beside
from engine.specification import Size
from engine.vocabulary import METRICS, Metric

NOT_RUN = "This was not simulated."


def more_samples(outlook: Outlook) -> Section:
    title, question = "Improving with More Samples", "Would more respondents help?"
    sizes, row = outlook.sample_sizes, outlook.forecast.headline
    if len(sizes) < 2:
        return Section(title, question, NOT_RUN, ())
    answer = _change(outlook, sizes[-1], f"{sizes[-1].samples:,} respondents")
    blocks = _evidence(outlook, "samples", sizes)
    if row.status == "met":
        answer += f" {advice.more_respondents(outlook)}"
        if row.enrol != row.samples or row.budget is not None:
            blocks.append(
                Paragraph(f"A new survey of that size would enrol {advice.fieldwork(outlook, row)}.")
            )
    elif row.status == "not-met" and not math.isnan(row.share):
        answer += f" No size tried can be counted on to meet {outlook.goal}."
    if row.status != "met-at-smallest" and row.median_samples is not None:
        median_rule = (
            f"Half the worlds, which is the published rule, succeed with {row.median_samples:,} respondents."
        )
        blocks.append(Paragraph(median_rule, "note"))
    return Section(title, question, answer, tuple(blocks))


def fewer_variables(outlook: Outlook) -> Section:
    title, question = "Improving with Fewer Variables", "Would leaving out some variables help?"
    sizes = outlook.variable_sizes
    if len(sizes) < 2:
        answer = "There are too few variables to leave any out." if outlook.size.variables < 4 else NOT_RUN
        return Section(title, question, answer, ())
    if outlook.spec.worlds.kind == "published":
        how = (
            "As in the published method, each smaller world is complete, with no cause left out. Really "
            "dropping columns hides common causes, which these figures ignore, so the gain is overstated."
        )
    else:
        how = (
            "Variables other than the outcome are dropped at random from the full world. Among those left, a "
            "link is real if one causes the other directly or only through dropped variables, and false if "
            "they merely share a dropped cause. So fewer is not always better. The published method ignores "
            "this, and simulates smaller, complete worlds."
        )
    answer = _change(outlook, sizes[0], f"{sizes[0].variables} variables")
    return Section(title, question, answer, (Paragraph(how), *_evidence(outlook, "variables", sizes)))


def _charted(outlook: Outlook) -> tuple[Metric, Metric]:
    goal = outlook.hardest_goal
    return goal, "skeleton_precision" if goal == "skeleton_recall" else "skeleton_recall"


def _change(outlook: Outlook, size: Size, described: str) -> str:
    """Yes or no by the hardest goal, where a change within simulation error is no change."""
    for metric in _charted(outlook):
        here, there = outlook.figure(metric), outlook.figure(metric, size)
        gain = (there.median - here.median) * (1 if METRICS[metric].higher_is_better else -1)
        if math.isnan(gain):
            continue
        noise = max(0.02, 2 * math.hypot(here.error, there.error))
        if abs(gain) <= noise:
            opening = "Not clearly."
        else:
            opening = "No." if gain < 0 else "Yes." if gain >= 0.1 else "A little."
        name = METRICS[metric].plain.lower()
        now, then = outlook.median(metric), outlook.median(metric, size)
        change = f"stay at {now}" if now == then else f"go from {now} to {then}"
        doubt = ", which is within simulation error" if opening == "Not clearly." and now != then else ""
        return f"{opening} With {described}, {name} would {change}{doubt}."
    return "The simulated worlds give no figure to compare."


def _evidence(outlook: Outlook, across: curves.Across, sizes: list[Size]) -> list[Block]:
    charts = tuple(curves.metric_curves(outlook, m, across, outlook.algorithm) for m in _charted(outlook))
    rows = tuple(
        (
            f"{getattr(size, across):,}" + (" (now)" if size == outlook.size else ""),
            *(outlook.median(metric, size) for metric in outlook.metrics),
            percent_beside(outlook.share(size), outlook.spec.goals.share),
        )
        for size in sizes
    )
    header = (
        curves.TITLES[across],
        *(METRICS[m].plain for m in outlook.metrics),
        f"Chance of meeting {outlook.goal}",
    )
    widths = (1.3, *[1.0] * len(outlook.metrics), 1.1)
    table = Table(f"Medians with {outlook.learner}", header, rows, widths, "l" + "r" * (len(header) - 1))
    return [Exhibit("", charts, readings.CURVES), table]
