import numpy as np
import pytest

from engine.analyses.forecast.cost import Costs
from engine.analyses.links.calibration import Rehearsal, calibration_of
from engine.analyses.links.cost import ALLOWANCES, FEWEST_ROWS, calibration_size, one_search
from engine.analyses.links.findings import Accuracy
from engine.analyses.links.summary import learned_network
from engine.analyses.links.votes import packed, tally
from engine.learn.learners import LEARNERS
from engine.specification import Specification
from tests.engine.analyses.links.running import chain, collider, run, specification, survey


def test_a_world_worked_by_hand():
    truth = np.array([[0, 1, 0], [0, 0, 0], [0, 1, 0]], bool)
    half = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 0]], bool)
    votes = {
        "bootstrap": tally([packed(truth)] * 4 + [packed(half)], 3),
        "jackknife": tally([packed(half)] * 5, 3),
    }
    study = calibration_of([Rehearsal(truth, half, votes)], 100)
    assert study.accuracy["bootstrap"] == Accuracy(0, 1, 1, 1, 1)
    single = study.accuracy["single"]
    assert (single.shd, single.adjacency_recall, single.arrowhead_recall) == (2, 0.5, 0)
    assert np.isnan(single.arrowhead_precision)
    assert study.links["bootstrap"].brier == pytest.approx(0.2**2 / 2)
    assert study.arrows["bootstrap"].near_eighty.pairs == 2
    assert study.links["jackknife"].brier == 0.5  # it missed the link that only the bootstrap voted for


def test_the_study_is_summarised_from_finished_worlds_only():
    dataset = survey(chain() | collider(("X", "Y", "Z")))
    spec = specification(dataset, kind="assess", resamples=12, trials=1)
    results = run(spec, dataset, rehearsed=True)
    study = learned_network(spec, results).calibration
    assert (study.worlds, study.resamples, study.rows) == (6, 12, dataset.rows)
    assert study.accuracy["bootstrap"].adjacency_precision > 0.7
    results.popitem()
    assert learned_network(spec, results).calibration.worlds == 5


@pytest.mark.parametrize("effort", list(ALLOWANCES))
@pytest.mark.parametrize("algorithm", list(LEARNERS))
@pytest.mark.parametrize(("variables", "rows"), [(5, 200), (40, 5000), (100, 1_000_000), (500, 200_000)])
def test_the_study_fits_its_allowance(effort, algorithm, variables, rows):
    spec = Specification(kind="assess", variables=(variables,), samples=(rows,), effort=effort)
    size = calibration_size(spec, algorithm)
    if size is None:
        assert variables >= 40
    else:
        assert (
            size.searches * one_search(Costs(spec).priced, algorithm, size.rows) <= ALLOWANCES[effort].seconds
        )
        assert min(rows, FEWEST_ROWS) <= size.rows <= rows


def test_a_thorough_run_does_the_study_in_full():
    spec = Specification(kind="assess", variables=(40,), samples=(5000,), effort="thorough")
    assert calibration_size(spec, "ges") == (60, 200, 5000)
    assert calibration_size(spec.changed(kind="learn"), "ges") is None
    assert calibration_size(spec.changed(resamples=0), "ges") is None
