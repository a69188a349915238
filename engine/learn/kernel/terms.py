"""The bounded cache of set terms T(S) that every score and test is a sum of.

The log-likelihood of a child y given parents P is T(P, y) − T(P). Sets are known by a Zobrist hash.
A term's value never depends on how or when it was computed, so neither does a learned graph.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.learn.kernel.answers import QUANTUM, Answers, lay_out, reordered
from engine.learn.kernel.counting import (
    FREEDOM,
    WHOLE,
    WITHOUT_LAST,
    Tallies,
    count_extensions,
    count_term,
    room_for_tallies,
)
from engine.learn.kernel.gaussian import Gaussian, gaussian_changes, gaussian_for, gaussian_term
from engine.learn.kernel.grouping import Groups, room_for_groups
from engine.learn.kernel.lean import Flag, Integer, kernel, kernel_part, kernel_step

CACHE_BYTES = 64 * 2**20
_EMPTY_SET = np.uint64(0x9E3779B97F4A7C15)


class Cache(NamedTuple):
    """A ring of vectors with an entry for every variable, and a table of lone terms."""

    hashes: Array  # each variable's
    slots: Array  # by the low bits of a key: its place in the ring
    keys: Array
    vectors: Array
    written: Array  # one number: how many vectors so far
    lone_keys: Array
    lone_terms: Array


class Terms(NamedTuple):
    rows: int  # the effective number, if the rows are weighted
    continuous: bool
    answers: Answers
    groups: Groups
    tallies: Tallies
    gaussian: Gaussian
    work: Array  # rows of scratch space, a column for each variable
    cache: Cache


def _empty_cache(variables: int, searched: int | None) -> Cache:
    """Room that is reserved but never written still ends up in memory, once it is freed and used again."""
    capacity = min(CACHE_BYTES // (8 * variables), 16 * variables * (searched or variables) + 64)
    slots = 1 << capacity.bit_length()
    return Cache(
        hashes=np.random.PCG64(0).random_raw(variables),
        slots=np.zeros(slots, np.uint32),
        keys=np.zeros(capacity, np.uint64),
        vectors=np.empty((capacity, variables)),
        written=np.zeros(1, np.int64),
        lone_keys=np.zeros(slots // 4, np.uint64),
        lone_terms=np.empty(slots // 4),
    )


def categorical_terms(values: Array, worth: int | None = None, searched: int | None = None) -> Terms:
    """`worth` is the number of independent rows that these amount to, if it is fewer.

    Links may be `searched` for only so many of the variables.
    """
    variables, rows = values.shape
    answers = lay_out(values)
    groups = room_for_groups(answers)
    if worth is not None:
        answers = answers._replace(n_log_n=np.round(answers.n_log_n * (worth / rows)))
    return Terms(
        rows=worth or rows,
        continuous=False,
        answers=answers,
        groups=groups,
        tallies=room_for_tallies(answers, groups),
        gaussian=gaussian_for(np.empty((0, 0)), np.zeros(1, np.int64)),
        work=np.empty((3, variables)),
        cache=_empty_cache(variables, searched),
    )


def gaussian_terms(
    correlations: Array, rows: int, starts: Array | None = None, searched: int | None = None
) -> Terms:
    """With no `starts`, each variable has one column."""
    columns = len(correlations)
    starts = np.arange(columns + 1, dtype=np.int64) if starts is None else starts.astype(np.int64)
    variables = len(starts) - 1
    return _nothing_to_count(variables)._replace(
        rows=rows,
        continuous=True,
        gaussian=gaussian_for(correlations, starts),
        work=np.empty((3, variables)),
        cache=_empty_cache(variables, searched),
    )


@lru_cache(maxsize=1)
def _nothing_to_count(variables: int) -> Terms:
    return categorical_terms(np.zeros((variables, 1), np.uint8))


def in_order(terms: Terms, order: Array) -> Terms:
    """Renumber the variables, so that i stands for what was `order[i]`. The old `terms` are spent."""
    cache = terms.cache
    if terms.continuous:
        widths = np.diff(terms.gaussian.starts)
        columns = np.argsort(np.repeat(np.argsort(order), widths), kind="stable")
        starts = np.concatenate([[0], np.cumsum(widths[order])])
        for keys in (cache.keys, cache.lone_keys):  # a term's rounding depends on the order
            keys[:] = 0
        correlations = terms.gaussian.correlations[np.ix_(columns, columns)]
        return terms._replace(gaussian=gaussian_for(correlations, starts.astype(np.int64)))
    kept = cache.vectors[: cache.written[0]]
    kept[:] = kept[:, order]
    cache.hashes[:] = cache.hashes[order]
    terms.tallies.stream.cubes.cells[:] = 0
    return terms._replace(answers=reordered(terms.answers, order))


@kernel_part
def _key(cache: Cache, members: Array) -> np.uint64:
    key = _EMPTY_SET
    for v in members:
        key ^= cache.hashes[v]
    return key


@kernel_part
def _find(cache: Cache, key: np.uint64) -> Integer:
    place = np.int64(cache.slots[key & np.uint64(len(cache.slots) - 1)])
    return place if cache.keys[place] == key else -1


@kernel_part
def _keep(cache: Cache, key: np.uint64, vector: Array) -> int:
    place = cache.written[0] % len(cache.keys)
    cache.written[0] += 1
    cache.slots[key & np.uint64(len(cache.slots) - 1)] = place
    cache.keys[place] = key
    kept = cache.vectors[place]
    for v in range(len(vector)):
        kept[v] = vector[v]
    return place


@kernel_part
def look_up(terms: Terms, members: Array, freedom: Flag) -> Integer:
    """The place in `terms.cache.vectors` of T(members ∪ {v}), good until the next look-up.

    With `freedom`, that of the adjusted degrees of freedom between the last member and each v, given
    the other members. For categories only.
    """
    cache, work = terms.cache, terms.work
    key = _key(cache, members)
    last = cache.hashes[members[-1]] if len(members) else np.uint64(0)
    wanted = key ^ (last * _EMPTY_SET) if freedom else key
    place = _find(cache, wanted)
    if place >= 0:
        return place
    count_extensions(terms.answers, terms.groups, terms.tallies, members, work)
    if len(members) and _find(cache, key ^ last) < 0:
        _keep(cache, key ^ last, work[WITHOUT_LAST])
    if freedom and _find(cache, key) < 0:
        _keep(cache, key, work[WHOLE])
    return _keep(cache, wanted, work[FREEDOM if freedom else WHOLE])


@kernel_part
def gaussian_family(terms: Terms, family: Array) -> Integer:
    """The place in `terms.cache.vectors` of the family's `gaussian_changes`."""
    cache, work = terms.cache, terms.work
    key = _key(cache, family[:-1]) ^ (cache.hashes[family[-1]] * _EMPTY_SET)
    place = _find(cache, key)
    if place >= 0:
        return place
    gaussian_changes(terms.gaussian, terms.rows, family, work[WITHOUT_LAST], work[WHOLE])
    return _keep(cache, key, work[WHOLE])


@kernel
def term(terms: Terms, members: Array) -> float:
    """T(members), which must be distinct."""
    cache = terms.cache
    key = _key(cache, members)
    slot = key & np.uint64(len(cache.lone_keys) - 1)
    if cache.lone_keys[slot] == key:
        return cache.lone_terms[slot]
    if terms.continuous:
        value = gaussian_term(terms.gaussian, terms.rows, members)
    else:
        for v in members:
            place = _find(cache, key ^ cache.hashes[v])
            if place >= 0:
                return cache.vectors[place, v]
        value = count_term(terms.answers, terms.groups, terms.tallies.stream.cubes, members)
    cache.lone_keys[slot], cache.lone_terms[slot] = key, value
    return value


@kernel_step
def without_parent(terms: Terms, family: Array, place: int) -> float:
    """The log-likelihood of the family's last member given the others, but for the one at this place."""
    v = family[place]
    if terms.continuous:
        changes = terms.cache.vectors[gaussian_family(terms, family)]
        return changes[family[-1]] + changes[v]
    family[0], family[place] = v, family[0]
    likelihood = term(terms, family[1:]) - term(terms, family[1:-1])
    family[0], family[place] = family[place], v
    return likelihood


@kernel
def addition_gains(terms: Terms, family: Array, gains: Array) -> float:
    """The log-likelihood of the family's last member given the others, its parents.

    `gains[v]` becomes what it would gain with v as one more parent: 0 for the family itself.
    """
    child = family[-1]
    place = gaussian_family(terms, family) if terms.continuous else look_up(terms, family, np.bool_(False))
    joint = terms.cache.vectors[place]
    for v in range(len(gains)):
        gains[v] = joint[v]
    likelihood = gains[child]
    if not terms.continuous:
        given = terms.cache.vectors[look_up(terms, family[:-1], np.bool_(False))]
        alone = terms.answers.n_log_n[len(terms.answers.by_row)] * QUANTUM
        likelihood -= given[family[0]] if len(family) > 1 else alone
        for v in range(len(gains)):
            gains[v] -= given[v] + likelihood
    for v in family:
        gains[v] = 0.0
    return likelihood


@kernel
def family_gains(terms: Terms, family: Array, gains: Array) -> None:
    """As `addition_gains`, with what each parent adds to the others in its own place."""
    likelihood = addition_gains(terms, family, gains)
    for place in range(len(family) - 1):
        gains[family[place]] = likelihood - without_parent(terms, family, place)
