"""The pooled regression from signals to true performance and to a world's traits.

It is a committee of small neural networks, fitted on simulated worlds alone by
`engine.training.regression_fit`. Every target lies between 0 and 1.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

import resources
from engine.dataset import Array
from engine.simulate.recipe import TRAITS
from engine.vocabulary import ALGORITHMS, METRICS, Metric

MODEL_FILE = resources.FOLDER / "forecast" / "regression.npz"
QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
OUTCOMES = len(ALGORITHMS) * len(METRICS)


class Prediction(NamedTuple):
    outcomes: Array  # [dataset, algorithm, metric, quantile], on the unit scale
    traits: Array  # [dataset, trait, quantile], as positions in a recipe
    signals: Array  # [dataset, signal], in standard deviations of the worlds fitted on
    novelty: Array  # [dataset]; 99 in 100 simulated worlds stay under 1


def to_unit(metric: Metric, values: Array, variables: int) -> Array:
    """Shares stay as they are; a count of mistakes is squeezed below 1."""
    return values / (values + variables) if metric == "shd" else values


def from_unit(metric: Metric, values: Array, variables: int) -> Array:
    return variables * values / np.maximum(1 - values, 1 / variables) if metric == "shd" else values


@cache
def _model() -> dict[str, Array]:
    with np.load(MODEL_FILE) as stored:
        return dict(stored)


def predict(signals: Sequence[Mapping[str, float]], model: Mapping[str, Array] | None = None) -> Prediction:
    model = model or _model()
    inputs = np.array([[each[name] for name in model["names"].tolist()] for each in signals])
    members = committee(inputs, model)
    quantiles = np.clip(members.mean(axis=0), 0, 1)
    return Prediction(
        outcomes=quantiles[:, :OUTCOMES].reshape(len(inputs), len(ALGORITHMS), len(METRICS), -1),
        traits=quantiles[:, -len(TRAITS) :],
        signals=(inputs - model["centre"]) / model["scale"],
        novelty=disagreement(members) / model["usual_disagreement"],
    )


def committee(inputs: Array, model: Mapping[str, Array]) -> Array:
    """[member, dataset, target, quantile]. Signals beyond those seen in fitting count as the extreme seen."""
    layer = (np.clip(inputs, model["lowest"], model["highest"]) - model["centre"]) / model["scale"]
    for depth in range(3):
        weights, biases = (model[f"{part}{depth}"].astype(np.float32) for part in ("weights", "biases"))
        layer = layer.astype(np.float32) @ weights + biases
        if depth < 2:
            layer = np.maximum(layer, 0)
    return np.sort(layer.reshape(*layer.shape[:2], -1, len(QUANTILES)), axis=-1).astype(float)


def disagreement(members: Array) -> Array:
    """Members agree where they were taught, so their spread shows how foreign a dataset is."""
    return members[:, :, :, QUANTILES.index(0.5)].std(axis=0).mean(axis=1)
