"""How well links, directions and odds ratios are recovered: heat maps for a plan, violins for data."""

import math
from collections.abc import Iterator

from engine.analyses.forecast.findings import Figure
from engine.analyses.forecast.sheet.charts import heat_map, violins
from engine.analyses.forecast.sheet.metric_names import full_name, learner_name
from engine.analyses.forecast.sheet.outlook import Outlook
from engine.datasheet.charts import readings
from engine.datasheet.formatting import UNDEFINED, fixed, labelled, sentences
from engine.datasheet.model import Block, Exhibit, Paragraph, Section, Table
from engine.evaluate.metrics import METRICS, Metric
from engine.specification import Size, Worlds
from engine.support.messages import tr, worded

FEWEST_TO_SPLIT = 3  # worlds of each structure type
MOST_COLUMNS = 6  # sample sizes in one table


def _answer(outlook: Outlook, metrics: tuple[Metric, ...]) -> str:
    typical = map(outlook.expectation, metrics)
    return sentences(*typical, outlook.design if outlook.planning else "")


def _evidence(outlook: Outlook, metrics: tuple[Metric, ...]) -> Iterator[Block]:
    for start in range(0, len(metrics), 2):  # a page is two charts wide
        pair = metrics[start : start + 2]
        yield from _grid(outlook, pair) if outlook.planning else _spread(outlook, pair)


def _left_out(metric: Metric, undefined: int, defined: int) -> str:
    if not undefined:
        return ""
    counted = tr("{some} of {all} results are left out.", some=undefined, all=undefined + defined)
    return sentences(counted, METRICS[metric].undefined)


def _spread(outlook: Outlook, metrics: tuple[Metric, ...]) -> Iterator[Block]:
    charts = tuple(violins.by_learner(outlook, metric) for metric in metrics)
    notes = [
        labelled(METRICS[metric].plain, _left_out(metric, figure.undefined, len(figure.values)))
        for metric in metrics
        if (figure := outlook.figure(metric)).undefined
    ]
    yield Exhibit(tr("Each learner, across the worlds"), charts, sentences(readings.VIOLINS, *notes))
    goal = outlook.hardest_goal
    structures = outlook.figure(goal).structures
    if goal in metrics and 1 < len(set(structures)) <= len(structures) / FEWEST_TO_SPLIT:
        yield Exhibit(
            tr("{learner}, by the shape of the true network", learner=outlook.learner),
            (violins.by_structure(outlook, goal, outlook.algorithm),),
            tr(
                "Nobody knows which shape the real network has. The more these differ, the more that matters."
            ),
        )


def _grid(outlook: Outlook, metrics: tuple[Metric, ...]) -> Iterator[Block]:
    spec = outlook.spec
    charts = tuple(heat_map.metric_map(outlook, metric, outlook.algorithm) for metric in metrics)
    reading = str(readings.METRIC_MAP)
    if any(metric in spec.thresholds for metric in metrics):
        reading = sentences(reading, tr("A median at the goal still leaves half the worlds short of it."))
    yield Exhibit(tr("Every design, with {learner}", learner=outlook.learner), charts, reading)
    parts = math.ceil(len(spec.samples) / MOST_COLUMNS)
    step = math.ceil(len(spec.samples) / parts)
    for metric in metrics:
        for start in range(0, len(spec.samples), step):
            yield _lookup(outlook, metric, spec.samples[start : start + step])


def _median_and_iqr(outlook: Outlook, metric: Metric, figure: Figure) -> str:
    if math.isnan(figure.median):
        return UNDEFINED
    return f"{outlook.shown(metric, figure.median)} ({fixed(100 * (figure.q75 - figure.q25), 0)})"


def _best(metric: Metric, rivals: tuple[Figure, ...]) -> list[int]:
    """By the median as it is printed, and then by the narrowest middle half."""
    sign = METRICS[metric].sign
    merits = {
        place: (round(100 * sign * figure.median), -round(100 * (figure.q75 - figure.q25)))
        for place, figure in enumerate(rivals)
        if not math.isnan(figure.median)
    }
    return [place for place, merit in merits.items() if merit == max(merits.values()) and len(merits) > 1]


def _lookup(outlook: Outlook, metric: Metric, samples: tuple[int, ...]) -> Table:
    """Median (IQR) by variables, learner and respondents, with the best learner of each design marked."""
    learners = outlook.spec.learners
    rows: list[tuple[str, ...]] = []
    marked, undefined, defined, untried = set(), 0, 0, False
    for variables in outlook.spec.variables:
        figures = [[outlook.figure(metric, Size(variables, n), a) for n in samples] for a in learners]
        for column, rivals in enumerate(zip(*figures, strict=True)):
            marked |= {(len(rows) + place, 2 + column) for place in _best(metric, rivals)}
            undefined += sum(figure.undefined for figure in rivals)
            defined += sum(len(figure.values) for figure in rivals)
            untried |= any(not (len(figure.values) or figure.undefined) for figure in rivals)
        for place, algorithm in enumerate(learners):
            cells = (_median_and_iqr(outlook, metric, figure) for figure in figures[place])
            rows.append(("" if place else worded(variables), learner_name(algorithm), *cells))
    note = sentences(
        tr("The median, and in brackets the width of the middle half of worlds (IQR), in points."),
        tr("The best learner is marked, and in a tie the steadiest.") if marked else "",
        tr("Not every learner was tried at every size.") if untried else "",
        _left_out(metric, undefined, defined),
    )
    return Table(
        tr("{figure}, by number of respondents", figure=full_name(metric)),
        (tr("Variables"), tr("Learner"), *map(worded, samples)),
        tuple(rows),
        widths=(0.9, 1.7, *[max(1.0, 4 / len(samples))] * len(samples)),
        align="ll" + "c" * len(samples),
        marked=frozenset(marked),
        group_starts=frozenset(range(0, len(rows), len(learners))),
        note=note,
    )


def skeleton(outlook: Outlook) -> Section:
    metrics = outlook.metrics_on("links")
    explanation = tr(
        "The skeleton is the network with its arrowheads removed. Two variables are linked when one acts on "
        "the other directly, and not only through other variables in the survey."
    )
    return Section(
        "skeleton",
        tr("Skeleton") if outlook.planning else tr("Learning the Skeleton"),
        tr("Will it find which variables are directly linked?"),
        _answer(outlook, metrics),
        (Paragraph(explanation), *_evidence(outlook, metrics)),
    )


def directions(outlook: Outlook) -> Section:
    metrics = outlook.metrics_on("directions")
    explanation = tr(
        "Data show direction only where two unlinked causes meet in one effect, as in distance → clinic "
        "birth ← schooling. That pattern is a v-structure, and directions are counted by it. Both its links "
        "must be found and both pointed rightly, so it is harder to get than one link."
    )
    return Section(
        "directions",
        tr("V-structures") if outlook.planning else tr("Learning the Direction"),
        tr("Will it tell cause from effect?"),
        _answer(outlook, metrics),
        (Paragraph(explanation), *_evidence(outlook, metrics)),
    )


def odds_ratios(outlook: Outlook) -> Section:
    title = (
        tr("Proportion of Correct Odds Ratios")
        if outlook.planning
        else tr("Correctness of the Network's Odds Ratios")
    )
    question = tr("Will the network show what raises or lowers the outcome?")
    if not (metrics := outlook.metrics_on("effects")):
        answer = tr(
            "This is left out: odds ratios compare categories, and these data are analysed as numbers."
        )
        remedy = Paragraph(tr("To have these figures, group the numbers into ranges instead."), "note")
        return Section("effect-accuracy", title, question, answer, (remedy,))
    scope = tr(
        "This grades odds ratios worked out from the learned network alone, as in the published method. It "
        "does not grade the differences on page one, which are estimated another way."
    )
    blocks = (
        Paragraph(sentences(scope, _explanation(outlook.spec.worlds))),
        *_evidence(outlook, metrics),
    )
    return Section("effect-accuracy", title, question, _answer(outlook, metrics), blocks)


def _explanation(worlds: Worlds) -> str:
    if worlds.kind == "published":
        counted = tr(
            "As in the published method, a real effect counts only if a survey of this size could detect it "
            "knowing the true network. A small survey is so marked on large effects alone, and this figure "
            "need not rise with more respondents. Realistic worlds count every effect beyond a fixed size."
        )
    else:
        counted = tr(
            "A real effect counts if it multiplies or divides the odds by {ratio} or more, whatever the size "
            "of the survey. The published method counts only those that the survey could detect, which "
            "flatters a small one.",
            ratio=worlds.odds_ratio,
        )
    meaning = tr(
        "An effect is what changing one answer would do to the odds of the outcome. It is found when the "
        "network shows it clearly and in the right direction. A claim is wrong when the real effect runs "
        "the other way, or is absent or a tiny part of what is claimed."
    )
    return sentences(meaning, counted)
