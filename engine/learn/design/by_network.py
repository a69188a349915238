"""Draw blanks from a network of tables, for the learners that score tables."""

import numpy as np

from engine.dataset import Array, Dataset
from engine.graphs.cpdag import extend
from engine.graphs.knowledge import Constraints
from engine.learn.design.filling import drawn
from engine.learn.kernel.canonical import canonical_form
from engine.learn.kernel.scores import search_score
from engine.learn.options import LearnOptions
from engine.learn.searches.order_mcmc import order_mcmc

SWEEPS = 2
PRIOR_ROWS = 1.0  # in each row of a table, shared out as the answers are overall
MOST_CELLS = 2**20


class Table:
    """The log of a child's shares given its parents, flattened. The child is the family's last member."""

    def __init__(self, dataset: Dataset, family: Array) -> None:
        while dataset.levels[family].prod(dtype=float) > MOST_CELLS:
            family = family[1:]
        levels = dataset.levels[family]
        self.family, self.strides = family, levels.prod() // levels.cumprod()
        cells = self.strides @ dataset.values[family]
        counts = np.bincount(cells, minlength=levels.prod()).reshape(-1, levels[-1])
        overall = counts.sum(axis=0) + 1e-9
        smoothed = counts + PRIOR_ROWS * overall / overall.sum()
        self.logs = np.log(smoothed / smoothed.sum(axis=1, keepdims=True)).ravel()

    def log_odds(self, v: int, answers: Array, values: Array) -> Array:
        """`[answer, row]`: how likely the family's `values` would be with each answer to v."""
        stride = self.strides[self.family == v]
        without = self.strides @ values[self.family] - stride * values[v]
        return self.logs[without + stride * answers[:, None]]


def redraw_by_network(dataset: Dataset, blank: Array, rng: np.random.Generator) -> None:
    """Learn a network with qNML, and Gibbs-sample each blank given its neighbours there."""
    canonical, size = canonical_form(dataset), dataset.variables
    score = search_score(canonical, "qnml", LearnOptions())
    graph, _ = order_mcmc(canonical.terms, score, Constraints(*np.zeros((2, size, size), bool)))
    dag = canonical.restored(extend(graph, rng))
    tables = [Table(dataset, np.append(np.flatnonzero(dag[:, v]), v)) for v in range(size)]
    for v in SWEEPS * np.flatnonzero(blank.any(axis=1)).tolist():
        rows, answers = np.flatnonzero(blank[v]), np.arange(dataset.levels[v])
        values = dataset.values.take(rows, axis=1)
        around = (tables[child] for child in (v, *np.flatnonzero(dag[v])))
        log_odds = np.sum([table.log_odds(v, answers, values) for table in around if v in table.family], 0)
        dataset.values[v, rows] = drawn(np.exp(log_odds - log_odds.max(axis=0)), rng)
