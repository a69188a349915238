"""The stages of a forecast, in order. Each is decided by the results of those before it."""

from collections.abc import Generator, Iterator, Sequence

from engine.analyses.choice.analysis import chosen_learner
from engine.analyses.forecast import design
from engine.analyses.forecast.arrows import arrow_seconds, arrow_tasks
from engine.analyses.forecast.cost import ALLOWANCES, Costs, trial_memory
from engine.analyses.forecast.design import Focus
from engine.analyses.forecast.focus import focus_of, with_winner
from engine.analyses.forecast.summary import forecast, stress_size
from engine.analyses.links.findings import LearnedNetwork
from engine.analyses.links.results import Packed, under
from engine.specification import Size, Specification
from engine.support.messages import Message
from engine.support.tasks import Result, Results, Stage, Task
from engine.worlds.choice import SIGNALS_KEY, WorldKey, anchored, world_keys


def stages(spec: Specification, results: Results, network: LearnedNetwork | None = None) -> Iterator[Stage]:
    """`network` is the one that the study has learned from the user's rows, if any."""
    costs, arrows = Costs(spec, chosen_learner(spec, results)), arrow_seconds(spec)
    if measuring := _measuring(costs, results, network):
        yield Stage(Message("Measuring your data"), measuring, costs.whole_forecast() + arrows)
    done, found, focus, above = 0, None, None, list[Task]()
    if scouts := costs.scouts():
        focus = yield from _scouting(costs, results, scouts, arrows)
        done, above = scouts, _trials(costs, results, range(scouts), focus)
    for trials in costs.trial_counts():
        title = (
            Message("Simulating more worlds, to steady the figures") if done else Message("Simulating worlds")
        )
        tasks = above + _trials(costs, results, range(done, trials), focus)
        yield Stage(title, tasks, costs.after(trials, focus) + arrows)
        done, found, above = trials, forecast(spec, results, trials), []
        if found and found.stable:
            break
    if found and focus and found.headline.status == "met" and (trials := costs.informed_trials()):
        tasks = _informing(costs, results, found.headline.variables, max(done, trials))
        title = Message("Simulating more worlds, to steady the figures")
        yield Stage(title, tasks, costs.after(done, focus) + arrows - sum(task.seconds for task in tasks))
        found = forecast(spec, results)
    if found and spec.planning:
        size = stress_size(spec, found.headline)
        keys = world_keys(spec, results, size.variables, range(done))
        if tasks := [task for key in keys for task in _variants(costs, key, size, focus)]:
            yield Stage(Message("Trying harder and easier cases"), tasks, arrows)
        yield Stage(
            Message("Counting the arrows to expect"), arrow_tasks(spec, results, found.headline, done)
        )
    if spec.source and spec.source.kind == "network":
        yield Stage(Message("Learning the known network"), _known(costs))


def _scouting(
    costs: Costs, results: Results, scouts: int, arrows: float
) -> Generator[Stage, None, Focus | None]:
    """A plan's first worlds find its size and the leading learners. A close contest goes on at that size."""
    spec, title, focus = costs.spec, Message("Simulating worlds"), None
    for sizes in design.rungs(spec, costs.chosen):
        yield Stage(title, _trials(costs, results, range(scouts), None, sizes), costs.after(scouts) + arrows)
        if (focus := focus_of(spec, results, scouts, costs.chosen, sizes)) and focus.reached:
            break
    if focus and len(focus.learners) > 1 and design.drops_learners(spec, costs.chosen):
        trials = costs.trial_counts()[0]
        tasks = _trials(costs, results, range(scouts, trials), focus, list(focus.compared))
        yield Stage(title, tasks, costs.after(scouts) + arrows - sum(task.seconds for task in tasks) / 2)
        focus = with_winner(spec, results, trials, focus)
    return focus


def _measuring(costs: Costs, results: Results, network: LearnedNetwork | None) -> list[Task]:
    from engine.analyses.forecast.trial import measure_features, measure_signals

    spec = costs.spec
    if spec.profile is None:
        return []
    size = Size(len(spec.profile.names), spec.profile.rows)
    seconds, memory = costs.variant(size, spec.learners) + costs.signals(size), trial_memory(spec, size)
    tasks = [_own_margins(costs, results, network, size)] if design.compares_data(spec) else []
    if anchored(spec):
        tasks.append(Task(SIGNALS_KEY, measure_signals, (), True, seconds, memory))
    if spec.assessing and not spec.worlds.continuous:
        tasks.append(Task(design.FEATURES_KEY, measure_features, (), True, seconds / 10, memory))
    return tasks


def _own_margins(costs: Costs, results: Results, network: LearnedNetwork | None, size: Size) -> Task:
    """An assessment has its networks already, and its effects unless the team's answers changed them."""
    from engine.analyses.effects.results import batches_prefix
    from engine.analyses.effects.schedule import guides, one_variable
    from engine.analyses.forecast.own_margins import data_comparisons

    spec, learner = costs.spec, costs.chosen or costs.spec.learners[-1]
    graphs: list[Packed] = []
    batches: list[Result] = []
    if network and design.shares_networks(spec):
        graphs = guides(spec, network, results)
        if spec.knowledge == spec.knowledge.unanswered:
            batches = list(under(batches_prefix(network), results).values())
    seconds = size.variables * one_variable(spec, size) * (2.5 if spec.planning else 0.2 if batches else 1.2)
    seconds += 0 if graphs else design.RESAMPLES * costs.search(learner, size)
    key, memory = design.comparisons_key(spec), trial_memory(spec, size)
    return Task(key, data_comparisons, (learner, graphs, batches), True, seconds, memory)


def _trials(
    costs: Costs, results: Results, numbers: range, focus: Focus | None, sizes: Sequence[Size] = ()
) -> list[Task]:
    """World by world, so that a run cut short has covered every size. The largest sample holds the rest."""
    from engine.analyses.forecast.trial import run_trial

    spec, tasks = costs.spec, []
    sizes = sorted(sizes or design.simulated_sizes(spec), reverse=True)
    by_size = {size: costs.trial(size, focus) for size in sizes}
    for key in world_keys(spec, results, spec.size.variables, numbers):
        for size, seconds in by_size.items():
            world = key._replace(variables=design.world_variables(spec, size))
            name = design.trial_key(spec, size, key.structure, key.number)
            arguments, memory = (world, size, costs.chosen, focus), trial_memory(spec, size)
            tasks.append(Task(name, run_trial, arguments, False, seconds, memory, world.series))
            if spec.assessing and size == spec.size:
                tasks += _variants(costs, key, size, None)
    return [task for task in tasks if task.key not in results]


def _variants(costs: Costs, key: WorldKey, size: Size, focus: Focus | None) -> list[Task]:
    from engine.analyses.forecast.trial import run_variant

    spec = costs.spec
    learners = focus.learners if focus else design.varied_learners(spec, costs.chosen)
    return [
        Task(
            design.trial_key(spec, size, key.structure, key.number, variant),
            run_variant,
            (key, size.samples, variant, learners, costs.chosen),
            seconds=costs.variant(size, learners),
            memory=trial_memory(spec, size),
            series=key.series,
        )
        for variant in design.variants(spec, key.number, focus)
    ]


def _informing(costs: Costs, results: Results, variables: int, trials: int) -> list[Task]:
    from engine.analyses.forecast.information import measure_information

    spec, size = costs.spec, Size(variables, design.INFORMATION_ROWS)
    return [
        Task(
            design.information_key(variables, number),
            measure_information,
            (world_keys(spec, results, variables, range(number, number + 1)),),
            seconds=costs.information(variables),
            memory=trial_memory(spec, size),
        )
        for number in range(trials)
    ]


def _known(costs: Costs) -> list[Task]:
    from engine.analyses.forecast.trial import run_known

    spec = costs.spec
    seconds, memory = costs.trial(spec.size), trial_memory(spec, spec.size)
    return [
        Task(design.known_key(number), run_known, (number,), True, seconds, memory)
        for number in range(ALLOWANCES[spec.effort].known)
    ]
