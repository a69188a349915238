"""Numbers and lists as people read them."""

import math
from collections.abc import Sequence
from datetime import date

UNDEFINED = "–"
_MONTHS = "January February March April May June July August September October November December"


def percent(share: float) -> str:
    """Whole percentages. Only everything is 100%, and only nothing is 0%."""
    if math.isnan(share):
        return UNDEFINED
    if 1e-9 < share <= 0.005:
        return "<1%"
    return f"{min(round(100 * share), 99 if share < 1 - 1e-9 else 100)}%"


def setting(share: float) -> str:
    """A share that the user typed, with none of its digits lost."""
    return f"{100 * share:.6g}%"


def percent_beside(share: float, target: float, floor: bool = True) -> str:
    """Like `percent`, but a share that misses its target (a floor or a ceiling) is never rounded onto it."""
    if math.isnan(share):
        return UNDEFINED
    sign, rounded = (1 if floor else -1), round(100 * share)
    if sign * (target - share) > 1e-9 and sign * (rounded - 100 * target) > -1e-9:
        return f"{rounded - sign}%"
    return percent(share)


def tenths(share: float) -> int:
    """Rounded from the percentage shown, so that 25% is never "about 2"."""
    return (round(100 * share) + 5) // 10


def of_ten(share: float) -> str:
    """How many out of ten: "about 7", "nearly all", "almost none"."""
    return {0: "almost none", 10: "nearly all"}.get(tenths(share), f"about {tenths(share)}")


def points(difference: float) -> str:
    """The size of a difference between two shares."""
    return count(round(100 * abs(difference)), "percentage point")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def money(amount: float, currency: str, exact: bool = False) -> str:
    """Rounded up, as a budget should be. A sign such as $ touches the number; a code such as KES does not."""
    currency = currency.strip()
    gap = " " if currency[-1:].isalpha() else ""
    if exact and amount % 1:
        return f"{currency}{gap}{amount:,.2f}"
    return f"{currency}{gap}{math.ceil(round(amount, 6)):,}"


def duration(seconds: float) -> str:
    if math.isnan(seconds):
        return UNDEFINED
    if seconds < 0.001:
        return "under 0.001 s"
    return f"{seconds:.2g} s" if seconds < 10 else f"{seconds:,.0f} s"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def long_date(day: date) -> str:
    """In English, whatever the computer's locale."""
    return f"{day.day} {_MONTHS.split()[day.month - 1]} {day.year}"
