"""The traits of a realistic world, each drawn from a broad range."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from engine.dataset import Array

STRENGTH_RANGE = (0.3, 10.0)  # a world's median link, as a log odds ratio
EVENNESS_RANGE = (0.15, 8.0)  # the Dirichlet concentration of its margins
FAINT_RANGE = (0.2, 1.3)  # the median of its faint links
DENSE_SHARE, MOST_FAINT_CAUSES = 0.38, 9.0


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
    gates: float  # share of variables that are worked out from their causes, where their margins allow
    faint_causes: float  # links per variable, beyond the main ones
    faint_strength: float
    evenness: float  # used only where no dataset gives the margins

    @classmethod
    def at(cls, positions: Array) -> Self:
        """The recipe at a point of the unit cube, which has one axis for each trait."""
        u = dict(zip(TRAITS, map(float, positions), strict=True))
        faint_causes = MOST_FAINT_CAUSES * _often_none(u["faint_causes"], 1 - DENSE_SHARE) ** 0.8
        # Where causes are many they mostly add up, and fewer answers are fixed by others.
        tabular, fixing = (0.2, 0.5) if faint_causes else (1.0, 1.0)
        return cls(
            links_per_variable=float(np.interp(u["links_per_variable"], *_DENSITY_QUANTILES)),
            strength=_log_between(u["strength"], *STRENGTH_RANGE),
            strength_spread=0.1 + 1.1 * u["strength_spread"],
            dilution=0.8 * u["dilution"],
            hubs_are_causes=u["hubs_are_causes"] < 0.55,
            max_parents=int(np.interp(u["max_parents"], (0, 0.1, 0.7, 1), (2, 3, 5, 6.99))),
            convergence=min(1.0, 1.5 * u["convergence"]),
            closure=0.9 * u["closure"],
            deterministic=fixing * 0.8 * _often_none(u["deterministic"], 0.5) ** 3,
            ordinal=10 * u["ordinal"] ** 2,
            any_cause=tabular * 12 * _often_none(u["any_cause"], 0.3) ** 3,
            averaged=tabular * 12 * _often_none(u["averaged"], 0.4) ** 3,
            skip=1.5 * _often_none(u["skip"], 0.4) ** 2,
            arbitrary=tabular * 6 * _often_none(u["arbitrary"], 0.5) ** 3,
            interaction=0.5 * u["interaction"] ** 2,
            alike_neighbours=u["alike_neighbours"],
            gates=fixing * _often_none(u["gates"], 0.55),
            faint_causes=faint_causes,
            faint_strength=_log_between(u["faint_strength"], *FAINT_RANGE),
            evenness=_log_between(u["evenness"], *EVENNESS_RANGE),
        )


TRAITS = tuple(field.name for field in fields(Recipe))
_DENSITY_QUANTILES = ((0, 0.04, 0.2, 0.6, 0.87, 1), (0.2, 0.7, 1.0, 1.4, 2.0, 3.0))
