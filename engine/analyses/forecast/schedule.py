"""The stages of a forecast, in order. Each is decided by the results of those before it."""

from collections.abc import Iterator

from engine.analyses.choice.analysis import chosen_learner
from engine.analyses.forecast import design
from engine.analyses.forecast.cost import (
    ALLOWANCES,
    trial_counts,
    trial_memory,
    trial_seconds,
)
from engine.analyses.forecast.summary import forecast, stress_size
from engine.messages import Message
from engine.specification import Size, Specification
from engine.tasks import Results, Stage, Task
from engine.vocabulary import STRESSES
from engine.worlds.choice import SIGNALS_KEY, anchored, world_keys


def stages(spec: Specification, results: Results) -> Iterator[Stage]:
    if measuring := _measuring(spec, results):
        yield Stage(Message("Measuring your data"), measuring)
    done, found = 0, None
    for trials in trial_counts(spec):
        title = (
            Message("Simulating more worlds, to steady the figures") if done else Message("Simulating worlds")
        )
        yield Stage(title, _trials(spec, results, range(done, trials)))
        done, found = trials, forecast(spec, results, trials)
        if found and found.stable:
            break
    if found and (tasks := _variants(spec, results, stress_size(spec, found.headline), done)):
        yield Stage(Message("Trying harder and easier cases"), tasks)
    if spec.source and spec.source.kind == "network":
        yield Stage(Message("Learning the known network"), _known(spec))


def _measuring(spec: Specification, results: Results) -> list[Task]:
    from engine.analyses.forecast.margins import data_comparisons
    from engine.analyses.forecast.trial import measure_features, measure_signals

    if spec.profile is None:
        return []
    size = Size(len(spec.profile.names), spec.profile.rows)
    seconds, memory = trial_seconds(spec, size, with_signals=True), trial_memory(spec, size)
    tasks = [Task(SIGNALS_KEY, measure_signals, (), True, seconds, memory)] if anchored(spec) else []
    if spec.assessing and not spec.worlds.continuous:
        tasks.append(Task(design.FEATURES_KEY, measure_features, (), True, seconds / 10, memory))
    if design.compares_data(spec):
        learner = chosen_learner(spec, results) or spec.learners[-1]
        tasks.append(Task(design.COMPARISONS_KEY, data_comparisons, (learner,), True, 5 * seconds, memory))
    return tasks


def _trials(spec: Specification, results: Results, numbers: range) -> list[Task]:
    """World by world, so that a run cut short has covered every size."""
    from engine.analyses.forecast.trial import run_trial

    costs = {
        size: trial_seconds(spec, size, size == design.anchor(spec)) for size in design.simulated_sizes(spec)
    }
    return [
        Task(
            design.trial_key(spec, size, key.structure, key.number),
            run_trial,
            (key._replace(variables=design.world_variables(spec, size)), size),
            seconds=seconds,
            memory=trial_memory(spec, size),
        )
        for key in world_keys(spec, results, spec.size.variables, numbers)
        for size, seconds in costs.items()
    ]


def _variants(spec: Specification, results: Results, size: Size, trials: int) -> list[Task]:
    from engine.analyses.forecast.trial import run_variant

    variants: list[design.Variant] = [*STRESSES] if design.stressed(spec) else []
    if design.reordered(spec):
        variants.append(design.REORDERED)
    learners = design.varied_learners(spec, chosen_learner(spec, results))
    return [
        Task(
            design.trial_key(spec, size, key.structure, key.number, variant),
            run_variant,
            (key, size.samples, variant, learners),
            seconds=trial_seconds(spec, size, learners=learners),
            memory=trial_memory(spec, size),
        )
        for key in world_keys(spec, results, size.variables, range(trials))
        for variant in variants
    ]


def _known(spec: Specification) -> list[Task]:
    from engine.analyses.forecast.trial import run_known

    seconds, memory = trial_seconds(spec, spec.size), trial_memory(spec, spec.size)
    return [
        Task(design.known_key(number), run_known, (number,), True, seconds, memory)
        for number in range(ALLOWANCES[spec.effort].known)
    ]
