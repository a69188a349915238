import math

import numpy as np
import pytest

from engine.analyses.links.findings import CalibrationBin
from engine.analyses.links.scoring import calibration_gap, corrected_reliability, reliability_of

SAID = np.array([0.8] * 4 + [0.2] * 5 + [1.0])
REAL = np.array([1, 0, 0, 0, 1, 0, 0, 0, 0, 1.0])


def test_a_case_worked_by_hand():
    judged = reliability_of(SAID, REAL)
    assert judged.brier == pytest.approx((0.04 + 3 * 0.64 + 0.64 + 4 * 0.04) / 10)
    bias = 4 / 3 * 0.25 * 0.75 + 5 / 4 * 0.2 * 0.8
    assert judged.reliability == pytest.approx((4 * 0.55**2 - bias) / 10)
    assert judged.near_eighty == CalibrationBin(0.8, 0.25, 4)
    assert [each.pairs for each in judged.curve] == [5, 4, 1]
    assert calibration_gap(SAID, REAL) == pytest.approx(0.22)


def test_honest_forecasts_have_no_bias_left():
    rng = np.random.default_rng(0)
    forecasts = rng.integers(1, 201, size=(100, 200)) / 200
    mean = np.mean([corrected_reliability(said, 1.0 * (rng.random(200) < said)) for said in forecasts])
    assert mean < 0.004  # uncorrected, it is about 0.016


def test_no_votes_leave_the_scores_undefined():
    judged = reliability_of(np.array([]), np.array([]))
    assert math.isnan(judged.brier)
    assert judged.curve == ()
