"""The PC algorithm, with a stable skeleton and majority-rule colliders (Colombo and Maathuis 2014)."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.graphs.cpdag import barred_arrows
from engine.graphs.knowledge import Constraints
from engine.graphs.orientation import leads_to, propagate
from engine.learn.kernel.canonical import Canonical
from engine.learn.kernel.lean import kernel, kernel_part, kernel_step
from engine.learn.kernel.terms import Terms, addition_gains, look_up
from engine.learn.limits import Limit

MAX_GIVEN = 8
MAX_SETS = 100  # of one size, around one variable
TABULATED_FREEDOM = 1000


class IndependenceTest(NamedTuple):
    """A test of independence, and its results for one x against every y."""

    critical: Array  # of χ², by degrees of freedom
    normal_critical: float  # one-sided
    inflation: Array  # of each pair's statistic by the design; empty if there is none
    statistic: Array
    freedom: Array
    family: Array  # the variables held fixed, then x
    picks: Array  # their places among x's neighbours


@lru_cache(maxsize=8)
def _critical_values(alpha: float) -> tuple[Array, float]:
    from scipy.special import chdtri, ndtri

    return np.concatenate([[np.inf], chdtri(np.arange(1, TABULATED_FREEDOM), alpha)]), -float(ndtri(alpha))


def independence_test(alpha: float, variables: int, inflation: Array | None = None) -> IndependenceTest:
    inflation = np.empty((0, 0)) if inflation is None else inflation
    statistic, freedom = np.empty((2, variables))
    family, picks = np.empty((2, variables + 1), np.int64)
    return IndependenceTest(*_critical_values(alpha), inflation, statistic, freedom, family, picks)


@kernel_step
def run_tests(terms: Terms, test: IndependenceTest, given: int) -> None:
    """Test x = `test.family[given]` against every y, given those before it: G², or Fisher's z squared."""
    family, statistic, freedom = test.family[: given + 1], test.statistic, test.freedom
    if not terms.continuous:
        adjusted = terms.cache.vectors[look_up(terms, family, np.bool_(True))]
        for y in range(len(freedom)):
            freedom[y] = adjusted[y]
    addition_gains(terms, family, statistic)
    for y in range(len(statistic)):
        if terms.continuous:
            correlation = math.sqrt(max(0.0, -math.expm1(-2 * statistic[y] / terms.rows)))
            statistic[y], freedom[y] = (terms.rows - given - 3) * math.atanh(correlation) ** 2, 1.0
        else:
            statistic[y] *= 2
    for y in range(len(test.inflation)):
        statistic[y] /= test.inflation[family[given], y]


@kernel_part
def _independent(test: IndependenceTest, y: int) -> bool:
    freedom = test.freedom[y]
    if freedom < len(test.critical):
        return test.statistic[y] <= test.critical[int(freedom)]
    spread = 2 / (9 * freedom)  # Wilson and Hilferty's approximation
    return test.statistic[y] <= freedom * (1 - spread + test.normal_critical * math.sqrt(spread)) ** 3


@kernel_part
def _choose(test: IndependenceTest, x: int, neighbours: Array, given: int, first: bool) -> bool:
    """Put the next set of x's neighbours into the test, using early neighbours first. False at the end."""
    picks, moved = test.picks, given
    if not first:
        moved = 0
        while moved < given - 1 and picks[moved] + 1 == picks[moved + 1]:
            moved += 1
        picks[moved] += 1
    for i in range(moved):
        picks[i] = i
    if (given == 0 and not first) or (given > 0 and picks[given - 1] >= len(neighbours)):
        return False
    for i in range(given):
        test.family[i] = neighbours[picks[i]]
    test.family[given] = x
    return True


@kernel
def _thin(
    terms: Terms, test: IndependenceTest, neighbours: Array, degrees: Array, given: int, open_: Array
) -> bool:
    """Clear the `open_` pairs that some `given` neighbours separate. Returns whether sets were left out."""
    cut_short = False
    for x in range(len(degrees)):
        around, sets = neighbours[x, : degrees[x]], 0
        while _choose(test, x, around, given, sets == 0):
            sets += 1
            if sets > MAX_SETS:
                cut_short = True
                break
            tested, skipped = False, 0
            for place in range(len(around)):
                y = around[place]
                if skipped < given and test.picks[skipped] == place:
                    skipped += 1
                elif open_[x, y]:
                    if not tested:
                        run_tests(terms, test, given)
                        tested = True
                    if _independent(test, y):
                        open_[x, y] = open_[y, x] = False
    return cut_short


@kernel
def _vote(
    terms: Terms, test: IndependenceTest, x: int, around: Array, linked: Array, most_given: int, votes: Array
) -> bool:
    """Count the sets `around` x that separate it from each y. Returns whether sets were left out.

    `votes[-1, y]` counts them all, and `votes[i, y]` those that hold `around[i]`. A set has two votes,
    one of which y casts if the set lies around it too.
    """
    cut_short = False
    for given in range(most_given + 1):
        sets = 0
        while _choose(test, x, around, given, sets == 0):
            sets += 1
            if sets > MAX_SETS:
                cut_short = True
                break
            run_tests(terms, test, given)
            for y in range(len(linked)):
                if _independent(test, y):
                    weight = 1
                    for i in range(given):
                        if not linked[y, test.family[i]]:
                            weight = 2
                    votes[-1, y] += weight
                    for i in range(given):
                        votes[test.picks[i], y] += weight
    return cut_short


def _neighbours(linked: Array, closeness: Array) -> tuple[Array, Array]:
    """Each variable's neighbours, closest first, and how many it has."""
    ranked = np.argsort(np.where(linked, -closeness, np.inf), axis=1, kind="stable")
    return ranked, linked.sum(axis=1)


def _skeleton(
    terms: Terms, test: IndependenceTest, closeness: Array, constraints: Constraints
) -> tuple[Array, int, list[Limit]]:
    """The links, the most variables that a test held fixed, and the limits reached."""
    kept = constraints.required | constraints.required.T
    open_ = ~(constraints.forbidden & constraints.forbidden.T) & ~kept
    np.fill_diagonal(open_, False)
    limits: list[Limit] = []
    for given in range(MAX_GIVEN + 2):
        neighbours, degrees = _neighbours(open_ | kept, closeness)
        if degrees.max() <= given:
            break
        if given > MAX_GIVEN:
            limits.append("held-fixed")
        elif _thin(terms, test, neighbours, degrees, given, open_):
            limits.append("neighbour-sets")
    return open_ | kept, max(given - 1, 0), limits


def _colliders(
    terms: Terms, test: IndependenceTest, closeness: Array, linked: Array, most_given: int
) -> tuple[Array, list[Limit]]:
    """Rows (x, z, y) where z is in under half of the sets that separate x and y, surest first."""
    size = len(linked)
    neighbours, degrees = _neighbours(linked, closeness)
    starts = np.concatenate([[0], np.cumsum(degrees + 1)])
    votes = np.zeros((starts[-1], size), np.uint16)
    limits: list[Limit] = []
    for v in np.flatnonzero(degrees).tolist():
        around, ballots = neighbours[v, : degrees[v]], votes[starts[v] : starts[v + 1]]
        if _vote(terms, test, v, around, linked, most_given, ballots):
            limits.append("neighbour-sets")
    x, z = np.nonzero(linked)
    triple, y = np.nonzero(linked[z] & ~linked[x] & (x[:, None] < np.arange(size)))
    x, z = x[triple], z[triple]
    row = starts[:-1, None] + np.argsort(neighbours, axis=1)
    holding = votes[row[x, z], y] + votes[row[y, z], x]
    separating = votes[starts[x + 1] - 1, y] + votes[starts[y + 1] - 1, x]
    share = holding / np.maximum(separating, 1)
    ranked = np.lexsort((-np.minimum(closeness[x, z], closeness[y, z]), share))
    return np.column_stack([x, z, y])[ranked[(2 * holding < separating)[ranked]]], limits


def pc(canonical: Canonical, alpha: float, constraints: Constraints) -> tuple[Array, list[Limit]]:
    """The graph, and the limits that were reached.

    Knowledge directs links first, and a link that it forces into a cycle is dropped. Colliders follow,
    surest first; one that would reverse an arrow or close a cycle is skipped, as is such a use of
    Meek's rules.
    """
    terms, closeness = canonical.terms, canonical.pair_gains
    inflation = None if canonical.inflation is None else canonical.inflation.pairs
    test = independence_test(alpha, len(closeness), inflation)
    graph, most_given, limits = _skeleton(terms, test, closeness, constraints)
    colliders, more_limits = _colliders(terms, test, closeness, graph, most_given)
    graph &= ~constraints.required.T
    forced = np.argwhere(graph & graph.T & barred_arrows(constraints).T)
    for a, b in forced[np.argsort(-closeness[tuple(forced.T)], kind="stable")].tolist():
        graph[a, b], graph[b, a] = not leads_to(graph, b, a), False
    for x, z, y in colliders.tolist():
        undecided = graph[x, z] and graph[y, z] and (graph[z, x] or graph[z, y])
        if undecided and not (leads_to(graph, z, x) or leads_to(graph, z, y)):
            graph[z, x] = graph[z, y] = False
    propagate(graph, True)
    return graph, list(dict.fromkeys(limits + more_limits))
