import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from engine.dataset import Design
from engine.learn.kernel import bits, cubes, grouping, streaming, terms
from engine.learn.kernel.entropy import Entropies
from engine.learn.kernel.terms import term
from engine.learn.learners import LEARNERS
from engine.learn.learning import learn
from engine.learn.searches.pc import independence_test, run_tests
from tests.engine.graphs.brute_force import random_dag
from tests.engine.learn import naive


@given(st.integers(0, 10**6), st.sampled_from([1, 7, 63, 64, 65, 513, 700]), st.sampled_from([2, 4, 30, 255]))
def test_entropies_and_gains_match_plain_counting(seed, rows, most_levels):
    rng = np.random.default_rng(seed)
    levels = rng.integers(1, most_levels + 1, (9, 1))
    values = (levels * rng.random((9, rows)) ** rng.choice([1, 6])).astype(np.uint8)
    entropies = Entropies(naive.categories(values))
    for size in (0, 1, 2, 4, 7):
        child, *parents = rng.permutation(9)[: size + 1].tolist()
        assert entropies.entropy(parents) == pytest.approx(naive.entropy(values, parents), abs=1e-7)
        now = naive.likelihood(values, child, parents)
        expected = [
            0 if v == child else abs(naive.likelihood(values, child, set(parents) ^ {v}) - now)
            for v in range(9)
        ]
        assert entropies.parent_gains(child, parents) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("rows", [64 * bits.TILE, 2 * 64 * bits.TILE + 65])
def test_counts_add_up_across_tiles(rows):
    values = np.random.default_rng(0).integers(0, 4, (5, rows), np.uint8)
    values[2, -9000:] = values[0, -9000:]
    now = naive.likelihood(values, 0, [1])
    expected = [naive.likelihood(values, 0, [1, v]) - now for v in (2, 3, 4)]
    assert Entropies(naive.categories(values)).parent_gains(0, [1])[2:] == pytest.approx(expected, abs=1e-4)


@given(st.integers(0, 10**6), st.sampled_from([2, 4, 30]))
def test_a_long_file_is_counted_exactly_as_a_short_one_is(seed, most_levels):
    rng = np.random.default_rng(seed)
    values = (rng.integers(1, most_levels + 1, (12, 1)) * rng.random((12, 900)) ** 3).astype(np.uint8)
    short = Entropies(naive.categories(values)).canonical
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streaming, "FEWEST_ROWS", 0)
        patch.setattr(streaming, "ROWS_PER_CONFIGURATION", 1)
        patch.setattr(cubes, "ROWS_PER_CELL", 5)
        patch.setattr(cubes, "CUBES", 3)
        long = Entropies(naive.categories(values)).canonical.terms
    long = long._replace(groups=long.groups._replace(mask_limit=2))
    for _ in range(40):
        members = rng.permutation(12)[: rng.integers(1, 7)]
        assert term(long, members) == term(short.terms, members)
        assert statistics(long, members) == statistics(short.terms, members)


def statistics(terms, members):
    test = independence_test(0.01, 12)
    test.family[: len(members)] = members
    run_tests(terms, test, len(members) - 1)
    return test.statistic.tolist(), test.freedom.tolist()


def test_gaussian_entropies_and_gains_match_the_normal_distribution_and_regression():
    rng = np.random.default_rng(0)
    values = naive.linear(random_dag(rng, 6, 0.5), rng, 500).values * 10.0 ** np.arange(-2, 4)[:, None] + 1e4
    entropies = Entropies(naive.numbers(values))
    fitted = multivariate_normal(cov=np.cov(values[[3, 1, 2]], bias=True))
    assert entropies.entropy([3, 1, 2]) == pytest.approx(fitted.entropy(), abs=1e-5)

    def residual(parents):
        design = np.vstack([np.ones(500), values[parents] - 1e4]).T
        return np.linalg.lstsq(design, values[0])[1][0]

    gains = entropies.parent_gains(0, [2, 5])
    assert gains[3] == pytest.approx(250 * np.log(residual([2, 5]) / residual([2, 5, 3])), abs=0.01)
    assert gains[5] == pytest.approx(250 * np.log(residual([2]) / residual([2, 5])), abs=0.01)


def test_six_parents_of_twenty_levels_allocate_no_full_table():
    values = np.random.default_rng(0).integers(20, size=(8, 500), dtype=np.uint8)
    Entropies(naive.categories(values)).parent_gains(0, [1])
    tracemalloc.start()
    gains = Entropies(naive.categories(values)).parent_gains(0, range(1, 7))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20  # the full table has 20⁷ cells
    assert gains[7] == 0


def test_neither_the_cache_nor_the_way_of_counting_changes_a_graph(monkeypatch):
    rng = np.random.default_rng(1)
    dataset = naive.sampled(random_dag(rng, 14, 0.25), 800, rng)
    alone = {algorithm: learn(Entropies(dataset), algorithm).graph for algorithm in LEARNERS}
    for cache_bytes, cycles in ((2**26, 1e-3), (8 * 14 * 5, 1e3)):
        monkeypatch.setattr(terms, "CACHE_BYTES", cache_bytes)
        monkeypatch.setattr(grouping, "_popcount_cycles", lambda cycles=cycles: cycles)
        shared = Entropies(dataset)
        for algorithm in reversed(LEARNERS):
            assert (learn(shared, algorithm).graph == alone[algorithm]).all()
        assert shared.canonical.terms.cache.vectors.nbytes <= cache_bytes


@given(st.integers(0, 10**6))
def test_a_gaussian_familys_gains_match_plain_determinants(seed):
    rng = np.random.default_rng(seed)
    starts = np.cumsum([0, *rng.choice([0, 1, 1, 2, 3, 7], 9)]) + (np.arange(10) > 0)
    columns = rng.normal(size=(starts[-1], 4)) @ rng.normal(size=(4, 200)) + rng.normal(
        size=(starts[-1], 200)
    )
    correlations = np.corrcoef(columns).reshape(starts[-1], -1)

    def likelihood(child, parents):
        own = [
            [c for v in each for c in range(starts[v], starts[v + 1])]
            for each in (parents, [*parents, child])
        ]
        given, joint = (np.linalg.slogdet(correlations[np.ix_(each, each)])[1] for each in own)
        return 100 * (given - joint)

    found, gains = terms.gaussian_terms(correlations, 200, starts), np.empty(9)
    for size in (8, 0, 5, 1):
        child, *parents = rng.permutation(9)[: size + 1].tolist()
        now = likelihood(child, parents)
        expected = [0 if v == child else abs(likelihood(child, set(parents) ^ {v}) - now) for v in range(9)]
        terms.family_gains(found, np.array([*parents, child]), gains)
        assert gains == pytest.approx(expected, abs=1e-5)
        assert terms.addition_gains(found, np.array([*parents, child]), gains) == pytest.approx(now, abs=1e-5)


@pytest.mark.parametrize("additive", [False, True])
def test_a_follow_up_question_reserves_room_for_its_own_links_alone(additive):
    values = np.random.default_rng(0).integers(2, size=(12, 300)).astype(np.uint8)
    unasked = np.zeros(values.shape, bool)
    unasked[1] = values[0] == 0
    dataset = replace(naive.categories(values * ~unasked), design=Design(unasked=unasked))
    everyone, followed = (len(form.terms.cache.keys) for _, form in Entropies(dataset).forms(additive))
    assert followed < everyone / 5
