"""Fill in blank answers at random, so that several fillings carry the uncertainty about them."""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from engine.dataset import Array, Dataset
from engine.estimate.columns import Columns
from engine.estimate.regression import gram_of, steadied

SETTLING_ROUNDS = 3
RIDGE = 1.0  # respondents
# Every task on a dataset asks for the same fillings, so a worker draws them once.
_drawn: WeakKeyDictionary[Dataset, dict[int, list[dict[int, Array]]]] = WeakKeyDictionary()


class _Gaps(NamedTuple):
    """Of one variable."""

    takers: Array  # the blank rows
    skip: int  # which rows were not asked
    givers: Array  # the rows that answered, by their answer
    counts: Array  # of each answer that was given


class Imputation:
    """Chained equations: each blank is drawn given the row's other answers, its weight and the outcome.

    The model is a linear discriminant, refitted to a Bayesian bootstrap of those who answered. The
    blank then takes the answer, and any number, of someone who gave the answer that was drawn.
    """

    def __init__(self, dataset: Dataset, columns: Columns, rng: np.random.Generator) -> None:
        design, self.columns, self._seed = dataset.design, columns, int(rng.integers(2**63))
        self._rounds, self._done = _drawn.setdefault(dataset, {}).setdefault(self._seed, []), 0
        weights = np.ones(dataset.rows) if design.weights is None else design.weights
        self.fixed = np.array([np.ones(dataset.rows), np.log(weights / weights.mean())], np.float32)
        self.gappy: dict[int, _Gaps] = {}
        self._skips: list[Array] = []  # the rows that were not asked, which several variables may share
        if design.blank is None:
            return
        skips: dict[bytes, int] = {}
        for variable in np.flatnonzero(design.blank.any(axis=1)).tolist():
            answered = design.answered(variable, dataset.rows)
            givers, takers = np.flatnonzero(answered), np.flatnonzero(design.blank[variable])
            if givers.size:
                givers = givers[np.argsort(dataset.values[variable, givers], kind="stable")]
                skipped = np.flatnonzero(~answered & ~design.blank[variable])
                if (skip := skips.setdefault(skipped.tobytes(), len(skips))) == len(self._skips):
                    self._skips.append(skipped)
                counts = np.bincount(dataset.values[variable, givers])
                self.gappy[variable] = _Gaps(takers, skip, givers, counts[counts > 0])
                columns.copy_answers(variable, takers, rng.choice(givers, len(takers)))
        for _ in range(SETTLING_ROUNDS):
            self.redraw()

    def redraw(self) -> None:
        if not self.gappy:
            return
        if self._done == len(self._rounds):
            self._rounds.append(dict(self._draw(np.random.default_rng([self._seed, self._done]))))
        for variable, givers in self._rounds[self._done].items():
            self.columns.copy_answers(variable, self.gappy[variable].takers, givers)
        self._done += 1

    def _draw(self, rng: np.random.Generator) -> Iterator[tuple[int, Array]]:
        """Who gives each blank its answer. It fills them as it goes, since each rests on the others."""
        columns = self.columns
        roots = np.sqrt(rng.exponential(size=self.fixed.shape[1])).astype(np.float32)
        scaled = np.vstack([self.fixed, columns.matrix])
        scaled *= roots
        whole = steadied(gram_of(scaled))
        among_asked = [whole - gram_of(scaled.take(rows, axis=1)) for rows in self._skips]
        # One product sums the columns over those who gave each answer, to every variable.
        ends = np.cumsum([len(gaps.counts) for gaps in self.gappy.values()])
        members = np.zeros((ends[-1], len(roots)), np.float32)
        for own, (_, _, givers, counts) in zip(
            np.split(members, ends[:-1]), self.gappy.values(), strict=True
        ):
            own[np.repeat(np.arange(len(counts)), counts), givers] = roots[givers]
        every = np.split((members @ scaled.T).astype(float), ends[:-1])
        for sums, (variable, (takers, skip, givers, counts)) in zip(every, self.gappy.items(), strict=True):
            others = np.append([True, True], columns.owner != variable)
            among_answered = (among_asked[skip] - gram_of(scaled.take(takers, axis=1)))[others][:, others]
            rows = np.vstack([self.fixed[:, takers], columns.matrix.take(takers, axis=1)])[others]
            scores = _discriminants(among_answered, sums[:, others], rows)
            drawn = (scores + rng.gumbel(size=scores.shape)).argmax(axis=0)
            chosen = givers[(np.cumsum(counts) - counts)[drawn] + rng.integers(counts[drawn])]
            columns.copy_answers(variable, takers, chosen)
            yield variable, chosen


def _discriminants(gram: Array, sums: Array, rows: Array) -> Array:
    """[answer, row] log odds, for Gaussian classes with one covariance. Column 0 is the constant."""
    sizes = sums[:, 0]
    means, centre = sums / sizes[:, None], sums.sum(axis=0) / sizes.sum()
    within = gram - means.T @ sums + RIDGE * np.eye(len(gram))
    # With few respondents for each column, the classes look further apart than they are.
    slopes = np.linalg.solve(within, (means - centre).T).T * max(sizes.sum() - len(gram), 1)
    return slopes @ rows + (np.log(sizes) - ((means + centre) * slopes).sum(axis=1) / 2)[:, None]
