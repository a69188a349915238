import numpy as np
import pytest

from engine.dataset import Dataset
from engine.simulate.gaussian import gaussian_network
from engine.simulate.published import published_network
from engine.simulate.sampling import sample
from engine.worlds.residuals import leftover_dependence


@pytest.mark.parametrize("continuous", [False, True])
def test_the_true_graph_leaves_nothing_and_a_missed_link_stands_out(continuous):
    rng = np.random.default_rng(0)
    network = published_network("ic-dag", 30, 3, 20, None, rng)
    if continuous:
        network = gaussian_network(network.dag, rng)
    dataset, dag = sample(network, 20_000, 0), network.dag.copy()
    scores = leftover_dependence(dataset, dag).overall[np.triu(~(dag | dag.T), 1)]
    assert (scores.mean(), scores.std()) == pytest.approx((0, 1), abs=0.15)
    cause, effect = np.argwhere(dag & (dag.sum(axis=0) == 1))[0]
    dag[cause, effect] = False
    assert leftover_dependence(dataset, dag).overall[cause, effect] > 5


def test_a_two_by_two_table_gives_pearsons_statistic():
    values = np.repeat(np.array([[0, 0, 1, 1], [0, 1, 0, 1]], np.uint8), [30, 20, 20, 30], axis=1)
    found = leftover_dependence(Dataset(values, np.array([2, 2])), np.zeros((2, 2), bool))
    expected = (4 ** (1 / 3) - 7 / 9) / (2 / 9) ** 0.5  # χ² = 4
    assert (found.overall[0, 1], found.trend[0, 1]) == pytest.approx((expected, expected), rel=1e-5)
