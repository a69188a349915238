"""OrderMCMC (after Kuipers, Suter and Moffa 2022): anneal over orders, widen the parent sets, repeat."""

import numpy as np

from engine.dataset import Array
from engine.graphs.cpdag import cpdag_of
from engine.graphs.dag import topological_order
from engine.graphs.knowledge import Constraints
from engine.learn.order_chain import anneal, chain_from, settle
from engine.learn.parent_sets import no_parent_sets
from engine.learn.scores import LEAST_GAIN, MAX_PARENTS, PARENT_LIMIT, Score
from engine.learn.terms import Terms
from engine.learn.widening import AFRESH, AHEAD, AHEAD_AFRESH, CHOSEN, NEARBY, climber_for, widen

T = dict(rounds=12, patience=4, hot=0.01, steps=5, sweeps=5, cold=0.5)


def order_mcmc(terms: Terms, score: Score, constraints: Constraints) -> tuple[Array, list[str]]:
    """The CPDAG of the best DAG found, and the limits that were reached."""
    size = len(constraints.required)
    sets, climber = no_parent_sets(size), climber_for(constraints)
    chain = chain_from(topological_order(constraints.required))
    settle(sets, chain)
    widen(terms, score, sets, climber, chain.earlier, AFRESH | CHOSEN)
    best, best_order, idle = -np.inf, chain.order.copy(), 0
    for _ in range(T["rounds"]):
        temperatures = np.geomspace(max(T["hot"] * terms.rows, 4), T["cold"], T["steps"] + 1)
        for hot, cold in zip(temperatures, temperatures[1:]):
            anneal(sets, chain, hot, cold, T["sweeps"])
            widen(terms, score, sets, climber, chain.earlier, CHOSEN)
        ways = CHOSEN | NEARBY | AFRESH | AHEAD | AHEAD_AFRESH
        while True:
            value = settle(sets, chain)
            widen(terms, score, sets, climber, chain.earlier, ways)
            ways = CHOSEN | NEARBY
            if anneal(sets, chain, 0.01, 0.01, 3) < value + LEAST_GAIN:
                break
        value = settle(sets, chain)
        idle += 1
        if value > best + LEAST_GAIN:
            best, best_order, idle = value, chain.order.copy(), 0
        if idle == T["patience"]:
            break
    chain.order[:] = best_order
    settle(sets, chain)
    chosen = sets.members[np.arange(size), chain.chosen]
    dag = np.unpackbits(chosen.view(np.uint8), axis=1, count=size, bitorder="little").T.astype(bool)
    return cpdag_of(dag, constraints), [PARENT_LIMIT] if dag.sum(axis=0).max() >= MAX_PARENTS else []
