"""OrderMCMC (after Kuipers, Suter and Moffa): anneal over orders, widen the parent sets, and repeat."""

from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.graphs.cpdag import cpdag_of
from engine.graphs.dag import topological_order
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.scores import LEAST_GAIN, MAX_PARENTS, Score
from engine.learn.kernel.terms import Terms
from engine.learn.limits import Limit
from engine.learn.searches.order_chain import Chain, anneal, chain_from, settle
from engine.learn.searches.parent_sets import ParentSets, no_parent_sets
from engine.learn.searches.widening import AFRESH, AHEAD, CHOSEN, NEARBY, TURNED, Climber, climber_for, widen

HEAT_PER_ROW = (0.01, 0.002, 0.03)  # successive rounds start this hot, since scores grow with the rows
LEAST_HEAT, COLD, FROZEN = 2.0, 0.5, 0.01
STAGES, SWEEPS = 5, 5  # of cooling in a round, and in each stage
PATIENCE = 3  # rounds without a better graph that end the search
MAX_ROUNDS = 30
MAX_POLISHES = 100


class SearchEffort(NamedTuple):
    """A `thorough` search also looks for parents that pay only together.

    Where many small causes add up, that takes most of the time and finds nothing, and a full list of parent
    sets only forgets stale ones.
    """

    thorough: bool = True
    sweeps: int = SWEEPS
    rounds: int | None = None  # at most; a few will do for one vote among many


def _round(
    terms: Terms,
    score: Score,
    sets: ParentSets,
    climber: Climber,
    chain: Chain,
    heat: float,
    effort: SearchEffort,
) -> float:
    """Cool from `heat`, then widen and polish until nothing gains. Returns the order's score."""
    cooling = (COLD / heat) ** (1 / STAGES)
    for stage in range(STAGES):
        anneal(sets, chain, heat * cooling**stage, heat * cooling ** (stage + 1), effort.sweeps)
        widen(terms, score, sets, climber, chain, CHOSEN)
    if effort.thorough:
        widen(terms, score, sets, climber, chain, AHEAD)
    widen(terms, score, sets, climber, chain, AFRESH)
    value = settle(sets, chain)
    for _ in range(MAX_POLISHES):
        for way in (TURNED, NEARBY) if effort.thorough else (CHOSEN,):
            widen(terms, score, sets, climber, chain, way)
        before, value = value, anneal(sets, chain, FROZEN, FROZEN, 3)
        if value < before + LEAST_GAIN:
            break
    return value


def _mostly_fixed(constraints: Constraints) -> bool:
    """As when a few follow-up questions are added to a network."""
    fixed = constraints.forbidden | constraints.required
    return bool((fixed & fixed.T).mean() > 0.75)


def _chosen_dag(sets: ParentSets, chain: Chain) -> Array:
    size = len(chain.order)
    chosen = sets.members[np.arange(size), chain.chosen]
    return np.unpackbits(chosen.view(np.uint8), axis=1, count=size, bitorder="little").T.astype(bool)


def order_mcmc(
    terms: Terms,
    score: Score,
    constraints: Constraints,
    effort: SearchEffort = SearchEffort(),  # noqa: B008 (frozen)
) -> tuple[Array, list[Limit]]:
    """The CPDAG of the best DAG found, and the limits that were reached."""
    thorough, _, rounds = effort
    sets, climber = no_parent_sets(len(constraints.required)), climber_for(constraints)
    chain = chain_from(topological_order(constraints.required))
    settle(sets, chain)
    widen(terms, score, sets, climber, chain, AFRESH)
    patience = PATIENCE if thorough or not _mostly_fixed(constraints) else 1
    best, dag, idle = -np.inf, constraints.required, 0
    for heat in islice(cycle(HEAT_PER_ROW), rounds or MAX_ROUNDS):
        value = _round(terms, score, sets, climber, chain, max(heat * terms.rows, LEAST_HEAT), effort)
        idle += 1
        if value > best + LEAST_GAIN:
            best, dag, idle = value, _chosen_dag(sets, chain), 0
        if idle == patience:
            break
    reached: dict[Limit, bool] = {
        "parents": dag.sum(axis=0).max() >= MAX_PARENTS,
        "parent-sets": thorough and sets.overflowed[0],
        "rounds": idle < patience and not rounds,
    }
    return cpdag_of(dag, constraints), [limit for limit, hit in reached.items() if hit]
