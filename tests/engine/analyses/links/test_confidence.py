import numpy as np
import pytest

from engine.analyses.links.confidence import corrected_for, link_confidence
from engine.analyses.links.scoring import brier_score, calibration_gap
from engine.training import confidence_worlds
from engine.training.confidence_fit import case_of
from tests.engine.analyses.links.running import survey


@pytest.fixture
def small_worlds(monkeypatch):
    monkeypatch.setattr(confidence_worlds, "VARIABLES", ((0, 1), (12, 20)))
    monkeypatch.setattr(confidence_worlds, "ROWS", ((0, 1), (300, 2000)))
    monkeypatch.setattr(confidence_worlds, "MANY_RESAMPLES", 16)


def test_confidence_beats_raw_votes_on_new_worlds(small_worlds):
    parts = []
    for number in range(10**6, 10**6 + 24):
        search, votes, real = case_of(confidence_worlds.simulate(number))
        confidence = link_confidence(search, votes)
        assert np.array_equal(confidence, confidence.T)
        assert confidence[votes.linked == 0].max(initial=0) <= 0.1
        parts.append(np.array([confidence, votes.linked / votes.total, real])[:, np.triu(votes.linked) > 0])
    confidence, shares, real = np.concatenate(parts, axis=1)
    assert brier_score(confidence, real) < brier_score(shares, real)
    assert calibration_gap(confidence, real) < calibration_gap(shares, real)


def test_a_link_to_one_of_two_copies_is_not_certain_though_every_resample_has_it():
    rng = np.random.default_rng(0)
    columns = {f"q{n}": rng.integers(2, size=2000) for n in range(10)}
    columns["copy"] = columns["q0"]
    for cause in ("q0", "q1"):
        columns[f"effect of {cause}"] = columns[cause] ^ (rng.random(2000) < 0.2)
    found = confidence_worlds.resampled(survey(columns), "ges", "bootstrap", 30, rng)
    search, votes, _ = case_of(found | {"truth": []})
    confidence, shares = link_confidence(search, votes), votes.linked / votes.total
    assert shares[:, 11].max() == shares[1, 12] == 1
    assert confidence[:, 11].max() < 0.85 < 0.95 < confidence[1, 12]


def test_a_learner_that_the_model_does_not_know_keeps_its_votes(small_worlds):
    search, votes, _ = case_of(confidence_worlds.simulate(10**6))
    assert corrected_for("order-additive") and not corrected_for("new")
    assert np.array_equal(
        link_confidence(search._replace(algorithm="new"), votes), votes.linked / votes.total
    )
