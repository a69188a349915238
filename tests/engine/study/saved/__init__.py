"""Studies of simulated data that released versions saved. They are never rewritten.

`format-1/KIND/` holds a study of 0.1.0 beside the tables that 0.1.0 exported from it. Only the recorded
folder of the data was altered, to `RECORDED_FOLDER`. The data files are in `format-1/`.
"""

import csv
import shutil
from pathlib import Path

FORMAT_1 = Path(__file__).with_name("format-1")
KINDS = ("plan", "pilot", "assess", "typed", "learn", "check", "continuous", "published", "unfinished")
RECORDED_FOLDER = "field-laptop"


def copy_of(kind, folder):
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(FORMAT_1 / kind / "study.cdsheet", folder))


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
