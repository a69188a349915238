"""Interview a world as a real survey would: in clusters, with weights, and with answers left blank."""

from dataclasses import dataclass, replace

import numpy as np

from engine.dataset import Array, Dataset

WEIGHT_STREAM, GAP_STREAM = 2, 3  # keep these random numbers apart from those of the answers
LEAST_WEIGHT = 0.01  # of the mean


@dataclass(frozen=True)
class Interviewing:
    cluster_size: float = 1.0
    icc: float = 0.0
    icc_of: int | None = None  # the outcome whose `icc` it is, as in `sample`; None: the variables' mean
    weighting: float = 1.0  # Kish's design effect of unequal weights, 1 + their squared variation
    weights_by_cluster: bool = False  # whether the respondents of a cluster share one weight
    gaps: tuple[float, ...] = ()  # the share of each variable's answers that are missing

    def applied(self, dataset: Dataset, seed: int) -> Dataset:
        """The rows with their weights and gaps. Neither depends on the answers, so neither biases them."""
        design, values = dataset.design, dataset.values
        if self.weighting > 1:
            design = replace(design, weights=self._weights(dataset, seed))
        if any(self.gaps):
            draws = (np.random.default_rng([seed, v, GAP_STREAM]) for v in range(dataset.variables))
            blank = np.array(
                [rng.random(dataset.rows) < gap for rng, gap in zip(draws, self.gaps, strict=True)]
            )
            design, values = replace(design, blank=blank), values * ~blank
        return replace(dataset, values=values, design=design)

    def _weights(self, dataset: Dataset, seed: int) -> Array:
        """A gamma variable of shape k has a squared coefficient of variation of 1 / k."""
        shape, units = 1 / (self.weighting - 1), dataset.design.clusters
        if units is None or not self.weights_by_cluster:
            units = np.arange(dataset.rows)
        drawn = np.random.default_rng([seed, 0, WEIGHT_STREAM]).gamma(shape, 1 / shape, units.max() + 1)
        return np.maximum(drawn, LEAST_WEIGHT)[units]
