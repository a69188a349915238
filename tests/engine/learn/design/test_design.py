from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dataset import Dataset, Design
from engine.learn.design.inflation import observed_shares
from engine.learn.design.skips import MANY_BLOCKS, blocks_of
from engine.learn.kernel.canonical import repeats_for
from engine.learn.kernel.entropy import Entropies
from tests.engine.learn import naive


@given(st.integers(0, 10**6))
def test_repeats_follow_the_weights_over_any_run_of_rows(seed):
    weights = np.random.default_rng(seed).lognormal(0, 1, 200)
    assert np.abs(np.cumsum(repeats_for(weights) - 400 * weights / weights.sum())).max() <= 0.5 + 1e-9


def test_a_weighted_gain_is_the_weighted_information_times_the_effective_rows():
    values = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], 100, axis=1)
    weights = np.repeat([3.0, 1, 1, 3], 100)
    gain = Entropies(replace(naive.categories(values), design=Design(weights=weights))).parent_gains(0, [])[1]
    assert gain == pytest.approx(320 * (0.75 * np.log(1.5) + 0.25 * np.log(0.5)))


@pytest.mark.parametrize("additive", [False, True])
def test_the_inflation_is_what_unrelated_variables_show(additive):
    rng = np.random.default_rng(0)
    villages = np.arange(4000) // 20
    shared = rng.random((30, 4000)) < 0.7
    values = np.where(shared, rng.integers(2, size=(30, 200))[:, villages], rng.integers(2, size=(30, 4000)))
    design = Design(clusters=villages, weights=rng.uniform(1, 3, 200)[villages])
    entropies = Entropies(replace(naive.categories(values), design=design))
    statistics = 2 * np.array([entropies.parent_gains(v, [], additive) for v in range(30)])
    assert statistics[np.triu_indices(30, 1)].mean() > 4
    assert (statistics / entropies.inflation)[np.triu_indices(30, 1)].mean() == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("additive", [False, True])
def test_filling_restores_a_share_that_the_blanks_had_skewed(additive):
    rng = np.random.default_rng(0)
    old = rng.random(6000) < 0.5
    ill = rng.random(6000) < np.where(old, 0.8, 0.2)
    blank = np.array([np.zeros(6000, bool), old & (rng.random(6000) < 0.6)])
    (group,) = Entropies(replace(naive.categories([old, ill & ~blank[1]]), design=Design(blank=blank))).groups
    assert ill[~blank[1]].mean() < 0.4
    for filled in (group.completion(additive, number) for number in range(3)):
        assert filled.values[1].mean() == pytest.approx(ill.mean(), abs=0.02)
        assert (filled.values == group.dataset.values)[~group.dataset.design.blank].all()


def test_a_gate_says_nothing_of_its_follow_up():
    gate, other = np.arange(100) < 80, np.arange(100) % 2
    blank = np.array([np.zeros(100, bool), np.zeros(100, bool), ~gate])
    shares = observed_shares(naive.categories([gate, other, other]), blank)
    assert shares[[0, 0, 1], [1, 2, 2]] == pytest.approx([1, 0, 0.8], abs=1e-3)


def test_a_block_is_set_beside_the_earlier_questions_that_its_respondents_were_asked():
    row = np.arange(100)
    everyone, women, mothers, men = row >= 0, row < 60, row < 30, row >= 60
    blocks = blocks_of(~np.array([mothers, everyone, women, men, mothers]), np.arange(5))
    assert [np.flatnonzero(block.own).tolist() for block in blocks] == [[1], [2], [3], [0, 4]]
    assert [np.flatnonzero(block.present).tolist() for block in blocks] == [[1], [1, 2], [1, 3], [0, 1, 2, 4]]


def test_many_similar_skips_share_a_few_blocks():
    blocks = blocks_of(np.arange(1000) >= np.linspace(300, 1000, 40)[:, None], np.arange(40))
    assert len(blocks) <= MANY_BLOCKS
    assert (np.sum([block.own for block in blocks], axis=0) == 1).all()


def test_gains_are_taken_among_those_asked_and_the_filled_data_keep_their_answers():
    rng = np.random.default_rng(0)
    values = rng.integers(3, size=(3, 600))
    unasked = np.zeros((3, 600), bool)
    unasked[2, 200:] = True
    entropies = Entropies(replace(naive.categories(values), design=Design(unasked=unasked)))
    expected = [naive.g_squared(values, 0, 1, [])[0], naive.g_squared(values[:, :200], 0, 2, [])[0]]
    assert 2 * entropies.parent_gains(0, [])[1:] == pytest.approx(expected, abs=1e-4)
    assert (entropies.filled.values == values)[~unasked].all()
    assert entropies.filled.design.gaps is None


def filled_by_regression(dataset, blank):
    return Entropies(replace(dataset, design=Design(blank=blank))).groups[0].completion(additive=True)


def test_a_regression_fills_in_answers_at_their_true_chances_and_none_that_nobody_gave():
    rng = np.random.default_rng(0)
    cause, chances = (
        rng.integers(3, size=30_000),
        np.array([[0.7, 0.2, 0.1], [0.2, 0.2, 0.6], [0.1, 0.8, 0.1]]),
    )
    answer = 1 + (rng.random((30_000, 1)) > chances.cumsum(axis=1)[cause]).sum(axis=1)
    dataset = Dataset(np.array([cause, answer], np.uint8), np.array([3, 5]))
    blank = rng.random((2, 30_000)) < [[0.1], [0.4]]
    causes, answers = filled_by_regression(dataset, blank).values.astype(int)
    table = np.bincount(5 * causes + answers, minlength=15).reshape(3, 5)
    assert not table[:, [0, 4]].any()
    assert table[:, 1:4] / table.sum(axis=1, keepdims=True) == pytest.approx(chances, abs=0.025)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e9])
def test_a_regression_fills_in_numbers_with_their_correlations_on_any_scale(scale):
    rng = np.random.default_rng(0)
    truth = np.array([[1, 0.7, -0.4], [0.7, 1, 0], [-0.4, 0, 1]])
    values = (np.linalg.cholesky(truth) @ rng.normal(size=(3, 10_000)) + 1000) * [[scale], [1], [1]]
    filled = filled_by_regression(
        Dataset(values, np.zeros(3, np.int64)), rng.random(values.shape) < 0.3
    ).values
    assert np.corrcoef(filled) == pytest.approx(truth, abs=0.035)
    assert filled.std(axis=1) == pytest.approx([scale, 1, 1], rel=0.04)
