"""Who is studied: conditions such as "Age >= 20", which are parsed and never evaluated as code."""

import operator
import re
from collections.abc import Iterator, Sequence

import numpy as np

from engine.dataset import Array
from engine.errors import UserError
from engine.limits import FEWEST_SHOWN
from engine.messages import Message
from engine.survey.choices import ColumnChoice, Condition, Operator, Preparation
from engine.survey.numerals import number_text, parse_number
from engine.survey.preparing.levels import amounts, codes_of, levels_of
from engine.survey.preparing.matching import codes_called, find_column
from engine.survey.preparing.review import review_of
from engine.survey.table import BLANK, Column, Survey

MOST_OFFERED = 200
_SPELLINGS: dict[Operator, str] = {
    "!=": r"!=|<>|~=|≠|\s(?:not\s+in|is\s+not)\b",
    ">=": ">=|=>|≥",
    "<=": "<=|=<|≤",
    "=": r"==|=|\s(?:in|is)\b",
    ">": ">",
    "<": "<",
}
_OPERATOR = re.compile("|".join(f"({spelling})" for spelling in _SPELLINGS.values()), re.IGNORECASE)
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_MIRRORED: dict[Operator, Operator] = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}
_BETWEEN = re.compile(r"(.+?)\s+(?:is\s+)?between\s+(\S+)\s+and\s+(\S+)", re.IGNORECASE)
_AND = re.compile(r"\s+and\s+|\s*&&?\s*", re.IGNORECASE)
_OR = re.compile(r"\s+or\s+|\s*[,;|]+\s*", re.IGNORECASE)
_UNREADABLE = Message(
    'The condition "{text}" cannot be read: write a column, one of = != < <= > >= and a value, '
    'such as "Age >= 20".'
)
_TWO_AT_ONCE = Message(
    'The condition "{text}" cannot be read: join conditions with "and", or list answers, '
    'as in "Region = North, South".'
)


def parse_conditions(survey: Survey, text: str) -> tuple[Condition, ...]:
    """The conditions in a typed text, with its columns and answers spelt as the file has them."""
    try:
        return _parsed(survey, text.strip())
    except UserError:
        parts = _AND.split(text.strip())  # only now, since an answer may hold the word "and"
        if len(parts) == 1 or not all(map(_OPERATOR.search, parts)):
            raise
    return tuple(condition for part in parts for condition in _parsed(survey, part.strip("() ")))


def rows_matching(
    survey: Survey, conditions: Sequence[Condition], preparation: Preparation | None = None
) -> Array:
    """For each row, whether it meets every condition. A missing answer meets none."""
    rows = np.ones(survey.rows, bool)
    for condition in conditions:
        column = find_column(survey, condition.column, "where")
        choice = preparation.choice(column.name) if preparation else review_of(survey, column.name).choice
        rows &= _codes_matching(column, choice, condition)[column.codes]
    return rows


def offered_values(survey: Survey, name: str) -> list[str]:
    """A column's answers, to choose among. There are none for a quantity, which is compared with a number."""
    review = review_of(survey, name)
    if review.choice.use == "binned" or review.column.size > MOST_OFFERED:
        return []
    answers = levels_of(review.column, review.choice.but(private=False)).answers
    return list(dict.fromkeys(review.column.answer(a.codes[0]) for a in answers if a.kind != "gap"))


def _parsed(survey: Survey, text: str) -> tuple[Condition, ...]:
    if between := _BETWEEN.fullmatch(text):
        name, low, high = between.groups()
        return _condition(survey, name, ">=", low), _condition(survey, name, "<=", high)
    splits, refusal = list(_splits(text)), None
    for left, sign, right in splits:  # a column's name or an answer may itself hold an operator
        try:
            return (_condition(survey, left, sign, right),)
        except UserError as error:
            if _unquoted(left) in survey.named or refusal is None:
                refusal = error
    if splits and not np.isnan(parse_number(splits[0][0])):  # as in 20 <= Age, or 20 <= Age < 60
        number, sign, rest = splits[0]
        name = next((left for left, _, _ in _splits(rest)), rest)
        return _condition(survey, name, _MIRRORED[sign], number), *(
            _parsed(survey, rest) if name != rest else ()
        )
    if len(splits) > 1 and _OR.search(text):
        raise UserError(_TWO_AT_ONCE.given(text=text), "where")
    raise refusal or UserError(_UNREADABLE.given(text=text), "where")


def _splits(text: str) -> Iterator[tuple[str, Operator, str]]:
    for match in _OPERATOR.finditer(text):
        left, right = text[: match.start()].strip(), text[match.end() :].strip()
        if left and right:
            yield left, list(_SPELLINGS)[(match.lastindex or 1) - 1], right


def _unquoted(text: str) -> str:
    quoted = re.fullmatch(r"""["'`“‘«]([^"`“”«»]*)["'`”’»]""", text.strip())
    return (quoted[1] if quoted else text).strip()


def _condition(survey: Survey, name: str, sign: Operator, typed: str) -> Condition:
    column = find_column(survey, _unquoted(name), "where")
    choice, values = review_of(survey, column.name).choice, [_unquoted(typed)]
    listed = [_unquoted(part) for part in _OR.split(typed.strip("()[]{} ")) if part]
    if sign not in _COMPARE and not codes_called(column, values[0]) and listed:
        values = listed
    _codes_matching(column, choice, Condition(column=column.name, operator=sign, values=tuple(values)))
    spelt = [
        column.answer(codes[0])
        if (codes := codes_called(column, value))
        else number_text(parse_number(value))
        for value in values
    ]
    return Condition(column=column.name, operator=sign, values=tuple(spelt))


def _codes_matching(column: Column, choice: ColumnChoice, condition: Condition) -> Array:
    matching = np.zeros(column.size, bool)
    if condition.operator in _COMPARE:
        codes, ranks, limit = _scale(column, choice, condition.values[0])
        matching[codes] = _COMPARE[condition.operator](ranks, limit)
        return matching
    for value in condition.values:
        if not (called := codes_called(column, value)):
            raise UserError(_no_such_answer(column, choice, value), "where")
        matching[called] = True
    if condition.operator == "!=":
        matching = ~matching
        matching[[BLANK, *codes_of(column, choice.missing_codes + choice.left_out)]] = False
    return matching


def _scale(column: Column, choice: ColumnChoice, value: str) -> tuple[Array, Array, float]:
    """The codes that have an order, the rank of each, and the rank of `value`."""
    numbers, called = amounts(column, choice), codes_called(column, value)
    if called and called[0] in numbers:
        return numbers, column.numbers[numbers - 1], column.numbers[called[0] - 1]
    limit = parse_number(value)
    if len(numbers) > max(len(column.words) - len(choice.missing_codes), 1) and not np.isnan(limit):
        return numbers, column.numbers[numbers - 1], limit
    if called:
        answers = levels_of(column, choice.but(use="categorical", private=False)).answers
        steps = [int(answer.codes[0]) for answer in answers if answer.kind == "step"]
        if called[0] in steps:
            return np.array(steps), np.arange(len(steps)), steps.index(called[0])
    if len(numbers) > len(column.words):
        wrong = Message('"{column}" holds numbers, and "{value}" is not one: compare it with a number.')
    else:
        wrong = Message(
            '"{column}" has no order in which to place "{value}": choose its answers with = or !=.'
        )
    raise UserError(wrong.given(column=column.name, value=value), "where")


def _no_such_answer(column: Column, choice: ColumnChoice, value: str) -> Message:
    counts = column.counts()
    counts[[BLANK, *codes_of(column, choice.missing_codes)]] = 0
    common = [int(code) for code in np.argsort(-counts, kind="stable")[:6] if counts[code] >= FEWEST_SHOWN]
    if choice.hidden or not common:
        return Message(
            'Nobody answered "{value}" to "{column}": check its spelling.', value=value, column=column.name
        )
    unknown = Message('Nobody answered "{value}" to "{column}": write an answer such as {answers:or}.')
    return unknown.given(
        value=value, column=column.name, answers=[f'"{column.answer(code)}"' for code in common]
    )
