"""Effects, links and directions: heat maps when planning, violins for data in hand."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from engine.analyses.forecast.findings import Figure
from engine.datasheet.charts import heat_map, readings, violins
from engine.datasheet.model import Block, Exhibit, Paragraph, Section, Table
from engine.datasheet.outlook import Outlook
from engine.datasheet.phrases import PHRASES, everyday, full_name
from engine.datasheet.wording import UNDEFINED, capitalised, count
from engine.specification import Size, Specification
from engine.vocabulary import ALGORITHMS, METRICS, Metric

FEWEST_TO_SPLIT = 3  # worlds of each structure type
MOST_COLUMNS = 6  # sample sizes in one table


class Topic(NamedTuple):
    plan_title: str
    assess_title: str
    question: str
    metrics: tuple[Metric, Metric]


EFFECTS = Topic(
    "Proportion of Correct Odds Ratios",
    "Correctness of Causal Effects",
    "Will the analysis show what raises or lowers the outcome?",
    ("pcor", "wrong_effects"),
)
LINKS = Topic(
    "Skeleton",
    "Learning the Skeleton",
    "Will it find which variables are directly linked?",
    ("skeleton_recall", "skeleton_precision"),
)
DIRECTIONS = Topic(
    "V-structures",
    "Learning the Direction",
    "Will it tell cause from effect?",
    ("v_recall", "v_precision"),
)


def sections(outlook: Outlook) -> list[Section]:
    explanations = {
        EFFECTS: _about_effects(outlook.spec),
        LINKS: (
            "The skeleton is the network with its arrowheads removed. Two variables are linked when one "
            "acts on the other directly, and not only through other variables in the survey."
        ),
        DIRECTIONS: (
            "Data show direction only where two unlinked causes meet in one effect, as in distance → clinic "
            "birth ← schooling. That pattern is a v-structure, and directions are counted by it. Both its "
            "links must be found and both pointed rightly, so it is harder to get than one link."
        ),
    }
    return [_section(outlook, topic, explanation) for topic, explanation in explanations.items()]


def _about_effects(spec: Specification) -> str:
    if spec.worlds.kind == "published":
        counted = (
            "As in the published method, a real effect counts only if a survey of this size could detect it "
            "knowing the true network. A small survey is so marked on large effects alone, and this figure "
            "need not rise with more respondents. Realistic worlds count every effect beyond a fixed size."
        )
    else:
        counted = (
            "A real effect counts if it multiplies or divides the "
            f"odds by {spec.worlds.odds_ratio:g} or more, "
            "whatever the size of the survey. The published method counts only those that the survey could "
            "detect, which flatters a small one."
        )
    return (
        "An effect is what changing one answer would do to the odds of the outcome. It is found when the "
        "analysis shows it clearly and in the right direction. "
        "A claim is wrong when the real effect runs the other way, "
        f"or is absent or a tiny part of what is claimed. {counted}"
    )


def _section(outlook: Outlook, topic: Topic, explanation: str) -> Section:
    title = topic.plan_title if outlook.planning else topic.assess_title
    if topic.metrics[0] not in outlook.metrics:
        answer = "This is left out: odds ratios compare categories, and these data are analysed as numbers."
        return Section(
            title,
            topic.question,
            answer,
            (Paragraph("To have these figures, group the numbers into ranges instead.", "note"),),
        )
    first, second = (everyday(metric, outlook.figure(metric).median) for metric in topic.metrics)
    answer = f"{capitalised(first)}. {capitalised(second)}."
    blocks: list[Block] = [Paragraph(explanation)]
    if outlook.planning:
        answer += f" That is with {outlook.design}."
        blocks += _grid(outlook, topic)
    else:
        blocks += _spread(outlook, topic)
    return Section(title, topic.question, answer, tuple(blocks))


def _spread(outlook: Outlook, topic: Topic) -> Iterator[Block]:
    charts = tuple(violins.by_learner(outlook, metric) for metric in topic.metrics)
    reading = readings.VIOLINS
    for metric in topic.metrics:
        if (figure := outlook.figure(metric)).undefined:
            reading += (
                f" With {outlook.learner}, “{METRICS[metric].plain.lower()}” leaves out "
                f"{count(figure.undefined, 'world')} where {PHRASES[metric].undefined}."
            )
    yield Exhibit("Each learner, across the worlds", charts, reading)
    goal = outlook.hardest_goal
    structures = outlook.figure(goal).structures
    if goal in topic.metrics and 1 < len(set(structures)) <= len(structures) / FEWEST_TO_SPLIT:
        yield Exhibit(
            f"{outlook.learner}, by the shape of the true network",
            (violins.by_structure(outlook, goal, outlook.algorithm),),
            "Nobody knows which shape the real network has. The more these differ, the more that matters.",
        )


def _grid(outlook: Outlook, topic: Topic) -> Iterator[Block]:
    spec = outlook.spec
    charts = tuple(heat_map.metric_map(outlook, metric, outlook.algorithm) for metric in topic.metrics)
    reading = readings.METRIC_MAP
    if any(metric in spec.thresholds for metric in topic.metrics):
        reading += " A median at the goal still leaves half the worlds short of it."
    yield Exhibit(f"Every design, with {outlook.learner}", charts, reading)
    parts = math.ceil(len(spec.samples) / MOST_COLUMNS)
    step = math.ceil(len(spec.samples) / parts)
    for metric in topic.metrics:
        for start in range(0, len(spec.samples), step):
            yield _lookup(outlook, metric, spec.samples[start : start + step])


def _median_and_iqr(outlook: Outlook, metric: Metric, figure: Figure) -> str:
    if math.isnan(figure.median):
        return UNDEFINED
    return f"{outlook.shown(metric, figure.median)} ({100 * (figure.q75 - figure.q25):.0f})"


def _lookup(outlook: Outlook, metric: Metric, samples: tuple[int, ...]) -> Table:
    """Median (IQR) by variables, learner and respondents, with the best learner of each design marked."""
    learners, sign = outlook.spec.learners, 1 if METRICS[metric].higher_is_better else -1
    rows: list[tuple[str, ...]] = []
    marked, undefined, defined = set(), 0, 0
    for variables in outlook.spec.variables:
        figures = [[outlook.figure(metric, Size(variables, n), a) for n in samples] for a in learners]
        for column, rivals in enumerate(zip(*figures, strict=True)):
            merits = {
                r: (round(100 * sign * f.median), -round(100 * (f.q75 - f.q25)))
                for r, f in enumerate(rivals)
                if not math.isnan(f.median)
            }
            best = [r for r, merit in merits.items() if merit == max(merits.values())]
            marked |= {(len(rows) + r, 2 + column) for r in best if len(learners) > 1}
            undefined += sum(figure.undefined for figure in rivals)
            defined += sum(len(figure.values) for figure in rivals)
        for r, algorithm in enumerate(learners):
            cells = (_median_and_iqr(outlook, metric, figure) for figure in figures[r])
            rows.append(("" if r else str(variables), ALGORITHMS[algorithm], *cells))
    note = "The median, and in brackets the width of the middle half of worlds (IQR), in points."
    if marked:
        note += " The best learner is marked, and in a tie the steadiest."
    if undefined:
        note += (
            f" {undefined:,} of {undefined + defined:,} results are left out, as {PHRASES[metric].undefined}."
        )
    return Table(
        f"{full_name(metric)}, by number of respondents",
        ("Variables", "Learner", *(f"{n:,}" for n in samples)),
        tuple(rows),
        widths=(0.9, 1.7, *[max(1.0, 4 / len(samples))] * len(samples)),
        align="ll" + "c" * len(samples),
        marked=frozenset(marked),
        group_starts=frozenset(range(0, len(rows), len(learners))),
        note=note,
    )
