"""The files of an output folder: the datasheet, its tables, the network, the study and run.json."""

import json
import os
from pathlib import Path
from typing import Any

from engine import __version__
from engine.analyses.registry import ANALYSES
from engine.errors import UserError
from engine.output import write_together
from engine.specification import Specification
from engine.study.database import journal
from engine.study.earlier_surveys import publishable
from engine.study.findings import Findings
from engine.study.folders import STUDY_NAME
from engine.study.store import Study, WouldReplace

RECORD = "run.json"
PARTIAL = "partial-"  # starts the name of everything exported from an unfinished study
_OWN_NAMES = ("datasheet.pdf", *(name for analysis in ANALYSES for name in analysis.file_names))
NAMES = tuple(prefix + name for prefix in ("", PARTIAL) for name in _OWN_NAMES)


def export(
    study: Study, findings: Findings, folder: Path, replace: bool = False, reused: int = 0
) -> list[Path]:
    """Write every file, or none, and remove those of an earlier export that no longer apply.

    Raises `WouldReplace` when the folder holds another study or other files of these names, and
    `CannotWrite` when another place is needed. `reused` counts the trials that a resumed run kept.
    """
    check_spares_the_data(study.specification, folder)
    if not replace:
        check_free(folder, study)
    contents = _contents(study, findings)
    record = json.dumps(_record(study, findings, list(contents), reused), indent=2) + "\n"
    # The record goes first: it is what shows, after a kill, that the other files are this study's.
    files = {folder / RECORD: record.encode(), **{folder / name: data for name, data in contents.items()}}
    stale = [path for path in earlier_exports(folder) if path not in files]
    saved = folder / STUDY_NAME
    if study.path.parent == folder.resolve() or study.is_at(saved):
        saved = study.path
    else:
        files[saved] = study.copy_for(saved, replace)
        stale.append(journal(saved))
    write_together(files, stale)
    return list(dict.fromkeys([*files, saved]))


def check_free(folder: Path, study: Study | None = None) -> None:
    """Raise `WouldReplace` if exporting `study`, or a new study, would replace something else."""
    saved = folder / STUDY_NAME
    if os.path.lexists(saved) and not (study and (study.is_at(saved) or study.supersedes(saved))):
        raise WouldReplace(f"{folder} holds another study: choose another folder, or replace it.", "folder")
    record = _read_record(folder)
    ours = {folder / RECORD, *earlier_exports(folder)} if study and record.get("study") == study.id else set()
    for name in (RECORD, *NAMES):
        if os.path.lexists(folder / name) and folder / name not in ours:
            raise WouldReplace(
                f"{folder} already has a {name} that is not from this study: "
                "choose another folder, or replace it.",
                "folder",
            )


def earlier_exports(folder: Path) -> list[Path]:
    """The files that the folder's run.json lists. No other file is ever removed."""
    listed = _read_record(folder).get("files")
    return [folder / name for name in NAMES if isinstance(listed, list) and name in listed]


def clear_exports(folder: Path) -> None:
    """Remove the exports of a study that has been replaced, so that they cannot pass for the new one's."""
    if stale := earlier_exports(folder):
        write_together({}, remove=[*stale, folder / RECORD])


def check_spares_the_data(spec: Specification, folder: Path) -> None:
    """Not even `replace` allows this."""
    if spec.source and Path(spec.source.path) in [folder.resolve() / name for name in (RECORD, *NAMES)]:
        raise UserError(
            f"An export would overwrite the study's own data file in {folder}: choose another folder.",
            "folder",
        )


def _contents(study: Study, findings: Findings) -> dict[str, bytes]:
    spec, forecast = findings.specification, findings.forecast
    if forecast is None and findings.network is None:
        cause = "Every search failed" if findings.complete else "No trial has finished yet"
        raise UserError(f"{cause}, so there is nothing to export: run the study again.")
    contents = {}
    if forecast:
        from engine.datasheet.compose import compose
        from engine.datasheet.pdf.document import render_pdf

        contents["datasheet.pdf"] = render_pdf(compose(findings))
    for analysis, found in findings.parts():
        contents |= analysis.files(spec, found, study.results)
    return {("" if findings.complete else PARTIAL) + name: data for name, data in contents.items()}


def _record(study: Study, findings: Findings, names: list[str], reused: int) -> dict[str, Any]:
    spec = findings.specification
    record: dict[str, Any] = {
        "version": findings.version,
        "exported_by": __version__,
        "study": study.id,
        "date": findings.date.isoformat(),
        "kind": spec.kind,
        "seed": spec.seed,
        "complete": findings.complete,
        "trials": len(study.results),
        "trials_reused": reused,
        "trials_failed": findings.failed,
    }
    limits: set[str] = set()
    for analysis, found in findings.parts():
        record |= analysis.record(found)
        limits.update(record.pop("search_limits", ()))
    record["search_limits"] = sorted(limits)
    settings = publishable(spec).model_dump(mode="json", exclude={"notes": {"logo"}})
    return {**record, "files": names, "settings": settings}


def _read_record(folder: Path) -> dict[str, Any]:
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}
