"""One task for the outcome's level, and one for each few variables."""

import math

from engine.analyses.effects.estimation import compare, overview
from engine.analyses.effects.results import OVERVIEW_KEY, batches_prefix
from engine.analyses.links.findings import LearnedNetwork
from engine.analyses.links.results import Packed, by_resample, resamples_prefix, single_key, under
from engine.estimate.adjustment import MOST_HELD
from engine.specification import Size, Specification
from engine.support.messages import Message
from engine.support.tasks import Results, Stage, Task

SECONDS = (0.016, 0.047)  # for one variable of 40: fixed, and for each 5,000 rows
GAPS_FACTOR = 2.0  # every filling is fitted afresh
BYTES_PER_CELL = 50  # about two columns for a variable, in single precision, and a fit's copies of them
FEWEST_TASKS = 4
MOST_VARIABLES = 10  # in a task, each of which fills in the blanks again


def guides(spec: Specification, network: LearnedNetwork, results: Results) -> list[Packed]:
    """The learned network, then those of the resamples."""
    batches = under(resamples_prefix(network.algorithm, spec.resampling), results).values()
    return [
        results[single_key(network.algorithm)]["graph"],
        *by_resample(batches, "graphs", spec.resamples),
    ]


def stage(spec: Specification, network: LearnedNetwork, results: Results) -> Stage:
    graphs, (variables, samples) = guides(spec, network, results), spec.size
    memory, count = (
        BYTES_PER_CELL * variables * samples,
        max(FEWEST_TASKS, math.ceil(variables / MOST_VARIABLES)),
    )
    tasks = [Task(OVERVIEW_KEY, overview, (), True, one_variable(spec), memory)]
    for first in range(min(count, variables)):
        own = range(first, variables, count)  # spread out, since late variables have more to adjust for
        key = f"{batches_prefix(network)}{first}-of-{count}"
        tasks.append(Task(key, compare, (graphs, own), True, len(own) * one_variable(spec), memory))
    return Stage(Message("Estimating the effects"), tasks)


def one_variable(spec: Specification, size: Size | None = None) -> float:
    (fixed, by_rows), (variables, rows) = SECONDS, size or spec.size
    seconds = fixed + by_rows * rows / 5000 * min(variables, MOST_HELD) / 40
    seconds *= GAPS_FACTOR if spec.profile and any(spec.profile.gaps) else 1
    return seconds * (1 if spec.question.by is None else 2.5)
