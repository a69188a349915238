import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.graphs.dag import ancestors, topological_order
from tests.engine.graphs.brute_force import arrows, random_dag


@given(st.integers(0, 10**6))
def test_order_and_ancestors_agree_with_networkx(seed):
    dag = random_dag(np.random.default_rng(seed), 9, 0.3)
    order = topological_order(dag)
    assert sorted(order) == list(range(9))
    assert not np.tril(dag[np.ix_(order, order)]).any()
    for v in range(9):
        assert set(np.flatnonzero(ancestors(dag)[:, v])) == nx.ancestors(nx.DiGraph(dag), v)


def test_a_cycle_has_no_order_and_its_members_are_their_own_ancestors():
    graph = arrows(4, (0, 1), (1, 2), (2, 0), (2, 3))
    with pytest.raises(ValueError, match="cycle"):
        topological_order(graph)
    assert ancestors(graph).diagonal().tolist() == [True, True, True, False]
