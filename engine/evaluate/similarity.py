"""How much one dataset looks like another, by the meta-features of Butcher et al."""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array, Dataset

QUANTILES = np.linspace(0.025, 0.975, 20)  # the middles of twenty equal shares
MOST_ROWS = 20_000
MOST_ANSWERS = 600  # summed over the variables that are paired up
CONTINUOUS_BINS = 4
BLOCK = 2048


class MetaFeatures(NamedTuple):
    """`QUANTILES` of the variables' entropies, in nats, and of all ordered pairs' concentrations."""

    entropies: Array
    concentrations: Array


def meta_features(dataset: Dataset) -> MetaFeatures:
    """Large datasets are judged on a fixed random choice of rows, and of variables for the pairs.

    Continuous variables are cut at their quartiles.
    """
    rng = np.random.default_rng(0)
    values = dataset.values
    if dataset.rows > MOST_ROWS:
        values = values.take(rng.choice(dataset.rows, MOST_ROWS, replace=False), axis=1)
    if dataset.continuous:
        cuts = np.quantile(values, np.arange(1, CONTINUOUS_BINS) / CONTINUOUS_BINS, axis=1)
        values = (values > cuts[:, :, None]).sum(axis=0, dtype=np.uint8)
    margins = [np.bincount(column) / len(column) for column in values]
    entropies = [-(shares[shares > 0] * np.log(shares[shares > 0])).sum() for shares in margins]
    varied = rng.permutation([v for v, shares in enumerate(margins) if shares.max() < 1]).astype(np.int64)
    paired = varied[np.cumsum([np.count_nonzero(margins[v]) for v in varied]) <= MOST_ANSWERS]
    pairs = (
        concentrations(values[paired])[~np.eye(len(paired), dtype=bool)] if len(paired) > 1 else np.zeros(1)
    )
    return MetaFeatures(np.quantile(entropies, QUANTILES), np.quantile(pairs, QUANTILES))


def concentrations(values: Array) -> Array:
    """Goodman and Kruskal's tau: `[i, j]` is the share of i's variation that j explains.

    `values[variable, row]` holds answer codes, and no variable is constant.
    """
    answers = [np.flatnonzero(np.bincount(column)).astype(np.uint8) for column in values]
    sizes = [len(own) for own in answers]
    owners, codes = np.repeat(np.arange(len(values)), sizes), np.concatenate(answers)
    joint = np.zeros((len(codes), len(codes)))
    for start in range(0, values.shape[1], BLOCK):
        indicators = (values[owners, start : start + BLOCK] == codes[:, None]).astype(np.float32)
        joint += indicators @ indicators.T
    joint /= values.shape[1]
    firsts, shares = np.cumsum([0, *sizes[:-1]]), joint.diagonal()
    explained = np.add.reduceat(np.add.reduceat(joint**2 / shares, firsts, axis=0), firsts, axis=1)
    by_chance = np.add.reduceat(shares**2, firsts)[:, None]
    return np.clip((explained - by_chance) / (1 - by_chance), 0, 1)


def cosine(a: tuple[Array, Array], b: tuple[Array, Array]) -> float:
    """The mean of the two meta-features' cosines. All zeros resemble all zeros, and nothing else."""
    cosines = []
    for first, second in zip(map(np.asarray, a), map(np.asarray, b), strict=True):
        lengths = np.linalg.norm(first) * np.linalg.norm(second)
        cosines.append(first @ second / lengths if lengths else float(first.any() == second.any()))
    return min(float(np.mean(cosines)), 1.0)
