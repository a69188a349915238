import numpy as np
import pytest

from engine.graphs.cpdag import extend
from engine.learn.kernel.entropy import Entropies
from engine.learn.kernel.scores import MAX_PARENTS
from engine.learn.learning import learn
from engine.learn.searches import order_mcmc
from tests.engine.graphs.brute_force import arrows
from tests.engine.learn import naive


@pytest.mark.parametrize(("levels", "rows"), [(5, 1000), (5, 50), (3, 200), (20, 500)])
@pytest.mark.parametrize("algorithm", ["ges", "order-bic", "order-qnml"])
def test_independent_balanced_columns_give_next_to_no_links(algorithm, levels, rows):
    rng = np.random.default_rng(0)
    dataset = naive.categories([rng.permutation(rows) % levels for _ in range(25)])
    graph = learn(Entropies(dataset), algorithm).graph
    assert np.triu(graph | graph.T).sum() <= 1


def test_limits_that_were_reached_are_reported(monkeypatch):
    rng = np.random.default_rng(0)
    hub = arrows(20, *((parent, 0) for parent in range(1, 20)))
    entropies = Entropies(naive.linear(hub, rng, exact=True))
    for algorithm in ("ges", "order-bic"):
        learned = learn(entropies, algorithm)
        assert "parents" in learned.limits
        assert extend(learned.graph, rng).sum(axis=0).max() >= MAX_PARENTS
    assert set(learn(entropies, "pc").limits) == {"neighbour-sets", "held-fixed"}

    monkeypatch.setattr(order_mcmc, "MAX_ROUNDS", 1)
    assert learn(Entropies(naive.linear(arrows(2, (0, 1)), rng)), "order-bic").limits == ("rounds",)
