"""Where the program keeps things for this user. CAUSAL_DATASHEET_HOME moves them all to one folder."""

import os
import re
from datetime import date
from itertools import count
from pathlib import Path

from platformdirs import user_data_path, user_documents_path

SUFFIX = ".cdsheet"
STUDY_NAME = "study" + SUFFIX  # inside an output folder


def state_folder() -> Path:
    """Holds the list of recent studies and the log."""
    home = os.environ.get("CAUSAL_DATASHEET_HOME")
    return Path(home) if home else user_data_path("causal-datasheet", False)


def studies_folder() -> Path:
    """Where the wizard saves studies unless told otherwise."""
    home = os.environ.get("CAUSAL_DATASHEET_HOME")
    return Path(home, "studies") if home else user_documents_path() / "Causal Datasheet"


def new_study_path(title: str, folder: Path | None = None) -> Path:
    """An unused file name made of today's date and the title."""
    words = re.sub(r'[<>:"/\\|?*\s\x00-\x1f]+', " ", title)[:50].strip(" .") or "Study"
    folder = folder or studies_folder()
    names = (f"{date.today()} {words}{f' ({n})' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))
