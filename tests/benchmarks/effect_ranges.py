"""How often an effect's range holds the true odds ratio: `python -m tests.benchmarks.effect_ranges`."""

from dataclasses import replace

import numpy as np

from engine.evaluate.effects import log_odds_ratios, most_ancestors
from engine.evaluate.interventions import interventions
from engine.limits import MAX_ROWS
from engine.simulate.realistic import any_world
from engine.simulate.sampling import sample
from tests.engine.analyses.links.running import effects_found, run, specification

WORLDS, VARIABLES, ROWS, RESAMPLES = 60, 20, 3000, 100


def judged(number, algorithm):
    """For each effect: whether it was called clear, its range held the truth, and its sign was right."""
    world = any_world(VARIABLES, np.random.default_rng([7, number]))
    outcome = most_ancestors(world.dag)
    answers = tuple(tuple(map(str, range(levels))) for levels in world.levels)
    dataset = replace(sample(world, ROWS, number), names=tuple(map(str, range(VARIABLES))), answers=answers)
    spec = specification(dataset, str(outcome), algorithm=algorithm, resamples=RESAMPLES)
    found = effects_found(spec, dataset, run(spec, dataset))
    truth = interventions(world, outcome, number, 100_000)
    for e in found.effects:
        cells = np.ix_([int(e.reference), int(e.answer)], [int(found.reference), int(e.outcome_answer)])
        true = np.exp(log_odds_ratios(truth[e.variable][cells], MAX_ROWS).estimate.item())
        yield e.clear, e.low <= true <= e.high, (true - 1) * (e.odds_ratio - 1) > 0


if __name__ == "__main__":
    for algorithm in ("ges", "order-qnml"):
        effects = np.array([effect for number in range(WORLDS) for effect in judged(number, algorithm)])
        for name, chosen in (("all reported", effects), ("called clear", effects[effects[:, 0]])):
            held, right = chosen[:, 1:].mean(axis=0)
            print(f"{algorithm}, {name}: {len(chosen)} effects; held {held:.0%}; right sign {right:.0%}")
