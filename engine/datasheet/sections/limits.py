"""What the figures take for granted, and where this study fell short."""

from engine.datasheet.model import Block, Bullets, Section, Subheading
from engine.datasheet.outlook import Outlook
from engine.datasheet.wording import count
from engine.specification import Specification
from engine.study.findings import Findings


def assumptions_and_limits(findings: Findings, outlook: Outlook | None) -> Section:
    spec = findings.specification
    limits = [*(_of_the_worlds(outlook) if outlook else ()), *_of_the_data(spec), *_of_this_run(findings)]
    blocks: list[Block] = [Subheading("Assumptions"), Bullets(tuple(_assumptions(spec)))]
    if limits:
        blocks += [Subheading("Limits"), Bullets(tuple(limits))]
    answer = "Anything that the simulation leaves out, above all causes that the survey does not measure."
    return Section("Assumptions and Limits", "What could make these figures wrong?", answer, tuple(blocks))


def _assumptions(spec: Specification) -> list[str]:
    found = [
        "Every common cause of two variables is itself measured. "
        "A hidden one can produce a convincing false link.",
        "Causes run one way, with no feedback loops, and work alike for everyone surveyed.",
        "Answers are recorded correctly, and complete interviews are like incomplete ones.",
    ]
    if spec.worlds.continuous:
        found.append("Relations are straight lines with bell-shaped noise. Curved ones may be missed.")
    return found


def _of_the_worlds(outlook: Outlook) -> list[str]:
    spec, forecast = outlook.spec, outlook.forecast
    if spec.worlds.kind == "published":
        found = [
            "The published method's worlds were used. Their links are nearly all strong and their answers "
            "balanced, so they promise much more than real networks deliver. They have no stress tests."
        ]
    elif forecast.conditioned and outlook.planning:
        found = [
            "Realistic worlds were used, drawn to resemble the earlier survey in their answers and in the "
            "strength of their links. The new survey may differ from it."
        ]
    elif forecast.conditioned:
        found = [
            "Realistic worlds were used, and the forecast was matched to signals measured in the data. "
            "Links too faint to leave any signal can only be guessed at."
        ]
    else:
        found = [
            "Realistic worlds were used. No data were read, "
            "so the strength of the real links is a guess, and "
            "the real survey may lie anywhere in the ranges."
        ]
    if spec.worlds.kind == "realistic" and not spec.stress:
        found.append("The stress tests for hidden causes and missing answers were not run.")
    if not spec.worlds.continuous and (spec.profile is None or spec.profile.outcome is None):
        found.append(
            "No outcome was named. Effects are on the variable with the most causes, direct or indirect, in "
            "each world; another outcome may be easier or harder."
        )
    if not spec.knowledge.empty:
        found.append(
            "The forecast makes no use of what the team already knows about arrows, "
            "which can only help if it is right."
        )
    if forecast.stable is False:
        found.append(
            "The trials reached their cap before the recommendation settled, so another seed could change it."
        )
    found += [
        f"A search limit was reached in {count(trials, 'trial')}: {limit}"
        for limit, trials in forecast.limits.items()
    ]
    return found


def _of_the_data(spec: Specification) -> list[str]:
    if spec.source is None or spec.source.kind != "survey":
        return []
    found = [
        "Survey weights are not used in learning, so results describe the respondents, not the population."
    ]
    if lost := spec.source.record.rows - spec.source.record.rows_used:
        found.append(
            f"Leaving out {count(lost, 'incomplete row')} biases the "
            "results if those people differ from the rest."
        )
    return found


def _of_this_run(findings: Findings) -> list[str]:
    found = []
    if not findings.complete:
        found.append("The study is unfinished, so no figure is final.")
    if findings.failed:
        found.append(
            f"{count(findings.failed, 'trial')} failed, even when retried, and could not be counted."
        )
    return found
