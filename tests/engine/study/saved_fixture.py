"""Write the saved study that every later version must open: python -m tests.engine.study.saved_fixture

Run it when the file format gets a new version. The files of released formats are never rewritten.
"""

import os
import tempfile
from pathlib import Path

from engine.specification import Notes, Worlds
from engine.study.database import FORMAT_VERSION
from engine.study.intake import specify
from engine.study.runner import run
from engine.study.store import Study
from engine.survey.example import EXAMPLE, OUTCOME
from engine.survey.preparing.proposals import propose
from engine.survey.reading.files import read_survey

FOLDER = Path(__file__).with_name("saved")
TITLE = "Saved-study fixture"


def write(scratch):
    survey = read_survey(EXAMPLE)
    spec, dataset = specify(
        "assess",
        survey,
        propose(survey, OUTCOME, most=6),
        algorithms=("ges", "order-qnml"),
        worlds=Worlds(structures=("forest-fire", "random")),
        effort="quick",
        trials=2,
        resamples=10,
        notes=Notes(title=TITLE),
    )
    spec = spec.changed(source=spec.source.changed(path=EXAMPLE.name))
    with Study.create(scratch / "study.cdsheet", spec) as study:
        assert run(study, dataset).failed == 0
        study.save_copy(FOLDER / f"format-{FORMAT_VERSION}.cdsheet", replace=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["CAUSAL_DATASHEET_HOME"] = temporary
        write(Path(temporary))
