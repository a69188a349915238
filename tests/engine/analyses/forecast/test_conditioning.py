import math
import statistics

import numpy as np
import pytest

from engine.analyses.forecast import conditioning
from engine.analyses.forecast.conditioning import Correction, correction
from engine.analyses.forecast.outcomes import Outcomes
from engine.specification import Specification
from engine.worlds.regression import Prediction, score_target

SPEC = Specification(kind="assess", variables=(10,), samples=(1000,), algorithms=("pc",))
PAIR = [SPEC.metrics.index("v_precision"), SPEC.metrics.index("v_recall")]


@pytest.mark.parametrize(
    ("seen", "shifts", "expected"),
    [
        ((0.3, 0.4), (-9, 0), (0, 0)),
        ((0.3, 0.4), (0, 0), (0.3, 0.4)),
        ((0.1, 0.9), (0, 0), (0.1, 0.9)),
        ((0.1, 0.2), (0, 9), (0.1, 0.4)),
        ((np.nan, 0), (0, 0), (np.nan, 0)),
        ((0, np.nan), (0, 0), (0, np.nan)),
    ],
)
def test_a_correction_finds_no_more_directions_than_it_gets_right(seen, shifts, expected):
    values, moves = np.full((1, 1, len(SPEC.metrics)), 0.5), np.zeros((1, 1, len(SPEC.metrics)))
    values[..., PAIR], moves[..., PAIR] = seen, shifts
    corrector = Correction(SPEC, moves, np.zeros((1, len(SPEC.metrics), 2)), widening=1)
    corrected = corrector.applied(Outcomes(values, np.ones(1, bool)), SPEC.size)
    assert corrected.values[0, 0, PAIR] == pytest.approx(expected, nan_ok=True)


def corrector_of(monkeypatch, seen, expected, metric="skeleton_recall", novelty=0.0, spec=SPEC):
    """The regression is replaced by `expected`: quantiles for the data, then for each world."""
    prediction = Prediction(
        {score_target("pc", metric): expected}, np.zeros((len(expected), 1)), [novelty], 1
    )
    monkeypatch.setattr(conditioning, "predict", lambda signals: prediction)
    return correction(spec, {}, [{"signals": {}}] * len(seen), outcomes_with(seen, metric))


def outcomes_with(figures, metric="skeleton_recall"):
    values = np.full((len(figures), 1, len(SPEC.metrics)), 0.5)
    values[:, 0, SPEC.metrics.index(metric)] = figures
    return Outcomes(values, np.ones(len(figures), bool))


def naive_correction(seen, data, world, widening):
    """What is expected of the data, plus the world's surprise in the data's spread on that side."""
    end = 0 if seen < world[2] else 4
    stretch = (abs(data[end] - data[2]) + 0.04) / (abs(world[end] - world[2]) + 0.04)
    return min(1, max(0, data[2] + widening * min(3, max(0.25, stretch)) * (seen - world[2])))


@pytest.mark.parametrize("novelty", [0.5, 1.5, 7])
def test_the_correction_matches_its_naive_twin(monkeypatch, novelty):
    rng = np.random.default_rng(0)
    seen, expected = rng.random(41), np.sort(rng.random((42, 5)))
    corrector = corrector_of(monkeypatch, seen, expected, novelty=novelty)
    found, place = corrector.applied(outcomes_with(seen), SPEC.size), SPEC.metrics.index("skeleton_recall")
    widening, data = statistics.median([1, novelty, 2]), expected[0]
    naive = [
        naive_correction(each, data, world, widening) for each, world in zip(seen, expected[1:], strict=True)
    ]
    assert found.values[:, 0, place] == pytest.approx(naive, abs=1e-8)
    ends = [data[2] + widening * (data[end] - data[2]) for end in (0, 4)]
    assert found.bounds[0, place] == pytest.approx(np.clip(ends, 0, 1), abs=1e-8)


def test_mistakes_are_corrected_on_their_unit_scale(monkeypatch):
    """10 mistakes among 10 variables stand at 0.5, and 0.75 is 30 of them."""
    expected = np.array([[0.75] * 5, [0.5] * 5])
    found = corrector_of(monkeypatch, [10], expected, "shd").applied(outcomes_with([10], "shd"), SPEC.size)
    assert math.isclose(found.values[0, 0, SPEC.metrics.index("shd")], 30)


def test_what_the_regression_does_not_know_is_left_as_it_is_and_named(monkeypatch):
    corrector = corrector_of(monkeypatch, [0.2], np.array([[0.9] * 5, [0.2] * 5]))
    found = corrector.applied(outcomes_with([0.2]), SPEC.size).values[0, 0]
    others = [metric for metric in SPEC.metrics if metric != "skeleton_recall"]
    assert dict(zip(SPEC.metrics, found, strict=True)) == dict.fromkeys(others, 0.5) | {
        "skeleton_recall": 0.9
    }
    assert corrector.uncorrected == [("pc", metric) for metric in others]
