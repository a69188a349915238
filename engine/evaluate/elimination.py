"""Plan variable elimination as a list of products of two tensors, and count what it would cost."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

Scope = frozenset[int]

WORTH_REPLANNING = 200_000  # multiplications, at which a slower search for an order pays for itself


class Plan(NamedTuple):
    """Tensor `len(factors) + i` is the product of the pair `steps[i]`, summed down to its scope.

    The last tensor is the result. `cost` counts the multiplications.
    """

    scopes: list[Scope]
    steps: list[tuple[int, int]]
    cost: int


def plan_elimination(factors: Sequence[Scope], kept: Scope, levels: Sequence[int], limit: int) -> Plan | None:
    """Multiply the factors and sum out all but `kept`. None if no plan found costs at most `limit`.

    Each variable that is summed out must be in two factors or more, as every ancestor is.
    """

    def size(scope: Scope | set[int]) -> int:
        return math.prod([levels[variable] for variable in scope])

    def smallest_table(variable: int, neighbours: dict[int, set[int]]) -> tuple[int, ...]:
        return (size(neighbours[variable]),)

    def least_fill(variable: int, neighbours: dict[int, set[int]]) -> tuple[int, ...]:
        around = neighbours[variable]
        if size(around) > limit:
            return (limit, limit)
        fill = sum(levels[a] * levels[b] for a in around for b in around - neighbours[a] if a < b)
        return (fill, size(around))

    best = None
    for rank in smallest_table, least_fill:
        order = _greedy_order(factors, kept, rank, lambda scope: size(scope) <= limit)
        plan = None if order is None else _products(factors, order, size)
        if plan and plan.cost <= (best.cost if best else limit):
            best = plan
            if plan.cost < WORTH_REPLANNING:
                break
    return best


def _greedy_order(
    factors: Sequence[Scope],
    kept: Scope,
    rank: Callable[[int, dict[int, set[int]]], tuple[int, ...]],
    affordable: Callable[[set[int]], bool],
) -> list[int] | None:
    neighbours: dict[int, set[int]] = {}
    for scope in (*factors, kept):
        for variable in scope:
            neighbours.setdefault(variable, set()).update(scope - {variable})
    ranks = {variable: rank(variable, neighbours) for variable in sorted(neighbours.keys() - kept)}
    order = []
    while ranks:
        variable = min(ranks, key=ranks.__getitem__)
        del ranks[variable]
        around = neighbours.pop(variable)
        if not affordable(around):
            return None
        order.append(variable)
        for other in around:
            neighbours[other] = (neighbours[other] | around) - {other, variable}
        for other in around - kept:
            ranks[other] = rank(other, neighbours)
    return order


def _products(factors: Sequence[Scope], order: list[int], size: Callable[[Scope], int]) -> Plan:
    scopes, steps, cost = list(factors), [], 0
    unused = {tensor: size(scope) for tensor, scope in enumerate(scopes)}
    for variable in (*order, None):
        bucket = [tensor for tensor in unused if variable is None or variable in scopes[tensor]]
        if len(bucket) == 1 and variable is not None:
            # An earlier product holds all its factors, and may as well sum it out.
            scopes[bucket[0]] -= {variable}
            unused[bucket[0]] = size(scopes[bucket[0]])
        while len(bucket) > 1:
            first, second, *bucket = sorted(bucket, key=unused.__getitem__)
            del unused[first], unused[second]
            joint = scopes[first] | scopes[second]
            cost += size(joint)
            scopes.append(joint if bucket else joint - {variable})
            steps.append((first, second))
            unused[len(scopes) - 1] = size(scopes[-1])
            bucket.append(len(scopes) - 1)
    return Plan(scopes, steps, cost)
