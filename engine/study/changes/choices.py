"""The choices and the data that differ between two specifications."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from engine.graphs.rules import SENTENCES
from engine.specification import Specification, SurveySource
from engine.specification.sources import BOOKKEEPING
from engine.study.changes.findings import ChoiceChange, DataChange
from engine.support.messages import Message, Plural
from engine.support.options import PRESENTED
from engine.survey.choices import PROGRAMME_OPTIONS

# A field that is not named here is compared as it stands, so a new setting needs no code.
GROUPS = ("question", "goals", "worlds", "learning")
NOT_CHOICES = {
    "knowledge",
    "references",
    "unfinished",
    "rejected",
    "parts",
    "weight_reason",
    "chosen_design",
    "chosen_for",
    "screening",
    "tables",  # its indicators and groups are options
    *BOOKKEEPING,
}
WORDING = {"short", "renamed", "order", "withheld", "reason", "edited"}  # of a column's choice
LEADING = ("outcome", "event", "where", "exposures", "by", "tier", "forbidden", "required", "analysed")
MOST_NAMED = 8


def changed_choices(old: Specification, new: Specification) -> tuple[ChoiceChange, ...]:
    before, now = _settings(old), _settings(new)
    shared = [each for each in before.get("table", ()) if each in now.get("table", ())]
    for settings in (before, now):
        settings["table"] = [each for each in settings.get("table", ()) if each not in shared] or None
    plain = [ChoiceChange(name, (), before.get(name), now.get(name)) for name in now | before]
    changes = [*_of_columns(old, new), *_of_arrows(old, new), *plain]
    order = list(dict.fromkeys([*LEADING, *(change.setting for change in changes)]))
    changes.sort(key=lambda each: (order.index(each.setting), each.setting == "tier" and (each.now or 0)))
    return tuple(change for change in changes if change.before != change.now)


def only_presented_anew(old: Specification, new: Specification) -> bool:
    """Whether two studies of one file differ only in names, wording, notes or goals, which move no result."""
    return _analysis(old) == _analysis(new)


def _analysis(spec: Specification) -> dict[str, Any]:
    """Answers go by their places, so that rewording one changes nothing, but merging or moving it does."""
    settings: dict[str, Any] = spec.without(*PRESENTED) | {"source": None, "profile": None}
    settings["knowledge"] = spec.knowledge.changed(unsure=())  # "don't know" moves no result
    source, profile, question = spec.source, spec.profile, spec.question
    if not (isinstance(source, SurveySource) and profile):
        return settings | {"source": source and source.checksum, "profile": profile}
    answers = {column.name: column.answers for column in source.record.columns}
    picked = (
        {**question.references, profile.names[profile.outcome or 0]: question.event}
        if question.event
        else question.references
    )
    settings["question"] |= {
        "event": None,
        "references": {
            name: answers[name].index(answer) for name, answer in picked.items() if answer in answers[name]
        },
    }
    preparation = source.preparation
    return settings | {
        "reading": source.reading,
        "assembly": source.assembly.changed(labels=()),
        "preparation": preparation.model_dump(exclude=set(BOOKKEEPING)),
        "columns": [choice.model_dump(exclude=WORDING) for choice in preparation.used],
        "totals": (profile.rows, profile.names, profile.outcome, profile.margins),
    }


def changed_data(old: Specification, new: Specification) -> DataChange | None:
    first, second = old.source, new.source
    if not (isinstance(first, SurveySource) and isinstance(second, SurveySource)):
        return None
    if (first.checksum, first.other_checksums) == (second.checksum, second.other_checksums):
        return None
    before, now = _fingerprints(old), _fingerprints(new)
    comparable = first.record.rows == second.record.rows
    return DataChange(
        first.record.rows,
        second.record.rows,
        added=tuple(name for name in now if name not in before),
        removed=tuple(name for name in before if name not in now),
        altered=tuple(name for name in now if comparable and _differ(before.get(name), now[name])),
    )


def _fingerprints(spec: Specification) -> dict[str, tuple[Any, ...]]:
    """For each column: what was done to it, then what the study saved of its values."""
    assert isinstance(spec.source, SurveySource) and spec.profile
    margins = dict(zip(spec.profile.names, spec.profile.margins, strict=False))
    choices, rows = {c.name: c for c in spec.source.preparation.columns}, spec.profile.rows
    return {
        column.name: ((choices[column.name], rows), column.missing, column.answers, margins.get(column.name))
        for column in spec.source.record.columns
    }


def _differ(before: tuple[Any, ...] | None, now: tuple[Any, ...]) -> bool:
    if before is None:
        return False
    return before != now if before[0] == now[0] else before[1] != now[1]


def _settings(spec: Specification) -> dict[str, Any]:
    settings = spec.model_dump(mode="json", exclude={"source", "profile", "notes"})
    for options in settings.pop("own").values():
        settings |= options
    for group in GROUPS:
        own = settings.pop(group)
        settings |= {(group if name == "kind" else name): value for name, value in own.items()}
    settings["outcome"] = spec.outcome
    if isinstance(spec.source, SurveySource):
        settings |= spec.source.preparation.model_dump(mode="json", exclude=NOT_CHOICES)
        programme = settings.pop("programme") or {}
        settings |= {name: programme.get(part) or None for name, part in PROGRAMME_OPTIONS.items()}
        settings["where"] = [each.model_dump() for each in spec.source.record.population]
        of_table = (
            each for each in spec.source.record.remarks if each.id in ("defined", "joined", "appended")
        )
        settings["table"] = [
            each.model_dump() | {"arguments": each.arguments | {"headline": False}} for each in of_table
        ]
        settings["sheet"] = spec.source.reading.sheet
        if not spec.planning:  # the data give their own size, and the rest are what-if sizes
            settings |= {"variables": settings["variables"][:-1], "samples": settings["samples"][1:]}
    return {name: value for name, value in settings.items() if name not in NOT_CHOICES and value != []}


def _of_columns(old: Specification, new: Specification) -> Iterator[ChoiceChange]:
    """Columns that changed alike share one entry."""
    before, now = _by_column(old), _by_column(new)
    alike: dict[tuple[str, Any, Any], list[str]] = defaultdict(list)
    for name in filter(before.__contains__, now):
        for setting in filter(before[name].__contains__, now[name]):
            if setting not in ("answers", "reference") or now[name]["shown"] or not before[name]["shown"]:
                alike[setting, before[name][setting], now[name][setting]].append(name)
    for (setting, *values), names in alike.items():
        yield ChoiceChange(setting, tuple(names), *(list(v) if isinstance(v, tuple) else v for v in values))


def _by_column(spec: Specification) -> dict[str, dict[str, Any]]:
    if not isinstance(spec.source, SurveySource):
        return {}
    answers = {column.name: column.answers for column in spec.source.record.columns}
    analysed = spec.profile.names if spec.profile else ()
    tiers = {name: number for number, tier in enumerate(spec.knowledge.tiers, 1) for name in tier}
    found: dict[str, dict[str, Any]] = {}
    for choice in spec.source.preparation.columns:
        found[choice.name] = {"analysed": choice.name in analysed}
        if choice.name in analysed:
            found[choice.name] |= {
                "first": choice.name in spec.knowledge.first,
                "tier": tiers.get(choice.name),
                "answers": answers[choice.name],
                "reference": spec.question.references.get(choice.name),
                "missing_codes": len(choice.missing_codes) + len(choice.left_out),
                "shown": not choice.hidden,
            }
    return found


def _of_arrows(old: Specification, new: Specification) -> Iterator[ChoiceChange]:
    for rule in SENTENCES:
        before, now = (getattr(spec.knowledge.with_answers, rule) for spec in (old, new))
        for arrow in dict.fromkeys((*before, *now)):
            yield ChoiceChange(rule, arrow, arrow in before, arrow in now)


def data_differences(change: DataChange) -> tuple[Message, ...]:
    return tuple(_differences(change)) or (Message("It has the same columns and number of rows."),)


def _differences(change: DataChange) -> Iterator[Message]:
    if change.rows_now != change.rows_before:
        yield Plural(
            "It has {count} row, where the earlier file had {before}.",
            "It has {count} rows, where the earlier file had {before}.",
            count=change.rows_now,
            before=change.rows_before,
        )
    for names, said in (
        (change.added, Message("New columns: {columns}.")),
        (change.removed, Message("Columns that are gone: {columns}.")),
        (change.altered, Message("Columns whose answers differ: {columns}.")),
    ):
        others = Plural("{count} other", "{count} others", count=len(names) - MOST_NAMED)
        if names:
            yield said.given(columns=[*names[:MOST_NAMED], others] if len(names) > MOST_NAMED else names)
