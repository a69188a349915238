"""What a team knows of time order, as a tier for each variable.

As in `Knowledge`, no arrow leads to an earlier tier, and none into tier 0 from outside it.
"""

import numpy as np

from engine.dataset import Array
from engine.graphs.dag import ancestors, topological_order
from engine.graphs.knowledge import Constraints, Knowledge
from engine.simulate.realistic import NO_TIER
from engine.specification import Specification, TimeOrder

EARLIER_TIERS = 3  # before the outcome, where a plan expects tiers


def team_tiers(spec: Specification) -> Array | None:
    """Of the dataset's columns, or None where the team gave no time order and none is taken to come first."""
    if spec.profile is None:
        return None
    tier_of = {name: number for number, tier in enumerate(spec.knowledge.tiers) for name in tier}
    tier_of |= dict.fromkeys(spec.knowledge.first, 0)
    tiers = np.array([tier_of.get(name, NO_TIER) for name in spec.profile.names])
    return tiers if (tiers != NO_TIER).any() else None


def expected_tiers(dag: Array, outcome: int, known: TimeOrder) -> Array | None:
    """A true time order for a world, in which only the outcome's own effects come after it."""
    if known == "none":
        return None
    tiers = np.where(ancestors(dag)[outcome], EARLIER_TIERS + 1, EARLIER_TIERS - 1)
    tiers[outcome] = EARLIER_TIERS
    if known == "tiers":
        order = topological_order(dag)
        for tier, members in enumerate(np.array_split(order[tiers[order] < EARLIER_TIERS], EARLIER_TIERS)):
            tiers[members] = tier
    return tiers


def knowledge_of(tiers: Array, names: tuple[str, ...]) -> Knowledge:
    members = (np.flatnonzero(tiers == tier) for tier in range(tiers.max() + 1))
    return Knowledge(tiers=tuple(tuple(names[v] for v in tier) for tier in members))


def constraints_of(tiers: Array | None) -> Constraints | None:
    if tiers is None:
        return None
    names = tuple(map(str, range(len(tiers))))
    return knowledge_of(tiers, names).constraints(names)
