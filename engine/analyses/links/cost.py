"""How large a calibration study each effort affords. Formulae decide, never a clock."""

from dataclasses import replace
from typing import NamedTuple

from engine.analyses.forecast.cost import MEASURED, Costs
from engine.analyses.links.panel import MOST_ROWS, PANEL_ROWS
from engine.learn.learners import LEARNERS, Algorithm, suited_to
from engine.specification import Effort, Size, Specification

FEWEST_WORLDS = 3
FEWEST_RESAMPLES = 10
FEWEST_ROWS = 2000  # to which a larger dataset's worlds may be cut
LARGEST_BATCH = 10  # resamples in a task
DRAWING_SECONDS = 0.002  # to draw a resample and set up its search
REAL_DRAWING_SECONDS = 0.01  # with the weights and measurements of real rows
TESTS_SECONDS = 0.004  # for the tests around one variable's links
RESAMPLE_FACTOR = 1.6  # a search shares no counts with other learners, and repeated rows make it longer


class ResampleAllowance(NamedTuple):
    seconds: float
    worlds: int
    resamples: int  # for each world and method


ALLOWANCES: dict[Effort, ResampleAllowance] = {
    "quick": ResampleAllowance(seconds=6, worlds=12, resamples=20),
    "standard": ResampleAllowance(seconds=24, worlds=30, resamples=20),
    "thorough": ResampleAllowance(seconds=1500, worlds=60, resamples=200),
}


class CalibrationSize(NamedTuple):
    worlds: int
    resamples: int
    rows: int

    @property
    def searches(self) -> int:
        return self.worlds * (2 * self.resamples + 1)


def one_search(costs: Costs, algorithm: Algorithm, rows: int) -> float:
    """Of a world's resample, with its share of building the world, which each batch does again."""
    size, costs = Size(costs.spec.size.variables, rows), replace(costs, chosen=algorithm)
    building = (costs.world(size) + costs.filling(size, (algorithm,))) / (2 * LARGEST_BATCH)
    factor = RESAMPLE_FACTOR * (costs.rates.additive_vote if LEARNERS[algorithm].additive else 1)
    return DRAWING_SECONDS + building + factor * costs.search(algorithm, size)


def one_resample(spec: Specification, algorithm: Algorithm, voting: bool = False) -> float:
    """A search of the user's rows. One that is only `voting` may be briefer."""
    factor = LEARNERS[algorithm].cost.real_rows_factor
    if voting and LEARNERS[algorithm].additive and spec.resampling == "bootstrap":
        factor *= MEASURED.additive_vote
    return REAL_DRAWING_SECONDS + factor * Costs(spec, algorithm).search(algorithm, spec.size)


def one_panel(costs: Costs, size: Size) -> float:
    searches = 0.0
    for algorithm in suited_to(costs.spec.worlds.continuous):
        rows = min(size.samples, MOST_ROWS.get(algorithm, PANEL_ROWS))
        searches += costs.search(algorithm, size._replace(samples=rows))
    return RESAMPLE_FACTOR * searches + TESTS_SECONDS * size.variables * (1 + costs.dense)


def calibration_size(spec: Specification, algorithm: Algorithm) -> CalibrationSize | None:
    """The largest study within the allowance, or None if there is to be none.

    Resamples and worlds shrink in turn, then the rows are halved. A study never has more resamples
    than the user's own data get, nor more worlds than a fixed number of trials gives the forecast.
    """
    if not spec.assessing or not spec.resamples:
        return None
    allowance = ALLOWANCES[spec.effort]
    worlds = min(allowance.worlds, (spec.trials or allowance.worlds) * len(spec.worlds.structure_types))
    size = CalibrationSize(worlds, min(allowance.resamples, spec.resamples), spec.size.samples)
    while size.searches * one_search(Costs(spec).priced, algorithm, size.rows) > allowance.seconds:
        if size.resamples > max(FEWEST_RESAMPLES, size.worlds):
            size = size._replace(resamples=max(FEWEST_RESAMPLES, size.resamples * 4 // 5))
        elif size.worlds > FEWEST_WORLDS:
            size = size._replace(worlds=size.worlds - 1)
        elif size.rows > FEWEST_ROWS:
            size = size._replace(rows=max(FEWEST_ROWS, size.rows // 2))
        else:
            return None
    return size
