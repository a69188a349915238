"""The term of a set of variables with Gaussian columns: T(S) = −½ N ln det R(S), with R the correlations.

Variable v has the columns from `starts[v]` to `starts[v + 1]`: one for continuous data, and any number in
the additive model. Members are taken in ascending order, so a term does not depend on how they are listed.
"""

import math

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.answers import QUANTUM
from engine.learn.kernel.lean import Integer, kernel_part, kernel_step

RIDGE = 1e-8  # keeps the term finite when a column is a combination of others


@kernel_step
def _next_member(members: Array, done: int, variables: int) -> int:
    following = variables
    for v in members:
        if done < v < following:
            following = v
    return following


@kernel_step
def _term(rows: int, log_determinant: float) -> float:
    return np.rint(-0.5 * rows * log_determinant / QUANTUM) * QUANTUM


@kernel_part
def _log_determinant(square: Array, size: Integer) -> float:
    """Of the symmetric matrix in the upper triangle of `square[:size, :size]`, which is overwritten."""
    total = 0.0
    for pivot in range(size):
        row = square[pivot, pivot:size]
        variance = max(row[0], RIDGE)
        total += math.log(variance)
        scale = 1 / math.sqrt(variance)
        for i in range(len(row)):
            row[i] *= scale
        for i in range(1, len(row)):
            later, weight, rest = square[pivot + i, pivot + i : size], row[i], row[i:]
            for j in range(len(rest)):
                later[j] -= weight * rest[j]
    return total


@kernel_part
def gaussian_term(correlations: Array, starts: Array, rows: int, scratch: Array, members: Array) -> float:
    columns, square = scratch[0].view(np.uint64), scratch[1:]
    size, member = np.int64(0), -1
    for _ in members:
        member = _next_member(members, member, len(starts))
        for column in range(starts[member], starts[member + 1]):
            columns[size] = column
            size += 1
    for i in range(size):
        source, target = correlations[columns[i]], square[i]
        for j in range(i, size):
            target[np.uint64(j)] = source[columns[np.uint64(j)]]
    return _term(rows, _log_determinant(square, size))


@kernel_part
def gaussian_extensions(
    correlations: Array, starts: Array, rows: int, scratch: Array, members: Array, out: Array
) -> None:
    """Set `out[v]` to T(members ∪ {v}), from what the members' Cholesky factor leaves of v's columns."""
    residual, factor, size = scratch[0], scratch[1:], len(correlations)
    for c in range(size):
        residual[c] = correlations[c, c]
    log_determinant, steps, member = 0.0, 0, -1
    for _ in members:
        member = _next_member(members, member, len(starts))
        for pivot in range(starts[member], starts[member + 1]):
            variance = max(residual[pivot], RIDGE)
            log_determinant += math.log(variance)
            column, source = factor[steps], correlations[pivot]
            for c in range(size):
                column[c] = source[c]
            for earlier in range(steps):
                other, weight = factor[earlier], factor[earlier, pivot]
                for c in range(size):
                    column[c] -= weight * other[c]
            scale = 1 / math.sqrt(variance)
            for c in range(size):
                column[c] *= scale
                residual[c] -= column[c] * column[c]
            steps += 1
    for v in range(len(out)):
        out[v] = 0.0
    for v in members:
        out[v] = 1.0
    square = factor[steps:]
    for v in range(len(out)):
        first, width = np.uint64(starts[v]), starts[v + 1] - starts[v]
        if out[v]:
            left = 0.0
        elif width == 1:
            left = math.log(max(residual[first], RIDGE))
        else:
            for i in range(width):
                a = first + np.uint64(i)
                square[i, i] = residual[a]
                for j in range(i + 1, width):
                    b = first + np.uint64(j)
                    covariance = correlations[a, b]
                    for step in range(steps):
                        covariance -= factor[step, a] * factor[step, b]
                    square[i, j] = covariance
            left = _log_determinant(square, width)
        out[v] = _term(rows, log_determinant + left)
