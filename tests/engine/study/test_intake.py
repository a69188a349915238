import shutil

import numpy as np
import pytest

from engine.errors import UserError
from engine.graphs.knowledge import Knowledge
from engine.specification import Specification
from engine.study.intake import DataNeeded, reload, specify
from engine.survey.example import EXAMPLE, OUTCOME
from engine.survey.preparing.proposals import propose
from engine.survey.reading.files import read_survey


@pytest.fixture
def prepared(tmp_path):
    survey = read_survey(shutil.copy(EXAMPLE, tmp_path))
    return survey, propose(survey, OUTCOME, most=5)


def test_the_saved_choices_rebuild_the_same_dataset(prepared):
    spec, dataset = specify("assess", *prepared, effort="quick", variables=(3,))
    assert (spec.size, spec.variables[0], spec.resamples) == ((dataset.variables, dataset.rows), 3, 100)
    again = reload(Specification.model_validate_json(spec.model_dump_json()))
    assert np.array_equal(again.values, dataset.values) and again.answers == dataset.answers
    assert np.array_equal(again.design.clusters, dataset.design.clusters)


def test_a_file_edited_while_the_wizard_was_open_does_not_pass_for_the_original(prepared):
    path = prepared[0].path
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-30]))
    with pytest.raises(DataNeeded, match="differs"):
        reload(specify("assess", *prepared)[0])


def test_a_loop_of_required_arrows_is_refused_before_the_run(prepared):
    a, b = (choice.name for choice in prepared[1].used[:2])
    with pytest.raises(UserError, match="loop"):
        specify("learn", *prepared, knowledge=Knowledge(required=((a, b), (b, a))))
