"""The term of a set of continuous variables: T(S) = −½ N ln det R(S), with R the correlations."""

import math

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.answers import QUANTUM
from engine.learn.kernel.lean import kernel_part

RIDGE = 1e-8  # keeps the term finite when a column is a combination of others
STEPS_PER_DEVIATION = 2.0**16
ROWS_AT_ONCE = 8192


def moments(values: Array) -> tuple[Array, Array]:
    """The correlation matrix and the variances. A constant column correlates with nothing.

    Values are rounded to whole steps, whose products add up exactly in any order of the rows.
    """
    variables, rows = values.shape
    means = values.mean(axis=1, keepdims=True)
    variances = np.array([column.var() if np.ptp(column) else 0.0 for column in values])
    scale = STEPS_PER_DEVIATION / np.sqrt(np.where(variances > 0, variances, np.inf))[:, None]
    products = np.zeros((variables, variables))
    for start in range(0, rows, ROWS_AT_ONCE):
        steps = np.round((values[:, start : start + ROWS_AT_ONCE] - means) * scale)
        products += steps @ steps.T
    norms = np.sqrt(np.maximum(products.diagonal(), 1))
    correlations = products / np.outer(norms, norms)
    np.fill_diagonal(correlations, 1 + RIDGE)
    return correlations, variances


@kernel_part
def gaussian_extensions(correlations: Array, rows: int, factor: Array, members: Array, out: Array) -> None:
    """Set `out[v]` to T(members ∪ {v}), by a Cholesky `factor` taken in ascending order of the members."""
    size = len(out)
    residual = out
    for v in range(size):
        residual[v] = correlations[v, v]
    log_determinant, pivot = 0.0, -1
    for step in range(len(members)):
        done, pivot = pivot, size
        for v in members:
            if done < v < pivot:
                pivot = v
        variance = max(residual[pivot], RIDGE)
        log_determinant += math.log(variance)
        column = factor[step]
        for v in range(size):
            column[v] = correlations[pivot, v]
        for earlier in range(step):
            other, weight = factor[earlier], factor[earlier, pivot]
            for v in range(size):
                column[v] -= weight * other[v]
        scale = 1 / math.sqrt(variance)
        for v in range(size):
            column[v] *= scale
            residual[v] -= column[v] * column[v]
    for v in members:
        residual[v] = 1.0
    for v in range(size):
        term = -0.5 * rows * (log_determinant + math.log(max(residual[v], RIDGE)))
        out[v] = np.rint(term / QUANTUM) * QUANTUM
