"""Fit the pooled regression by quantile loss, and report its error on worlds held out.

python -m engine.training.regression_fit worlds.jsonl
"""

import argparse
import fileinput
import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from engine.dataset import Array
from engine.tasks import Result
from engine.vocabulary import ALGORITHMS, METRICS
from engine.worlds.regression import MODEL_FILE, OUTCOMES, QUANTILES, committee, disagreement, to_unit

MEMBERS, HIDDEN, EPOCHS, BATCH = 6, (128, 96), 45, 128
LEARNING_RATE, WEIGHT_DECAY = 0.003, 0.4
INPUT_NOISE = 0.2  # in standard deviations: real data differ from any simulation, so lean on no one signal
TRAIT_WEIGHT = 0.3
HELD_OUT = 0.08
DROPOUT = 0.15


def targets_of(world: Result) -> Array:
    learners = world["learners"]
    outcomes = [
        to_unit(metric, np.array(learners.get(algorithm, {}).get(metric), float), world["variables"])
        for algorithm in ALGORITHMS
        for metric in METRICS
    ]
    return np.array([*outcomes, *world["traits"]])


def gradients(layers: list[Array], inputs: Array, targets: Array, rng: np.random.Generator) -> list[Array]:
    """Of the pinball loss, for [weights, biases] of each layer. Undefined targets teach nothing."""
    activations = [inputs]
    for weights, biases in zip(layers[:-2:2], layers[1:-2:2], strict=True):
        kept = (rng.random(biases.size * len(inputs), np.float32) >= DROPOUT).reshape(len(inputs), -1)
        activations.append(np.maximum(activations[-1] @ weights + biases, 0) * kept / (1 - DROPOUT))
    outputs = (activations[-1] @ layers[-2] + layers[-1]).reshape(*targets.shape, len(QUANTILES))
    truth = targets[..., None]
    slope = (outputs > truth) - np.array(QUANTILES, np.float32)
    # Predictions are clipped to [0, 1], so overshooting an end that the truth is at costs nothing.
    slope *= ~(np.isnan(truth) | ((outputs > 1) & (truth == 1)) | ((outputs < 0) & (truth == 0)))
    slope[:, OUTCOMES:] *= TRAIT_WEIGHT
    delta = slope.reshape(len(inputs), -1) / len(inputs)
    found: list[Array] = []
    for weights, activation in zip(layers[-2::-2], activations[::-1], strict=True):
        found = [activation.T @ delta, delta.sum(axis=0, keepdims=True), *found]
        delta = (delta @ weights.T) * (activation > 0) / (1 - DROPOUT)
    return found


def train_member(inputs: Array, targets: Array, rng: np.random.Generator) -> list[Array]:
    """Adam with decoupled weight decay and a cosine schedule."""
    widths = (inputs.shape[1], *HIDDEN, targets.shape[1] * len(QUANTILES))
    layers = []
    for before, after in pairwise(widths):
        layers += [rng.normal(0, before**-0.5, (before, after)), np.zeros((1, after))]
    layers[-2] *= 0.1
    layers[-1] += np.nanquantile(targets, QUANTILES, axis=0).T.ravel()
    layers = [layer.astype(np.float32) for layer in layers]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = EPOCHS * len(inputs) // BATCH
    for step in range(1, steps + 1):
        batch = rng.integers(len(inputs), size=BATCH)
        noisy = inputs[batch] + INPUT_NOISE * rng.standard_normal((BATCH, inputs.shape[1]), np.float32)
        rate = float(LEARNING_RATE * min(1, step / 100) * 0.5 * (1 + np.cos(np.pi * step / steps)))
        slopes = gradients(layers, noisy, targets[batch], rng)
        for layer, mean, square, slope in zip(layers, means, squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += max(0.01, 1 / step) * (slope * slope - square)
            layer *= 1 - rate * WEIGHT_DECAY * (len(layer) > 1)
            layer -= rate * mean / (np.sqrt(square) + 1e-8)
    return layers


def fit(worlds: Sequence[Result]) -> dict[str, Array]:
    names = list(worlds[0]["signals"])
    inputs = np.array([[world["signals"][name] for name in names] for world in worlds])
    targets = np.array([targets_of(world) for world in worlds], np.float32)
    model = {
        "names": np.array(names),
        "lowest": inputs.min(axis=0),
        "highest": inputs.max(axis=0),
        "centre": inputs.mean(axis=0),
        "scale": inputs.std(axis=0) + 1e-3,
    }
    rng = np.random.default_rng(0)
    held = rng.random(len(worlds)) < HELD_OUT
    standard = ((inputs - model["centre"]) / model["scale"]).astype(np.float32)
    members = [train_member(standard[~held], targets[~held], rng) for _ in range(MEMBERS)]
    for place, layer in enumerate(zip(*members, strict=True)):
        model[f"{('weights', 'biases')[place % 2]}{place // 2}"] = np.array(layer, np.float16)
    predicted = committee(inputs[held], model)
    model["usual_disagreement"] = np.array(np.quantile(disagreement(predicted), 0.99))
    report(np.clip(predicted.mean(axis=0), 0, 1)[:, :OUTCOMES], targets[held, :OUTCOMES], len(worlds))
    return model


def report(quantiles: Array, truth: Array, worlds: int) -> None:
    print(f"{worlds} worlds, {len(truth)} held out\n{'metric':20} error inside width")
    for place, metric in enumerate(METRICS):
        real, said = truth[:, place :: len(METRICS)], quantiles[:, place :: len(METRICS)]
        real, said = real[~np.isnan(real)], said[~np.isnan(real)]
        low, median, high = said[:, ::2].T
        inside = ((low <= real) & (real <= high)).mean()
        print(f"{metric:20} {np.abs(median - real).mean():.3f} {inside:.3f}  {(high - low).mean():.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, default=MODEL_FILE)
    options = parser.parse_args()
    with fileinput.input(options.worlds, encoding="utf-8") as lines:
        np.savez_compressed(options.out, allow_pickle=False, **fit([json.loads(line) for line in lines]))
