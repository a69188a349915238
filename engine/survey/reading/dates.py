"""The dates and times of statistical packages, which are numbers with a display format."""

import re
from typing import NamedTuple

import numpy as np

from engine.dataset import Array

_FIRST, _LAST = np.datetime64("1600-01-01"), np.datetime64("2999-12-31")


class Clock(NamedTuple):
    """A number counts `step`s of a numpy `unit` from the `epoch`, which a time of day lacks."""

    epoch: str | None
    unit: str
    step: float = 1
    shown: str = "D"


_SAS_DAYS = (
    r"(?:DATE|DAY|(?:DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM)[BCDNPS]?|[EB]8601DA|IS8601DA"
    r"|WEEKDAT[EX]|MONYY|WORDDAT[EX])"
)
_SAS = {
    r"(?:DATETIME|DATEAMPM|[EB]8601D[TN]|IS8601DT)[\d.]*": Clock("1960-01-01", "s", shown="s"),
    rf"{_SAS_DAYS}[\d.]*": Clock("1960-01-01", "D"),
    r"(?:TIME|HHMM|TOD|[EB]8601TM|IS8601TM)[\d.]*": Clock(None, "s", shown="s"),
}
_CLOCKS = {
    "Stata": {
        r"%-?t[cC].*": Clock("1960-01-01", "s", 0.001, "s"),
        r"%-?t?d.*": Clock("1960-01-01", "D"),
        r"%-?tw.*": Clock("1960-01-01", "D", 365.25 / 52),
        r"%-?tm.*": Clock("1960-01", "M"),
        r"%-?tq.*": Clock("1960-01", "M", 3),
        r"%-?th.*": Clock("1960-01", "M", 6),
    },
    "SPSS": {
        r"(?:DATETIME|YMDHMS)[\d.]*": Clock("1582-10-14", "s", shown="s"),
        r"(?:[AEJS]?DATE|QYR|MOYR|WKYR)[\d.]*": Clock("1582-10-14", "s"),
        r"[DM]?TIME[\d.]*": Clock(None, "s", shown="s"),
    },
    "SAS": _SAS,
    "SAS transport": _SAS,
    "R": {"Date": Clock("1970-01-01", "D"), "POSIXct": Clock("1970-01-01", "s", shown="s")},
}


def clock_of(kind: str, display: str | None) -> Clock | None:
    return next((c for pattern, c in _CLOCKS[kind].items() if re.fullmatch(pattern, display or "")), None)


def written(numbers: Array, clock: Clock) -> list[str]:
    """Each in ISO 8601, or "" for a number that is no possible date."""
    steps = np.floor(np.clip(numbers * clock.step, -1e12, 1e12)).astype(np.int64)
    if clock.epoch is None:
        return [f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}" if s >= 0 else "" for s in steps.tolist()]
    moments = np.datetime64(clock.epoch) + steps.astype(f"timedelta64[{clock.unit}]")
    texts = moments.astype(f"datetime64[{clock.shown}]").astype(str)
    possible = (moments >= _FIRST) & (moments <= _LAST)
    return [text.replace("T", " ") for text in np.where(possible, texts, "").tolist()]
