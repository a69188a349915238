"""The checks that every declared learner must pass."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.dataset import Design
from engine.graphs.cpdag import cpdag_of, extend
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.entropy import Entropies
from engine.learn.learners import LEARNERS
from engine.learn.learning import learn
from tests.engine.graphs.brute_force import arrows, is_dag, obeys, random_dag
from tests.engine.learn import naive

seeds = st.integers(0, 10**6)


@pytest.fixture(params=LEARNERS, scope="module")
def algorithm(request):
    return request.param


def graph_of(dataset, algorithm, constraints=None):
    return learn(Entropies(dataset), algorithm, constraints=constraints).graph


def links(graph):
    return {(a, b) for a, b in np.argwhere(graph | graph.T).tolist() if a < b}


def any_data(rng, algorithm, size=10):
    """A third of the time, from a survey with every difficulty."""
    dag, rows = random_dag(rng, size, 0.3), rng.choice([60, 300, 2000])
    continuous = LEARNERS[algorithm].continuous and rng.random() < 0.3
    dataset = naive.linear(dag, rng, rows) if continuous else naive.sampled(dag, rows, rng)
    if rng.random() < 2 / 3:
        return dataset
    asked = rng.random((3, rows)) < [[1], [0.6], [0.1]]
    unasked = ~asked[rng.integers(3, size=size)]
    blank = (rng.random((size, rows)) < 0.05) & ~unasked
    weights, clusters = rng.uniform(1, 4, rows), np.arange(rows) // 10
    return replace(dataset, design=Design(weights=weights, clusters=clusters, blank=blank, unasked=unasked))


def noisy_sum(rng, rows=3000):
    """Two causes and their effect, then the effect's effect."""
    x, y, noise, more = rng.integers(2, size=(4, rows))
    return naive.categories([x, y, x + y + noise, x + y + noise + more])


def copied(rng, source, share):
    """A yes or no that repeats the source in this share of the rows, and is random in the rest."""
    return np.where(rng.random(len(source)) < share, source, rng.integers(2, size=len(source)))


def test_the_declarations_load_no_compiler():
    code = "import sys, engine.learn.learners; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_it_finds_a_collider_and_what_follows_from_it(algorithm):
    learned = learn(Entropies(noisy_sum(np.random.default_rng(0))), algorithm)
    assert (learned.graph == arrows(4, (0, 2), (1, 2), (2, 3))).all()
    assert learned.limits == ()


@settings(max_examples=15)
@given(seed=seeds)
def test_the_order_of_rows_and_columns_changes_nothing(algorithm, seed):
    rng = np.random.default_rng(seed)
    dataset = any_data(rng, algorithm)
    dataset = replace(dataset.take_variables(np.array([*range(10), 3])), names=tuple("abcdefghijk"))
    columns = rng.permutation(11)
    shuffled = dataset.take_variables(columns).take_rows(rng.permutation(dataset.rows))
    assert (graph_of(dataset, algorithm)[np.ix_(columns, columns)] == graph_of(shuffled, algorithm)).all()


@given(seed=seeds, share=st.sampled_from([0, 0.05, 0.3, 0.6]))
def test_it_obeys_any_knowledge_and_directs_only_what_is_settled(algorithm, seed, share):
    rng = np.random.default_rng(seed)
    required = random_dag(rng, 10, 0.1 * (share > 0))
    known = Constraints(~required & (rng.random((10, 10)) < share), required)
    graph = graph_of(any_data(rng, algorithm), algorithm, known)
    assert obeys(graph, *known)
    assert not (graph & required.T).any()
    assert is_dag(graph & ~graph.T)
    assert algorithm == "pc" or (cpdag_of(extend(graph, rng, known), known) == graph).all()


def test_nothing_points_into_the_first_tier_although_the_data_favour_it(algorithm):
    first_tier = Constraints(arrows(4, (0, 2), (1, 2), (3, 2)), arrows(4))
    graph = graph_of(noisy_sum(np.random.default_rng(0)), algorithm, first_tier)
    assert not graph[:, 2].any()
    assert graph[2].sum() == 3


def test_one_known_arrow_directs_a_whole_chain(algorithm):
    rng = np.random.default_rng(0)
    values = [rng.integers(2, size=2000)]
    for _ in range(3):
        values.append(copied(rng, values[-1], 0.6))
    dataset, chain = naive.categories(values), arrows(4, (0, 1), (1, 2), (2, 3))
    assert (graph_of(dataset, algorithm) == chain | chain.T).all()
    assert (graph_of(dataset, algorithm, Constraints(arrows(4, (1, 0)), arrows(4))) == chain).all()


def test_more_required_parents_than_the_search_would_add(algorithm):
    values = np.random.default_rng(0).integers(20, size=(22, 500))
    required = arrows(22, *((parent, 0) for parent in range(1, 21)))
    assert graph_of(naive.categories(values), algorithm, Constraints(arrows(22), required))[1:21, 0].all()


def test_constant_duplicated_and_nearly_constant_columns(algorithm):
    answers = np.random.default_rng(0).integers(3, size=500)
    for kind in (naive.categories, naive.numbers)[: 1 + LEARNERS[algorithm].continuous]:
        dataset = kind([np.full(500, 7), answers, answers, np.arange(500) == 9])
        assert (graph_of(dataset, algorithm) == arrows(4, (1, 2), (2, 1))).all()
        assert not graph_of(kind(np.ones((3, 50))), algorithm).any()


def test_weights_undo_a_link_that_the_sampling_made(algorithm):
    rng = np.random.default_rng(0)
    a, b = rng.integers(2, size=(2, 8000))
    chance = np.where(a & b, 0.9, 0.3)
    taken = rng.random(8000) < chance
    dataset = naive.categories(np.array([a, b, copied(rng, b, 0.4)])[:, taken])
    assert links(graph_of(dataset, algorithm)) == {(0, 1), (1, 2)}
    weighted = replace(dataset, design=Design(weights=1e6 / chance[taken]))
    assert links(graph_of(weighted, algorithm)) == {(1, 2)}


def test_unequal_weights_do_not_pass_for_dependence(algorithm):
    rng = np.random.default_rng(0)
    dataset = naive.categories(rng.integers(2, size=(20, 3000)))
    weighted = replace(dataset, design=Design(weights=rng.lognormal(0, 1.2, 3000)))
    assert len(links(graph_of(weighted, algorithm))) <= 4


def test_villages_do_not_pass_for_dependence_nor_hide_a_link_between_personal_answers(algorithm):
    rng = np.random.default_rng(0)
    villages, own = np.arange(3000) // 30, rng.integers(2, size=3000)
    dataset = naive.categories([own, copied(rng, own, 0.1), *rng.integers(2, size=(10, 100))[:, villages]])
    assert len(links(graph_of(dataset, algorithm))) > 10
    found = links(graph_of(replace(dataset, design=Design(clusters=villages)), algorithm))
    assert (0, 1) in found
    assert len(found) <= 3


def test_blanks_in_a_chain_leave_it_a_chain(algorithm):
    rng = np.random.default_rng(0)
    first = rng.integers(2, size=4000)
    middle = copied(rng, first, 0.8)
    values = np.array([first, middle, copied(rng, middle, 0.8), rng.integers(2, size=4000)])
    blank = (rng.random(4000) < np.where(first, 0.4, 0.1)) & np.array([[False], [True], [False], [True]])
    for kind in (naive.categories, naive.numbers)[: 1 + LEARNERS[algorithm].continuous]:
        dataset = replace(kind(values * ~blank), design=Design(blank=blank))
        assert links(graph_of(dataset, algorithm)) == {(0, 1), (1, 2)}


@pytest.mark.parametrize("asked_share", [0.15, 0.6, 0.98])
def test_follow_ups_are_analysed_among_those_who_were_asked(algorithm, asked_share):
    rng = np.random.default_rng(0)
    age, second, third = rng.integers(2, size=(3, 4000))
    gate, first = rng.random(4000) < asked_share, copied(rng, age, 0.5)
    values = np.array([age, gate, first, copied(rng, first, 0.3), second, third])
    unasked = ~gate & (np.arange(6) >= 2)[:, None]
    entropies = Entropies(replace(naive.categories(values * ~unasked), design=Design(unasked=unasked)))
    assert links(learn(entropies, algorithm).graph) == {(0, 2), (2, 3)}
    resample = entropies.resampled(rng.permutation(4000)[:3600])
    assert links(learn(resample, algorithm).graph) == {(0, 2), (2, 3)}


def test_a_resample_of_plain_data_is_a_dataset_of_those_rows(algorithm):
    rng = np.random.default_rng(0)
    dataset, rows = naive.sampled(random_dag(rng, 10, 0.3), 500, rng), rng.integers(500, size=500)
    resampled = learn(Entropies(dataset).resampled(rows), algorithm).graph
    assert (resampled == graph_of(dataset.take_rows(rows), algorithm)).all()


def test_questions_that_nobody_or_hardly_anybody_answered(algorithm):
    dataset = noisy_sum(np.random.default_rng(0)).take_variables(np.array([0, 1, 2, 3, 3, 3]))
    blank, unasked = np.zeros((2, 6, 3000), bool)
    blank[3], unasked[4], unasked[5, 3:] = True, True, True
    graph = graph_of(replace(dataset, design=Design(blank=blank, unasked=unasked)), algorithm)
    assert links(graph) == {(0, 2), (1, 2)}
