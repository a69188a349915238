"""How many links of a planned survey would get a direction that we trust."""

from collections import defaultdict

import numpy as np

from engine.analyses.forecast.cost import Costs, likely_costs, trial_memory
from engine.analyses.forecast.findings import ExpectedArrows, Recommendation
from engine.analyses.links.chances import chances_of
from engine.analyses.links.cost import one_panel, one_search
from engine.analyses.links.drawn import drawn_links
from engine.analyses.links.findings import ArrowCount, count_arrows
from engine.analyses.links.hearing import hear
from engine.analyses.links.panel import PANEL_ROWS
from engine.analyses.links.results import under
from engine.analyses.links.summary import resampled_of
from engine.learn.choosing import choose_learner
from engine.learn.learners import Algorithm
from engine.specification import Effort, Size, Specification
from engine.support.tasks import Result, Results, Task
from engine.worlds.choice import WorldKey, build_world, world_keys
from engine.worlds.time_order import constraints_of

PREFIX, STREAM = "arrows/", 603
RESAMPLES = 10  # as in most of the worlds that the chances were fitted on
# CPU seconds to spend, and the most worlds of each structure type.
ALLOWANCES: dict[Effort, tuple[float, int]] = {"quick": (4, 2), "standard": (12, 5), "thorough": (200, 20)}


def _affordable(spec: Specification, size: Size, algorithm: Algorithm, trials: int) -> tuple[int, float]:
    """How many worlds of each structure type, and the seconds for one."""
    costs = likely_costs(spec)
    price, seconds = (
        one_panel(each, size) + RESAMPLES * one_search(each, algorithm, size.samples) + each.world(size)
        for each in (costs.priced, costs)
    )
    allowed, most = ALLOWANCES[spec.effort]
    return max(1, min(most, trials, int(allowed / price / len(spec.worlds.structure_types)))), seconds


def arrow_seconds(spec: Specification) -> float:
    """Before the size and the learner are known."""
    if not spec.planning:
        return 0.0
    size = Size(spec.variables[-1], min(spec.samples[len(spec.samples) // 2], PANEL_ROWS))
    count, seconds = _affordable(spec, size, spec.learners[-1], Costs(spec).trial_counts()[0])
    return count * seconds * len(spec.worlds.structure_types)


def arrow_tasks(spec: Specification, results: Results, headline: Recommendation, trials: int) -> list[Task]:
    size = Size(headline.variables, min(headline.samples, PANEL_ROWS))
    count, seconds = _affordable(spec, size, headline.algorithm, trials)
    return [
        Task(
            f"{PREFIX}{size.variables}/{size.samples}/{key.structure}/{key.number}",
            count_in_world,
            (key, size.samples),
            seconds=seconds,
            memory=trial_memory(spec, size),
            series=key.series,
        )
        for key in world_keys(spec, results, size.variables, range(count))
    ]


def count_in_world(spec: Specification, key: WorldKey, rows: int) -> Result:
    """The world's sample is analysed as the real one will be."""
    world = build_world(spec, key)
    dataset, known = world.sample(rows), constraints_of(world.tiers)
    algorithm = choose_learner(dataset, spec.learning, known, spec.learners).algorithm
    rng = np.random.default_rng([spec.seed, STREAM, world.seed])
    testimony = hear(dataset, algorithm, "bootstrap", RESAMPLES, rng, known)
    chances = chances_of(testimony, testimony.known.forbidden)
    resampled = resampled_of(testimony.search, testimony.resamples, None, testimony.known, chances)
    return count_arrows(drawn_links(testimony.search.graph, resampled, chances, testimony.known))._asdict()


def expected_arrows(results: Results, headline: Recommendation) -> ExpectedArrows | None:
    """At the size simulated that is nearest to the one recommended, which moves with the goals."""
    by_rows = defaultdict(list)
    for key, saved in under(f"{PREFIX}{headline.variables}/", results).items():
        by_rows[int(key.partition("/")[0])].append(ArrowCount(**saved))
    if not by_rows:
        return None
    rows = min(by_rows, key=lambda each: abs(each - headline.samples))
    links = np.median([count.links for count in by_rows[rows]])
    trusted = np.quantile([count.trusted for count in by_rows[rows]], (0.5, 0.25, 0.75))
    return ExpectedArrows(Size(headline.variables, rows), round(links), *map(round, trusted))
