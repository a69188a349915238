import numpy as np
import pytest
from scipy import stats

from engine.training.regression_fit import SETTINGS, fit
from engine.worlds.regression import QUANTILES, predict


def test_the_fit_finds_known_quantiles_and_skips_undefined_scores():
    rng = np.random.default_rng(0)
    worlds = [
        {
            "variables": 10,
            "signals": {"clue": clue},
            "traits": {"strength": clue},
            "learners": {"ges": {"v_recall": rng.normal(0.3 + 0.4 * clue, 0.08) if n % 4 else None}},
        }
        for n, clue in enumerate(rng.random(3000))
    ]
    small = SETTINGS._replace(members=2, hidden=(8,), epochs=25, learning_rate=0.01, input_noise=0)
    quantiles = predict([{"clue": 0.25}, {"clue": 0.75}], fit(worlds[50:], worlds[:50], small)).quantiles
    assert quantiles["ges/v_recall"] == pytest.approx(
        stats.norm.ppf(QUANTILES, [[0.4], [0.6]], 0.08), abs=0.02
    )
    assert quantiles["trait/strength"][:, 2] == pytest.approx([0.25, 0.75], abs=0.02)
