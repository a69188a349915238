"""What each command does."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

from engine.cli import settings
from engine.cli.display import Display, say
from engine.cli.preparing import prepared
from engine.cli.values import Options
from engine.dataset import Dataset
from engine.datasheet import exports
from engine.errors import Cancelled, UserError
from engine.specification import Specification
from engine.study import logs
from engine.study.findings import Findings
from engine.study.folders import STUDY_NAME
from engine.study.intake import locate, reload
from engine.study.recent import recent_studies
from engine.study.runner import run
from engine.study.store import Study


def start(options: Options) -> None:
    spec, dataset = settings.new_study(options)
    with _study_in(options["out"], spec, options["replace"]) as study:
        _export(study, options, _run(study, dataset, options))


def inspect(options: Options) -> None:
    from engine.survey.preparing.inspection import describe

    print(json.dumps(describe(*prepared(options)), indent=2))


def carry_on(options: Options) -> None:
    """`resume`, `extend` and `export`."""
    with _open(options["study"]) as study:
        spec = settings.revised(study.specification, options)
        folder = options["out"] or study.path.parent
        if not options["replace"]:
            exports.check_free(folder, study)
        if folder.resolve() != study.path.parent:
            study.save_as(folder / STUDY_NAME, options["replace"])
        study.revise(spec)
        reused = len(study.results)
        if options["command"] != "export":
            reused = _run(study, locate(study, options["data"]) if options["data"] else None, options)
        _export(study, options, reused)


def reproduce(options: Options) -> None:
    with _open(options["study"]) as original:
        spec, ran_as, dataset = original.specification, original.finished_as, None
        if original.is_at(options["out"] / STUDY_NAME):
            raise UserError("That folder holds the original study: choose another folder.")
        if spec.source:
            path = options["data"] or original.data_path
            dataset = reload(spec, path)
            spec = spec.changed(source=spec.source.changed(path=str(path.resolve())))
    # The goals decide when enough trials have run, so the run needs those that the original ran with.
    goals = ran_as.goals if ran_as else spec.goals
    with _study_in(options["out"], spec.changed(goals=goals), options["replace"]) as study:
        reused = _run(study, dataset, options)
        study.revise(spec)
        _export(study, options, reused)


def recent(_: Options) -> None:
    for entry in recent_studies():
        state = "finished" if entry.complete else "unfinished"
        print(f"{entry.used:%Y-%m-%d %H:%M}\t{state}\t{entry.title}\t{entry.path}")


def _open(path: Path) -> Study:
    return Study.open(path / STUDY_NAME if os.path.isdir(path) else path)  # noqa: PTH112 (never raises)


def _study_in(folder: Path, spec: Specification, replace: bool) -> Study:
    """A new study, or the one that the same command began there."""
    path = folder / STUDY_NAME
    exports.check_spares_the_data(spec, folder)
    if not replace and os.path.lexists(path):
        earlier = Study.open(path)
        if earlier.specification == spec:
            say(f"Carrying on with the same study in {folder}; --replace would start it afresh.")
            return earlier
        earlier.close()
    if not replace:
        exports.check_free(folder)
    study = Study.create(path, spec, replace)
    try:
        exports.clear_exports(folder)
    except BaseException:
        study.close()
        raise
    return study


def _run(study: Study, dataset: Dataset | None, options: Options) -> int:
    """Returns how many trials were already there."""
    try:
        with Display() as display:
            progress = None if options["quiet"] else display
            return run(study, dataset, options["workers"], progress, cluster=options["cluster"]).reused
    except KeyboardInterrupt:
        quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        command = quote(["causal-datasheet", "resume", str(study.path)])
        raise Cancelled(f"Stopped, with finished trials saved: to carry on, run {command}") from None


def _export(study: Study, options: Options, reused: int) -> None:
    from engine.study.gather import findings

    found, folder = findings(study), options["out"] or study.path.parent
    written = exports.export(study, found, folder, options["replace"], reused)
    for warning in _warnings(found):
        say(warning)
    if not options["quiet"]:
        say(f"Wrote {', '.join(path.name for path in written)} in {folder}")


def _warnings(found: Findings) -> list[str]:
    warnings = []
    if not found.complete:
        warnings.append(
            "The study is unfinished, so these figures are partial: resume it for the final ones."
        )
    if found.failed:
        warnings.append(f"{found.failed} of the trials failed and are left out; see {logs.log_path()}.")
    if found.forecast:
        from engine.datasheet.compose import compose
        from engine.datasheet.pdf.fonts import unprintable_scripts

        if scripts := unprintable_scripts(compose(found)):
            warnings.append(
                f"The PDF has no font for text in {', '.join(scripts)}: reword it to have it printed."
            )
    return warnings
