"""The totals of a real dataset that simulated worlds copy."""

import numpy as np

from engine.dataset import Dataset
from engine.simulate.clusters import measured_icc
from engine.specification import Profile


def profile_of(dataset: Dataset, outcome: str | None) -> Profile:
    cluster_size, icc = 1.0, 0.0
    if dataset.design.clusters is not None:
        cluster_size = dataset.design.cluster_size
        icc = float(np.clip(np.nan_to_num(measured_icc(dataset)), 0, 0.9)) if cluster_size >= 2 else 0.0
    return Profile(
        rows=dataset.rows,
        names=dataset.names,
        margins=tuple(tuple(margin.tolist()) for margin in margins_of(dataset)),
        outcome=dataset.names.index(outcome) if outcome in dataset.names else None,
        cluster_size=cluster_size,
        icc=icc,
    )


def margins_of(dataset: Dataset) -> list[np.ndarray]:
    """The share of each answer that was given at all."""
    if dataset.continuous:
        return []
    counts = (np.bincount(column) for column in dataset.values)
    return [count[count > 0] / dataset.rows for count in counts]
