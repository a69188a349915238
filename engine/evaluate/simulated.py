"""Interventions by simulation with common random numbers, for networks too wide to solve exactly.

Each simulated respondent is replayed under every intervention with the same noise, so only the
answers that the intervention really changes add error.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.dataset import Array
from engine.graphs.dag import ancestors
from engine.simulate.network import Network
from engine.simulate.sampling import thresholds
from engine.simulate.tables import DerivedTable, SparseTable, Table, scramble
from engine.support.kernels.compiled import inlined, kernel

BATCH = 1024
LEAST_DRAWS = 4096
TOLERANCE = 1 / 3  # of the sampling error of a survey of `rows`
WORK_LIMIT = 2_000_000_000  # answers replayed, shared equally between the causes
NOISE_LIMIT = 3.5  # standard errors within which a simulated effect is taken for none
ROUGH_NOISE_LIMIT = 5.0  # the same for a cause cut short, whose noise could pass for a real effect
SLOTS_PER_KEY = 8  # so that most searches end at their first slot

DENSE, DERIVED, SPARSE = range(3)
_KINDS = {Table: DENSE, DerivedTable: DERIVED, SparseTable: SPARSE}
_scramble = inlined(scramble)


class Packed(NamedTuple):
    """A network in flat arrays. `link_starts` divides `children` and `multipliers` by parent."""

    levels: Array
    kinds: Array
    row_counts: Array
    threshold_starts: Array
    thresholds: Array
    key_starts: Array
    keys: Array
    slot_starts: Array
    slots: Array  # a hash table of each sparse table's row numbers
    link_starts: Array
    children: Array
    multipliers: Array
    target_rows: Array


def simulated_interventions(network: Network, seed: int, rows: int, effort: float = 1.0) -> list[Array]:
    """P(last variable | do(v = level)) for each other variable v, all ancestors in causal order.

    A cause is simulated until the standard error of each change in probability is under `TOLERANCE`
    times sqrt(probability / rows), or until it has had its share of `effort` × `WORK_LIMIT`.
    """
    packed, rng = _pack(network), np.random.default_rng(seed)
    levels, causes = network.levels[:-1], network.variables - 1
    firsts = np.concatenate([[0], levels.cumsum()])
    owners = np.arange(causes).repeat(levels)
    most_draws = effort * WORK_LIMIT / causes / (levels * ancestors(network.dag).sum(axis=1)[:-1])
    changes, squares = np.zeros((2, firsts[-1], network.levels[-1]))
    baselines, draws = np.zeros((causes, network.levels[-1])), np.zeros(causes)
    active = np.arange(causes)
    while active.size:
        uniforms = rng.random((causes, BATCH))
        keys, numbers, values = (np.zeros((causes + 1, BATCH), t) for t in (np.uint64, np.int64, np.int64))
        _draw(packed, uniforms, keys, numbers, values)
        _replay(packed, uniforms, keys, numbers, values, active, firsts, changes, squares)
        baselines[active] += packed.target_rows[numbers[-1]].sum(axis=0)
        draws[active] += BATCH
        count = draws[owners, None]
        chances = np.maximum((baselines[owners] + changes / 2) / count, 0.5 / rows)
        # One more change than was seen allows for those too rare to have happened yet.
        imprecise = ((squares + 1) / count**2 > TOLERANCE**2 * chances / rows).any(axis=1)
        unfinished = np.logical_or.reduceat(imprecise, firsts[:-1]) | (draws < LEAST_DRAWS)
        active = active[(unfinished & (draws < most_draws))[active]]

    variances = np.maximum(squares - changes**2 / count, 0)
    limits = np.where(unfinished, ROUGH_NOISE_LIMIT, NOISE_LIMIT)[owners, None]
    clear = (abs(changes) > limits * np.sqrt(variances)).any(axis=1)
    changes *= np.logical_or.reduceat(clear, firsts[:-1])[owners, None]
    return np.split(np.maximum(baselines[owners] + changes, 0) / count, firsts[1:-1])


def _pack(network: Network) -> Packed:
    tables = network.tables
    stocks = {id(table.rows): table.rows for table in tables}  # derived tables share theirs
    points = [thresholds(rows).ravel() for rows in stocks.values()]
    starts = dict(zip(stocks, np.cumsum([0, *map(len, points[:-1])]), strict=True))
    keys = [table.keys if isinstance(table, SparseTable) else np.zeros(0, np.uint64) for table in tables]
    multipliers = np.zeros(network.dag.shape, np.uint64)
    for child, parents in enumerate(network.parents):
        multipliers[list(parents), child] = tables[child].multipliers
    slots = [_slots_for(each) for each in keys]
    return Packed(
        levels=network.levels,
        kinds=np.array([_KINDS[type(table)] for table in tables]),
        row_counts=np.array([len(table.rows) for table in tables]),
        threshold_starts=np.array([starts[id(table.rows)] for table in tables]),
        thresholds=np.concatenate(points),
        key_starts=np.cumsum([0, *map(len, keys)]),
        keys=np.concatenate(keys),
        slot_starts=np.cumsum([0, *map(len, slots)]),
        slots=np.concatenate(slots),
        link_starts=np.cumsum([0, *network.dag.sum(axis=1)]),
        children=network.dag.nonzero()[1].copy(),
        multipliers=multipliers[network.dag],
        target_rows=tables[-1].rows,
    )


@inlined
def _first_slot(key: Any, slots: Array) -> Any:
    """A sparse table's multipliers are random, so the high bits of its keys are a hash already."""
    half = np.uint64(32)
    return (key >> half) * np.uint64(len(slots)) >> half


@inlined
def _slot_of(key: Any, keys: Array, slots: Array) -> np.uint64:
    """The slot that has this key's place among the `keys`, or else the empty one in which it belongs."""
    slot = _first_slot(key, slots)
    while slots[slot] < len(keys) and keys[slots[slot]] != key:
        slot = slot + np.uint64(1) if slot + np.uint64(1) < len(slots) else np.uint64(0)
    return slot


@kernel
def _slots_for(keys: Array) -> Array:
    """An empty slot holds the number of the last row, which is for every other key."""
    slots = np.full(SLOTS_PER_KEY * len(keys), len(keys), np.uint32)
    for place in range(len(keys)):
        slots[_slot_of(keys[place], keys, slots)] = place
    return slots


@kernel
def _find_rows(
    network: Packed, variable: int, keys: Array, count: int, numbers: Array, scratch: Array
) -> None:
    """`Table.row_numbers`, for the first `count` keys."""
    kind, rows = network.kinds[variable], network.row_counts[variable]
    if kind == DENSE:
        for i in range(count):
            numbers[i] = keys[i]
    elif kind == DERIVED:
        half = np.uint64(32)
        for i in range(count):
            numbers[i] = (_scramble(keys[i]) >> half) * np.uint64(rows) >> half
    else:
        known = network.keys[network.key_starts[variable] : network.key_starts[variable + 1]]
        slots = network.slots[network.slot_starts[variable] : network.slot_starts[variable + 1]]
        taken = np.uint64(0)  # most slots are empty, and listing the others first saves a guess at each
        for i in range(count):
            numbers[i], scratch[taken] = slots[_first_slot(keys[i], slots)], i
            taken += np.uint64(numbers[i] < len(known))
        for i in scratch[:taken]:
            numbers[i] = slots[_slot_of(keys[i], known, slots)]


@inlined
def _add_answers(network: Packed, variable: int, numbers: Array, uniforms: Array, answers: Array) -> None:
    """Of those with these row `numbers`. One threshold at a time, so that no fetch waits for another."""
    width = np.uint64(network.levels[variable] - 1)
    for place in range(width):
        points = network.thresholds[network.threshold_starts[variable] + np.int64(place) :]
        for i in range(len(numbers)):
            answers[i] += points[np.uint64(numbers[i]) * width] <= uniforms[i]


@kernel
def _draw(network: Packed, uniforms: Array, keys: Array, numbers: Array, values: Array) -> None:
    """Fill in a batch of respondents, with no intervention. The target gets a row but no answer."""
    causes, batch = uniforms.shape
    scratch = np.zeros(batch, np.uint64)
    for variable in range(causes + 1):
        _find_rows(network, variable, keys[variable], batch, numbers[variable], scratch)
        if variable < causes:
            _add_answers(network, variable, numbers[variable], uniforms[variable], values[variable])
        for link in range(network.link_starts[variable], network.link_starts[variable + 1]):
            child, multiplier = keys[network.children[link]], network.multipliers[link]
            for i in range(batch):
                child[i] += np.uint64(values[variable, i]) * multiplier


@kernel
def _replay(
    network: Packed,
    uniforms: Array,
    keys: Array,
    numbers: Array,
    values: Array,
    causes: Array,
    firsts: Array,
    changes: Array,
    squares: Array,
) -> None:
    """Give each cause each other answer, and add up how the target's probabilities change.

    Only respondents whose configuration has moved are looked at again.
    """
    target, batch = uniforms.shape
    moves = np.zeros((target + 1, batch), np.uint64)  # what the intervention adds to each key
    reached = np.zeros(target + 1, np.uint64)
    who, new_keys = np.zeros(batch, np.uint64), np.zeros(batch, np.uint64)
    steps, new_rows = np.zeros(batch, np.uint64), numbers[0].copy()
    draws, differences = uniforms[0].copy(), values[0].copy()
    for cause in causes:
        for level in range(network.levels[cause]):
            for variable in range(cause, target + 1):
                if variable > cause and not reached[variable]:
                    continue
                reached[variable] = 0
                moved = changed = np.uint64(0)
                old, move = values[variable], moves[variable]
                if variable == cause:
                    for i in range(batch):
                        who[changed], steps[changed] = i, level - old[i]
                        changed += np.uint64(level != old[i])
                else:
                    for i in range(batch):
                        who[moved], new_keys[moved] = i, keys[variable, i] + move[i]
                        moved += np.uint64(move[i] != 0)
                        move[i] = 0
                    _find_rows(network, variable, new_keys, int(np.int64(moved)), new_rows, steps)

                if variable == target:
                    chances = network.target_rows
                    for answer in range(chances.shape[1]):
                        total = square = 0.0
                        for j in range(moved):
                            change = chances[new_rows[j], answer] - chances[numbers[target, who[j]], answer]
                            total += change
                            square += change * change
                        changes[firsts[cause] + level, answer] += total
                        squares[firsts[cause] + level, answer] += square
                    continue
                for j in range(moved):
                    draws[j], differences[j] = uniforms[variable, who[j]], -old[who[j]]
                _add_answers(network, variable, new_rows[:moved], draws, differences)
                for j in range(moved):
                    who[changed], steps[changed] = who[j], differences[j]
                    changed += np.uint64(differences[j] != 0)
                for link in range(network.link_starts[variable], network.link_starts[variable + 1]):
                    child, multiplier = network.children[link], network.multipliers[link]
                    reached[child] |= changed
                    passed = moves[child]
                    for j in range(changed):
                        passed[who[j]] += steps[j] * multiplier
