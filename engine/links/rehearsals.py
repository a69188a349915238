"""The task that resamples a simulated world just as the user's data are resampled."""

import zlib

import numpy as np

from engine.dataset import Dataset
from engine.forecast.worlds import WorldKey, build_world
from engine.learn.entropy import Entropies
from engine.learn.learners import learn
from engine.links.calibration import METHODS
from engine.links.resampling import resample
from engine.links.votes import Packed, packed
from engine.specification import Specification
from engine.tasks import Result
from engine.vocabulary import Algorithm

STREAM = 602


def rehearse(
    spec: Specification, algorithm: Algorithm, key: WorldKey, rows: int, resamples: int, first: int, stop: int
) -> Result:
    """Resamples `first` to `stop` - 1 of `resamples`, by both methods. The first batch adds the truth.

    The team's knowledge is left out, since it is not true of a simulated world.
    """

    def search(sample: Dataset) -> Packed:
        return packed(learn(Entropies(sample), algorithm, spec.learning).graph)

    world = build_world(spec, key)
    dataset = world.sample(rows)
    result: Result = {"first": first, "rows": rows, "resamples": resamples}
    if first == 0:
        result |= {"variables": dataset.variables, "truth": packed(world.dag), "single": search(dataset)}
    for stream, method in enumerate(METHODS):
        place = [spec.seed, STREAM, zlib.crc32(world_name(key).encode()), stream]
        result[method] = [
            search(resample(dataset, method, np.random.default_rng([*place, number])))
            for number in range(first, stop)
        ]
    return result


def world_name(key: WorldKey) -> str:
    return f"{key.structure}-{key.number}"
