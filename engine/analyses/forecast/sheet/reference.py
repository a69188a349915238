"""The forecast's terms, limits, method and settings."""

from collections.abc import Iterable, Iterator

from engine.analyses.forecast.findings import Forecast
from engine.analyses.forecast.sheet.metric_names import learner_name, plain_name
from engine.analyses.forecast.sheet.outlook import Outlook
from engine.datasheet.formatting import (
    between,
    duration,
    itemised,
    labelled,
    sentences,
    setting,
)
from engine.datasheet.model import Fact
from engine.evaluate.metrics import METRICS
from engine.learn.limits import LIMITS
from engine.specification import Specification, Worlds
from engine.support.messages import Message, tr, tr_plural, worded
from engine.support.structures import STRUCTURES

TERMS = {
    Message("90% range"): Message(
        "The range that holds 9 simulated worlds in 10. The real survey is like one more world."
    ),
    Message("Median, IQR"): Message(
        "Half the worlds do better than the median, or typical, world. The IQR is the width of the middle "
        "half."
    ),
    Message("Precision, recall"): Message(
        "Precision is the share of claims that are true. Recall is the share of the truth that is found."
    ),
    Message("Simulation error"): Message(
        "How much a figure would move if the simulation were run again with another seed."
    ),
    Message("Skeleton"): Message("The links of a network, without their directions."),
    Message("V-structure"): Message("Two unlinked causes with arrows into the same effect."),
    Message("World"): Message(
        "An invented population whose true network is known. A trial surveys one world and marks the "
        "learners."
    ),
}
EFFORTS = {"quick": Message("Quick"), "standard": Message("Standard"), "thorough": Message("Thorough")}
STOPPING = {
    None: Message("Their number was fixed."),
    True: Message("They were added until the recommendation settled."),
    False: Message("They were added up to the cap, without the recommendation settling."),
}


def limits(outlook: Outlook) -> Iterator[str]:
    spec, forecast = outlook.spec, outlook.forecast
    yield _limit_of_worlds(outlook)
    if spec.worlds.kind == "realistic" and not spec.stress:
        yield tr("The stress tests for hidden causes and missing answers were not run.")
    named = spec.worlds.prevalence if spec.profile is None else spec.profile.outcome
    if not spec.worlds.continuous and named is None:
        yield tr(
            "No outcome was named. Effects are on the variable with the most causes, direct or indirect, in "
            "each world; another outcome may be easier or harder."
        )
    if spec.knowledge.required or spec.knowledge.forbidden:
        yield tr("The forecast uses the team's time order, but not the arrows that it required or forbade.")
    if names := [
        plain_name(m) for m in outlook.network_metrics if (outlook.algorithm, m) in forecast.uncorrected
    ]:
        yield tr("These figures are the worlds' own, not corrected for the data: {names}.", names=names)
    if forecast.stable is False:
        yield tr(
            "The trials reached their cap before the recommendation settled, so another seed could change it."
        )
    for limit, trials in forecast.limits.items():
        often = tr_plural("This happened in {count} trial.", "This happened in {count} trials.", count=trials)
        yield sentences(LIMITS[limit], often)


def _limit_of_worlds(outlook: Outlook) -> str:
    if outlook.spec.worlds.kind == "published":
        return tr(
            "The published method's worlds were used. Their links are nearly all strong and their answers "
            "balanced, so they promise much more than real networks deliver. They have no stress tests."
        )
    if not outlook.forecast.conditioned:
        return tr(
            "No data were read, so the strength of the real links is a guess, and the real survey may lie "
            "anywhere in the ranges."
        )
    if outlook.planning:
        return tr(
            "The worlds resemble the earlier survey in their answers and in the strength of their links. "
            "The new survey may differ from it."
        )
    return tr(
        "The forecast was matched to signals measured in the data. Links too faint to leave any signal can "
        "only be guessed at."
    )


def method(spec: Specification, forecast: Forecast | None, learners: Iterable[str]) -> Iterator[str]:
    trials = tr(
        "The forecast follows Butcher and others (2021). Each trial invents a network, samples "
        "respondents from it, gives their answers to each learner, and marks what is learned against the "
        "truth."
    )
    yield sentences(trials, _worlds(spec.worlds))
    if forecast and forecast.conditioned:
        signals = tr(
            "Signals that need no knowledge of the truth, such as how many links are learned, how strong "
            "they are and how well they survive halving the sample, were measured in the data. The worlds "
            "were drawn to match them."
        )
        corrected = tr(
            "A regression fitted beforehand, on simulated worlds alone, corrected each world's figures for "
            "the differences that remained."
        )
        yield sentences(signals, "" if spec.planning else corrected)
    yield from learners
    if not spec.worlds.continuous:
        yield tr(
            "For PCOR, links of unknown direction are pointed at random in a way that fits the data equally "
            "well, and probabilities are fitted by maximum likelihood. An effect is claimed when the 95% "
            "interval of its odds ratio, under intervention, excludes 1."
        )


def _worlds(worlds: Worlds) -> str:
    if worlds.continuous and worlds.kind == "realistic":
        return tr(
            "The worlds are linear and Gaussian, after Kummerfeld and Rix (2019), with links from faint to "
            "strong."
        )
    if worlds.continuous:
        return tr(
            "The worlds are linear and Gaussian, after Kummerfeld and Rix (2019), with their strong links."
        )
    if worlds.kind == "published":
        return tr(
            "The worlds are theirs: random structures, with probabilities from a Dirichlet distribution."
        )
    return tr(
        "Their worlds make nearly every link strong, which promises too much. The realistic worlds used here "
        "have links from faint to certain, unbalanced and ordered answers, skipped questions, and networks "
        "from sparse to dense."
    )


def world_settings(worlds: Worlds) -> Iterator[Fact]:
    yield tr("Worlds"), tr("Published") if worlds.kind == "published" else tr("Realistic")
    yield tr("Structure types"), itemised(STRUCTURES[structure] for structure in worlds.structure_types)


def _dropped(forecast: Forecast) -> str:
    size = forecast.headline.tried
    links = (figures["skeleton_recall"] for figures in forecast.figures.get(size, {}).values())
    fewest = min((len(each.values) + each.undefined for each in links), default=0)
    if not 0 < fewest < forecast.worlds.get(size, 0):
        return ""
    return tr("Only the leading learners went on after the first {number} worlds.", number=fewest)


def trial_settings(spec: Specification, forecast: Forecast, complete: bool) -> Iterator[Fact]:
    yield tr("Variables"), itemised(sorted({size.variables for size in forecast.figures}))
    yield tr("Respondents"), itemised(sorted({size.samples for size in forecast.figures}))
    counts = sorted(forecast.worlds.values()) or [0]
    worlds = tr("{number} at each size.", number=between(counts[0], counts[-1]))
    stopping = STOPPING[forecast.stable] if complete else ""
    steadied = tr("Quicker estimates in {number} worlds steadied the margins.", number=forecast.informed)
    yield tr("Trials"), sentences(worlds, stopping, _dropped(forecast), steadied if forecast.informed else "")
    if spec.trials is None:
        yield tr("Effort"), str(EFFORTS[spec.effort])
    else:
        yield tr("Trials for each structure type"), worded(spec.trials)
    goals = (
        f"{METRICS[metric].technical} {'≥' if METRICS[metric].higher_is_better else '≤'} {worded(level)}"
        for metric, level in spec.thresholds.items()
    )
    yield tr("Goal"), itemised(goals)
    yield tr("Share of worlds that must meet it"), setting(spec.share)
    times = (labelled(learner_name(name), duration(seconds)) for name, seconds in forecast.seconds.items())
    yield tr("Processor time for one search"), itemised(times)
