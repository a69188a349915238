"""Every intervention's exact effect on a target, from one elimination and its derivatives.

P(target = t) is a sum of products with one entry from each ancestor's table. Its derivative by the
entry P(x | u) leaves that table out of the product, which is what do(x) means. So the derivatives,
summed over u, are P(target = t | do(x)). Nothing is divided, so zero probabilities need no care.
"""

from collections.abc import Sequence

import numpy as np

from engine.dataset import Array
from engine.evaluate.elimination import plan_elimination
from engine.simulate.network import Network
from engine.support.kernels.compiled import kernel

COST_LIMIT = 200_000_000  # multiplications; beyond it, simulation is quicker
CELL_LIMIT = 8_000_000  # numbers held at once, each with its derivative
INNER_BLOCK = 512
TURNS = 8  # cells that take turns at being added to, so that no sum waits for the one before
ROUNDING = 1e-13


def exact_interventions(network: Network) -> list[Array] | None:
    """P(last variable | do(v = level)) for each other variable v, all of which are its ancestors.

    None if that would go over `COST_LIMIT` or `CELL_LIMIT`.
    """
    target, levels = network.variables - 1, network.levels
    if sum(map(network.cells, range(network.variables))) > CELL_LIMIT:
        return None
    # A table's axes are in its parents' order. A product's are in the variables' order.
    families = [(*network.parents[variable], variable) for variable in range(target)]
    kept = network.parents[target]
    limit = COST_LIMIT // (1 + 2 * int(levels[target]))  # one pass forwards, and two back for each answer
    plan = plan_elimination(list(map(frozenset, families)), frozenset(kept), levels.tolist(), limit)
    if plan is None:
        return None
    # The result lines up with the rows of the target's table. A lone ancestor's table is the result.
    axes = [*families, *map(sorted, plan.scopes[target:-1]), kept] if plan.steps else families
    strides, starts = _layout(axes, levels)
    if starts[-1] > CELL_LIMIT:
        return None
    values, derivatives = np.zeros((2, starts[-1]))
    np.concatenate([network.full_table(v).ravel() for v in range(target)], out=values[: starts[target]])
    steps = np.column_stack([np.arange(target, len(axes)), np.array(plan.steps, np.int64).reshape(-1, 2)])
    _multiply(values, derivatives[:0], steps, strides, starts, levels)

    backward, chances = steps[::-1].copy(), network.full_table(target)
    totals = np.zeros((levels[target], levels[:target].sum()))
    commonest = int((values[starts[-2] :] @ chances).argmax())  # its chance is what the others leave
    for answer in set(range(levels[target])) - {commonest}:
        derivatives[: starts[-2]] = 0
        derivatives[starts[-2] :] = chances[:, answer]
        _multiply(values, derivatives, backward, strides, starts, levels)
        _sum_over_parents(derivatives, starts, levels[:target], totals[answer])
    left = 1 - totals.sum(axis=0)
    totals[commonest] = left * (left > ROUNDING)
    return np.split(totals.T.copy(), levels[: target - 1].cumsum())


def _layout(axes: Sequence[Sequence[int]], levels: Array) -> tuple[Array, Array]:
    """Where each tensor starts in one flat array, and its stride along each variable (0 if it has none)."""
    sizes = levels.tolist()
    strides, starts = np.zeros((len(axes), len(sizes)), np.int64), [0]
    for own, variables in zip(strides, axes, strict=True):
        size = 1
        for variable in reversed(variables):
            own[variable] = size
            size *= sizes[variable]
        starts.append(starts[-1] + size)
    return strides, np.array(starts, np.int64)


@kernel
def _multiply(
    values: Array, derivatives: Array, steps: Array, strides: Array, starts: Array, levels: Array
) -> None:
    """For each step (output, left, right), add left * right to output, over all of their variables.

    Given any `derivatives`, pass the output's back to the other two instead. Left is the smaller.
    """
    inner = np.empty((INNER_BLOCK, 3), np.uint32)  # offsets into the three, over the last few variables
    outer = np.empty(len(levels), np.int64)  # the other variables, and where the count stands in each
    answers, turned = np.empty(len(levels), np.int64), np.empty(len(levels), np.bool_)
    for step in range(len(steps)):
        output, left, right = steps[step, 0], steps[step, 1], steps[step, 2]
        block, outers = 1, 0
        inner[0, 0] = inner[0, 1] = inner[0, 2] = 0
        for turn in range(2 * len(levels)):  # first for a few of left's variables, then for the rest
            variable = len(levels) - 1 - turn % len(levels)
            if turn < len(levels):
                turned[variable] = strides[left, variable] > 0 and block < TURNS
            if turned[variable] != (turn < len(levels)):
                continue
            if strides[output, variable] + strides[left, variable] + strides[right, variable] == 0:
                continue
            if block * levels[variable] > INNER_BLOCK:
                outer[outers], answers[outers] = variable, 0
                outers += 1
                continue
            for cell in range(block, block * levels[variable]):
                for side in range(3):
                    inner[cell, side] = inner[cell - block, side] + strides[steps[step, side], variable]
            block *= levels[variable]

        at_output, at_left, at_right = starts[output], starts[left], starts[right]
        carried = True
        while carried:
            sums, first, second = values[at_output:], values[at_left:], values[at_right:]
            if len(derivatives):
                slopes, of_first, of_second = (
                    derivatives[at_output:],
                    derivatives[at_left:],
                    derivatives[at_right:],
                )
                for cell in range(block):
                    slope, one, other = slopes[inner[cell, 0]], inner[cell, 1], inner[cell, 2]
                    of_first[one] += slope * second[other]
                    of_second[other] += slope * first[one]
            else:
                for cell in range(block):
                    sums[inner[cell, 0]] += first[inner[cell, 1]] * second[inner[cell, 2]]
            carried = False
            for place in range(outers):
                variable = outer[place]
                carried = answers[place] + 1 < levels[variable]
                move = 1 if carried else -answers[place]
                answers[place] += move
                at_output += move * strides[output, variable]
                at_left += move * strides[left, variable]
                at_right += move * strides[right, variable]
                if carried:
                    break


@kernel
def _sum_over_parents(tables: Array, starts: Array, levels: Array, totals: Array) -> None:
    """Sum each table's columns, into consecutive places of `totals`."""
    first = 0
    for variable in range(len(levels)):
        for row in range(starts[variable], starts[variable + 1], levels[variable]):
            for answer in range(levels[variable]):
                totals[first + answer] += tables[row + answer]
        first += levels[variable]
