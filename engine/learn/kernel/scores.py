"""BIC, qNML and the additive score: a family's log-likelihood less a penalty."""

import math
from typing import Literal, NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.answers import QUANTUM
from engine.learn.kernel.canonical import Canonical
from engine.learn.kernel.grouping import configurations
from engine.learn.kernel.lean import kernel, kernel_part, kernel_step
from engine.learn.kernel.terms import Terms, addition_gains, without_parent
from engine.learn.options import LearnOptions

ScoreName = Literal["bic", "qnml"]

MAX_PARENTS = 15  # the most that a search gives one variable, unless more are required
REMEMBERED = 2039
SPARSE_ROWS_PER_CELL = 10
CLUSTER_COST = 1.5  # three times what a needless parameter gains, since a search picks the luckiest
LEAST_GAIN = 1e-3  # a smaller change in score is a tie


class Score(NamedTuple):
    rows: int
    continuous: bool
    qnml: bool
    parameter_cost: float  # BIC's
    link_cost: float
    log_choices: float  # of variables to pick a parent from; 0 turns off the guard on sparse tables
    pair_costs: Array  # of a link between each two variables, beyond the rest; empty if there is none
    clustered: Array  # each variable's free answers times its intra-cluster correlation
    cluster_cost: float  # of an interaction between such answers
    penalties: Array  # a hash table of those worked out so far


def _exact(cost: float) -> float:
    return round(cost / QUANTUM) * QUANTUM


def plain_score(canonical: Canonical, name: ScoreName, options: LearnOptions) -> Score:
    rows, continuous = canonical.terms.rows, canonical.terms.continuous
    if name == "qnml" and continuous:
        raise ValueError("qNML scores categories only.")
    cost = _exact(options.penalty_discount * math.log(rows) / 2)
    return Score(
        rows=rows,
        continuous=continuous,
        qnml=name == "qnml",
        parameter_cost=cost,
        link_cost=0.0,
        log_choices=0.0,
        pair_costs=np.empty((0, 0)),
        clustered=np.zeros(len(canonical.order)),
        cluster_cost=0.0,
        penalties=np.zeros((REMEMBERED, 2)),
    )


def search_score(
    canonical: Canonical, name: ScoreName, options: LearnOptions, bootstrapped: bool = False
) -> Score:
    """What searches maximise: plain BIC, or qNML with two safeguards against false links.

    Each link costs the log of the number of variables it was picked from, and a sparse table costs
    at least what chance would gain (see `penalty`). With either score, a link also pays for what the
    survey's design adds to its gain by chance.
    """
    score = plain_score(canonical, name, options)
    if canonical.inflation is not None:
        excess = (canonical.inflation.pairs - 1) * _chance_gains(canonical, 1.0, bootstrapped)
        score = score._replace(pair_costs=np.rint(excess / QUANTUM) * QUANTUM)
        if not score.continuous:
            cost = (CLUSTER_COST + bootstrapped / 2) * (canonical.inflation.cluster_size - 1)
            score = score._replace(clustered=canonical.inflation.alike * canonical.widths, cluster_cost=cost)
    if name == "bic":
        return score
    log_choices = math.log(len(canonical.order))
    return score._replace(link_cost=_exact(log_choices), log_choices=log_choices)


def additive_score(canonical: Canonical, options: LearnOptions, bootstrapped: bool = False) -> Score:
    """Of additive terms. A link's cost does not grow with the other parents, as a table's does."""
    costs = _chance_gains(canonical, options.penalty_discount, bootstrapped)
    if canonical.inflation is not None:
        costs *= canonical.inflation.pairs
    score = plain_score(canonical, "bic", options)
    return score._replace(parameter_cost=0.0, pair_costs=np.rint(costs / QUANTUM) * QUANTUM)


def _chance_gains(canonical: Canonical, discount: float, bootstrapped: bool) -> Array:
    """For each pair, the gain that chance exceeds as seldom as it passes BIC's bar for one parameter.

    BIC itself asks ever rarer luck of a link with more parameters. A bootstrap adds ½ for each.
    """
    from scipy.special import chdtrc, chdtri

    widths, kind = np.unique(canonical.widths.clip(1), return_inverse=True)
    freedom = np.outer(widths, widths)
    level = chdtrc(1, math.log(canonical.terms.rows))
    gains = (discount * chdtri(freedom, level) + bootstrapped * freedom) / 2
    return gains[np.ix_(kind, kind)]


@kernel
def regret(rows: int, cells: float) -> float:
    """The multinomial's minimax regret, by Szpankowski and Weinberger's approximation."""
    if cells <= 1:
        return 0.0
    a = cells / rows
    excess = 2 / (a + math.sqrt(a) * math.sqrt(a + 4))  # C - 1, for C = ½ + ½√(1 + 4/a)
    c = 1 + excess
    value = rows * (math.log(a) + (a + 2) * math.log1p(excess) - 1 / c) - 0.5 * math.log(c + 2 / a)
    return np.rint(value / QUANTUM) * QUANTUM


@kernel_part
def _chance_term(rows: int, cells: float) -> float:
    """The mean of Σ n ln(n / m) when the rows fall at random into equal cells, m to a cell on average."""
    mean = rows / cells
    if mean > 8:
        return cells * (0.5 + 1 / (12 * mean))
    total, probability, n = 0.0, mean * math.exp(-mean), 1
    while probability > 1e-7 * mean:
        total += probability * n * math.log(n)
        n += 1
        probability *= mean / n
    return cells * total - rows * math.log(mean)


@kernel
def penalty(score: Score, parents: int, q: float, r: float) -> float:
    """For a child with r answers, whose `parents` have q configurations."""
    if score.continuous:
        return score.parameter_cost * (parents + 2)
    if not score.qnml:
        return score.parameter_cost * q * (r - 1)
    rows, q = score.rows, min(q, 1e100)
    cost = regret(rows, q * r) - regret(rows, q)
    if score.log_choices > 0 and parents > 0 and r > 1 and SPARSE_ROWS_PER_CELL * q * r > rows:
        # In so sparse a table, qNML charges less than unrelated, balanced parents gain by chance.
        # Charge that gain, and as many of its standard deviations as the luckiest parent set adds.
        chance = _chance_term(rows, q * r) - _chance_term(rows, q)
        variance = 1.4 * chance * max(0.0, 1 - chance / (rows * math.log(r)))
        log_sets = max(0.0, parents * score.log_choices - math.lgamma(parents + 1.0))
        luck = math.sqrt(2 * log_sets * variance)
        cost = max(cost, np.rint((regret(rows, r) + chance + luck) / QUANTUM) * QUANTUM)
    return cost + parents * score.link_cost


@kernel_part
def _remembered_penalty(score: Score, parents: int, q: float, r: float) -> float:
    if not score.qnml or q > 2**30:
        return penalty(score, parents, q, r)
    key = (int(q) * 256 + int(r)) * 1024 + parents
    entry = score.penalties[np.uint64(key) % np.uint64(REMEMBERED)]
    if entry[0] != key:
        entry[0], entry[1] = key, penalty(score, parents, q, r)
    return entry[1]


@kernel
def _design_cost(score: Score, child: int, parents: Array) -> tuple[float, float]:
    """What the family pays for its pairs and its interactions, and its parents' clustered configurations."""
    cost, q = 0.0, 1.0
    for v in parents:
        cost += _added_design_cost(score, child, v, q)
        q *= 1 + score.clustered[v]
    return cost, q


@kernel_step
def _added_design_cost(score: Score, child: int, v: int, q: float) -> float:
    interactions = score.clustered[child] * score.clustered[v] * (q - 1)
    return score.pair_costs[child, v] + score.cluster_cost * interactions


@kernel_step
def score_additions(terms: Terms, score: Score, family: Array, changes: Array) -> float:
    """The score of the family's last member given the others, its parents.

    `changes[v]` becomes the change from adding v as a parent: −∞ for the family itself.
    """
    levels, parents = terms.answers.levels, len(family) - 1
    q, r = configurations(levels, family[:-1]), float(levels[family[-1]])
    cost = _remembered_penalty(score, parents, q, r)
    value = addition_gains(terms, family, changes) - cost
    v = np.uint64(0)
    while v < len(changes):
        alike = levels[v]
        extra = _remembered_penalty(score, parents + 1, q * alike, r) - cost
        while v < len(changes) and levels[v] == alike:
            changes[v] -= extra
            v += np.uint64(1)
    if len(score.pair_costs):
        paid, clustered_q = _design_cost(score, family[-1], family[:-1])
        value -= paid
        for other in range(len(changes)):
            changes[other] -= _added_design_cost(score, family[-1], other, clustered_q)
    for member in family:
        changes[member] = -np.inf
    return value


@kernel_step
def score_removals(terms: Terms, score: Score, family: Array, value: float, changes: Array) -> None:
    """Set `changes[v]`, for each parent v, to the change in the family's score `value` without it."""
    levels, parents = terms.answers.levels, len(family) - 1
    q, r = configurations(levels, family[:-1]), float(levels[family[-1]])
    charged = len(score.pair_costs) > 0
    paid, clustered_q = _design_cost(score, family[-1], family[: parents if charged else 0])
    value += paid
    for place in range(parents):
        v, likelihood = family[place], without_parent(terms, family, place)
        changes[v] = likelihood - _remembered_penalty(score, parents - 1, q / levels[v], r) - value
        if charged:
            changes[v] += _added_design_cost(score, family[-1], v, clustered_q / (1 + score.clustered[v]))


def family_score(canonical: Canonical, score: Score, child: int, parents: list[int]) -> float:
    """Variables are numbered as in the dataset."""
    place = canonical.place
    levels = canonical.terms.answers.levels[place].astype(float)
    likelihood = score.rows * (canonical.entropy(parents) - canonical.entropy([*parents, child]))
    cost = penalty(score, len(parents), math.prod(levels[parents].tolist(), start=1.0), levels[child])
    if len(score.pair_costs):
        cost += _design_cost(score, place[child], place[parents])[0]
    return likelihood - cost


def graph_score(
    canonical: Canonical,
    dag: Array,
    name: ScoreName,
    options: LearnOptions = LearnOptions(),  # noqa: B008 (frozen)
    as_searched: bool = False,
) -> float:
    """The textbook score of a DAG, or with `as_searched` the one that searches maximise."""
    score = search_score(canonical, name, options) if as_searched else plain_score(canonical, name, options)
    return sum(family_score(canonical, score, v, np.flatnonzero(dag[:, v]).tolist()) for v in range(len(dag)))
