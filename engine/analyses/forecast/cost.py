"""What trials cost on the reference machine, and how many of them each effort can afford.

The number of trials follows from these formulae and never from a clock, so a seed fixes the result.
"""

from typing import NamedTuple

import numpy as np

from engine.analyses.forecast.design import anchor, reordered, simulated_sizes, stressed
from engine.learn.learners import LEARNERS, Algorithm
from engine.specification import Effort, Size, Specification
from engine.vocabulary import STRESSES
from engine.worlds.choice import anchored, clustering, design_effect


class Allowance(NamedTuple):
    """CPU seconds to spend, and bounds on the trials for each structure type and size."""

    seconds: float
    fewest: int
    first: int
    most: int
    known: int  # samples of a known network


ALLOWANCES: dict[Effort, Allowance] = {
    "quick": Allowance(seconds=35, fewest=2, first=10, most=10, known=6),
    "standard": Allowance(seconds=240, fewest=4, first=12, most=40, known=20),
    "thorough": Allowance(seconds=2400, fewest=10, first=40, most=160, known=60),
}

# Seconds for 40 variables of three levels: a fixed part, and a part for each 5,000 rows.
_WORLD = (0.02, 0.002)  # building and sampling it
_CLUSTERING = 0.025
_SCORING = (0.006, 0.0005)  # one learned graph
_SIGNALS = (0.03, 0.02)  # beyond the four searches
_PUBLISHED_FACTOR = 1.5  # their hubs have far more parents
_LOOK_ALIKE_FACTOR = 1.6  # worlds that copy real surveys are denser, and their margins harder to fit


def _seconds(parts: tuple[float, float], size: Size) -> float:
    return parts[0] + parts[1] * size.samples / 5000


def search_seconds(spec: Specification, algorithm: Algorithm, size: Size) -> float:
    width, cost = (size.variables / 40) ** 1.6, LEARNERS[algorithm].cost
    if spec.worlds.continuous:
        return cost.fixed * width
    seconds = _seconds((cost.fixed, cost.per_5000_rows), size) * width * (average_levels(spec) / 3) ** 0.5
    seconds *= min(2.0, design_effect(*clustering(spec)) ** 0.25)  # false links make searches longer
    return seconds * (_PUBLISHED_FACTOR if spec.worlds.kind == "published" else _likeness(spec))


def world_seconds(spec: Specification, size: Size) -> float:
    clustered = clustering(spec)[1] > 0
    return (_seconds(_WORLD, size) + _CLUSTERING * clustered) * size.variables / 40 * _likeness(spec)


def _likeness(spec: Specification) -> float:
    return _LOOK_ALIKE_FACTOR if anchored(spec) else 1.0


def trial_seconds(
    spec: Specification, size: Size, with_signals: bool = False, learners: tuple[Algorithm, ...] = ()
) -> float:
    width, learners = size.variables / 40, learners or spec.learners
    searches = sum(search_seconds(spec, a, size) for a in (LEARNERS if with_signals else learners))
    scoring = _seconds(_SCORING, size) * len(learners) * width * _likeness(spec)
    if spec.worlds.kind == "published":  # dense graphs make interventions dear
        scoring *= min(2.5 * width**2, 10)
    signals = with_signals * _seconds(_SIGNALS, size) * width**1.6 * _likeness(spec)
    return 0.004 + searches + world_seconds(spec, size) + scoring + signals


def trial_memory(spec: Specification, size: Size) -> int:
    return size.variables * size.samples * (24 if spec.worlds.continuous else 6) + 100_000_000


def average_levels(spec: Specification) -> float:
    if spec.profile and spec.profile.margins:
        return float(np.mean([len(margin) for margin in spec.profile.margins]))
    return spec.worlds.levels


def round_seconds(spec: Specification) -> float:
    """One more world of every structure type, at every size and under every stress."""
    each = sum(trial_seconds(spec, size, size == anchor(spec)) for size in simulated_sizes(spec))
    middling = Size(spec.variables[len(spec.variables) // 2], spec.samples[-1])
    variants = len(STRESSES) * stressed(spec) + reordered(spec)
    each += variants * trial_seconds(spec, spec.size if spec.assessing else middling)
    return each * len(spec.worlds.structure_types)


def trial_counts(spec: Specification) -> list[int]:
    """The numbers of trials after which the recommendation is looked at; the last is the cap."""
    if spec.trials:
        return [max(spec.trials, spec.trials_done)]
    allowance = ALLOWANCES[spec.effort]
    affordable = int(allowance.seconds / round_seconds(spec))
    cap = int(np.clip(affordable, allowance.fewest, allowance.most))
    first = cap if spec.effort == "quick" else min(allowance.first, cap)
    return sorted({max(count, spec.trials_done) for count in (*range(first, cap, max(2, first // 3)), cap)})


def expected_seconds(spec: Specification) -> float:
    """CPU seconds for the whole forecast, supposing that it settles two thirds of the way to the cap."""
    counts = trial_counts(spec)
    known = ALLOWANCES[spec.effort].known if spec.source and spec.source.kind == "network" else 0
    return (counts[0] + 2 * counts[-1]) / 3 * round_seconds(spec) + known * trial_seconds(spec, spec.size)
