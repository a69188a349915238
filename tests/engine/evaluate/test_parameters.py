import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dataset import Dataset
from engine.evaluate import parameters
from engine.evaluate.parameters import fit
from engine.simulate.sampling import sample
from tests.engine.simulate.small_networks import graph, small_network


def test_observed_shares_zero_cells_and_an_unseen_configuration():
    values = np.array([[0, 0, 0, 0, 1], [0, 0, 0, 1, 0]], np.uint8)
    network = fit(graph(2, (0, 1)), Dataset(values, np.array([3, 2])))
    assert network.full_table(0).tolist() == [[0.8, 0.2, 0]]
    assert network.full_table(1).tolist() == [[0.75, 0.25], [1, 0], [0.8, 0.2]]
    assert network.unseen == ((0, 2),)


@given(st.integers(0))
def test_sparse_tables_equal_dense_ones(seed):
    network = small_network(seed)
    dataset = sample(network, 60, seed)
    dense = fit(network.dag, dataset)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parameters, "DENSE_CELLS", 0)
        sparse = fit(network.dag, dataset)
    assert all(np.array_equal(dense.full_table(v), sparse.full_table(v)) for v in range(network.variables))


@pytest.mark.parametrize(("parents", "levels"), [(6, 20), (15, 2), (1, 255), (12, 255)])
def test_each_respondent_is_possible_in_a_table_of_bounded_size(parents, levels):
    values = np.random.default_rng(0).integers(levels, size=(parents + 1, 500), dtype=np.uint8)
    dag = graph(parents + 1, *((parent, parents) for parent in range(parents)))
    network = fit(dag, Dataset(values, np.full(parents + 1, levels)))
    rows = network.tables[parents].rows
    assert rows.size <= max(2**16, 501 * levels)
    assert (rows[network.row_numbers(parents, values), values[parents]] > 0.1).all()
