"""Learn a graph from one resample."""

import math

import numpy as np

from engine.dataset import Array, Dataset
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.entropy import Entropies
from engine.learn.kernel.scores import search_score
from engine.learn.learning import learn
from engine.learn.options import LearnOptions
from engine.learn.searches.order_mcmc import order_mcmc
from engine.vocabulary import Algorithm, Resampling


def relearn(
    dataset: Dataset,
    rows: Array,
    method: Resampling,
    algorithm: Algorithm,
    options: LearnOptions,
    constraints: Constraints | None = None,
) -> tuple[Array, tuple[str, ...]]:
    """The graph from `rows` of the dataset, and the search limits reached.

    The bootstrap's repeated rows add ½ to the log-likelihood that each needless parameter gains (Steck
    and Jaakkola). BIC's penalty outweighs that. qNML's does not on large tables, so it is taken at e
    times the rows, which charges the ½. PC's tests would find dependence everywhere, so they count
    each row drawn once.
    """
    sample = dataset.take_rows(np.unique(rows) if algorithm == "pc" else rows)
    entropies = Entropies(sample)
    if (algorithm, method) != ("order-qnml", "bootstrap"):
        learned = learn(entropies, algorithm, options, constraints)
        return learned.graph, learned.limits
    terms, order, place, *_ = entropies.canonical
    matrices = constraints or np.zeros((2, sample.variables, sample.variables), bool)
    known = Constraints(*(matrix.take(order, 0).take(order, 1) for matrix in matrices))
    score = search_score(entropies, "qnml", options)._replace(rows=round(math.e * sample.rows))
    graph, limits = order_mcmc(terms, score, known)
    return graph.take(place, 0).take(place, 1), tuple(limits)
