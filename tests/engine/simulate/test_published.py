import numpy as np
import pytest

from engine.simulate.network import Network
from engine.simulate.published import dirichlet_network, published_network, random_levels
from engine.simulate.sampling import sample
from tests.engine.simulate.small_networks import graph


def hub(parents, alpha, levels=2):
    dag = graph(parents + 1, *((parent, parents) for parent in range(parents)))
    return dirichlet_network(dag, np.full(parents + 1, levels), alpha, np.random.default_rng(0))


@pytest.mark.parametrize(("average", "most"), [(2, 2), (2.2, 3), (3, 4), (3.75, 6), (10, 18)])
def test_levels_have_the_average_asked_for(average, most):
    levels = random_levels(20_000, average, np.random.default_rng(0))
    assert (levels.min(), levels.max()) == (2, most)
    assert levels.mean() == pytest.approx(average, rel=0.01)


@pytest.mark.parametrize(
    ("parents", "alpha", "concentration"), [(12, 2**13, 1), (12, 20, 0.01), (18, 2**19, 1), (18, 20, 0.01)]
)
def test_rows_are_dirichlet_whether_held_or_derived(parents, alpha, concentration):
    first = hub(parents, alpha).full_table(parents)[:, 0]
    assert first.mean() == pytest.approx(0.5, abs=0.02)
    assert (first * (1 - first)).mean() == pytest.approx(concentration / (4 * concentration + 2), rel=0.2)


def test_derived_rows_are_unrelated_to_their_neighbours():
    table = hub(18, 20).full_table(18)[:, 0].reshape([2] * 18)
    for axis in range(18):
        assert abs(np.corrcoef(table.take(0, axis).ravel(), table.take(1, axis).ravel())[0, 1]) < 0.015


def test_every_parent_matters_when_configurations_overflow_64_bits():
    network = hub(70, 20, levels=4)
    one_parent_changed = np.eye(71, dtype=np.uint8)
    assert network.cells(70) == 4**71
    assert len(set(network.row_numbers(70, one_parent_changed))) >= 69


def test_the_densest_world_is_small_and_can_be_sampled():
    network = published_network("waxman", 500, 3, 20, None, np.random.default_rng(0))
    assert max(map(network.cells, range(500))) > 2**64
    assert sum({id(table.rows): table.rows.nbytes for table in network.tables}.values()) < 30e6
    assert (sample(network, 100, 0).values.max(axis=1) < network.levels).all()


def test_a_seed_fixes_the_world():
    first, second = (published_network("forest-fire", 12, 3, 20, 2, np.random.default_rng(4)) for _ in "ab")
    assert np.array_equal(sample(first, 50, 0).values, sample(second, 50, 0).values)


def test_a_table_of_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match="needs 2 rows"):
        Network.from_tables([(), (0,)], [[[0.5, 0.5]], [[0.5, 0.5]]])
