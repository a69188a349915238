import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from engine.analyses.links.votes import ensemble, highest_votes, packed, tally, unpacked


def graph(text):
    matrix = np.zeros((3, 3), bool)
    for a, kind, b in text.split():
        matrix[int(a), int(b)] = True
        matrix[int(b), int(a)] = kind == "-"
    return matrix


def votes_of(*texts):
    return tally([packed(graph(text)) for text in texts], 3)


def test_the_highest_vote_wins_even_without_a_majority():
    assert np.array_equal(highest_votes(votes_of("0>1", "0>1", "1>0", "0-1", "")), graph("0>1"))
    assert not highest_votes(votes_of("0>1", "1>0", "0-1", "", "")).any()


def test_a_tie_goes_to_the_weaker_claim():
    assert not highest_votes(votes_of("0>1", "")).any()
    assert np.array_equal(highest_votes(votes_of("0>1", "1>0")), graph("0-1"))
    assert np.array_equal(highest_votes(votes_of("0>1", "0-1")), graph("0-1"))


def test_the_weakest_arrow_of_a_cycle_loses_its_direction():
    votes = votes_of("0>1 1>2", "0>1 1>2", "1>2 2>0", "2>0 0>1", "1>2 2>0", "0>1 1>2", "2>0 0>1")
    assert np.array_equal(highest_votes(votes), graph("0>1 1>2 2>0"))
    assert np.array_equal(ensemble(votes), graph("0>1 1>2 2-0"))
    assert np.array_equal(ensemble(votes, settled=graph("2>0")), graph("0-1 1>2 2>0"))


@given(st.lists(arrays(bool, (6, 6)), min_size=1, max_size=7))
def test_votes_match_a_plain_count_and_the_ensemble_has_no_cycle(graphs):
    graphs = np.array(graphs) & ~np.eye(6, dtype=bool)
    votes = tally([packed(each) for each in graphs], 6)
    assert np.array_equal(unpacked(packed(graphs[0]), 6), graphs[0])
    assert np.array_equal(votes.arrows, sum((each & ~each.T).astype(int) for each in graphs))
    assert np.array_equal(votes.linked, sum((each | each.T).astype(int) for each in graphs))
    combined, highest = ensemble(votes), highest_votes(votes)
    assert nx.is_directed_acyclic_graph(nx.DiGraph(combined & ~combined.T))
    assert np.array_equal(combined | combined.T, highest | highest.T)
