import numpy as np
import pytest
from scipy.optimize import approx_fprime

from engine.analyses.links.confidence import link_confidence
from engine.analyses.links.scoring import brier_score, calibration_gap
from engine.training import confidence_worlds as simulate
from engine.training.confidence_fit import case_of, loss


@pytest.mark.parametrize("method", ["bootstrap", "jackknife"])
def test_confidence_beats_raw_votes_on_new_worlds(method, monkeypatch):
    monkeypatch.setattr(simulate, "VARIABLES", ((0, 1), (12, 24)))
    monkeypatch.setattr(simulate, "ROWS", ((0, 1), (300, 2000)))
    parts = []
    for number in range(10**6, 10**6 + 20):
        search, votes, real = case_of(simulate.simulate(number, "ges", method, 20))
        confidence = link_confidence(search, votes)
        assert np.array_equal(confidence, confidence.T)
        assert confidence[votes.linked == 0].max() <= 0.1
        parts.append(np.array([confidence, votes.linked / votes.total, real])[:, np.triu(votes.linked) > 0])
    confidence, shares, real = np.concatenate(parts, axis=1)
    assert brier_score(confidence, real) < brier_score(shares, real)
    assert calibration_gap(confidence, real) < 0.06  # a few hundred pairs leave about 0.03 by chance


def test_the_gradient_of_the_fit():
    rng = np.random.default_rng(0)
    data = rng.normal(size=(30, 3)), rng.integers(2, size=30), rng.random(30)
    weights = rng.normal(size=5 * 4)
    assert loss(weights, *data)[1] == pytest.approx(
        approx_fprime(weights, lambda w: loss(w, *data)[0]), abs=1e-4
    )
