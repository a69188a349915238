import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.evaluate.structure import arrowheads, recovery
from engine.graphs.cpdag import cpdag_of
from engine.simulate.structures import random_dag
from tests.engine.simulate.small_networks import graph


def naive_colliders(marks):
    return {
        (a, child, b)
        for a, child, b in itertools.permutations(range(len(marks)), 3)
        if a < b
        and all(marks[parent, child] and not marks[child, parent] for parent in (a, b))
        and not (marks[a, b] or marks[b, a])
    }


def test_by_hand():
    true = graph(5, (0, 2), (1, 2), (2, 3))
    learned = graph(5, (0, 2), (1, 2), (4, 2), (3, 4), (4, 3))
    assert recovery(true, learned) == pytest.approx(
        {"skeleton_precision": 2 / 4, "skeleton_recall": 2 / 3, "v_precision": 1 / 3, "v_recall": 1, "shd": 3}
    )
    assert arrowheads(true, learned) == (2 / 3, 2 / 3)


def test_an_equivalent_graph_makes_no_mistake_and_a_wrong_direction_makes_one():
    chain = graph(3, (0, 1), (1, 2))
    assert recovery(chain, chain | chain.T)["shd"] == 0
    assert recovery(chain, graph(3, (0, 1), (1, 0), (1, 2)))["shd"] == 1


def test_nothing_learned_has_no_precision():
    result = recovery(graph(3, (0, 1)), graph(3))
    assert result["skeleton_recall"] == 0
    assert all(math.isnan(result[name]) for name in ("skeleton_precision", "v_precision", "v_recall"))


@given(st.integers(0))
def test_colliders_match_a_naive_count(seed):
    rng = np.random.default_rng(seed)
    true = random_dag("random", 8, rng, links_per_variable=1.5)
    learned = cpdag_of(true) ^ ((rng.random((8, 8)) < 0.1) & ~np.eye(8, dtype=bool))
    real, claimed, result = naive_colliders(true), naive_colliders(learned), recovery(true, learned)
    for name, whole in ("v_precision", claimed), ("v_recall", real):
        expected = len(real & claimed) / len(whole) if whole else math.nan
        assert result[name] == pytest.approx(expected, nan_ok=True)
