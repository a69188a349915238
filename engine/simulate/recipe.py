"""The traits of a realistic world, each drawn from a broad range."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from engine.dataset import Array

STRENGTH_RANGE = (0.3, 10.0)  # a world's median link, as a log odds ratio
EVENNESS_RANGE = (0.15, 8.0)  # the Dirichlet concentration of its margins


def _log_between(position: float, low: float, high: float) -> float:
    return float(low * (high / low) ** position)


def _often_none(position: float, none: float) -> float:
    """Zero for the lowest `none` of positions, then rising to one."""
    return max(0.0, (position - none) / (1 - none))


def position_of(value: float, limits: tuple[float, float]) -> float:
    """Where a value lies, from 0 to 1, on one of the logarithmic ranges above."""
    return float(np.log(value / limits[0]) / np.log(limits[1] / limits[0]))


@dataclass(frozen=True)
class Recipe:
    links_per_variable: float
    strength: float
    strength_spread: float  # standard deviation of the logarithm, between links
    dilution: float  # each of k causes is weakened by k ** -dilution
    hubs_are_causes: bool
    max_parents: int
    convergence: float  # chance that an added link avoids the root causes
    closure: float  # chance that an added link closes a triangle
    deterministic: float  # share of variables that their causes all but fix
    ordinal: float  # the next five weigh the mechanisms against a nominal one of weight 1
    any_cause: float
    averaged: float
    skip: float
    arbitrary: float
    interaction: float
    alike_neighbours: float  # how far linked variables have similar margins
    evenness: float  # used only where no dataset gives the margins

    @classmethod
    def at(cls, positions: Array) -> Self:
        """The recipe at a point of the unit cube, which has one axis for each trait."""
        u = dict(zip(TRAITS, map(float, positions), strict=True))
        return cls(
            links_per_variable=float(np.interp(u["links_per_variable"], *_DENSITY_QUANTILES)),
            strength=_log_between(u["strength"], *STRENGTH_RANGE),
            strength_spread=0.1 + 1.1 * u["strength_spread"],
            dilution=0.8 * u["dilution"],
            hubs_are_causes=u["hubs_are_causes"] < 0.55,
            max_parents=int(np.interp(u["max_parents"], (0, 0.1, 0.7, 1), (2, 3, 5, 6.99))),
            convergence=min(1.0, 1.5 * u["convergence"]),
            closure=0.9 * u["closure"],
            deterministic=0.8 * _often_none(u["deterministic"], 0.5) ** 3,
            ordinal=10 * u["ordinal"] ** 2,
            any_cause=12 * _often_none(u["any_cause"], 0.3) ** 3,
            averaged=12 * _often_none(u["averaged"], 0.4) ** 3,
            skip=1.5 * _often_none(u["skip"], 0.4) ** 2,
            arbitrary=6 * _often_none(u["arbitrary"], 0.5) ** 3,
            interaction=0.5 * u["interaction"] ** 2,
            alike_neighbours=u["alike_neighbours"],
            evenness=_log_between(u["evenness"], *EVENNESS_RANGE),
        )


TRAITS = tuple(field.name for field in fields(Recipe))
_DENSITY_QUANTILES = ((0, 0.04, 0.2, 0.6, 0.87, 1), (0.2, 0.7, 1.0, 1.4, 2.0, 3.0))
