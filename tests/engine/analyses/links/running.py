"""Small surveys with a known structure, and the links' tasks run in this process."""

import json

import numpy as np

from engine.analyses.effects.analysis import EFFECTS
from engine.analyses.links.schedule import rehearsal_stages, stages
from engine.analyses.links.summary import learned_network
from engine.dataset import Dataset, Design
from engine.specification import Specification, Worlds
from engine.worlds.profile import profile_of

ROWS = 1500


def survey(columns, clusters=None):
    answers, codes = zip(
        *(np.unique(column, return_inverse=True) for column in columns.values()), strict=True
    )
    levels = np.array([len(each) for each in answers])
    wording = tuple(tuple(map(str, each)) for each in answers)
    return Dataset(np.array(codes, np.uint8), levels, tuple(columns), wording, Design(clusters=clusters))


def coin(rng, chance=0.5, rows=ROWS):
    return (rng.random(rows) < chance).astype(int)


def collider(names=("Z", "A", "Y")):
    rng = np.random.default_rng(1)
    z, y = coin(rng), coin(rng)
    return dict(zip(names, (z, coin(rng, 0.1 + 0.4 * z + 0.4 * y), y), strict=True))


def chain():
    rng = np.random.default_rng(2)
    a = coin(rng)
    b = coin(rng, 0.2 + 0.6 * a)
    return {"A": a, "B": b, "C": coin(rng, 0.2 + 0.6 * b)}


def independent():
    rng = np.random.default_rng(3)
    return {name: coin(rng) for name in "ABC"}


def specification(dataset, outcome=None, kind="learn", algorithm="ges", resamples=40, **settings):
    return Specification(
        kind=kind,
        variables=(dataset.variables,),
        samples=(dataset.rows,),
        algorithms=(algorithm,),
        worlds=settings.pop("worlds", Worlds(continuous=dataset.continuous)),
        resamples=resamples,
        profile=profile_of(dataset, outcome),
        **settings,
    )


def run(spec, dataset, algorithm=None, rehearsed=False):
    """The results as they would come back from a saved study."""
    results, algorithm = {}, algorithm or spec.learners[0]
    completed(stages(spec, algorithm, results), spec, dataset, results)
    return completed(rehearsal_stages(spec, algorithm, results) if rehearsed else (), spec, dataset, results)


def completed(schedule, spec, dataset, results):
    for stage in schedule:
        for task in stage.tasks:
            result = task.function(spec, *[dataset] * task.uses_data, *task.arguments)
            results[task.key] = json.loads(json.dumps(result, allow_nan=False))
    return results


def effects_found(spec, dataset, results):
    """After the links' own `results`."""
    earlier = {"network": learned_network(spec, results)}
    if not EFFECTS.applies(spec):
        return None
    completed(EFFECTS.stages(spec, results, earlier), spec, dataset, results)
    return EFFECTS.findings(spec, results, earlier)


def learned(columns, **settings):
    dataset = columns if isinstance(columns, Dataset) else survey(columns)
    spec = specification(dataset, **settings)
    return learned_network(spec, run(spec, dataset))


def relations(network):
    names = network.names
    return {f"{names[k.source]}{'>' if k.directed else '-'}{names[k.target]}" for k in network.likely_links}
