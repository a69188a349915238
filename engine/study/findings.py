"""Everything that a study found, computed from its saved results alone."""

from dataclasses import dataclass
from datetime import date

from engine.analyses.forecast.findings import Forecast
from engine.analyses.links.findings import LearnedNetwork
from engine.specification import Specification


@dataclass(frozen=True, eq=False)
class Findings:
    specification: Specification
    version: str  # of the program that ran the trials
    date: date  # when the study was started
    complete: bool  # a partial result must never be shown as final
    failed: int  # tasks that failed even when retried
    forecast: Forecast | None  # None for `learn`, or before any trial has finished
    network: LearnedNetwork | None  # None without the user's own data
