"""Draw blanks from a network of tables, for the learners that score tables."""

from functools import reduce

import numpy as np

from engine.dataset import Array, Dataset
from engine.graphs.cpdag import extend
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.canonical import canonical_form
from engine.learn.kernel.scores import search_score
from engine.learn.options import LearnOptions
from engine.learn.searches.order_mcmc import SearchEffort, order_mcmc

SEARCHED_ROUNDS = (0, 2, 4)
FEW_BLANKS = 0.01  # of the cells, whose filling hardly moves the links
PRIOR_ROWS = 1.0  # in each row of a table, shared out as the answers are overall
MOST_CELLS = 2**20


class LogShares:
    """The log of a child's shares given its parents, flattened. The child is the family's last member."""

    def __init__(self, dataset: Dataset, family: Array) -> None:
        while dataset.levels[family].prod(dtype=float) > MOST_CELLS:
            family = family[1:]
        levels = dataset.levels[family]
        self.family, self.strides = family, levels.prod() // levels.cumprod()
        counts = np.bincount(self._cells(dataset.values), minlength=levels.prod()).reshape(-1, levels[-1])
        overall = counts.sum(axis=0) + 1e-9
        smoothed = counts + PRIOR_ROWS * overall / overall.sum()
        self.logs = np.log(smoothed / smoothed.sum(axis=1, keepdims=True)).ravel()

    def log_odds(self, v: int, answers: Array, values: Array) -> Array:
        """`[answer, row]`: how likely the family's `values` would be with each answer to v."""
        stride = self.strides[self.family == v]
        return self.logs.take(self._cells(values) - stride * values[v] + stride * answers[:, None])

    def _cells(self, values: Array) -> Array:
        """Single precision is exact for so few cells, and unlike integers has a quick product."""
        return (self.strides.astype(np.float32) @ values[self.family].astype(np.float32)).astype(np.intp)


class NetworkRedraw:
    """Gibbs-samples each blank given its neighbours in a network.

    The tables are fitted in every round. The links cost far more, and are learned in only a few.
    """

    def __init__(self) -> None:
        self.rounds, self.dag = 0, np.empty(0)

    def __call__(self, dataset: Dataset, blank: Array, rng: np.random.Generator) -> None:
        if self.rounds in SEARCHED_ROUNDS and not (self.rounds and blank.mean() < FEW_BLANKS):
            self.dag = _learned_dag(dataset, rng)
        self.rounds += 1
        gappy = blank.any(axis=1)
        needed = np.flatnonzero(gappy | self.dag[gappy].any(axis=0)).tolist()
        tables = {v: LogShares(dataset, np.append(np.flatnonzero(self.dag[:, v]), v)) for v in needed}
        for v in np.flatnonzero(gappy).tolist():
            rows, answers = np.flatnonzero(blank[v]), np.arange(dataset.levels[v])
            values = dataset.values.take(rows, axis=1)
            around = (tables[child] for child in (v, *np.flatnonzero(self.dag[v])))
            log_odds = reduce(np.add, (t.log_odds(v, answers, values) for t in around if v in t.family))
            dataset.values[v, rows] = _drawn(np.exp(log_odds - log_odds.max(axis=0)), rng)


def _drawn(odds: Array, rng: np.random.Generator) -> Array:
    """A choice for each row of `odds[choice, row]`, which are overwritten."""
    for choice in range(1, len(odds)):  # several times as quick as `cumsum` down the columns
        odds[choice] += odds[choice - 1]
    return (odds[:-1] < rng.random(odds.shape[1]) * odds[-1]).sum(axis=0, dtype=np.uint8)


def _learned_dag(dataset: Dataset, rng: np.random.Generator) -> Array:
    canonical, size = canonical_form(dataset), dataset.variables
    score = search_score(canonical, "qnml", LearnOptions())
    nothing_known = Constraints(*np.zeros((2, size, size), bool))
    return canonical.restored(
        extend(order_mcmc(canonical.terms, score, nothing_known, SearchEffort(rounds=1))[0], rng)
    )
