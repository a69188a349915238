"""The task that resamples a simulated world just as the user's data are resampled."""

import zlib

import numpy as np

from engine.analyses.links.calibration import METHODS
from engine.analyses.links.relearning import relearn
from engine.analyses.links.resampling import resampled_rows
from engine.analyses.links.results import RehearsalBatch
from engine.analyses.links.votes import packed
from engine.learn.kernel.entropy import shared_entropies
from engine.learn.learners import Algorithm
from engine.learn.learning import learn
from engine.specification import Specification
from engine.worlds.choice import WorldKey, build_world
from engine.worlds.time_order import constraints_of

STREAM = 602


def rehearse(
    spec: Specification, algorithm: Algorithm, key: WorldKey, rows: int, resamples: int, first: int, stop: int
) -> RehearsalBatch:
    """Resamples `first` to `stop` - 1 of `resamples`, by both methods. The first batch adds the truth.

    The world has the team's time order, but not its arrows, which are not true of it.
    """
    world = build_world(spec, key)
    dataset, constraints = world.sample(rows), constraints_of(world.tiers)
    graphs = {}
    for stream, method in enumerate(METHODS):
        place = [spec.seed, STREAM, zlib.crc32(world_name(key).encode()), stream]
        draws = (
            resampled_rows(dataset, method, np.random.default_rng([*place, n])) for n in range(first, stop)
        )
        graphs[method] = [
            packed(relearn(dataset, each, method, algorithm, spec.learning, constraints)[0]) for each in draws
        ]
    result = RehearsalBatch(
        first=first,
        rows=rows,
        resamples=resamples,
        bootstrap=graphs["bootstrap"],
        jackknife=graphs["jackknife"],
    )
    if first == 0:
        single = learn(shared_entropies(dataset), algorithm, spec.learning, constraints).graph
        result.update({"variables": dataset.variables, "truth": packed(world.dag), "single": packed(single)})
    return result


def world_name(key: WorldKey) -> str:
    return f"{key.structure}-{key.number}"
