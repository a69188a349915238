"""The datasheet's answer in one sentence."""

import math
from typing import NamedTuple

from engine.datasheet.model import Tone
from engine.datasheet.outlook import Outlook
from engine.datasheet.phrases import PHRASES, goal_phrase
from engine.datasheet.wording import capitalised, listed, percent_beside, setting

FEW_WORLDS = 20  # fewer cannot support a firm verdict


class Verdict(NamedTuple):
    tone: Tone
    status: str
    sentence: str


def verdict(outlook: Outlook) -> Verdict:
    share = outlook.forecast.headline.share if outlook.planning else outlook.share()
    if math.isnan(share):
        found = _unjudged(outlook)
    else:
        found = _for_plan(outlook) if outlook.planning else _for_data(outlook, share)
    if not outlook.complete:
        return Verdict(
            "unknown", "Provisional", f"On the trials so far, {found.sentence[0].lower()}{found.sentence[1:]}"
        )
    if found.tone == "good" and outlook.spec.worlds.kind == "published":
        found = Verdict("mixed", f"{found.status} in the best case", found.sentence)
    if outlook.worlds < FEW_WORLDS:
        tone = "mixed" if found.tone == "good" else found.tone
        return Verdict(tone, f"{found.status}, on few trials", found.sentence)
    return found


def aim(outlook: Outlook) -> str:
    """What follows "enough to": a single goal in words, or a mention of several."""
    thresholds = outlook.spec.thresholds
    if len(thresholds) == 1:
        return goal_phrase(thresholds)
    return "meet both goals" if len(thresholds) == 2 else f"meet all {len(thresholds)} goals"


def chance(outlook: Outlook, share: float) -> str:
    """What follows "the chance is": the share of worlds that succeed, never called certain."""
    very = "very " if outlook.worlds >= 2 * FEW_WORLDS else ""
    if share < 0.05 <= outlook.spec.goals.share:
        return f"{very}small"
    if share > 0.95 >= outlook.spec.goals.share:
        return f"{very}high"
    return f"about {percent_beside(min(share, 0.999), outlook.spec.goals.share)}"


def _shortfall(share: float) -> Tone:
    return "mixed" if share >= 0.5 else "bad"


def _against_target(outlook: Outlook, share: float) -> str:
    """Said where a likely success would otherwise read as good news."""
    return f", short of the {setting(outlook.spec.goals.share)} asked for" if share >= 0.5 else ""


def _unjudged(outlook: Outlook) -> Verdict:
    figures = {metric: outlook.figure(metric) for metric in outlook.spec.thresholds}
    reasons = [PHRASES[m].undefined for m, f in figures.items() if f.undefined and math.isnan(f.median)]
    why = f"in every simulated world {listed(reasons)}" if reasons else "no trial has given a figure for it"
    return Verdict("unknown", "Cannot be judged", f"{capitalised(outlook.goal)} cannot be judged, as {why}.")


def _for_plan(outlook: Outlook) -> Verdict:
    row, spec, goal = outlook.forecast.headline, outlook.spec, capitalised(outlook.goal[4:])
    if row.status == "not-met":
        design = f"{row.variables} variables and {row.samples:,} respondents"
        odds = chance(outlook, row.share) + _against_target(outlook, row.share)
        if len(outlook.forecast.figures) == 1:
            sentence = f"A survey of {design} cannot be counted on to {aim(outlook)}: the chance is {odds}."
        else:
            sentence = (
                f"No design tried can be counted on to {aim(outlook)}: "
                f"with the closest, {design}, the chance is {odds}."
            )
        return Verdict(_shortfall(row.share), f"{goal} not met", sentence)
    sentence = f"With {row.variables} variables, "
    if row.status == "met":
        sentence += f"about {row.samples:,} complete interviews are needed to {aim(outlook)}"
    else:
        sentence += f"{row.samples:,} complete interviews (the fewest tried) are enough to {aim(outlook)}"
    if row.variables < spec.variables[-1]:
        sentence += f"; for {spec.variables[-1]} variables, no size tried is enough."
        return Verdict("mixed", f"{goal} met with fewer variables", sentence)
    if row.samples_range[1] is None:
        return Verdict("mixed", f"{goal} narrowly met", f"{sentence}, but the margin is thin.")
    return Verdict("good", f"{goal} met", f"{sentence}.")


def _for_data(outlook: Outlook, share: float) -> Verdict:
    row, target, goal = outlook.forecast.headline, outlook.spec.goals.share, capitalised(outlook.goal[4:])
    data = "These data" if outlook.spec.source else "Data of this size"
    held = f"the chance is {chance(outlook, share)}"
    if share < target - 1e-9:
        sentence = f"{data} cannot be counted on to {aim(outlook)}: {held}{_against_target(outlook, share)}."
        return Verdict(_shortfall(share), f"{goal} not met", sentence)
    if outlook.forecast.unfamiliar:
        sentence = (
            f"{data} may be enough to {aim(outlook)}: {held}, but no simulated world resembles them closely."
        )
        return Verdict("mixed", "Uncertain", sentence)
    if row.samples_range[1] is None or row.samples_range[1] > outlook.size.samples:
        sentence = (
            f"{data} should just be enough to {aim(outlook)}: {held}, "
            f"close to the {setting(target)} asked for."
        )
        return Verdict("mixed", f"{goal} narrowly met", sentence)
    return Verdict("good", f"{goal} met", f"{data} should be enough to {aim(outlook)}: {held}.")
