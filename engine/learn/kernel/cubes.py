"""Counts kept for a set of variables, from which those of any subset follow without reading a row.

Searches ask about many overlapping sets in turn. So in a long file a pass also takes in the variables that
were asked about last, and its counts are kept.
"""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.answers import Answers
from engine.learn.kernel.grouping import configurations
from engine.learn.kernel.lean import Integer, kernel_part

CUBES = 48
CUBE_BYTES = 5 * 2**18
ROWS_PER_CELL = 100  # with fewer, adding up a cube's cells costs nearly as much as a pass over the rows


class Cubes(NamedTuple):
    """A cube's variables are in ascending order, and its cells are their configurations."""

    counts: Array  # [cube, cell, answer]
    sizes: Array  # [cube, cell]
    holds: Array  # [cube, variable]
    cells: Array  # how many each cube has; 0 if it is empty
    used: Array  # when each cube last was
    asked: Array  # when each variable last was, and then the time now
    members: Array  # scratch space, as is the next
    targets: Array


def room_for_cubes(answers: Answers, wanted: bool) -> Cubes:
    (rows, words), variables = answers.by_row.shape, len(answers.levels)
    cubes, cells = CUBES * wanted, min(rows // ROWS_PER_CELL, CUBE_BYTES // (256 * words))
    return Cubes(
        counts=np.empty((cubes, cells, 64 * words), np.uint32),
        sizes=np.empty((cubes, cells), np.uint32),
        holds=np.zeros((cubes, variables), bool),
        cells=np.zeros(cubes, np.int64),
        used=np.zeros(cubes, np.int64),
        asked=np.zeros(variables + 1, np.int64),
        members=np.empty(variables, np.int64),
        targets=np.empty(cells, np.uint32),
    )


@kernel_part
def covering(cubes: Cubes, members: Array) -> Integer:
    """The smallest cube that holds all the members, or −1. They are noted as asked about."""
    cubes.asked[-1] += 1
    for v in members:
        cubes.asked[v] = cubes.asked[-1]
    best = -1
    for cube in range(len(cubes.cells)):
        covers = cubes.cells[cube] > 0
        for v in members:
            covers &= cubes.holds[cube, v]
        if covers and (best < 0 or cubes.cells[cube] < cubes.cells[best]):
            best = cube
    if best >= 0:
        cubes.used[best] = cubes.asked[-1]
    return best


@kernel_part
def new_cube(cubes: Cubes, levels: Array, members: Array) -> tuple[int, int]:
    """Take the stalest cube for these and the latest variables that fit, listing them in `cubes.members`.

    Returns the cube, which is yet to be counted, and the number of its variables.
    """
    cube = 0
    for other in range(len(cubes.used)):
        if cubes.used[other] < cubes.used[cube]:
            cube = other
    holds, cells = cubes.holds[cube], int(configurations(levels, members))
    for v in range(len(holds)):
        holds[v] = False
    for v in members:
        holds[v] = True
    while True:
        latest, when = -1, 0
        for v in range(len(holds)):
            if not holds[v] and cubes.asked[v] > when and cells * levels[v] <= len(cubes.targets):
                latest, when = v, cubes.asked[v]
        if latest < 0:
            break
        holds[latest] = True
        cells *= levels[latest]
    cubes.cells[cube], cubes.used[cube], size = cells, cubes.asked[-1], 0
    for v in range(len(holds)):
        if holds[v]:
            cubes.members[size] = v
            size += 1
    return cube, size


@kernel_part
def add_up_sizes(cubes: Cubes, cube: Integer, levels: Array, members: Array, sizes: Array) -> None:
    """Fill in the `sizes` of the members' configurations, and leave each cell's in `cubes.targets`."""
    targets, cells = cubes.targets, 1
    targets[0] = 0
    for v in range(len(levels) - 1, -1, -1):
        if cubes.holds[cube, v]:
            stride = 0
            for member in members:
                stride = 1 if member == v else stride * levels[member]
            for cell in range(cells, cells * levels[v]):
                targets[cell] = targets[cell - cells] + stride
            cells *= levels[v]
    for configuration in range(len(sizes)):
        sizes[configuration] = 0
    for cell in range(cells):
        sizes[targets[cell]] += cubes.sizes[cube, cell]


@kernel_part
def add_up_counts(cubes: Cubes, cube: Integer, counts: Array) -> None:
    """Add to `counts[configuration, answer]`, after `add_up_sizes`."""
    for cell in range(cubes.cells[cube]):
        if cubes.sizes[cube, cell]:
            source, target = cubes.counts[cube, cell], counts[cubes.targets[cell]]
            for answer in range(len(target)):
                target[answer] += source[answer]
