"""The term of a set of variables with Gaussian columns: T(S) = −½ N ln det R(S), with R the correlations.

Variable v has the columns from `starts[v]` to `starts[v + 1]`: one for continuous data, and any number in
the additive model. One Cholesky factor of a family tells what every other parent would add to it, and its
inverse what each of its own does. Parents are taken in ascending order, however they are listed.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.answers import QUANTUM
from engine.learn.kernel.lean import Flag, Integer, kernel_part, kernel_step

RIDGE = 1e-8  # keeps the term finite when a column is a combination of others
TINY = 1e-200  # a product of variances is moved to the log scale before it can underflow


class Gaussian(NamedTuple):
    correlations: Array
    starts: Array
    factor: Array  # [step, column], with the inverse's columns after the data's. The last row stays zero
    bands: Array  # [d, c]: the sum over steps of `factor[step, c] * factor[step, c + d]`
    reach: Array  # [d]: past the last column that has one of its own variable d further on
    square: Array


def gaussian_for(correlations: Array, starts: Array) -> Gaussian:
    columns, widths = len(correlations), np.diff(starts)
    widest = int(widths.max(initial=1))
    return Gaussian(
        correlations=correlations,
        starts=starts,
        factor=np.zeros((columns + 1, 2 * columns)),
        bands=np.empty((widest, 2 * columns)),
        reach=np.array([starts[1:][widths > d].max(initial=0) - d for d in range(widest)], np.int64),
        square=np.empty((widest, widest)),
    )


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


@kernel_step
def _four_steps(factor: Array, step: int, stop: Integer) -> tuple[Array, Array, Array, Array]:
    """Taking four at once saves loads and stores. Those past the end are zero."""
    zero = len(factor) - 1
    return (
        factor[step],
        factor[step + 1 if step + 1 < stop else zero],
        factor[step + 2 if step + 2 < stop else zero],
        factor[step + 3 if step + 3 < stop else zero],
    )


@kernel_part
def _factorise(gaussian: Gaussian, members: Array, steps: Integer, width: Integer) -> tuple[int, float]:
    """Add the members' columns to a factor `width` wide. Returns its steps, and the added log determinant."""
    correlations, starts, factor = gaussian.correlations, gaussian.starts, gaussian.factor
    size, member, done, log_determinant = len(correlations), -1, int(steps), 0.0
    for _ in members:
        member = _next_member(members, member, len(starts))
        for pivot in range(starts[member], starts[member + 1]):
            row, source = factor[done], correlations[pivot]
            for i in range(size):
                row[i] = source[i]
            for i in range(width - size):
                row[np.uint64(size + i)] = i == done
            for step in range(0, done, 4):
                a, b, c, d = _four_steps(factor, step, done)
                of_a, of_b, of_c, of_d = a[pivot], b[pivot], c[pivot], d[pivot]
                for i in range(width):
                    row[i] -= (of_a * a[i] + of_b * b[i]) + (of_c * c[i] + of_d * d[i])
            variance = max(row[pivot], RIDGE)
            log_determinant += math.log(variance)
            scale = 1 / math.sqrt(variance)
            for i in range(width):
                row[i] *= scale
            done += 1
    return done, log_determinant


@kernel_part
def _add_to_band(
    gaussian: Gaussian, apart: Integer, start: Integer, count: Integer, first: Integer, stop: Integer
) -> None:
    """Add the steps from `first` to `stop`, in `count` columns from `start` on."""
    band = gaussian.bands[apart]
    for i in range(count if first == 0 else 0):
        band[np.uint64(start + i)] = 0
    for step in range(first, stop, 4):
        a, b, c, d = _four_steps(gaussian.factor, step, stop)
        for i in range(count):
            x, y = np.uint64(start + i), np.uint64(start + i + apart)
            band[x] += (a[x] * a[y] + b[x] * b[y]) + (c[x] * c[y] + d[x] * d[y])


@kernel_step
def _block(gaussian: Gaussian, start: Integer, width: Integer, inverse: Flag) -> float:
    """The log determinant of one variable's columns: in what the factor leaves, or in the `inverse`."""
    square, first, total, product = gaussian.square, np.uint64(start), 0.0, 1.0
    for row in range(width):
        i, scale = np.uint64(row), 0.0
        for column in range(row, width):
            j = np.uint64(column)
            value = gaussian.bands[j - i, first + i]
            if not inverse:
                value = gaussian.correlations[first + i, first + j] - value
            for k in range(i):
                value -= square[i, k] * square[k, j]
            if i == j:
                value = max(value, RIDGE)
                product *= value
                scale = 1 / value
            square[i, j], square[j, i] = value, value * scale
        if not TINY < product < 1 / TINY:
            total, product = total + math.log(product), 1.0
    return total + math.log(product)


@kernel_part
def _add_neighbours(
    gaussian: Gaussian, rows: int, places: Array, log_determinant: float, sign: float, out: Array
) -> None:
    """Add `sign` × the term of the factorised set with each v added, or taken away if it has a place."""
    starts = gaussian.starts
    for v in range(len(out)):
        inside = places[v] > 0
        start = np.int64(places[v]) if inside else starts[v]
        out[v] += sign * _term(
            rows, log_determinant + _block(gaussian, start, starts[v + 1] - starts[v], inside)
        )


@kernel_part
def gaussian_term(gaussian: Gaussian, rows: int, members: Array) -> float:
    return _term(rows, _factorise(gaussian, members, np.int64(0), np.int64(len(gaussian.correlations)))[1])


@kernel_part
def gaussian_changes(gaussian: Gaussian, rows: int, family: Array, places: Array, out: Array) -> None:
    """Set `out[v]` to the change in the last member's log-likelihood if v joined or left its parents.

    The child's own entry is that log-likelihood. `places` is scratch space.
    """
    starts, size, child = gaussian.starts, len(gaussian.correlations), family[-1]
    for v in range(len(out)):
        places[v] = out[v] = 0
    width, member, widest = size, -1, 0
    for _ in family[:-1]:
        member = _next_member(family[:-1], member, len(starts))
        places[member] = width
        width += starts[member + 1] - starts[member]
        widest = max(widest, starts[member + 1] - starts[member])
    steps: Integer = np.int64(0)
    log_determinant = likelihood = 0.0
    for sign in (-1.0, 1.0):  # the parents alone, and then with the child
        first = steps
        steps, more = _factorise(gaussian, family[:-1] if sign < 0 else family[-1:], first, width)
        log_determinant += more
        for apart in range(len(gaussian.reach)):
            _add_to_band(gaussian, apart, np.int64(0), gaussian.reach[apart], first, steps)
        for apart in range(widest):
            _add_to_band(gaussian, apart, size, width - size - apart, first, steps)
        _add_neighbours(gaussian, rows, places, log_determinant, sign, out)
        likelihood += sign * _term(rows, log_determinant)
    for v in range(len(out)):
        out[v] -= likelihood
    out[child] = likelihood
