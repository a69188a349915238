"""The share of worlds that meet the goals, as a curve that never falls with sample size."""

from collections.abc import Sequence

import numpy as np

from engine.dataset import Array


def fitted_shares(met: Array, judged: Array, variables: Sequence[int], samples: Sequence[int]) -> Array:
    """The lower of two fits to counts indexed [..., variables, samples].

    A logistic surface draws on the whole grid, so that no single cell can decide. Isotonic
    regression along each row follows a plateau that the surface would overshoot.
    """
    return np.minimum(logistic(met, judged, variables, samples), isotonic(met, judged))


def isotonic(met: Array, judged: Array) -> Array:
    """Along the last axis: the greatest over starts, of the least over ends, of a block's mean."""
    fitted = np.zeros(met.shape)
    for start in range(met.shape[-1]):
        total = judged[..., start:].cumsum(axis=-1)
        means = met[..., start:].cumsum(axis=-1) / np.maximum(total, 1e-12)
        least = np.minimum.accumulate(means[..., ::-1], axis=-1)[..., ::-1]
        fitted[..., start:] = np.maximum(fitted[..., start:], least)
    return fitted


def logistic(met: Array, judged: Array, variables: Sequence[int], samples: Sequence[int]) -> Array:
    """logit = a + b·ln(variables) + c·ln(samples) with c ≥ 0, by Newton steps on one term at a time."""
    terms = [np.ones((1, 1)), _centred(variables)[:, None], _centred(samples)[None, :]]
    met, judged = met + 0.25 * (judged > 0), judged + 0.5 * (judged > 0)  # keeps the logits finite
    coefficients = np.zeros((3, *met.shape[:-2], 1, 1))
    logits = np.zeros(met.shape)
    for _ in range(25):
        for which, term in enumerate(terms):
            shares = 1 / (1 + np.exp(-logits))
            slope = (term * (met - judged * shares)).sum(axis=(-2, -1), keepdims=True)
            curvature = (term**2 * judged * shares * (1 - shares)).sum(axis=(-2, -1), keepdims=True)
            step = np.clip(slope / (curvature + 1e-9), -1, 1)
            if which == 2:
                step = np.maximum(step, -coefficients[which])
            coefficients[which] += step
            logits += step * term
    return 1 / (1 + np.exp(-logits))


def _centred(values: Sequence[int]) -> Array:
    logs = np.log(values)
    return logs - logs.mean()


def crossing(shares: Array, samples: Sequence[int], wanted: float) -> Array:
    """Where each rising curve [..., samples] reaches `wanted`, on a log scale; else infinity."""
    after = np.minimum((shares < wanted).sum(axis=-1), len(samples) - 1)
    before = np.maximum(after - 1, 0)
    low, high = (np.take_along_axis(shares, at[..., None], axis=-1)[..., 0] for at in (before, after))
    part = np.clip((wanted - low) / np.maximum(high - low, 1e-12), 0, 1)
    sizes = np.array(samples, float)
    return np.where(high >= wanted, sizes[before] * (sizes[after] / sizes[before]) ** part, np.inf)
