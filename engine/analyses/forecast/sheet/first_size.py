"""A plan's size while its worlds come in: the textbook's at once, and then that of the worlds so far."""

import math
from collections import Counter
from collections.abc import Callable

from engine.analyses.declaration import BY_FORMULA, EarlyAnswer
from engine.analyses.forecast import design
from engine.analyses.forecast.fieldwork import fieldwork, in_whole_clusters
from engine.analyses.forecast.saved_trials import SavedTrials
from engine.analyses.forecast.sheet.outlook import Outlook
from engine.analyses.forecast.sheet.power import people
from engine.analyses.forecast.sheet.verdict import FEW_WORLDS, verdict
from engine.analyses.forecast.sizing import whole_cluster
from engine.analyses.forecast.summary import forecast
from engine.analyses.forecast.textbook import two_group_size, wanted_power
from engine.datasheet.plan_page import how_often
from engine.datasheet.units import Units
from engine.specification import Specification
from engine.support.messages import Message, tr
from engine.support.tasks import Results
from engine.worlds.choice import design_effect

SO_FAR = Message("So far, which may change")


def early_answer(spec: Specification, results: Results) -> EarlyAnswer | None:
    found = forecast(spec, _without_scanty_sizes(results))
    if found and (found.headline.status != "not-met" or len(found.worlds) == len(design.sizes(spec))):
        outlook = Outlook(spec, found, complete=False)
        return EarlyAnswer(SO_FAR, lambda: verdict(outlook).sentence)
    pilot_unread = design.compares_data(spec) and design.comparisons_key(spec) not in results
    if pilot_unread or "power" not in spec.thresholds:  # no formula speaks to a goal about links
        return None
    return EarlyAnswer(BY_FORMULA, _textbook(spec, SavedTrials(spec, results, ())))


def _without_scanty_sizes(results: Results) -> Results:
    """Larger sizes begin later, and one or two worlds there must not unsettle the answer."""
    size_of = {key: size for key, (size, _) in design.trial_places(results).items()}
    worlds = Counter(size_of.values())
    scanty = {key for key, size in size_of.items() if worlds[size] < FEW_WORLDS // 2}
    return {key: result for key, result in results.items() if key not in scanty}


def _textbook(spec: Specification, saved: SavedTrials) -> Callable[[], str]:
    stake, power, cluster = saved.stake, wanted_power(spec), whole_cluster(spec)
    samples = math.ceil(two_group_size(stake, power) * design_effect(cluster, saved.outcome_icc) - 1e-9)
    work = fieldwork(spec.goals, int(in_whole_clusters(samples, cluster)), cluster)
    measured = stake.prevalence is None
    units = Units(measured, stake.difference, standardised=measured and spec.source is None)
    return lambda: tr(
        "To see a difference of {difference} between two equal groups {often}, the textbook asks for "
        "{people}. A real survey often needs several times as many, so do not set a budget by this.",
        difference=units.amount(stake.difference),
        often=how_often(power),
        people=people(work),
    )
