"""BIC and qNML: a family's log-likelihood less a penalty."""

import math
from typing import Literal, NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.answers import QUANTUM
from engine.learn.entropy import Entropies
from engine.learn.grouping import configurations
from engine.learn.lean import kernel, kernel_part
from engine.learn.options import LearnOptions
from engine.learn.terms import Terms, addition_gains, likelihood_without

ScoreName = Literal["bic", "qnml"]

MAX_PARENTS = 15  # the most that a search gives one variable, unless more are required
PARENT_LIMIT = f"The search reached its limit of {MAX_PARENTS} direct causes for one variable."
LEAST_GAIN = 1e-3  # a smaller change in score is a tie


class Score(NamedTuple):
    rows: int
    continuous: bool
    qnml: bool
    parameter_cost: float  # BIC's
    link_cost: float
    sparse_link_cost: float  # further, in a table with more cells than there are rows


def plain_score(entropies: Entropies, name: ScoreName, options: LearnOptions) -> Score:
    dataset = entropies.dataset
    if name == "qnml" and dataset.continuous:
        raise ValueError("qNML scores categories only.")
    cost = round(options.penalty_discount * math.log(dataset.rows) / 2 / QUANTUM) * QUANTUM
    return Score(dataset.rows, dataset.continuous, name == "qnml", cost, 0.0, 0.0)


def search_score(entropies: Entropies, name: ScoreName, options: LearnOptions) -> Score:
    """What searches maximise: plain BIC, or qNML with a charge for picking links from many variables."""
    score = plain_score(entropies, name, options)
    if name == "bic":
        return score
    choice = round(math.log(entropies.dataset.variables), 2)
    return score._replace(link_cost=round(choice * 32) / 64, sparse_link_cost=round(choice * 64) / 64)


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


@kernel
def penalty(score: Score, parents: int, q: float, r: float) -> float:
    """For a child with r answers, whose `parents` have q configurations."""
    if score.continuous:
        return score.parameter_cost * (parents + 2)
    if not score.qnml:
        return score.parameter_cost * q * (r - 1)
    q = min(q, 1e100)
    cost = regret(score.rows, q * r) - regret(score.rows, q) + parents * score.link_cost
    if score.sparse_link_cost > 0 and parents > 0 and q * r > score.rows:
        # qNML's penalty levels off here, until any parents at all score like a uniform distribution
        # that is known for free. That would beat a balanced variable with no parents.
        cost += regret(score.rows, r) + parents * score.sparse_link_cost
    return cost


@kernel_part
def score_changes(terms: Terms, score: Score, family: Array, removals: bool, changes: Array) -> float:
    """The score of the family's last member given the others, its parents.

    `changes[v]` becomes the change from adding v as a parent. For a parent it is the change from
    removing it, if `removals` are wanted. Otherwise, and for the child, it is −∞.
    """
    levels, parents = terms.answers.levels, len(family) - 1
    q, r = configurations(levels, family[:-1]), float(levels[family[-1]])
    cost = penalty(score, parents, q, r)
    value = addition_gains(terms, family, changes) - cost
    priced, extra = 0, 0.0
    for v in range(len(changes)):
        if levels[v] != priced:
            priced = levels[v]
            extra = penalty(score, parents + 1, q * priced, r) - cost
        changes[v] -= extra
    for v in family:
        changes[v] = -np.inf
    for place in range(parents if removals else 0):
        cost = penalty(score, parents - 1, q / levels[family[place]], r)
        changes[family[place]] = likelihood_without(terms, family, place) - cost - value
    return value


def family_score(entropies: Entropies, score: Score, child: int, parents: list[int]) -> float:
    """Variables are numbered as in the dataset."""
    canonical = entropies.canonical
    levels = canonical.terms.answers.levels[canonical.place].astype(float)
    likelihood = score.rows * (entropies.entropy(parents) - entropies.entropy([*parents, child]))
    return likelihood - penalty(
        score, len(parents), math.prod(levels[parents].tolist(), start=1.0), levels[child]
    )


def graph_score(
    entropies: Entropies,
    dag: Array,
    name: ScoreName,
    options: LearnOptions = LearnOptions(),  # noqa: B008 (frozen)
    as_searched: bool = False,
) -> float:
    """The textbook score of a DAG, or with `as_searched` the one that searches maximise."""
    score = (search_score if as_searched else plain_score)(entropies, name, options)
    return sum(family_score(entropies, score, v, np.flatnonzero(dag[:, v]).tolist()) for v in range(len(dag)))
