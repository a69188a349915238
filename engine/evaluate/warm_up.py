"""Compile or load the evaluation kernels before the first trial needs them."""

import numpy as np

from engine.simulate.dense import DenseNetwork
from engine.simulate.network import Network


def warm_up() -> None:
    from engine.evaluate.exact import exact_interventions
    from engine.evaluate.simulated import simulated_interventions
    from engine.simulate.dense_effects import dense_interventions

    network = Network.from_tables([(), (0,)], [np.full((1, 2), 0.5), np.eye(2)])
    exact_interventions(network)
    simulated_interventions(network, seed=0, rows=1)
    dense_interventions(DenseNetwork(network, ((), ())), target=1, seed=0, rows=1)
