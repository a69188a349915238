"""A chi-squared statistic on the normal scale."""

import numpy as np

from engine.dataset import Array


def normal_score(statistic: Array, freedom: Array | float) -> Array:
    """Wilson and Hilferty's approximation: the cube root of χ² over its freedom is nearly normal."""
    variance = 2 / (9 * freedom)
    return (np.cbrt(statistic / freedom) - 1 + variance) / np.sqrt(variance)
