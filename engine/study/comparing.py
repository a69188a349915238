"""Set a study's findings beside those of the one that it revises."""

from collections.abc import Iterator
from dataclasses import replace

from engine.analyses.indicators.findings import IndicatorTables
from engine.analyses.sizes.findings import Sizing
from engine.estimate.findings import Effects, Finding, Ranged
from engine.estimate.programme.findings import Evaluation
from engine.specification import Goals, Specification, SurveySource
from engine.study.changes.choices import changed_choices, changed_data, only_presented_anew
from engine.study.changes.findings import (
    Changes,
    Conclusions,
    EffectChange,
    LinkChange,
    NamedEffect,
    NamedIndicator,
    NamedLink,
    NamedOutcome,
    Revision,
)
from engine.study.findings import Findings

OPPOSITES: dict[Finding, Finding] = {"raises": "lowers", "lowers": "raises"}
FOLLOW_THE_DATA = ("answers", "missing_codes", "shown", "sheet")  # another file changes these unasked


def revision_of(study_id: str, earlier: Findings, spec: Specification) -> Revision:
    """What a study of `spec` keeps of the `earlier` one. Wording that it withholds is not kept."""
    old, before = earlier.specification, conclusions(earlier)
    choices, data = changed_choices(old, spec), changed_data(old, spec)
    withheld = _hidden(spec) - _hidden(old)
    if before.outcome and before.outcome.column in withheld:
        before = replace(before, outcome=None, effects=())
        choices = tuple(change for change in choices if change.setting != "event")
    sources = [each.source for each in (old, spec) if isinstance(each.source, SurveySource)]
    columns = [column for source in sources for column in source.record.columns]
    if data:
        after_results = any(each.setting not in (*FOLLOW_THE_DATA, *Goals.model_fields) for each in choices)
    else:
        stamped = bool(earlier.changes and earlier.changes.revision.after_results)
        after_results = stamped or not only_presented_anew(old, spec)
    return Revision(
        study=study_id,
        date=earlier.date,
        version=earlier.version,
        number=earlier.changes.revision.number + 1 if earlier.changes else 1,
        after_results=after_results,
        choices=choices,
        data=data,
        labels={column.name: column.label for column in columns if column.label != column.name},
        made_up={answer: remark for column in columns for answer, remark in column.made_up.items()},
        before=replace(
            before,
            effects=tuple(each for each in before.effects if each.column not in withheld),
            indicators=tuple(each for each in before.indicators if each.column not in withheld),
        ),
    )


def compared(revision: Revision, findings: Findings) -> Changes:
    before, now = revision.before, conclusions(findings)
    links = None if before.links is None or now.links is None else _links(before.links, now.links)
    return Changes(revision, now, links, tuple(_effects(before.effects, now.effects)))


def conclusions(findings: Findings) -> Conclusions:
    network, effects, forecast = findings.network, findings.effects, findings.forecast
    if sizing := findings.of(Sizing):
        return Conclusions(respondents_needed=sizing.needed.samples if sizing.reachable else None)
    if tables := findings.of(IndicatorTables):
        return Conclusions(indicators=tuple(_indicators(tables)))
    if network is None:
        met = forecast and forecast.headline.status != "not-met"
        return Conclusions(respondents_needed=forecast.headline.samples if forecast and met else None)
    names = network.names
    links = tuple(
        NamedLink(names[link.source], names[link.target], link.directed, link.likely, link.confidence)
        for link in network.links
    )
    if evaluation := findings.of(Evaluation):
        return Conclusions(names, links, *_of_programme(findings.specification, evaluation))
    if not isinstance(effects, Effects):
        return Conclusions(names, links)
    named = tuple(
        NamedEffect(
            names[each.variable],
            each.answer.answer,
            each.reference.answer,
            each.finding,
            each.headline,
            each.own_question,
            each.difference,
        )
        for each in effects.effects
        if each.group is None
    )
    outcome = NamedOutcome(
        names[effects.outcome], effects.event, effects.matters, effects.level.level, effects.case_control
    )
    return Conclusions(names, links, outcome, named)


def _indicators(tables: IndicatorTables) -> Iterator[NamedIndicator]:
    for each in tables.indicators:
        figure, level = each.in_round(tables.latest)[0].figures[each.lead][0], None
        if not (figure.mark or figure.estimate is None or figure.low is None or figure.high is None):
            level = Ranged(figure.estimate, figure.low, figure.high)
        yield NamedIndicator(each.name, each.answers[each.lead], level)


def _of_programme(spec: Specification, found: Evaluation) -> tuple[NamedOutcome, tuple[NamedEffect, ...]]:
    assert spec.programme and spec.outcome
    column = spec.programme.column
    effects = (
        NamedEffect(column, arm.name, found.comparison, each.finding, each.headline, True, each.difference)
        for arm in found.arms
        for each in [arm.impact]
        if column and found.layout != "no-comparison"
    )
    return NamedOutcome(spec.outcome, found.event, found.matters, None), tuple(effects)


def _hidden(spec: Specification) -> set[str]:
    choices = spec.source.preparation.columns if isinstance(spec.source, SurveySource) else ()
    return {choice.name for choice in choices if choice.hidden}


def _links(before: tuple[NamedLink, ...], now: tuple[NamedLink, ...]) -> tuple[LinkChange, ...]:
    earlier, later = ({frozenset((k.source, k.target)): k for k in links} for links in (before, now))
    changes = []
    for pair in later | earlier:
        old, new = earlier.get(pair), later.get(pair)
        if old and new and old.likely and new.likely:
            if (old.directed and old.source) != (new.directed and new.source):
                changes.append(LinkChange("turned", old, new))
        elif new and new.likely:
            changes.append(LinkChange("gained", old, new))
        elif old and old.likely:
            changes.append(LinkChange("lost", old, new))
    return tuple(sorted(changes, key=lambda change: change.kind))


def _effects(before: tuple[NamedEffect, ...], now: tuple[NamedEffect, ...]) -> Iterator[EffectChange]:
    earlier, later = (
        {(e.column, frozenset((e.answer, e.reference))): e for e in each} for each in (before, now)
    )
    columns = list(dict.fromkeys(column for column, _ in later | earlier))
    for comparison in sorted(later | earlier, key=lambda each: columns.index(each[0])):
        old, new = earlier.get(comparison), later.get(comparison)
        if old and new and old.answer != new.answer:
            old = _the_other_way(old)
        if any(each and (each.headline or each.own_question) for each in (old, new)):
            yield EffectChange(old, new)


def _the_other_way(effect: NamedEffect) -> NamedEffect:
    found = effect.difference
    return replace(
        effect,
        answer=effect.reference,
        reference=effect.answer,
        finding=OPPOSITES.get(effect.finding, effect.finding),
        difference=found and Ranged(-found.estimate, -found.high, -found.low),
    )
