"""How a revised study, or a later round of a survey, differs from the earlier one."""

from collections import Counter
from collections.abc import Iterator

from engine.analyses.effects.sheet.statements import STANDING_NAMES
from engine.datasheet.formatting import UNDEFINED, first_few, itemised, labelled, lines, percent, sentences
from engine.datasheet.model import Block, Facts, Paragraph, Section, Table
from engine.datasheet.units import Units
from engine.output.revised_choices import Words, choice_row, setting_name
from engine.study.changes.choices import data_differences
from engine.study.changes.findings import (
    Changes,
    Conclusions,
    LinkChange,
    NamedEffect,
    NamedIndicator,
    NamedLink,
    NamedOutcome,
)
from engine.study.findings import Findings
from engine.support.messages import Message, tr, tr_plural, worded

MOST_ROWS = 30
LINK_CHANGES = {"gained": Message("Gained"), "lost": Message("Lost"), "turned": Message("Direction changed")}
NOT_ANALYSED = Message("Not analysed")
BY_CHANCE = Message("Two samples differ by chance too: a move that is small beside the ranges means little.")


def build(findings: Findings) -> Section | None:
    changes = findings.changes
    if changes is None:
        return None
    revision = changes.revision
    question = tr("What differs from the study of {date}?", date=revision.date)
    blocks = _blocks(changes, Words(revision), findings.version)
    return Section("changes", tr("What Changed"), question, _answer(changes), tuple(blocks))


def _answer(changes: Changes) -> str:
    said = [tr("The data file is another one.")] if changes.revision.data else []
    settings = list(dict.fromkeys(setting_name(change.setting) for change in changes.revision.choices))
    said.append(
        tr("These choices differ: {choices}.", choices=itemised(first_few(settings, 5)))
        if settings
        else tr("No choice differs.")
    )
    if changes.links:
        counts: Counter[str] = Counter(change.kind for change in changes.links)
        said.append(
            tr(
                "Links gained: {gained}; lost: {lost}; changed in direction: {turned}.",
                **{kind: counts[kind] for kind in LINK_CHANGES},
            )
        )
    elif changes.links is not None:
        said.append(tr("The network is the same."))
    if changes.effects and _same_outcome(changes):
        # By variable, since a comparison goes by another name once its ranges are cut elsewhere.
        before, now = (
            {effect.column for effect in each.effects if effect.headline}
            for each in (changes.revision.before, changes.now)
        )
        said.append(
            tr(
                "Variables with a headline effect before: {before}; now: {now}; in both: {both}.",
                before=len(before),
                now=len(now),
                both=len(before & now),
            )
        )
    return sentences(*said)


def _same_outcome(changes: Changes) -> bool:
    before, now = changes.revision.before.outcome, changes.now.outcome
    return bool(before and now and (before.column, before.event) == (now.column, now.event))


def _blocks(changes: Changes, words: Words, version: str) -> Iterator[Block]:
    revision, before, now = changes.revision, changes.revision.before, changes.now
    if revision.after_results and now.links is not None:
        warning = tr(
            "This is revision {number}, and its choices were made after seeing results. Choices made that "
            "way tend to favour what was hoped for, and the ranges do not allow for that. Report the earlier "
            "study too, with the reason for each change.",
            number=revision.number,
        )
        yield Paragraph(warning, "warning")
    if revision.data:
        yield Paragraph(sentences(tr("The data file is another one."), *data_differences(revision.data)))
    if revision.version != version:
        other = tr(
            "The earlier study was run by version {version}, so some differences come from the program.",
            version=revision.version,
        )
        yield Paragraph(other)
    if revision.choices:
        rows = [choice_row(change, words) for change in revision.choices]
        yield _table(tr("Choices that differ"), tr("Choice"), rows, (4, 3, 3))
    if before.links is None and now.links is None and (before.respondents_needed or now.respondents_needed):
        needed = (each.respondents_needed or tr("Goal not met") for each in (before, now))
        yield _table(tr("The recommendation"), "", [(tr("Respondents"), *map(worded, needed))], (4, 3, 3))
    if before.indicators or now.indicators:
        note = str(BY_CHANCE) if revision.data else ""
        yield _table(
            tr("Indicators"), tr("Indicator"), [*_indicator_rows(before, now, words)], (4, 3, 3), note
        )
    if before.outcome and now.outcome:
        yield from _effects(changes, before.outcome, now.outcome, words)
    elif now.outcome:
        yield Paragraph(tr("The earlier study has no effects of this kind to compare with."))
    if changes.links:
        note = tr("With the confidence in each link. One near 50% can come and go by chance.")
        rows = [_link_row(change, changes, words) for change in changes.links]
        yield _table(tr("Links that differ"), tr("Change"), rows, (2, 4, 4), note)


def _table(
    title: str, subject: str, rows: list[tuple[str, ...]], widths: tuple[float, ...], note: str = ""
) -> Table:
    if (more := len(rows) - MOST_ROWS) > 0:
        note = sentences(
            note, tr_plural("{count} more is not shown.", "{count} more are not shown.", count=more)
        )
    header = (subject, tr("Before"), tr("Now"), tr("Moved by"))[: len(widths)]
    return Table(title, header, tuple(rows[:MOST_ROWS]), widths, note=note)


def _indicator_rows(before: Conclusions, now: Conclusions, words: Words) -> Iterator[tuple[str, ...]]:
    """An answer is named only beside its figure, and in each cell if the two studies lead with others."""
    old, new = ({each.column: each for each in own.indicators} for own in (before, now))
    for column in new | old:
        sides, name = (old.get(column), new.get(column)), words.column(column)
        answers = {each.answer for each in sides if each and each.level}
        if answers == {""}:
            name = tr("{indicator}, average", indicator=name)
        elif len(answers) == 1:
            name = labelled(name, words.answer(*answers))
        yield name, *(_indicator(each, words, named=len(answers) > 1) for each in sides)


def _indicator(found: NamedIndicator | None, words: Words, named: bool) -> str:
    if found is None or found.level is None:
        return UNDEFINED if found else str(NOT_ANALYSED)
    ten_errors = 2.5 * (found.level.high - found.level.low)  # which set a mean's digits in its own table
    figure = Units(not found.answer, ten_errors).levels(found.level)
    return labelled(words.answer(found.answer), figure) if named and found.answer else figure


def _effects(changes: Changes, before: NamedOutcome, now: NamedOutcome, words: Words) -> Iterator[Block]:
    old, new = (Units(each.event is None, each.matters, odds=each.case_control) for each in (before, now))
    yield Facts(
        tuple(
            (
                when,
                labelled(_outcome(outcome, words), units.levels(outcome.level))
                if outcome.level
                else _outcome(outcome, words),
            )
            for when, outcome, units in ((tr("Outcome before"), before, old), (tr("Outcome now"), now, new))
        )
    )
    if not changes.effects:
        yield Paragraph(tr("Neither study has a headline effect."))
        return
    same, rows = _same_outcome(changes), []
    for change in changes.effects:
        either = change.now or change.before
        assert either
        answers = {"answer": words.answer(either.answer), "reference": words.answer(either.reference)}
        first, second = (each and each.difference for each in (change.before, change.now))
        row = (
            labelled(words.column(either.column), tr("{answer} against {reference}", **answers)),
            _effect(change.before, old),
            _effect(change.now, new),
            new.number(second.estimate - first.estimate)
            if same and first and second and old.odds == new.odds
            else UNDEFINED,
        )
        rows.append(row[: 4 if same else 3])
    if not same:
        note = tr("The outcome differs, so the two columns answer different questions.")
    elif changes.revision.data:
        note = str(BY_CHANCE)
    else:
        note = ""
    title = new.axis_title if old.measured == new.measured else tr("Effects on the Outcome")
    yield _table(title, tr("Comparison"), rows, (4, 3, 3, 1.4)[: len(rows[0])], note)


def _outcome(outcome: NamedOutcome, words: Words) -> str:
    label = words.column(outcome.column)
    return label if outcome.event is None else labelled(label, words.answer(outcome.event))


def _effect(effect: NamedEffect | None, units: Units) -> str:
    if effect is None:
        return tr("Not compared")
    if effect.headline:
        standing = tr("Higher") if effect.finding == "raises" else tr("Lower")
    else:
        plainer = {"raises": "possible", "lowers": "possible", "direction-unknown": "related"}
        standing = str(STANDING_NAMES[plainer.get(effect.finding, effect.finding)])
    return lines(units.numbers(effect.difference), standing) if effect.difference else standing


def _link_row(change: LinkChange, changes: Changes, words: Words) -> tuple[str, ...]:
    either = change.now or change.before
    assert either

    def cell(link: NamedLink | None, study: Conclusions) -> str:
        if link is None:
            return (
                tr("No link") if {either.source, either.target} <= set(study.columns) else str(NOT_ANALYSED)
            )
        ends = words.arrow(link.source, link.target, link.directed)
        return ends if link.confidence is None else f"{ends} ({percent(link.confidence)})"

    before, now = cell(change.before, changes.revision.before), cell(change.now, changes.now)
    return str(LINK_CHANGES[change.kind]), before, now
