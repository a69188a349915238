"""The section on what votes have meant where the truth is known."""

import math
from dataclasses import astuple

from engine.analyses.links.findings import Calibration, Estimate, LearnedNetwork, Reliability
from engine.analyses.links.scoring import NEAR_EIGHTY
from engine.datasheet.charts.links import CalibrationPoint, calibration_plot
from engine.datasheet.charts.shapes import Plot
from engine.datasheet.model import Exhibit, Paragraph, Section, Table
from engine.datasheet.wording import UNDEFINED, count, percent
from engine.specification import Specification
from engine.vocabulary import Resampling

TITLE = "What the Votes Mean"
QUESTION = "When a link gets 80% of the votes, how often is it real?"
FEWEST_PAIRS = 10  # to quote a share from
FEWEST_PLOTTED = 5
SMALL_DIFFERENCE = 0.05  # in mistakes, as a share of the single search's
ESTIMATES: dict[Estimate, str] = {
    "single": "Single search",
    "bootstrap": "Bootstrap, highest vote",
    "jackknife": "Jackknife, highest vote",
}


def votes_section(spec: Specification, network: LearnedNetwork, complete: bool) -> Section | None:
    if network.resampled is None or spec.kind != "assess":
        return None
    study = network.calibration
    if study is None:
        reason = "This check on simulated worlds has not been finished."
        if complete:
            reason = (
                "This was not checked on simulated worlds, which for data of this size needs a more "
                "thorough run."
            )
        return Section(TITLE, QUESTION, reason, ())
    charts = (
        _plot(study.links, "Links", "Share that were real"),
        _plot(study.arrows, "Arrows", "Share that were right"),
    )
    exhibit = Exhibit(
        "Votes beside the truth",
        charts,
        "On the dotted line, votes mean what they say. Below it they promise too much, and above it too "
        f"little. A point that would rest on fewer than {FEWEST_PLOTTED} pairs is left out.",
    )
    blocks = (Paragraph(_design(spec, network, study)), exhibit, _scores(study), _comparison(study))
    return Section(TITLE, QUESTION, _answer(study, network.resampled.method), blocks)


def _answer(study: Calibration, method: Resampling) -> str:
    links, arrows = study.links[method].near_eighty, study.arrows[method].near_eighty
    if links is None or links.pairs < FEWEST_PAIRS:
        answer = "Too few links in the simulated worlds got about 80% of the votes to say."
        high = [each for each in study.links[method].curve if each.said >= NEAR_EIGHTY[0]]
        if (pairs := sum(each.pairs for each in high)) >= FEWEST_PAIRS:
            real = round(sum(each.real * each.pairs for each in high))
            answer += f" Of the {pairs:,} with {NEAR_EIGHTY[0]:.0%} or more, {real:,} were real."
        return answer
    answer = (
        f"In simulated worlds, links with about 80% of the {method} votes were real {percent(links.real)} "
        f"of the time ({round(links.real * links.pairs):,} of {links.pairs:,})."
    )
    if arrows and arrows.pairs >= FEWEST_PAIRS:
        answer += (
            f" Arrows with such a vote were real and pointed the right way {percent(arrows.real)} of the "
            "time."
        )
    return answer


def _design(spec: Specification, network: LearnedNetwork, study: Calibration) -> str:
    likeness = "built to resemble these data" if spec.worlds.kind == "realistic" else "of the published kind"
    text = (
        f"The check used {count(study.worlds, 'world')} {likeness}, each with {study.rows:,} rows and "
        f"{count(study.resamples, 'resample')} by each of two methods. The bootstrap draws with "
        "replacement; the jackknife leaves out a tenth. It judges the raw votes, before they are corrected "
        "into a confidence."
    )
    if study.rows < network.rows:
        text += (
            f" To save time the worlds have fewer rows than the data's {network.rows:,}, so this is a rough "
            "guide."
        )
    if not spec.knowledge.empty:
        text += " The worlds were learned without what the team already knows."
    return text


def _plot(judged: dict[Resampling, Reliability], title: str, real: str) -> Plot:
    curves = {
        method.capitalize(): [
            CalibrationPoint(*astuple(each)) for each in found.curve if each.pairs >= FEWEST_PLOTTED
        ]
        for method, found in judged.items()
    }
    return calibration_plot(curves, title, real=real)


def _scores(study: Calibration) -> Table:
    rows = []
    for subject, judged in (("Links", study.links), ("Arrows", study.arrows)):
        for method, found in judged.items():
            near = found.near_eighty
            meaning = f"{round(near.real * near.pairs):,} of {near.pairs:,}" if near else UNDEFINED
            rows.append(
                (
                    subject,
                    method.capitalize(),
                    meaning,
                    _figure(found.brier, 3),
                    _figure(found.reliability, 3),
                )
            )
    return Table(
        "How well the votes foretold the truth",
        ("Votes for", "Method", "Right, at 70–90% of the votes", "Error (Brier score)", "Bias (reliability)"),
        tuple(rows),
        (2, 2, 4, 3, 3),
        "llrrr",
        group_starts=frozenset({0, len(study.links)}),
        note="Lower error and bias are better, and 0 is perfect. Reliability is corrected for small "
        "samples. Only pairs and arrows that got a vote, by either method, are counted.",
    )


def _comparison(study: Calibration) -> Table:
    rows = tuple(
        (ESTIMATES[estimate], _figure(accuracy.shd, 1), *map(percent, astuple(accuracy)[1:]))
        for estimate, accuracy in study.accuracy.items()
    )
    best = min(study.accuracy, key=lambda estimate: study.accuracy[estimate].shd)
    finding = "Voting did not make clearly fewer mistakes than a single search."
    if study.accuracy[best].shd < (1 - SMALL_DIFFERENCE) * study.accuracy["single"].shd:
        finding = f"In these worlds the {best}'s highest votes made the fewest mistakes."
    return Table(
        "One search, or the vote of many?",
        (
            "Network from",
            "Mistakes (SHD)",
            "Links that are real",
            "Links found",
            "Arrows that are right",
            "Arrows found",
        ),
        rows,
        (4, 2.4, 2.4, 2, 2.6, 2),
        "lrrrrr",
        note=f"{finding} The figures are means over the worlds. The last four are adjacency and arrowhead "
        "precision and recall.",
    )


def _figure(value: float, decimals: int) -> str:
    return UNDEFINED if math.isnan(value) else f"{value:.{decimals}f}"
