"""One figure for how alike the respondents of a cluster are."""

import numpy as np

from engine.clustering import intracluster_correlations
from engine.dataset import Dataset


def measured_icc(dataset: Dataset) -> float:
    """The mean intra-cluster correlation, from 0 to 1, of the variables for which it can be estimated."""
    correlations = intracluster_correlations(dataset)
    known = correlations[~np.isnan(correlations)]
    return float(np.clip(known.mean(), 0, 1)) if known.size else 0.0
