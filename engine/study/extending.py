"""Which changes to a specification keep a study's results."""

from collections.abc import Iterable
from typing import Any, get_args

from engine.specification import Effort, Specification
from engine.support.errors import UserError
from engine.support.messages import Message
from engine.support.options import EXTENDED, PRESENTED
from engine.support.tasks import Results


def _settings(spec: Specification, spared: tuple[str, ...]) -> dict[str, Any]:
    settings = spec.without(*spared)
    if settings["source"]:
        del settings["source"]["path"]  # the checksum says which data, wherever they are now
    return settings


def same_work(a: Specification, b: Specification) -> bool:
    """Whether a run finished for one is finished for the other."""
    return a is b or _settings(a, PRESENTED) == _settings(b, PRESENTED)


def extends(old: Specification, new: Specification) -> bool:
    """Whether `new` asks for the work of `old`, with as much effort or more."""
    efforts = get_args(Effort)
    deepened = old.changed(effort=new.effort, resamples=max(old.resamples, new.resamples))
    return efforts.index(new.effort) >= efforts.index(old.effort) and same_work(deepened, new)


def obstacle(old: Specification, new: Specification) -> str | None:
    """The first setting whose change would make the stored results mean something else."""
    if old is new:
        return None
    before, after = (_settings(spec, PRESENTED + EXTENDED) for spec in (old, new))
    for field in before:
        if before[field] != after[field]:
            return field
    if not old.planning and old.size != new.size:
        return "samples" if old.size.variables == new.size.variables else "variables"
    return None


def check_revision(old: Specification, new: Specification) -> None:
    field = obstacle(old, new)
    if field in ("variables", "samples"):
        why = Message(
            "This study assesses {variables} variables and {samples} respondents: "
            "add only fewer variables or more respondents, or start a new study."
        )
        raise UserError(why.given(**old.size._asdict()), field)
    if field:
        why = Message(
            "Changing the setting {name} would undo the saved trials: start a new study.", name=field
        )
        raise UserError(why, field)


def without_tried_goals(saved: Specification, shown: Specification) -> Specification:
    """What to save of the user's edits. Other goals are saved only with a run that is made for them."""
    if not same_work(saved, shown):
        return shown
    return shown.changed(
        goals=shown.goals.changed(thresholds=saved.goals.thresholds, share=saved.goals.share)
    )


def keeping_worlds(old: Specification, new: Specification, results: Results) -> Specification:
    """`new`, bound to use every world that has been simulated, however little effort it asks for."""
    simulated = 0
    if results and not same_work(old, new):
        from engine.analyses.forecast.design import trial_numbers

        simulated = len(trial_numbers(results))
    return new.changed(trials_done=max(old.trials_done, new.trials_done, simulated))


def with_sizes(
    spec: Specification, variables: Iterable[int] = (), samples: Iterable[int] = ()
) -> Specification:
    """The specification with these sizes as well as those it has, automatic what-if sizes included."""
    if not (variables := set(variables)) | (samples := set(samples)):
        return spec
    from engine.analyses.forecast.design import sizes

    if spec.kind == "size":
        raise UserError(Message("This plan works out its own size: revise it to change that."), "samples")
    if not spec.forecasts:
        raise UserError(
            Message("A learned network has no sizes to add to: add resamples instead."), "samples"
        )
    return spec.changed(
        variables=(*variables, *(size.variables for size in sizes(spec))),
        samples=(*samples, *(size.samples for size in sizes(spec))),
        what_if=spec.what_if or spec.assessing,
    )
