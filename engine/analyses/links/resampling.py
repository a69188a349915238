"""Draw the bootstrap and jackknife samples."""

import numpy as np

from engine.dataset import Array, Dataset
from engine.vocabulary import Resampling

JACKKNIFE_SHARE = 0.9
FEWEST_CLUSTERS = 10  # with fewer, a resample loses too much of the survey, and rows are drawn instead


def cluster_count(dataset: Dataset) -> int | None:
    return None if dataset.design.clusters is None else len(np.unique(dataset.design.clusters))


def resampled_rows(dataset: Dataset, method: Resampling, rng: np.random.Generator) -> Array:
    """The rows of one resample, in order. A cluster is taken or left whole."""
    if dataset.design.clusters is None or (cluster_count(dataset) or 0) < FEWEST_CLUSTERS:
        unit_of_row = np.arange(dataset.rows)
    else:
        unit_of_row = np.unique(dataset.design.clusters, return_inverse=True)[1]
    units = int(unit_of_row.max()) + 1
    if method == "bootstrap":
        drawn = rng.integers(units, size=units)
    else:
        drawn = rng.choice(units, round(JACKKNIFE_SHARE * units), replace=False)
    return np.repeat(np.arange(dataset.rows), np.bincount(drawn, minlength=units)[unit_of_row])
