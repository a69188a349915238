from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.graphs.cpdag import cpdag_of, extend
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.entropy import Entropies
from engine.learn.kernel.scores import MAX_PARENTS
from engine.learn.learners import LEARNERS
from engine.learn.learning import learn, warm_up
from engine.learn.searches import order_mcmc
from tests.engine.graphs.brute_force import arrows, is_dag, obeys, random_dag
from tests.engine.learn import naive

SCORE_BASED = ["ges", "order-bic", "order-qnml"]
FOR_NUMBERS = ["pc", "ges", "order-bic"]
seeds = st.integers(0, 10**6)


def graphs(dataset, constraints=None):
    entropies = Entropies(dataset)
    for algorithm in FOR_NUMBERS if dataset.continuous else LEARNERS:
        yield algorithm, learn(entropies, algorithm, constraints=constraints).graph


def any_data(rng, size=10):
    dag = random_dag(rng, size, 0.3)
    rows = rng.choice([60, 300, 2000])
    return naive.linear(dag, rng, rows) if rng.random() < 0.3 else naive.sampled(dag, rows, rng)


def noisy_sum(rng, rows=3000):
    """Two causes and their effect, then the effect's effect."""
    x, y, noise, more = rng.integers(2, size=(4, rows))
    return naive.categories([x, y, x + y + noise, x + y + noise + more])


def test_every_learner_finds_a_collider_and_what_follows_from_it():
    warm_up()
    for _, graph in graphs(noisy_sum(np.random.default_rng(0))):
        assert (graph == arrows(4, (0, 2), (1, 2), (2, 3))).all()


@given(seeds)
def test_the_order_of_rows_and_columns_changes_nothing(seed):
    rng = np.random.default_rng(seed)
    dataset = any_data(rng)
    dataset = replace(dataset.take_variables(np.array([*range(10), 3])), names=tuple("abcdefghijk"))
    columns = rng.permutation(11)
    shuffled = dataset.take_variables(columns).take_rows(rng.permutation(dataset.rows))
    for (_, graph), (_, again) in zip(graphs(dataset), graphs(shuffled), strict=True):
        assert (graph[np.ix_(columns, columns)] == again).all()


@given(seeds)
def test_score_based_results_are_cpdags(seed):
    rng = np.random.default_rng(seed)
    for algorithm, graph in graphs(any_data(rng)):
        assert algorithm == "pc" or (cpdag_of(extend(graph, rng)) == graph).all()


@settings(max_examples=60)
@given(seeds, st.sampled_from([0.05, 0.3, 0.6]))
def test_every_learner_obeys_any_knowledge(seed, share):
    rng = np.random.default_rng(seed)
    required = random_dag(rng, 10, 0.1)
    known = Constraints(~required & (rng.random((10, 10)) < share), required)
    for algorithm, graph in graphs(any_data(rng), known):
        assert obeys(graph, *known)
        assert not (graph & required.T).any()
        assert is_dag(graph & ~graph.T)
        assert algorithm == "pc" or (cpdag_of(extend(graph, rng, known), known) == graph).all()


def test_nothing_points_into_the_first_tier_although_the_data_favour_it():
    first_tier = Constraints(arrows(4, (0, 2), (1, 2), (3, 2)), arrows(4))
    for _, graph in graphs(noisy_sum(np.random.default_rng(0)), first_tier):
        assert not graph[:, 2].any()
        assert graph[2].sum() == 3


def test_one_known_arrow_directs_a_whole_chain():
    rng = np.random.default_rng(0)
    chain = arrows(4, (0, 1), (1, 2), (2, 3))
    dataset = naive.linear(chain, rng, exact=True)
    assert all((graph == chain | chain.T).all() for _, graph in graphs(dataset))
    known = Constraints(arrows(4, (1, 0)), arrows(4))
    assert all((graph == chain).all() for _, graph in graphs(dataset, known))


def test_more_required_parents_than_the_search_would_add():
    values = np.random.default_rng(0).integers(20, size=(22, 500))
    required = arrows(22, *((parent, 0) for parent in range(1, 21)))
    for _, graph in graphs(naive.categories(values), Constraints(arrows(22), required)):
        assert graph[1:21, 0].all()


@pytest.mark.parametrize(("levels", "rows"), [(5, 1000), (5, 50), (3, 200), (20, 500)])
@pytest.mark.parametrize("algorithm", SCORE_BASED)
def test_independent_balanced_columns_give_next_to_no_links(algorithm, levels, rows):
    rng = np.random.default_rng(0)
    dataset = naive.categories([rng.permutation(rows) % levels for _ in range(25)])
    graph = learn(Entropies(dataset), algorithm).graph
    assert np.triu(graph | graph.T).sum() <= 1


@pytest.mark.parametrize("kind", [naive.categories, naive.numbers])
def test_constant_duplicated_and_nearly_constant_columns(kind):
    answers = np.random.default_rng(0).integers(3, size=500)
    for _, graph in graphs(kind([np.full(500, 7), answers, answers, np.arange(500) == 9])):
        assert (graph == arrows(4, (1, 2), (2, 1))).all()
    for _, graph in graphs(kind(np.ones((3, 50)))):
        assert not graph.any()


def test_limits_that_were_reached_are_reported(monkeypatch):
    rng = np.random.default_rng(0)
    hub = arrows(20, *((parent, 0) for parent in range(1, 20)))
    entropies = Entropies(naive.linear(hub, rng, exact=True))
    for algorithm in ("ges", "order-bic"):
        learned = learn(entropies, algorithm)
        assert "parents" in learned.limits
        assert extend(learned.graph, rng).sum(axis=0).max() >= MAX_PARENTS
    assert set(learn(entropies, "pc").limits) == {"neighbour-sets", "held-fixed"}

    easy = Entropies(noisy_sum(rng))
    assert not any(learn(easy, algorithm).limits for algorithm in LEARNERS)
    monkeypatch.setattr(order_mcmc, "MAX_ROUNDS", 1)
    assert learn(easy, "order-bic").limits == ("rounds",)
