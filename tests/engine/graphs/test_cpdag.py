import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.graphs.cpdag import colliders, cpdag_of, extend
from engine.graphs.knowledge import Constraints
from tests.engine.graphs.brute_force import arrows, equivalent_dags, is_dag, obeys, random_dag, v_structures

seeds = st.integers(0, 10**6)


@settings(max_examples=80)
@given(seeds)
def test_a_cpdag_is_the_union_of_the_equivalent_dags_that_obey_the_knowledge(seed):
    rng = np.random.default_rng(seed)
    dag = random_dag(rng, 5, 0.6)
    members = list(equivalent_dags(dag))
    assert (cpdag_of(dag) == np.any(members, axis=0)).all()
    assert colliders(cpdag_of(dag)) == v_structures(dag)

    known = Constraints(~dag & (rng.random((5, 5)) < 0.2), dag & (rng.random((5, 5)) < 0.15))
    allowed = [member for member in members if obeys(member, *known)]
    graph = cpdag_of(dag, known)
    assert (graph == np.any(allowed, axis=0)).all()
    extension = extend(graph, rng, known)
    assert any((extension == member).all() for member in allowed)


def test_meeks_fourth_rule():
    dag = arrows(4, (0, 1), (0, 2), (0, 3), (3, 2), (2, 1))
    graph = cpdag_of(dag, Constraints(arrows(4), arrows(4, (3, 2), (2, 1))))
    assert (graph == dag | arrows(4, (2, 0), (3, 0))).all()


def test_extensions_cover_the_class_and_follow_the_seed():
    chain = cpdag_of(arrows(3, (0, 1), (1, 2)))
    drawn = [extend(chain, np.random.default_rng(seed)).tobytes() for seed in [*range(30), 0]]
    assert len(set(drawn)) == 3
    assert drawn[0] == drawn[-1]


@given(seeds)
def test_any_graph_extends_to_a_dag_that_obeys_the_knowledge(seed):
    rng = np.random.default_rng(seed)
    graph = (rng.random((7, 7)) < 0.35) & ~np.eye(7, dtype=bool)
    dag = extend(graph, rng)
    assert is_dag(dag)
    assert ((dag | dag.T) == (graph | graph.T)).all()

    required = random_dag(rng, 7, 0.15)
    known = Constraints(~required & (rng.random((7, 7)) < 0.3), required)
    dag = extend(graph, rng, known)
    assert is_dag(dag)
    assert obeys(dag, *known)


def test_breaking_a_cycle_leaves_the_arrows_outside_it():
    graph = arrows(5, (3, 0), (0, 1), (1, 2), (2, 0), (2, 4))
    for seed in range(10):
        dag = extend(graph, np.random.default_rng(seed))
        assert (dag & graph).sum() == 4
        assert dag[3, 0] and dag[2, 4]
