"""The design or learner to choose, and what its results can be used for."""

import math

from engine.analyses.forecast.findings import Recommendation
from engine.datasheet import advice
from engine.datasheet.charts import heat_map, readings
from engine.datasheet.model import Block, Exhibit, Paragraph, Section, Subheading, Table
from engine.datasheet.outlook import Outlook
from engine.datasheet.phrases import everyday, full_name, goal_phrase, simulation_error, span, value
from engine.datasheet.verdict import chance, verdict
from engine.datasheet.wording import UNDEFINED, capitalised, duration, money, percent_beside, setting
from engine.vocabulary import ALGORITHMS, METRICS, Metric

QUESTIONS: dict[Metric, str] = {
    "skeleton_precision": "Will the links drawn be real?",
    "skeleton_recall": "Will the network be complete?",
    "v_precision": "Will the arrows point the right way?",
    "wrong_effects": "Will the effects claimed be right?",
    "pcor": "Will the list of effects be complete?",
}


def recommendations(outlook: Outlook) -> Section:
    spec = outlook.spec
    goal = f"The goal is to {goal_phrase(spec.thresholds)}, in {setting(spec.goals.share)} of worlds."
    if spec.thresholds != spec.goals.thresholds:
        goal += " Goals on effects do not apply to continuous data, which have no odds ratios."
    blocks: list[Block] = [Paragraph(goal)]
    if own := spec.notes.recommendations.strip():
        blocks += [Subheading("From the team, in their own words"), Paragraph(own)]
    blocks += _designs(outlook) if outlook.planning else _learners(outlook)
    blocks += [_reliance(outlook), _figures(outlook)]
    if outlook.planning:
        return Section(
            "Recommendations", "How many respondents are needed?", verdict(outlook).sentence, tuple(blocks)
        )
    answer = f"Use {outlook.learner}. {verdict(outlook).sentence}"
    return Section(
        "Recommendations", "Which learner should be used, and is it enough?", answer, tuple(blocks)
    )


def _needed(row: Recommendation) -> str:
    if math.isnan(row.share):
        return "Cannot be judged"
    return f"Over {row.samples:,}" if row.status == "not-met" else f"{row.samples:,}"


def _share(outlook: Outlook, row: Recommendation) -> str:
    text = percent_beside(row.share, outlook.spec.goals.share)
    if math.isnan(row.share):
        return text
    if not math.isnan(row.share_error):
        text += f" ±{max(100 * row.share_error, 1):.0f}"
    return f"{text} at {row.samples:,}" if row.status == "not-met" else text


def _median_rule(row: Recommendation, largest: int) -> str:
    if math.isnan(row.share):
        return UNDEFINED
    return f"Over {largest:,}" if row.median_samples is None else f"{row.median_samples:,}"


def _designs(outlook: Outlook) -> list[Block]:
    spec, rows = outlook.spec, outlook.forecast.recommendations
    table = Table(
        "The smallest sample for each number of variables",
        (
            "Variables",
            "Complete interviews",
            "90% range, from simulation error",
            "Chance of success",
            "Learner",
            "By the median rule",
        ),
        tuple(
            (
                str(row.variables),
                _needed(row),
                UNDEFINED if math.isnan(row.share) else capitalised(advice.needed_range(outlook, row)),
                _share(outlook, row),
                ALGORITHMS[row.algorithm],
                _median_rule(row, spec.samples[-1]),
            )
            for row in rows
        ),
        widths=(0.75, 1.0, 1.85, 1.4, 1.5, 0.95),
        marked=frozenset(
            (r, 1)
            for r, row in enumerate(rows)
            if row == outlook.forecast.headline and row.status != "not-met"
        ),
        note=(
            "Sizes are read from a rising curve fitted across the sizes tried, and never beyond them: where "
            f"{spec.samples[0]:,} is given, fewer may do. "
            "“Over” means that no size tried is enough, and a larger one may not be either. "
            "The median rule is the published one: it asks only that half the worlds succeed, so a survey "
            "sized by it falls short half the time."
        ),
    )
    blocks: list[Block] = [table, *_fieldwork(outlook, rows)]
    if len(outlook.forecast.figures) > 1:
        reading = f"{readings.SHARE_MAP} Each row uses the learner named for it above."
        blocks.append(
            Exhibit(f"The chance of meeting {outlook.goal}", (heat_map.share_map(outlook),), reading)
        )
    return blocks


def _fieldwork(outlook: Outlook, rows: tuple[Recommendation, ...]) -> list[Block]:
    goals = outlook.spec.goals
    judged = [row for row in rows if not math.isnan(row.share)]
    if not any(row.enrol != row.samples or row.clusters or row.budget is not None for row in judged):
        return []
    columns = {
        "Variables": [
            f"{row.variables}{' (falls short)' if row.status == 'not-met' else ''}" for row in judged
        ],
        "Complete interviews": [f"{row.samples:,}" for row in judged],
        "People to enrol": [f"{row.enrol:,}" for row in judged],
        "Clusters": [f"{row.clusters:,}" for row in judged if row.clusters],
        "Budget": [money(row.budget, goals.currency) for row in judged if row.budget is not None],
    }
    columns = {name: cells for name, cells in columns.items() if cells}
    notes = [f"Allows for {setting(goals.incomplete_share)} of interviews being incomplete."]
    if any(row.status == "not-met" for row in judged):
        notes.insert(
            0, f"A row that falls short prices the largest size tried, which does not meet {outlook.goal}."
        )
    if "Clusters" in columns:
        notes.append("Enrolment is rounded up to whole clusters.")
    if goals.cost_per_respondent is not None:
        cost = money(goals.cost_per_respondent, goals.currency, exact=True)
        notes.append(f"The budget is {cost} for each person enrolled, and covers nothing else.")
    cells = tuple(zip(*columns.values(), strict=True))
    return [
        Table("Enrolment", tuple(columns), cells, align="l" + "r" * (len(columns) - 1), note=" ".join(notes))
    ]


def _learners(outlook: Outlook) -> list[Block]:
    spec, row = outlook.spec, outlook.forecast.headline
    goals = tuple(spec.thresholds)
    rows = tuple(
        (
            ALGORITHMS[algorithm],
            percent_beside(outlook.share(algorithm=algorithm), spec.goals.share),
            *(outlook.median(metric, algorithm=algorithm) for metric in goals),
            duration(outlook.forecast.seconds.get(algorithm, math.nan)),
        )
        for algorithm in spec.learners
    )
    medians = {metric: outlook.figure(metric).median for metric in goals}
    note = (
        "The recommended learner is marked. The chance is the share of worlds that succeed, "
        "and the other figures are medians. The time is for one search, "
        "and the first learner pays for counts that all of them use."
    )
    if not any(math.isnan(median) for median in medians.values()):
        passes = all(outlook.meets(metric, median) for metric, median in medians.items())
        note += (
            f" By the published rule, which asks only that the median reach {outlook.goal} and so can be "
            f"wrong half the time, these data {'pass' if passes else 'fall short'}."
        )
    table = Table(
        "The learners compared" if len(rows) > 1 else "The learner",
        (
            "Learner",
            f"Chance of meeting {outlook.goal}",
            *(METRICS[metric].plain for metric in goals),
            "Time",
        ),
        rows,
        widths=(1.5, 1.2, *[1.0] * len(goals), 0.9),
        align="l" + "r" * (len(goals) + 2),
        marked=frozenset({(spec.learners.index(outlook.algorithm), 0)}),
        note=note,
    )
    blocks: list[Block] = [table]
    if row.status == "not-met" and row.tried.samples > outlook.size.samples and not math.isnan(row.share):
        closest = f"{row.samples:,} respondents with {ALGORITHMS[row.algorithm]}"
        odds = chance(outlook, row.share)
        blocks.append(
            Paragraph(f"No sample size tried is enough. With the closest, {closest}, the chance is {odds}.")
        )
    return blocks


def _reliance(outlook: Outlook) -> Table:
    rows = []
    for metric in (metric for metric in QUESTIONS if metric in outlook.metrics):
        figure, higher = outlook.figure(metric), METRICS[metric].higher_is_better
        why = f"{capitalised(everyday(metric, figure.median))}."
        if (figure.median - outlook.chance(metric)) * (1 if higher else -1) < 0.05:
            why += " Random guessing does about as well."
        answer = advice.RELIANCE_WORDS[advice.reliance(outlook, metric)]
        poor = outlook.shown(metric, figure.q25 if higher else figure.q75)
        poor += "" if higher or poor == UNDEFINED else " wrong"
        rows.append((QUESTIONS[metric], answer, why, poor))
    header = ("Question", "Answer", "In the typical world", "In a poor world")
    return Table(
        "What can be relied on",
        header,
        tuple(rows),
        (2.1, 0.85, 3.15, 0.8),
        "lllr",
        note=advice.RELIANCE_RULE,
    )


def _figures(outlook: Outlook) -> Table:
    rows = []
    metrics: tuple[Metric, ...] = (*outlook.metrics, "shd")
    for metric in metrics:
        figure = outlook.figure(metric)
        rows.append(
            (
                full_name(metric),
                outlook.median(metric),
                simulation_error(metric, figure),
                span(metric, figure.low, figure.high),
                value(metric, outlook.chance(metric)),
                f"{figure.undefined:,}",
            )
        )
    return Table(
        f"The figures for {outlook.design}, with {outlook.learner}",
        ("Figure", "Median", "Simulation error", "90% range", "Random guessing", "Worlds left out"),
        tuple(rows),
        widths=(4.3, 0.85, 1.15, 1.4, 1, 0.85),
        align="lrrrrr",
        note=(
            "The simulation error is one standard error of the median, and shrinks with more trials. The 90% "
            "range is how much worlds differ, and does not. "
            "Random guessing is the true network with its variables shuffled. "
            "A world is left out of a figure when it has nothing to count, such as no link drawn."
        ),
    )
