import numpy as np
import pytest

from engine.analyses.links.confidence import corrected_for, link_confidence
from engine.analyses.links.scoring import brier_score, calibration_gap
from engine.training import confidence_worlds
from engine.training.confidence_fit import case_of


@pytest.mark.parametrize("method", ["bootstrap", "jackknife"])
def test_confidence_beats_raw_votes_on_new_worlds(method, monkeypatch):
    monkeypatch.setattr(confidence_worlds, "VARIABLES", ((0, 1), (12, 24)))
    monkeypatch.setattr(confidence_worlds, "ROWS", ((0, 1), (300, 2000)))
    parts = []
    for number in range(10**6, 10**6 + 20):
        search, votes, real = case_of(confidence_worlds.simulate(number, "ges", method, 20))
        confidence = link_confidence(search, votes)
        assert np.array_equal(confidence, confidence.T)
        assert confidence[votes.linked == 0].max() <= 0.1
        parts.append(np.array([confidence, votes.linked / votes.total, real])[:, np.triu(votes.linked) > 0])
    confidence, shares, real = np.concatenate(parts, axis=1)
    assert brier_score(confidence, real) < brier_score(shares, real)
    assert calibration_gap(confidence, real) < 0.06  # a few hundred pairs leave about 0.03 by chance


def test_a_learner_that_the_model_does_not_know_keeps_its_votes():
    search, votes, _ = case_of(confidence_worlds.simulate(10**6, "ges", "bootstrap", 3))
    assert corrected_for("ges") and not corrected_for("new")
    assert np.array_equal(link_confidence(search._replace(algorithm="new"), votes), votes.linked / 3)
