"""The words for what a preparation saves: why a column is set aside, what was done to it, and its remarks."""

from collections.abc import Iterable

from pydantic import JsonValue

from engine.messages import Message, Plural, Text
from engine.remarks import Remark

_SET_ASIDE = {
    "by-hand": Message("Set aside by choice."),
    "not-listed": Message("Not among the columns chosen."),
    "named-cluster": Message("Named as the cluster column."),
    "people": Message("Holds people's names."),
    "long-numbers": Message("Holds long numbers, such as those of telephones or identity cards."),
    "map-position": Message("A map position."),
    "not-numbers": Message("Holds categories, which cannot be analysed as numbers."),
    "empty": Message("Empty: nobody answered."),
    "one-answer": Message("Everyone who answered gave the same answer."),
    "one-answer-left": Message("Has one answer in the rows that are analysed."),
    "almost-constant": Message("Almost constant: too few gave another answer to show any link."),
    "lists-ticks": Message("Lists several ticked answers in one cell; each has its own yes/no column."),
    "copy": Message('A copy of "{column}".'),
    "overlaps": Message('Overlaps with "{column}": one all but fixes the other.'),
    "scattered": Message("Too many different answers, none of them common: merge them by hand to use it."),
    "mixed": Message("Mixes numbers with many kinds of coded answer, so its ranges would mislead."),
    "unlabelled": Message("Holds many codes without labels, so its ranges would mean nothing."),
    "mostly-blank": Message("Blank or not asked for more than half of the rows."),
    "gated": Message('Who was asked depends on "{column}", so a "Not asked" answer would make false links.'),
    "costs-rows": Message("Its gaps would leave less than {share:.0%} of the rows."),
    "less-related": Message(
        "Usable, but {most} columns are enough: those most related to the outcome came first."
    ),
    "no-room": Message(
        "Usable, but {most} columns are enough: background and complete questions came first."
    ),
}
_DONE = {
    "as-numbers": Message("Used as numbers."),
    "cut-at": Message("Cut into ranges at {cuts}."),
    "cut": Message("Cut into ranges."),
    "yes-or-no": Message("Read as yes or no."),
    "categories": Plural("Used as {count} category.", "Used as {count} categories."),
    "withheld": Message("Its wording may be personal, so it is withheld until approved."),
    "merged": Plural("{count} rare answer is pooled.", "{count} rare answers are merged."),
    "renamed": Message("Answers were renamed or merged by hand."),
    "read-as-missing": Message("Read as missing: {values}."),
    "rare-missing": Message("Values that few people gave are read as missing."),
    "gaps-kept": Plural(
        '{count} row without an answer is kept as "{answer}".',
        '{count} rows without an answer are kept as "{answer}".',
    ),
    "gaps-left-out": Plural(
        "{count} row without a usable answer is left out.",
        "{count} rows without a usable answer are left out.",
    ),
}
_OF_THE_FILE = {
    "noted": Message("{text}"),  # a sentence that release 0.1.0 saved
    "example": Message("This is the bundled example. Its answers are simulated and describe no real people."),
    "flattered": Message(
        'These columns were chosen from many for being related to "{outcome}". Choosing and learning from '
        "the same rows flatters the result: links to it look stronger and surer than they would in new data."
    ),
    "unweighted": Message(
        "Survey weights are not used in learning, "
        "so the results describe the respondents, not the population."
    ),
    "lost-to-outcome": Message(
        "The {share:.0%} of rows that are left out may differ from the rest. "
        'Most have no answer to the outcome, "{outcome}".'
    ),
    "lost-to-gaps": Message(
        "The {share:.0%} of rows that are left out may differ from the rest. The most gaps are in {columns}."
    ),
    "shared-gaps": Message(
        '"{first}" and "{second}" keep their blanks as an answer, and tend to be blank for the same rows. '
        "Such columns look linked because of who was asked or replied, whatever was said."
    ),
    "clusters": Plural(
        '"{column}" groups the rows into {count} cluster.',
        '"{column}" groups the rows into {count} clusters.',
    ),
}
_ANSWERS = {
    "any-number": Message("any number"),
    "under": Message("under {high}"),
    "over": Message("over {low}"),
    "from-to": Message("{low} to {high}"),
    "from-to-under": Message("{low} to under {high}"),
    "or-more": Message("{low} or more"),
    "or-less": Message("{high} or less"),
    "either": Message("{low} or {high}"),
    "about": Message("about {middle}"),
    "value": Message("value {number}"),
    "rare-answer": Message("rare answer {number}"),
    "rare-answers": Message("Other or rare answers"),
    "blank": Message("(blank)"),
    "not-asked": Message("Not asked"),
    "no-answer": Message("No answer"),
    "no": Message("No"),
    "yes": Message("Yes"),
}
WORDINGS: dict[str, Message] = _SET_ASIDE | _DONE | _OF_THE_FILE | _ANSWERS


def remark(id: str, **arguments: JsonValue) -> Remark:
    return Remark(id=id, arguments=arguments)


def said(remark: Remark) -> Message:
    if remark.id in WORDINGS:
        return remark.message(WORDINGS)
    from engine.survey.preparing.roles import REASONS

    return remark.message(REASONS)


def sentences(remarks: Iterable[Remark]) -> str:
    return " ".join(str(said(each)) for each in remarks)


class MadeUp(str):
    """An answer that the program named. It reads as in the CSV files, and its `remark` can be translated."""

    remark: Remark


def made_up(id: str, **arguments: JsonValue) -> MadeUp:
    name = MadeUp(_ANSWERS[id].id.format(**arguments))
    name.remark = remark(id, **arguments)
    return name


def shown(answer: str) -> Text:
    return said(answer.remark) if isinstance(answer, MadeUp) else answer


RARE = made_up("rare-answers")
BLANK_LEVEL = made_up("blank")
NOT_ASKED = made_up("not-asked")
NO_ANSWER = made_up("no-answer")
UNTICKED, TICKED = made_up("no"), made_up("yes")
# A saved choice holds these as plain text.
OWN_LEVELS: dict[str, str] = {name: name for name in (BLANK_LEVEL, NOT_ASKED, NO_ANSWER, UNTICKED, TICKED)}
