"""Survey weights, and columns of counts. Either changes every figure, so a name alone is seldom enough."""

import math
from collections.abc import Sequence

from engine.survey.preparing.role_names import is_called, mentions
from engine.survey.preparing.values import Values, are_distinct_rows, is_shared_within
from engine.survey.table import Column

MOST_TABULATED = 15  # columns in a table of counts


def could_weigh(values: Values) -> bool:
    return values.distinct > 1 and not len(values.words) and not values.is_coded and values.numbers[0] >= 0


def is_weight(values: Values, clusters: Sequence[Column], beside_height: bool) -> bool:
    """The weaker the name, the more the values must show."""
    column = values.column
    if not could_weigh(values) or (values.whole and values.numbers[-1] < 10 and values.distinct < 8):
        return could_weigh(values) and is_called(column, "~ <design> <weight> ~")
    weighs = mentions(column, "<weight>")
    if mentions(column, "<body>"):
        return False
    if is_called(column, "~ <sampling_weight>\\d* ~"):
        return True
    if weighs and is_called(
        column, "~ <sampling> (?:\\w+ )?<weight>\\d* ~|~ <weight>(?: <of>)? <sampling>\\d* ~"
    ):
        return True
    named = (
        weighs
        or mentions(column, r"\w+(?:weight|wgt|wght|wt)|wt\w+")
        or is_called(column, "<doubtful_weight>")
    )
    fine = (values.numbers.round(3) != values.numbers).mean() > 0.5
    normalised = not values.whole and abs(values.mean - 1) < (0.3 if named else 0.001)
    if not named and not (normalised and fine):
        return False
    if values.distinct > 7 and any(is_shared_within(column, cluster) for cluster in clusters):
        return True
    if not named or normalised:
        return named
    bare = is_called(column, r"(?:<weight>|<doubtful_weight>)(?: ?\d+)?")
    like_a_body = values.mean < 250 or (values.whole and values.spread < 0.55)  # in grams
    if like_a_body and weighs:
        return bare and fine and values.spread > 0.55 and not beside_height
    return bare and values.distinct > 7 and values.mean > 20 and not mentions(column, "<child>")


def is_count(values: Values, columns: Sequence[Column]) -> bool:
    """In a table of counts each combination of answers has one row, which chance would not bring about."""
    column, rows = values.column, len(values.column.codes)
    if not (could_weigh(values) and values.whole and is_called(column, "<count>|<sure_count>")):
        return False
    others = [other for other in columns if other is not column and 2 < other.size <= rows]
    if not 2 <= len(others) <= MOST_TABULATED or not are_distinct_rows(others):
        return False
    combinations = math.prod(other.size - 1 for other in others)
    expected_repeats = rows**2 / (2 * combinations)
    return expected_repeats >= (0.5 if is_called(column, "<sure_count>") else 5) or combinations == rows
