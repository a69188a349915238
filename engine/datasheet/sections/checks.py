"""Stress tests, and the forecast beside what a known network really gives."""

import math
from statistics import fmean

from engine.analyses.forecast.findings import Figures
from engine.datasheet.charts import checks, readings
from engine.datasheet.model import Exhibit, Paragraph, Section, Table
from engine.datasheet.outlook import NO_FIGURE, Outlook
from engine.datasheet.phrases import span
from engine.datasheet.wording import UNDEFINED, count, percent, points
from engine.vocabulary import ALGORITHMS, METRICS, STRESSES, Metric

NOTABLE = 0.05  # the smallest loss that is marked


def stress_tests(outlook: Outlook) -> Section | None:
    tests = outlook.forecast.stress
    if tests is None:
        return None
    baseline = tests.baseline.get(outlook.algorithm, {})
    cases = {
        str(STRESSES[stress]): found.get(outlook.algorithm, {}) for stress, found in tests.stressed.items()
    }

    def median(figures: Figures, metric: Metric) -> float:
        return figures.get(metric, NO_FIGURE).median

    losses = {
        (name, metric): (median(baseline, metric) - median(figures, metric))
        * (1 if METRICS[metric].higher_is_better else -1)
        for name, figures in cases.items()
        for metric in outlook.metrics
    }
    large = {case: loss for case, loss in losses.items() if loss >= NOTABLE}
    notable = {
        (name, metric): loss
        for (name, metric), loss in large.items()
        if loss > 2 * math.hypot(baseline[metric].error, cases[name][metric].error)
    }
    answer = f"No stress made any figure worse by {points(NOTABLE)} or more."
    if worst := notable or large:
        name, metric = max(worst, key=worst.__getitem__)
        before, after = (outlook.shown(metric, median(f, metric)) for f in (baseline, cases[name]))
        answer = (
            f"The largest {'clear ' if notable else ''}loss comes with {name.lower()}: "
            f"{METRICS[metric].plain.lower()} go from {before} to {after}."
        )
        if not notable:
            answer += " More trials are needed to tell that from simulation error."
    elif all(math.isnan(loss) for loss in losses.values()):
        answer = "The stress tests gave no figure to compare."
    named = {"No stress": baseline, **cases}
    rows = [(name, *(outlook.shown(m, median(f, m)) for m in outlook.metrics)) for name, f in named.items()]
    rows.append(("Random guessing", *(percent(outlook.chance(m, tests.size)) for m in outlook.metrics)))
    note = (
        f"Losses of {points(NOTABLE)} or more that exceed the simulation error are marked. Figures can also "
        "rise by chance. Random guessing is a mean."
    )
    links = baseline.get("skeleton_recall", NO_FIGURE)
    if (worlds := len(links.values) + links.undefined) < outlook.forecast.worlds.get(tests.size, 0):
        note += (
            f" Only {count(worlds, 'world')} had these tests, so the first row can differ from other pages."
        )
    table = Table(
        f"Medians for {tests.size.variables} variables and "
        f"{tests.size.samples:,} respondents, with {outlook.learner}",
        ("Stress", *(METRICS[metric].plain for metric in outlook.metrics)),
        tuple(rows),
        widths=(3.6, *[1.0] * len(outlook.metrics)),
        align="l" + "r" * len(outlook.metrics),
        marked=frozenset((list(named).index(name), 1 + outlook.metrics.index(m)) for name, m in notable),
        note=note,
    )
    how = Paragraph(
        "The same worlds were surveyed again under each stress. "
        f"To hide causes, about {percent(tests.hidden_share)} "
        "of the variables, each a cause of several others, went unmeasured. For missing answers, "
        f"{percent(tests.incomplete_share)} of interviews were "
        "incomplete and left out: by pure chance, because "
        "of other answers, or because of the missing answer itself, "
        "as when the poorest withhold their income."
    )
    return Section("Stress Tests", "What if causes are hidden, or answers are missing?", answer, (how, table))


def known_network(outlook: Outlook) -> Section | None:
    if not outlook.forecast.actual:
        return None
    rows: list[tuple[str, ...]] = []
    marked, errors = set(), []
    for metric in outlook.metrics:
        cells = []
        for column, algorithm in enumerate(outlook.spec.learners, 1):
            said, real = outlook.figure(metric, algorithm=algorithm), outlook.actual(metric, algorithm).median
            if math.isnan(said.median + real):
                cells.append(UNDEFINED)
                continue
            errors.append(said.median - real)
            if not said.low - 1e-9 <= real <= said.high + 1e-9:
                marked.add((len(rows), column))
            cells.append(
                f"{percent(real)} actual\n{percent(said.median)} ({span(metric, said.low, said.high)})"
            )
        rows.append((METRICS[metric].plain, *cells))
    answer = "The network gave no figure to compare."
    if errors:
        answer = (
            f"The forecast was out by {points(fmean(map(abs, errors)))} on average, and "
            f"{len(errors) - len(marked)} of {len(errors)} actual figures fell inside their 90% range."
        )
    blocks = (
        Paragraph(
            "These data were sampled from a network whose links are known. The forecast was made from the "
            "sample alone; the actual figures mark each learner against the network itself."
        ),
        Exhibit("", (checks.forecast_against_actual(outlook),), readings.ACTUAL),
        Table(
            "Actual figures, above the forecast and its 90% range",
            ("Figure", *(ALGORITHMS[algorithm] for algorithm in outlook.spec.learners)),
            tuple(rows),
            marked=frozenset(marked),
            note="Figures that fell outside the range are marked." if marked else "",
        ),
    )
    return Section("Check against a Known Network", "Did the forecast come true?", answer, blocks)
