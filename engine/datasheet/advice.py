"""What to do about the figures, and which kinds of finding can be relied on."""

import math
from typing import Literal

from engine.analyses.forecast.findings import Recommendation
from engine.datasheet.outlook import Outlook
from engine.datasheet.phrases import PHRASES
from engine.datasheet.verdict import chance
from engine.datasheet.wording import count, listed, money, of_ten, percent, percent_beside, setting, tenths
from engine.specification import SurveySource
from engine.vocabulary import ALGORITHMS, METRICS, Metric
from engine.worlds.choice import clustering

Reliance = Literal["sound", "lead", "unsound", "unknown"]
SOUND, LEAD = 0.8, 0.6
RELIANCE_RULE = (
    f"One world in four does worse than the poor one. “Mostly” needs {tenths(SOUND)} in 10 even in the poor "
    f"world, and “Only in part” needs {tenths(LEAD)} in 10 in the typical one."
)
RELIANCE_WORDS: dict[Reliance, str] = {
    "sound": "Mostly",
    "lead": "Only in part",
    "unsound": "No",
    "unknown": "Cannot tell",
}
WORTH_HAVING = 0.2  # the lowest goal that is offered in place of one that was missed
CLAIMS: dict[Metric, str] = {
    "skeleton_precision": "the links drawn",
    "v_precision": "the directions of arrows",
    "wrong_effects": "the effects claimed",
}


def reliance(outlook: Outlook, metric: Metric) -> Reliance:
    figure = outlook.figure(metric)
    if math.isnan(figure.median):
        return "unknown"
    typical, poor = figure.median, figure.q25
    if not METRICS[metric].higher_is_better:
        typical, poor = 1 - figure.median, 1 - figure.q75
    return "sound" if poor >= SOUND - 1e-9 else "lead" if typical >= LEAD - 1e-9 else "unsound"


def next_steps(outlook: Outlook) -> list[str]:
    steps = _for_plan(outlook) if outlook.planning else _for_data(outlook)
    if outlook.spec.worlds.kind == "published":
        steps.insert(0, "Before deciding anything, run this again with realistic worlds.")
    return [step for step in steps if step]


def fieldwork(outlook: Outlook, row: Recommendation) -> str:
    """Whom to enrol, and at what cost: "10,500 people in 420 clusters, at a cost of $52,500"."""
    text = f"{row.enrol:,} people"
    if row.clusters:
        text += f" in {count(row.clusters, 'cluster')}"
    if lost := outlook.spec.goals.incomplete_share:
        text += f" (allowing for {setting(lost)} incomplete interviews)"
    if row.budget is not None:
        text += f", at a cost of {money(row.budget, outlook.spec.goals.currency)}"
    return text


def needed_range(outlook: Outlook, row: Recommendation) -> str:
    """The 90% range of the sample size, open-ended where it leaves the sizes tried."""
    tried = [size.samples for size in outlook.forecast.figures if size.variables == row.variables]
    smallest, largest = min(tried, default=row.samples), max(tried, default=row.samples)
    low, high = row.samples_range
    if low is None:
        return f"over {largest:,}"
    if high is not None and high <= smallest:
        return f"{smallest:,} or fewer"
    if high is None and smallest == largest:
        return f"either side of {largest:,}"
    start = f"{smallest:,} or fewer" if low <= smallest else f"{low:,}"
    return f"{start} to {f'over {largest:,}' if high is None else f'{high:,}'}"


def _within_reach(outlook: Outlook, row: Recommendation) -> str:
    """The goals that were missed, lowered to what enough worlds reach. Empty if one is out of sight."""
    goals = []
    for metric, level in row.reachable.items():
        if math.isnan(level) or outlook.meets(metric, level):
            continue
        floor = METRICS[metric].higher_is_better
        rounded = (math.floor(20 * level + 1e-6) if floor else math.ceil(20 * level - 1e-6)) / 20
        if (rounded if floor else 1 - rounded) < WORTH_HAVING - 1e-9:
            return ""
        goals.append(PHRASES[metric].goal.format(setting(rounded)))
    return listed(goals)


def _how_to_read_results(outlook: Outlook) -> str:
    judged = {claim: reliance(outlook, m) for m, claim in CLAIMS.items() if m in outlook.metrics}
    templates: dict[Reliance, str] = {
        "sound": "Expect {} to be mostly sound.",
        "lead": "Treat {} as leads to check.",
        "unsound": "Do not rely on {}.",
    }
    groups = {level: [claim for claim in judged if judged[claim] == level] for level in templates}
    sentences = [
        templates[level].format(listed(claims, "or" if level == "unsound" else "and"))
        for level, claims in groups.items()
        if claims
    ]
    if reliance(outlook, "skeleton_recall") in ("lead", "unsound"):
        sentences.append("A missing link does not show that there is none.")
    return " ".join(sentences)


def _settle(outlook: Outlook, row: Recommendation) -> str:
    """What the closest design can be counted on for."""
    if not (reach := _within_reach(outlook, row)):
        metric: Metric = "skeleton_recall"
        poor = outlook.figure(metric).q25
        if metric in outlook.spec.thresholds or not poor >= WORTH_HAVING:
            return ""
        reach = PHRASES[metric].goal.format(setting(math.floor(20 * poor + 1e-6) / 20))
        text = (
            "Or aim at links, which are easier: in three worlds out of four, "
            f"this design is enough to {reach}."
        )
    else:
        alone = ", taking each goal alone" if len(row.reachable) > 1 else ""
        text = (
            f"Or aim lower: in {setting(outlook.spec.goals.share)} of worlds, "
            f"this design is enough to {reach}{alone}."
        )
    if row.enrol != row.samples or row.clusters or row.budget is not None:
        text += f" It means enrolling {fieldwork(outlook, row)}."
    return text


def _try_again(outlook: Outlook, row: Recommendation) -> str:
    if row.samples_range[0] is not None:
        return (
            "The miss is within simulation error. Run more trials, "
            f"and try more than {row.samples:,} respondents."
        )
    first = outlook.sample_sizes[0] if outlook.sample_sizes else outlook.size
    before, after = outlook.share(first), row.share
    now = percent_beside(after, outlook.spec.goals.share)
    text = "Run the plan again with more respondents"
    if after - before >= 0.05:
        text += (
            f": the chance rose from {percent(before)} with {first.samples:,} to {now} with {row.samples:,}"
        )
    elif first != outlook.size and not math.isnan(outlook.figure(metric := outlook.hardest_goal).median):
        text = (
            f"Do not count on a slightly larger survey: {METRICS[metric].plain.lower()} typically go from "
            f"{outlook.median(metric, first)} with {first.samples:,} to {outlook.median(metric)} with "
            f"{row.samples:,} respondents"
        )
    pilot = " A pilot or earlier survey would narrow the forecast." if _could_pilot(outlook) else ""
    return f"{text}.{pilot}"


def _for_plan(outlook: Outlook) -> list[str]:
    row, spec = outlook.forecast.headline, outlook.spec
    if math.isnan(row.share):
        return ["Set a goal on links found, or plan for more variables, and run again."]
    if row.status == "not-met":
        return [_try_again(outlook, row), _settle(outlook, row), _analysis(outlook)]
    enrol = f"Enrol {fieldwork(outlook, row)}."
    if row.status == "met" or row.samples_range[1] != row.samples:
        enrol += (
            " Allowing for simulation error, the complete interviews "
            f"needed could be {needed_range(outlook, row)}."
        )
        if row.samples_range[1] is None:
            enrol += " Run more trials, with larger sizes, before fixing a budget."
    else:
        enrol += " Fewer may do: run the plan again with smaller sizes to find out."
    shorten = f"Keep the analysis to {row.variables} variables." if row.variables < spec.variables[-1] else ""
    return [enrol, shorten, _analysis(outlook)]


def _analysis(outlook: Outlook) -> str:
    return f"Analyse the data with the {outlook.learner} algorithm. {_how_to_read_results(outlook)}".strip()


def _could_pilot(outlook: Outlook) -> bool:
    worlds = outlook.spec.worlds
    return outlook.spec.source is None and worlds.kind == "realistic" and not worlds.continuous


def _for_data(outlook: Outlook) -> list[str]:
    share = outlook.share()
    steps = [_analysis(outlook)]
    if math.isnan(share):
        return [*steps, "Set a goal on links found, which can be judged here."]
    if share >= outlook.spec.goals.share - 1e-9:
        return [*steps, "Check the links that matter most against what the team knows before acting on them."]
    return [*steps, more_respondents(outlook), _fewer_that_do(outlook)]


def more_respondents(outlook: Outlook) -> str:
    """Whether a larger sample would meet the goals that the data in hand miss."""
    row, sizes = outlook.forecast.headline, outlook.sample_sizes
    if len(sizes) < 2:
        return "Larger samples were not tried: run again with them to see how many respondents would do."
    if row.status == "not-met":
        metric = outlook.hardest_goal
        there = outlook.figure(metric, sizes[-1]).median
        text = f"Even {sizes[-1].samples:,} respondents, the most tried, could not be counted on"
        if math.isnan(there + outlook.figure(metric).median):
            return f"{text}."
        typical = f"{METRICS[metric].plain.lower()} would typically be {outlook.shown(metric, there)}"
        return f"{text}: {typical}, against {outlook.median(metric)} now."
    learner = "" if row.algorithm == outlook.algorithm else f" with {ALGORITHMS[row.algorithm]}"
    if row.status == "met-at-smallest":
        return f"The respondents in hand would meet {outlook.goal}{learner}."
    return (
        f"About {row.samples:,} respondents in all would meet {outlook.goal}{learner}. "
        f"Allowing for simulation error, the number could be {needed_range(outlook, row)}."
    )


def _fewer_that_do(outlook: Outlook) -> str:
    target = outlook.spec.goals.share - 1e-9
    enough = [size for size in outlook.variable_sizes if outlook.share(size) >= target]
    if not enough:
        return ""
    odds = chance(outlook, outlook.share(enough[-1]))
    return (
        f"Or analyse only {enough[-1].variables} variables: "
        f"the chance of meeting {outlook.goal} is then {odds}."
    )


def main_caveat(outlook: Outlook) -> str:
    spec = outlook.spec
    if spec.worlds.kind == "published":
        first = (
            "These figures use the published method's worlds, in which nearly every link is strong. "
            "Real surveys usually do much worse, so treat them as "
            "a best case and do not set a budget by them."
        )
    elif outlook.forecast.unfamiliar:
        first = (
            "These data look like none of the simulated worlds. The ranges have been widened, "
            "and the truth may still lie outside them."
        )
    else:
        first = "These are forecasts from simulation, and a real survey can fall outside their ranges."
    text = f"{first} They assume that no common cause goes unmeasured"
    if clustering(spec)[0] == 1:
        text += " and that respondents are sampled one by one, not by village or clinic"
    text += f".{_hidden_cost(outlook)}"
    if isinstance(spec.source, SurveySource) and spec.source.preparation.chosen_for:
        text += " The columns were chosen for being related to the outcome, which flatters the result."
    return text


def _hidden_cost(outlook: Outlook) -> str:
    tests = outlook.forecast.stress
    if tests is None or outlook.algorithm not in tests.stressed.get("hidden-causes", {}):
        return ""
    hidden, baseline = tests.stressed["hidden-causes"][outlook.algorithm], tests.baseline[outlook.algorithm]
    after, before = hidden["skeleton_precision"].median, baseline["skeleton_precision"].median
    if not after < before or of_ten(after) == of_ten(before):
        return ""
    return (
        " With hidden causes, the share of links drawn that are real "
        f"fell from {percent(before)} to {percent(after)}."
    )
