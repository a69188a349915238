"""Greedy equivalence search (Chickering 2002): insert links, then delete links, until neither gains.

An operator on x and y is named here by the clique of y's undirected neighbours that are to be
parents of y beside x: NA(y, x) ∪ T for Insert(x, y, T), and NA(y, x) \\ H for Delete(x, y, H).
"""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.graphs.cpdag import barred_arrows
from engine.graphs.knowledge import Constraints
from engine.graphs.orientation import direct_all, pattern, propagate
from engine.learn.kernel.lean import Integer, kernel, kernel_part, kernel_step
from engine.learn.kernel.scores import (
    LEAST_GAIN,
    MAX_PARENTS,
    Score,
    score_additions,
    score_removals,
)
from engine.learn.kernel.terms import Terms
from engine.learn.limits import Limit

MAX_CLIQUES = 1024
_FAMILY, _NEIGHBOURS, _PICKS, _STACK, _BEST = range(5)
_TOO_MANY_PARENTS, _TOO_MANY_CLIQUES = range(2)


class Search(NamedTuple):
    graph: Array
    assessed: Array  # the graph as it was when `bounds` were computed
    barred: Array  # [x, y]: no operator may insert, or delete, x -> y
    bounds: Array  # for each y, its best gain if paths elsewhere in the graph are ignored
    changes: Array
    lists: Array  # rows of variables, named above
    flags: Array  # two rows of scratch space
    limits: Array


@kernel_part
def _mark_reachable(graph: Array, y: Integer, blocked: Array, reached: Array, stack: Array) -> None:
    """Mark the ends of the semi-directed paths from y that avoid the `blocked` variables."""
    for v in range(len(graph)):
        reached[v] = False
    for v in blocked:
        reached[v] = True
    stack[0], reached[y], height = y, True, 1
    while height:
        height -= 1
        onward = graph[stack[height]]
        for v in range(len(graph)):
            if onward[v] and not reached[v]:
                reached[v] = True
                stack[height] = v
                height += 1


@kernel_part
def _linked_to(graph: Array, x: int, others: Array) -> int:
    count = 0
    for v in others:
        count += graph[x, v] | graph[v, x]
    return count


@kernel_step
def _best_at(
    terms: Terms, score: Score, search: Search, y: Integer, inserting: bool, to_beat: float
) -> tuple[float, int, int]:
    """The gain, x and clique size of y's best valid operator if it is `to_beat`; else x is −1.

    The clique is left in the list `_BEST`, and y's bound is brought up to date.
    """
    graph, changes, reached = search.graph, search.changes, search.flags[0]
    family, neighbours, picks = search.lists[_FAMILY], search.lists[_NEIGHBOURS], search.lists[_PICKS]
    parents, degree = 0, 0
    for v in range(len(graph)):
        if graph[v, y] and graph[y, v]:
            neighbours[degree] = v
            degree += 1
        elif graph[v, y]:
            family[parents] = v
            parents += 1
    bound, best_x, best_size, size = 0.0, -1, 0, 0
    for _ in range(MAX_CLIQUES):
        family[parents + size] = y
        clique, traced = family[parents : parents + size], False
        value = score_additions(terms, score, family[: parents + size + 1], changes)
        if not inserting:
            score_removals(terms, score, family[: parents + size + 1], value, changes)
        for x in range(len(graph)):
            gain = -changes[x] if not inserting and graph[y, x] else changes[x]
            if gain <= min(bound, to_beat) or gain <= LEAST_GAIN or x == y or search.barred[x, y]:
                continue
            if inserting:
                if graph[x, y] or graph[y, x]:
                    continue
                if _linked_to(graph, x, clique) < _linked_to(graph, x, neighbours[:degree]):
                    continue
                if parents + size >= MAX_PARENTS:
                    search.limits[_TOO_MANY_PARENTS] = True
                    continue
            elif not graph[x, y] or _linked_to(graph, x, clique) < size:
                continue
            bound = max(bound, gain)
            if gain > to_beat and inserting and not traced:
                _mark_reachable(graph, y, clique, reached, search.lists[_STACK])
                traced = True
            if gain > to_beat and not (inserting and reached[x]):
                to_beat, best_x, best_size = gain, x, size
                for i in range(size):
                    search.lists[_BEST, i] = clique[i]

        pick = picks[size - 1] + 1 if size else 0  # the next clique, depth first
        while size >= 0:
            if pick == degree:
                size -= 1
                pick = picks[max(size, 0)] + 1
            elif _linked_to(graph, neighbours[pick], family[parents : parents + size]) == size:
                break
            else:
                pick += 1
        if size < 0:
            break
        picks[size], family[parents + size] = pick, neighbours[pick]
        size += 1
    else:
        search.limits[_TOO_MANY_CLIQUES] = True
    search.bounds[y] = bound
    return to_beat, best_x, best_size


@kernel_part
def _forget_changed(search: Search) -> None:
    """Void the bounds of variables whose links changed, and of the undirected neighbours of a new pair."""
    graph, assessed = search.graph, search.assessed
    for a in range(len(graph)):
        now, before, differs = graph[a], assessed[a], False
        for b in range(len(graph)):
            differs |= now[b] != before[b]
        for b in range(len(graph) if differs else 0):
            if now[b] != before[b]:
                search.bounds[a] = search.bounds[b] = np.inf
                before[b] = now[b]
                for v in range(len(graph)):
                    if (graph[a, v] and graph[v, a]) or (graph[b, v] and graph[v, b]):
                        search.bounds[v] = np.inf


@kernel
def _apply_best(terms: Terms, score: Score, search: Search, inserting: bool) -> tuple[int, int]:
    """Apply the operator that gains most, leaving a graph to be completed. Returns x and y, or −1s."""
    graph, tried = search.graph, search.flags[1]
    _forget_changed(search)
    for v in range(len(graph)):
        tried[v] = False
    best, x, y, size = LEAST_GAIN, -1, -1, 0
    while True:
        target, bound = -1, best
        for v in range(len(graph)):
            if search.bounds[v] > bound and not tried[v]:
                target, bound = v, search.bounds[v]
        if target < 0:
            break
        tried[target] = True
        gain, source, members = _best_at(terms, score, search, np.int64(target), inserting, best)
        if source >= 0:
            best, x, y, size = gain, source, target, members
    if x < 0:
        return x, y
    in_clique = tried
    for v in range(len(graph)):
        in_clique[v] = False
    for v in search.lists[_BEST, :size]:
        in_clique[v] = True
    graph[x, y], graph[y, x] = inserting, False
    for v in range(len(graph)):
        if graph[v, y] and graph[y, v]:
            beside_x = graph[v, x] or graph[x, v]
            if inserting and in_clique[v] and not beside_x:
                graph[y, v] = False
            elif not inserting and beside_x and not in_clique[v]:
                graph[v, y] = False
                graph[v, x] &= not graph[x, v]
    return x, y


def ges(terms: Terms, score: Score, constraints: Constraints) -> tuple[Array, list[Limit]]:
    """The CPDAG, and the limits that were reached."""
    size = len(constraints.required)
    no_arrow = barred_arrows(constraints)
    settled, preference = no_arrow.T.copy(), np.arange(size)
    graph = pattern(constraints.required, settled)
    propagate(graph, False)
    search = Search(
        graph=graph,
        assessed=graph.copy(),
        barred=np.empty_like(graph),
        bounds=np.empty(size),
        changes=np.empty(size),
        lists=np.zeros((5, size + 1), np.int64),
        flags=np.zeros((2, size), bool),
        limits=np.zeros(2, bool),
    )
    visited = {hash(graph.tobytes())}
    inserting, idle_phases = True, 0
    while idle_phases < 2:
        search.barred[:] = no_arrow if inserting else constraints.required
        search.bounds[:] = np.inf
        idle_phases += 1
        while (pair := _apply_best(terms, score, search, inserting))[0] >= 0:
            # Arrows directed by knowledge lie outside Chickering's proofs: among them, an operator
            # may leave no DAG or lead back to an earlier class. It is then set aside for this phase.
            if direct_all(graph, preference):
                graph[:] = pattern(graph, settled)
                propagate(graph, False)
                if (fingerprint := hash(graph.tobytes())) not in visited:
                    visited.add(fingerprint)
                    idle_phases = 1
                    continue
            graph[:] = search.assessed
            search.barred[pair] = True
        inserting = not inserting
    reached: dict[Limit, bool] = {
        "parents": search.limits[_TOO_MANY_PARENTS],
        "cliques": search.limits[_TOO_MANY_CLIQUES],
    }
    return graph, [limit for limit, hit in reached.items() if hit]
