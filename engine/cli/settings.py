"""Turn parsed options into a specification, refusing any that would silently do nothing."""

import base64
import io
from collections.abc import Iterable
from pathlib import Path

from engine.cli.preparing import NEED_A_FILE, study_of_file
from engine.cli.values import Options, given
from engine.dataset import Dataset
from engine.errors import UserError
from engine.learn.options import LearnOptions
from engine.specification import Goals, Notes, Specification, Worlds

PLAIN = (
    "variables",
    "samples",
    "algorithms",
    "effort",
    "trials",
    "what_if",
    "stress",
    "resamples",
    "resampling",
    "seed",
)
TAKEN_FROM_DATA = ("levels", "strength", "balance")
LOGO_PIXELS = 600


def new_study(options: Options) -> tuple[Specification, Dataset | None]:
    """For `plan`, `assess`, `learn` and `check`."""
    from engine.study import intake

    command, settings = options["command"], _settings(options)
    if command == "check":
        _refuse(options, TAKEN_FROM_DATA, "is taken from the network")
        rows = min(settings["samples"])
        return intake.specify_network(options["network"], rows, options.get("outcome"), **settings)
    if not options.get("file"):
        _refuse(options, NEED_A_FILE, "needs a data file")
        if "variables" not in options or "samples" not in options:
            raise UserError(
                "There is nothing to assess: name a data file, or give --variables and --samples."
            )
        return Specification.checked(kind=command, **settings), None
    _refuse(options, TAKEN_FROM_DATA, "is taken from the data file")
    return study_of_file(options, settings)


def revised(spec: Specification, options: Options) -> Specification:
    """For `extend` and `export`."""
    from engine.study.revision import with_sizes

    spec = with_sizes(spec, **given(options, ("variables", "samples")))
    return spec.changed(
        goals=_goals(spec.goals, options),
        notes=_notes(spec.notes, options),
        **given(options, ("trials", "effort", "resamples")),
    )


def _settings(options: Options) -> Options:
    worlds = Worlds.checked(kind=options.get("worlds", "realistic"), **given(options, Worlds.model_fields))
    if worlds.kind == "published":
        _refuse(options, ("strength", "balance", "odds_ratio"), "does not apply to --worlds published")
    else:
        _refuse(options, ("alpha",), "applies only with --worlds published")
    settings = {
        **given(options, PLAIN),
        "worlds": worlds,
        "learning": LearnOptions.checked(**given(options, LearnOptions.model_fields)),
        "goals": _goals(Goals(), options),
        "notes": _notes(Notes(), options),
    }
    if "algorithm" in options:
        settings["algorithms"] = (options["algorithm"],)
    return settings


def _goals(goals: Goals, options: Options) -> Goals:
    fields = given(options, Goals.model_fields)
    if "thresholds" in fields:
        fields["thresholds"] = dict(fields["thresholds"])
    return goals.changed(**fields)


def _notes(notes: Notes, options: Options) -> Notes:
    fields = given(options, Notes.model_fields)
    if "logo" in fields:
        fields["logo"] = _logo(fields["logo"])
    return notes.changed(**fields)


def _logo(path: Path) -> str:
    from PIL import Image, ImageOps

    png = io.BytesIO()
    try:
        with Image.open(path, formats=("PNG", "JPEG")) as image:
            image.thumbnail((LOGO_PIXELS, LOGO_PIXELS))
            ImageOps.exif_transpose(image).convert("RGBA").save(png, "PNG")
    except (OSError, Image.DecompressionBombError):
        raise UserError(f"{path} cannot be read as a logo: give a PNG or JPEG image.") from None
    return base64.b64encode(png.getvalue()).decode()


def _refuse(options: Options, names: Iterable[str], why: str) -> None:
    for name in given(options, names):
        raise UserError(f"--{name.replace('_', '-')} {why}: leave it out.")
