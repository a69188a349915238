"""One task for each batch of the network's resamples."""

from collections.abc import Iterator

from engine.analyses.effects.estimation import resampled_ratios
from engine.analyses.effects.results import ratios_prefix
from engine.analyses.forecast.cost import trial_memory
from engine.analyses.links.keys import resamples_prefix, under
from engine.learn.learners import Algorithm
from engine.messages import Message
from engine.specification import Specification
from engine.tasks import Results, Stage, Task

SECONDS = (0.004, 0.004)  # for one resample of 40 variables: fixed, and for each 5,000 rows


def stages(spec: Specification, algorithm: Algorithm, results: Results) -> Iterator[Stage]:
    tasks = [
        Task(
            ratios_prefix(algorithm, spec.resampling) + span,
            resampled_ratios,
            (batch["first"], batch["graphs"]),
            uses_data=True,
            seconds=len(batch["graphs"]) * one_resample(spec),
            memory=trial_memory(spec, spec.size),
        )
        for span, batch in under(resamples_prefix(algorithm, spec.resampling), results).items()
    ]
    if tasks:
        yield Stage(Message("Estimating the effects"), tasks)


def one_resample(spec: Specification) -> float:
    fixed, by_rows = SECONDS
    return (fixed + by_rows * spec.size.samples / 5000) * spec.size.variables / 40
