"""Fill blank cells by stochastic EM: fit a model, draw every blank from it, and repeat.

The models describe the sample, so they ignore its weights: whatever the sampling ties together stays tied
in the filled cells, and the weights then undo it there as they do elsewhere.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from engine.dataset import Array, Dataset, Design

Redraw = Callable[[Dataset, Array, np.random.Generator], None]  # draws the blanks afresh, in place

FORGOTTEN = 0.002  # what may remain of the first, uninformed filling
MOST_ROUNDS = 10
COMPLETIONS = 3
MANY_CELLS = 5_000_000  # a larger dataset keeps one completion


def filled_at_random(dataset: Dataset, gaps: Array, rng: np.random.Generator) -> Dataset:
    """A copy in which each gap has the answer of a random respondent, and so says nothing of the others."""
    filled = _copied(dataset)
    for v in np.flatnonzero(gaps.any(axis=1)).tolist():
        answered = np.flatnonzero(~gaps[v])
        donors = rng.choice(answered, dataset.rows - len(answered)) if answered.size else None
        for column in (filled.values[v], *([filled.measurements[v]] if v in filled.measurements else [])):
            column[gaps[v]] = 0 if donors is None else column[donors]
    return filled


def completions(dataset: Dataset, blank: Array, redraw: Redraw) -> Iterator[Dataset]:
    """Fillings without end, which differ as the unknown answers might. They have no design."""
    rng = np.random.default_rng(0)
    filled = filled_at_random(dataset, blank, rng)
    blankest = float(blank.mean(axis=1).max().clip(FORGOTTEN, 0.9))
    rounds = min(math.ceil(math.log(FORGOTTEN) / math.log(blankest)), MOST_ROUNDS)
    for _ in range(rounds - 1):
        redraw(filled, blank, rng)
    while True:
        redraw(filled, blank, rng)
        yield _copied(filled)


def completions_needed(blank: Array | None) -> int:
    """By resamples, which take them in turn."""
    few = (
        blank is None
        or blank.size > MANY_CELLS
        or np.count_nonzero(blank, axis=1).max() <= FORGOTTEN * len(blank.T)
    )
    return 1 if few else COMPLETIONS


def _copied(dataset: Dataset) -> Dataset:
    measurements = {v: numbers.copy() for v, numbers in dataset.measurements.items()}
    return replace(dataset, values=dataset.values.copy(), measurements=measurements, design=Design())
