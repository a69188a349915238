import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analyses.forecast.scoring import among
from engine.analyses.forecast.stress import complete_interviews, without_common_causes
from engine.dataset import Dataset


@given(st.integers(0, 2**32))
def test_the_truth_among_kept_variables_follows_paths_through_the_rest(seed):
    rng = np.random.default_rng(seed)
    order = rng.permutation(8)
    dag = np.triu(rng.random((8, 8)) < 0.35, 1)[np.ix_(order, order)]
    kept = np.sort(rng.permutation(8)[:4])
    graph, rest = nx.DiGraph(dag), set(range(8)) - set(kept)
    expected = [[a != b and nx.has_path(graph.subgraph(rest | {a, b}), a, b) for b in kept] for a in kept]
    assert among(dag, kept).tolist() == expected


def test_only_common_causes_are_hidden_and_never_the_target():
    dag = np.zeros((6, 6), bool)
    dag[0, [1, 2]] = dag[3, [4, 5]] = True
    assert without_common_causes(dag, 3, np.random.default_rng(0)).tolist() == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("stress", "skewed"),
    [("missing-mcar", [False, False]), ("missing-mar", [False, True]), ("missing-mnar", [True, True])],
)
def test_each_kind_of_missingness_skews_what_it_should(stress, skewed):
    rng = np.random.default_rng(0)
    dataset = Dataset(rng.integers(2, size=(2, 20_000), dtype=np.uint8), np.array([2, 2]))
    left = dataset.take_rows(complete_interviews(dataset, stress, 0, rng))
    assert left.rows == 16_000
    assert (np.abs(left.values.mean(axis=1) - 0.5) > 0.02).tolist() == skewed
