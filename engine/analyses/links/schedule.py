"""The tasks that learn the user's network and test its links."""

from collections.abc import Iterator

from engine.analyses.forecast.cost import Costs, likely_costs, trial_memory
from engine.analyses.links.cost import LARGEST_BATCH, calibration_size, one_panel, one_resample, one_search
from engine.analyses.links.rehearsals import rehearse, world_name
from engine.analyses.links.results import PANEL_KEY, calibration_prefix, resamples_prefix, single_key
from engine.analyses.links.searches import panel_of_learners, resampled_searches, single_search
from engine.analyses.links.shifts import outcome_shifts, shifts_key
from engine.analyses.links.summary import learned_network
from engine.analyses.links.votes import packed
from engine.learn.learners import Algorithm
from engine.specification import Specification
from engine.support.messages import Message
from engine.support.tasks import Results, Stage, Task
from engine.worlds.choice import look_alikes

BATCH_SECONDS = 2.0  # so that little is lost in a crash, and cancelling is quick


def stages(spec: Specification, algorithm: Algorithm, results: Results) -> Iterator[Stage]:
    memory = trial_memory(spec, spec.size)
    seconds = one_resample(spec, algorithm)
    single = Task(single_key(algorithm), single_search, (algorithm,), True, seconds, memory)
    yield Stage(Message("Learning the network"), [single])
    if single.key not in results:
        return
    prefix, seconds = resamples_prefix(algorithm, spec.resampling), one_resample(spec, algorithm, voting=True)
    tasks = [
        Task(f"{prefix}{a}-{b}", resampled_searches, (algorithm, a, b), True, (b - a) * seconds, memory)
        for a, b in _batches(spec.resamples, seconds)
    ]
    if tasks:
        panel = Task(PANEL_KEY, panel_of_learners, (), True, one_panel(likely_costs(spec), spec.size), memory)
        yield Stage(Message("Learning it again from resamples"), [panel, *tasks])
    if tasks := _shifts(spec, algorithm, results, memory):
        yield Stage(Message("Measuring the outcome's links"), tasks)


def rehearsal_stages(spec: Specification, algorithm: Algorithm, results: Results) -> Iterator[Stage]:
    if tasks := _rehearsals(spec, algorithm, results):
        yield Stage(Message("Checking the votes on simulated worlds"), tasks)


def expected_seconds(spec: Specification) -> float:
    algorithm = likely_costs(spec).chosen or spec.learners[-1]
    searches = one_resample(spec, algorithm) + spec.resamples * one_resample(spec, algorithm, voting=True)
    return searches + (one_panel(likely_costs(spec), spec.size) if spec.resamples else 0)


def rehearsal_seconds(spec: Specification) -> float:
    algorithm = likely_costs(spec).chosen or spec.learners[-1]
    size = calibration_size(spec, algorithm)
    return size.searches * one_search(Costs(spec), algorithm, size.rows) if size else 0.0


def _shifts(spec: Specification, algorithm: Algorithm, results: Results, memory: int) -> list[Task]:
    outcome = spec.profile.outcome if spec.profile else None
    if outcome is None or not (network := learned_network(spec, results, algorithm)):
        return []
    key = shifts_key(network.algorithm, network.likely_graph, outcome)
    return [Task(key, outcome_shifts, (packed(network.likely_graph), outcome), True, memory=memory)]


def _rehearsals(spec: Specification, algorithm: Algorithm, results: Results) -> list[Task]:
    size = calibration_size(spec, algorithm)
    if size is None:
        return []
    seconds = 2 * one_search(Costs(spec), algorithm, size.rows)
    return [
        Task(
            f"{calibration_prefix(algorithm)}{size.rows}/{size.resamples}/{world_name(key)}/{a}-{b}",
            rehearse,
            (algorithm, key, size.rows, size.resamples, a, b),
            seconds=(b - a) * seconds,
            memory=trial_memory(spec, spec.size),
            series=key.series,
        )
        for key in look_alikes(spec, results)[: size.worlds]
        for a, b in _batches(size.resamples, seconds)
    ]


def _batches(count: int, seconds_each: float) -> list[tuple[int, int]]:
    size = max(1, min(LARGEST_BATCH, int(BATCH_SECONDS / seconds_each)))
    return [(first, min(first + size, count)) for first in range(0, count, size)]
