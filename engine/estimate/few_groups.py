"""Bell and McCaffrey's correction (CR2) for few clusters, with Satterthwaite's degrees of freedom.

A fit leans towards each cluster's own outcomes, so its residuals understate the variation between
clusters, most of all where only a few of them gave an answer.
"""

import numpy as np

from engine.dataset import Array
from engine.estimate.variance import weighted_sums_by

SLIGHT = 0.01  # a cluster's total leverage under which the correction changes no figure
WHOLE = 1 - 1e-4  # a direction in which a cluster alone decides the fit, and leaves no residual
MILD = 0.5  # a leverage up to which the terms below give the correction to within 1 in 10,000
_SERIES = np.cumprod(1 - 0.5 / np.arange(1, 12))  # of ((1 - leverage) ** -0.5 - 1) / leverage


def effective_groups(squares: Array) -> Array:
    """How many equal groups are worth these, whose parts of a variance are `squares[estimate, group]`."""
    return squares.sum(axis=-1) ** 2 / np.maximum((squares**2).sum(axis=-1), 1e-300)


def corrected(pulls: Array, roots: Array, clusters: Array) -> Array:
    """`pulls[estimate, row]` are on residuals of equal variance, and `roots.T @ roots` is the hat matrix."""
    pulls, by_row = pulls.astype(float), np.ascontiguousarray(roots.T)
    order, sizes = np.argsort(clusters, kind="stable"), np.bincount(clusters)
    starts = np.cumsum(sizes) - sizes
    leaning = np.flatnonzero(np.bincount(clusters, np.vecdot(by_row, by_row)) > SLIGHT)
    # Clusters of about one size are corrected together, filled out with rows of zeros.
    classes = np.ceil(2 * np.log2(sizes[leaning]))
    for alike in (leaning[classes == each] for each in np.unique(classes)):
        places = np.arange(sizes[alike].max())
        real = places < sizes[alike, None]
        rows = order[starts[alike, None] + places * real]
        own, before = by_row[rows], pulls.T[rows].astype(roots.dtype)
        own[~real] = 0
        if len(places) <= len(roots):
            hats = own @ own.mT
            added = _stretched(hats, hats @ before)
        else:
            added = own @ _stretched(own.mT @ own, own.mT @ before)
        pulls[:, rows[real]] += added[real].T
    return pulls


def _stretched(hats: Array, vectors: Array) -> Array:
    """Each cluster's `vectors`, times ((1 - H) ** -0.5 - 1) / H for its matrix H."""
    found = _SERIES[-1] * vectors.astype(float)
    hats, vectors = hats.astype(float), vectors.astype(float)
    for term in _SERIES[-2::-1]:
        found = term * vectors + hats @ found
    strong = np.einsum("cij,cij->c", hats, hats) > MILD**2  # which bounds the largest leverage
    leverages, directions = np.linalg.eigh(hats[strong])
    leverages = np.maximum(leverages, 1e-8)
    stretch = (np.where(leverages < WHOLE, (1 - leverages.clip(0, WHOLE)) ** -0.5, 0) - 1) / leverages
    found[strong] = directions @ (stretch[..., None] * (directions.mT @ vectors[strong]))
    return found


def satterthwaite(pull: Array, roots: Array, clusters: Array) -> float:
    """The degrees of freedom of one contrast, from its corrected `pull`."""
    own, shared = np.bincount(clusters, pull**2), weighted_sums_by(clusters, roots, pull)
    lengths = (shared**2).sum(axis=0)
    squares = own @ own - 2 * own @ lengths + ((shared @ shared.T) ** 2).sum()
    return max(float((own - lengths).sum() ** 2 / max(squares, 1e-300)), 1.0)
