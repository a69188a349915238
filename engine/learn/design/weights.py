"""Sampling weights in the learners."""

import numpy as np

from engine.dataset import Array

MANY_ROWS = 50_000  # beyond this, rounding costs too little precision to be worth doubling the rows


def effective_rows(weights: Array) -> int:
    """Kish's effective sample size."""
    shares = weights / weights.sum()
    return max(2, round(1 / (shares @ shares)))


def repeats_for(weights: Array) -> Array:
    """Whole numbers in proportion to the weights, since tables are counted one bit to a row.

    Each row's rounding error is carried to the next, so no kind of row gains or loses on average.
    """
    total = max(len(weights), min(2 * len(weights), 2 * MANY_ROWS))
    ends = np.floor(np.cumsum(weights) * (total / weights.sum()) + 0.5).astype(np.int64)
    return np.diff(ends, prepend=0)
