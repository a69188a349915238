import shutil

import pytest

from engine.datasheet.exports import export
from engine.specification import Goals
from engine.study.database import FORMAT_VERSION
from engine.study.gather import findings
from engine.study.store import Study
from engine.survey.example import OUTCOME
from tests.engine.study.saved_fixture import FOLDER, TITLE


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_study_of_every_format_opens_and_exports_without_its_data(tmp_path, version):
    with Study.open(shutil.copy(FOLDER / f"format-{version}.cdsheet", tmp_path)) as study:
        assert (study.title, study.complete, study.failed) == (TITLE, True, [])
        easy = study.specification.changed(goals=Goals(thresholds={"skeleton_recall": 0.0}))
        found = findings(study, easy)
        written = {path.name for path in export(study, found, tmp_path / "out")}
    assert found.forecast.worlds[easy.size] == 4
    assert found.forecast.headline.status == "met-at-smallest"
    assert found.network.names[found.network.outcome] == OUTCOME
    assert found.network.resampled.resamples == 10
    assert {"datasheet.pdf", "forecast.csv", "links.csv", "network.bif", "study.cdsheet"} < written
