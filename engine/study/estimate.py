"""How long a run will take on this machine, before it starts and while it goes."""

import time
from dataclasses import dataclass

from engine.messages import Message, Plural, Text
from engine.specification import Specification
from engine.study import first_use, machine
from engine.study.schedule import expected_seconds

START_SECONDS = 3.0  # on the reference machine, for the workers to start and load their kernels
TRUST_SECONDS = 10.0  # of running, after which the observed pace counts as much as the predicted one


@dataclass(frozen=True)
class Progress:
    stage: Text
    done: int  # of the stage's tasks; 0 of 0 while kernels compile or data load
    total: int
    fraction: float  # of the whole run; never falls
    seconds_left: float


def estimate_seconds(spec: Specification, workers: int | None = None) -> float:
    """Wall-clock seconds for a fresh run, with compilation if this is the first."""
    count = machine.parallel(workers)
    preparing = first_use.seconds_to_compile(first_use.uncompiled(), count)
    return (START_SECONDS + preparing + expected_seconds(spec) / count) * machine.slowness()


def in_words(seconds: float) -> Message:
    """No more exact than an estimate deserves: "about 40 seconds", "about 3 minutes"."""
    if seconds < 55:
        return Message("about {count} seconds", count=max(10, round(seconds / 10) * 10))
    if seconds < 5400:
        minutes = round(seconds / 60) if seconds < 900 else round(seconds / 300) * 5
        return Plural("about a minute", "about {count} minutes", count=minutes)
    return Message("about {hours:g} hours", hours=round(seconds / 1800) / 2)


class Pace:
    """Follows a run in reference seconds, and moves from the predicted pace to the observed one."""

    def __init__(self, expected: float, workers: int | None) -> None:
        self._expected = expected
        self._predicted = machine.slowness() / machine.parallel(workers)
        self._passed = self._worked = self._elapsed = self._queued = self._fraction = 0.0
        self._last = time.monotonic()

    def begin(self, reused: float, queued: float) -> None:
        self._passed += reused
        self._queued = queued
        self._last = time.monotonic()

    def finish(self, seconds: float) -> None:
        self._passed += seconds
        self._worked += seconds
        self._queued -= seconds

    def progress(self, stage: Text, done: int, total: int, delay: float = 0.0) -> Progress:
        """`delay` is waiting still to come that is no task's, in this machine's seconds."""
        now = time.monotonic()
        if total:
            self._elapsed += min(now - self._last, 5.0)  # a longer gap is the laptop sleeping
        self._last = now
        left = max(self._expected - self._passed, self._queued, 0.02 * self._passed)
        self._fraction = max(self._fraction, self._passed / (self._passed + left or 1.0))
        pace = (self._elapsed + TRUST_SECONDS) / (self._worked + TRUST_SECONDS / self._predicted)
        return Progress(stage, done, total, self._fraction, delay + left * pace)
