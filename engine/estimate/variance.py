"""The sampling variance of an estimate, from each row's influence on it and the survey's design."""

from typing import Any

import numpy as np
from scipy import sparse

from engine.dataset import Array, Design


def sums_by(groups: Array, values: Array, count: int = 0) -> Array:
    """[column, group], from `values[column, row]`."""
    return np.array([np.bincount(groups, each, count) for each in values])


def weighted_sums_by(groups: Array, values: Array, weights: Array) -> Array:
    """The same of `values * weights`, in one pass for many columns, and in their own precision."""
    shape = groups.max() + 1, len(groups)
    members = sparse.csc_array((weights.astype(values.dtype), groups, np.arange(len(groups) + 1)), shape)
    return (members @ values.T).T.astype(float)


class TaylorVariance:
    """Linearisation with units drawn independently in each stratum, as in R's survey package.

    Units of the whole survey that hold none of these rows count, with no influence. A stratum with
    one unit is compared with the overall mean, which errs on the wide side. `by_cluster` says that whole
    clusters gave each answer that is compared.
    """

    def __init__(self, design: Design, rows: int, by_cluster: bool = False) -> None:
        weights = np.ones(rows) if design.weights is None else design.weights
        # They sum to the effective sample size, so that a prior or a test weighs the same on any scale.
        self.weights = weights * (weights.sum() / (weights @ weights))
        strata = np.zeros(rows, np.int64) if design.strata is None else design.strata
        self.clusters, self._strata = design.clusters, strata
        self.stratified, self.by_cluster = design.strata is not None, by_cluster
        if design.clusters is not None:
            self._strata = np.zeros(design.clusters.max() + 1, np.int64)
            self._strata[design.clusters] = strata
        present = np.bincount(self._strata)
        self._units = present if design.units is None else np.maximum(design.units[: len(present)], present)
        self._lonely = self._units == 1
        compared = present[(present > 0) & ~self._lonely]
        self.freedom = max(int((compared - 1).sum() + (present * self._lonely).sum()), 1)

    def totals(self, values: Array) -> Array:
        """[estimate, sampling unit], from `values[estimate, row]`."""
        return values.astype(float) if self.clusters is None else sums_by(self.clusters, values)

    def covariance(self, influence: Array) -> Array:
        """`influence[estimate, row]` sums to about 0 over the rows."""
        return self.between_units(self.totals(influence))

    def between_units(self, totals: Any) -> Array:
        """The covariance, from `totals[estimate, sampling unit]`, which may be a sparse array."""
        others, count = np.maximum(self._units - 1, 1), len(self._units)
        spread = (totals * (self._units / others)[self._strata]) @ totals.T
        if isinstance(totals, np.ndarray):
            sums = sums_by(self._strata, totals, count)
        else:
            cells, spread = totals.tocoo(), spread.toarray()
            places = cells.row.astype(np.int64) * count + self._strata[cells.col]
            sums = np.bincount(places, cells.data, len(spread) * count).reshape(-1, count)
        return spread - (sums * ~self._lonely / others) @ sums.T

    def freedom_within(self, groups: Array, units: Array, count: int) -> Array:
        """Of each of `count` groups: its sampling units less its strata. Each pair is listed once."""
        strata = len(self._units)
        present = np.bincount(groups * strata + self._strata[units], minlength=count * strata)
        return np.maximum(np.maximum(present.reshape(count, strata) - ~self._lonely, 0).sum(axis=1), 1)
