"""The section on what would change the outcome."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.analyses.effects.findings import OddsRatio, OddsRatios
from engine.analyses.links.findings import LearnedNetwork
from engine.datasheet.charts import links as charts
from engine.datasheet.model import Block, Exhibit, Paragraph, Section, Table
from engine.datasheet.wording import count, listed, percent, shortened

TITLE = "Effects on the Outcome"
MOST_EFFECTS = 14
MOST_FOR_ONE_VARIABLE = 3
MOST_NAMED = 3
SMALLEST_EFFECT = 1.05  # an odds ratio nearer to 1 is not worth a line


def effects_section(network: LearnedNetwork, effects: OddsRatios | None, unsound: bool) -> Section | None:
    if network.outcome is None:
        return None
    outcome = f"“{network.labels[network.outcome]}”"
    question = f"What would change {outcome}?"
    if not network.answers:
        reason = (
            "Odds ratios exist only for categories, and these data were analysed as numbers, so they are "
            "left out."
        )
        return Section(TITLE, question, reason, tuple(_neighbours(network, ())))
    if effects is None:
        reason = "Effects are left out, because without resamples their ranges cannot be worked out."
        return Section(TITLE, question, reason, tuple(_neighbours(network, ())))
    shown = _chosen(effects.effects)
    caution = Paragraph(
        "These figures assume that there are no hidden causes: nothing outside the data affects both a "
        "variable and the outcome. The ranges cannot allow for a mistake that every resample makes, so the "
        "truth lies outside them more often than 1 time in 20. Treat each effect as a lead to test, not as "
        "proof.",
        "warning",
    )
    blocks = (*_exhibits(network, effects, shown), *_neighbours(network, shown), caution)
    answer = _answer(network, shown)
    if unsound and any(effect.clear for effect in shown):
        answer += " But in simulations of data like these, many such effects were wrong or ran the other way."
    return Section(TITLE, question, answer, blocks)


def _chosen(effects: Sequence[OddsRatio]) -> list[OddsRatio]:
    """The clearest, with each variable's together."""
    chosen: list[OddsRatio] = []
    taken = Counter[int]()
    for effect in effects:
        sizeable = max(effect.odds_ratio, 1 / effect.odds_ratio) >= SMALLEST_EFFECT
        if sizeable and taken[effect.variable] < MOST_FOR_ONE_VARIABLE and len(chosen) < MOST_EFFECTS:
            chosen.append(effect)
            taken[effect.variable] += 1
    return sorted(chosen, key=lambda effect: list(taken).index(effect.variable))


def _answer(network: LearnedNetwork, shown: Sequence[OddsRatio]) -> str:
    if not shown:
        return (
            "No variable was found to have a noticeable effect on the outcome. Effects may exist that "
            "these data cannot show."
        )
    if clear := [effect.variable for effect in shown if effect.clear]:
        many = len(set(clear)) > 1
        return (
            f"The data point most clearly to {_named(network, clear)}: {'their' if many else 'its'} effect "
            "held in nearly every resample, assuming no hidden causes."
        )
    unknown = [effect.variable for effect in shown if not effect.direction_known]
    if unknown:
        return (
            f"No effect is clear. The outcome goes together with {_named(network, unknown)}, but which "
            "causes which cannot be told from the data."
        )
    return (
        f"No effect is clear. {_named(network, [e.variable for e in shown])} may matter, but each range "
        "includes no effect."
    )


def _exhibits(network: LearnedNetwork, effects: OddsRatios, shown: Sequence[OddsRatio]) -> Iterator[Block]:
    if not shown:
        return
    outcomes = {effect.outcome_answer for effect in shown}
    points, rows = [], []
    for effect in shown:
        label, change = network.labels[effect.variable], f"{effect.answer} rather than {effect.reference}"
        brief = f"{shortened(label, 40)}: {shortened(effect.answer, 18)} vs {shortened(effect.reference, 18)}"
        if len(outcomes) > 1:
            brief += f" (on {shortened(effect.outcome_answer, 18)})"
        points.append(
            charts.Effect(brief, effect.odds_ratio, effect.low, effect.high, not effect.direction_known)
        )
        rows.append(
            (
                label,
                change,
                effect.outcome_answer,
                f"{_ratio(effect.odds_ratio)} ({_ratio(effect.low)} to {_ratio(effect.high)})",
                percent(effect.cause_share),
                "to the outcome" if effect.direction_known else "cannot be told",
            )
        )
    answer = f"“{shown[0].outcome_answer}”" if len(outcomes) == 1 else "the answer in brackets"
    yield Exhibit(
        "How the odds of the outcome would change",
        (charts.forest_plot(points),),
        f"Each dot is how many times the odds of {answer}, against “{effects.reference}”, would be "
        "multiplied if everyone had the first answer instead of the second, supposing that the variable is "
        "a cause. The bar holds 95% of the resamples, so it includes doubt about the network itself. A bar "
        "that reaches 1 may mean no effect.",
    )
    note = (
        f"Odds are against “{effects.reference}”. “A cause in” is the share of resamples whose network "
        "leads from the variable to the outcome."
    )
    if len(effects.effects) > len(shown):
        note += (
            f" These are the clearest of {count(len(effects.effects), 'comparison')}; effects.csv has them "
            "all."
        )
    if network.resampled and network.resampled.method == "jackknife":
        note += (
            " The jackknife varies the network less than the bootstrap, so these ranges understate the "
            "doubt about it."
        )
    if any(max(e.odds_ratio, 1 / e.odds_ratio) > charts.WIDEST_ODDS_RATIO for e in shown):
        yield Paragraph(
            "Dots at the very edge are off the scale. So large a ratio usually means that the variable is "
            "part of the outcome's definition, or decides who was asked, and not that it is something to "
            "act on."
        )
    header = ("Variable", "Change", "Odds of", "Odds ratio (range)", "A cause in", "Direction")
    yield Table("The same effects", header, tuple(rows), (4, 3.6, 1.8, 3.3, 1.5, 2.5), "lllrrl", note=note)


def _neighbours(network: LearnedNetwork, shown: Sequence[OddsRatio]) -> Iterator[Block]:
    """The outcome's direct links that the plot leaves out."""
    plotted = {effect.variable for effect in shown}
    groups: dict[str, list[int]] = {"causes": [], "consequences": [], "unknown": []}
    for link in network.likely_links:
        other = link.source + link.target - (network.outcome or 0)
        if network.outcome in (link.source, link.target) and other not in plotted:
            side = "causes" if other == link.source else "consequences"
            groups[side if link.directed else "unknown"].append(other)
    openings = {
        "causes": "In the picture, arrows lead to the outcome from",
        "consequences": "In the picture, arrows lead away from the outcome to",
        "unknown": "The direction cannot be told between the outcome and",
    }
    for kind, variables in groups.items():
        if variables:
            yield Paragraph(f"{openings[kind]} {_named(network, variables, 10)}.")


def _named(network: LearnedNetwork, variables: Sequence[int], most: int = MOST_NAMED) -> str:
    distinct = list(dict.fromkeys(variables))
    named = [f"“{shortened(network.labels[v], 80)}”" for v in distinct[:most]]
    return listed(named + [count(len(distinct) - most, "other")] * (len(distinct) > most))


def _ratio(odds_ratio: float) -> str:
    """Beyond the plot's axis, a ratio rests on a few respondents or none, and its digits mean little."""
    if odds_ratio < 1 / charts.WIDEST_ODDS_RATIO:
        return f"<{1 / charts.WIDEST_ODDS_RATIO:g}"
    if odds_ratio > charts.WIDEST_ODDS_RATIO:
        return f">{charts.WIDEST_ODDS_RATIO:g}"
    return f"{odds_ratio:.2f}" if odds_ratio < 10 else f"{odds_ratio:,.0f}"
