import math
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analyses.forecast import conditioning
from engine.analyses.forecast.conditioning import Correction, correction
from engine.analyses.forecast.outcomes import Outcomes
from engine.specification import Size, Specification
from engine.worlds.regression import Prediction, score_target

SPEC = Specification(kind="assess", variables=(10,), samples=(1000,), algorithms=("pc",))
RECALL = SPEC.metrics.index("skeleton_recall")
PAIR = [SPEC.metrics.index("v_precision"), SPEC.metrics.index("v_recall")]


@pytest.mark.parametrize(
    ("seen", "corrected", "expected"),
    [
        ((0.3, 0.4), (0, 0.4), (0, 0)),
        ((0.3, 0.4), (0.3, 0.4), (0.3, 0.4)),
        ((0.1, 0.9), (0.1, 0.9), (0.1, 0.9)),
        ((0.1, 0.2), (0.1, 1), (0.1, 0.4)),
        ((np.nan, 0), (0.5, 0), (np.nan, 0)),
        ((0, np.nan), (0, 0.5), (0, np.nan)),
    ],
)
def test_a_correction_finds_no_more_directions_than_it_gets_right(seen, corrected, expected):
    values, moved = np.full((2, 1, 1, len(SPEC.metrics)), 0.5)
    values[..., PAIR], moved[..., PAIR] = seen, corrected
    corrector = Correction(SPEC, SPEC.size, np.nan_to_num(values, nan=0.5), moved, widening=1)
    found = corrector.applied(Outcomes(values, np.ones(1, bool)), SPEC.size)
    assert found.values[0, 0, PAIR] == pytest.approx(expected, nan_ok=True)


def corrector_of(monkeypatch, seen, expected, metric="skeleton_recall", novelty=0.0, spec=SPEC):
    """The regression is replaced by `expected`: quantiles for the data, then for each world."""
    prediction = Prediction(
        {score_target("pc", metric): expected}, np.zeros((len(expected), 1)), [novelty], 1
    )
    monkeypatch.setattr(conditioning, "predict", lambda signals: prediction)
    return correction(spec, {}, [{"signals": {}}] * len(seen), outcomes_with(seen, metric), spec.size)


def outcomes_with(figures, metric="skeleton_recall"):
    values = np.full((len(figures), 1, len(SPEC.metrics)), 0.5)
    values[:, 0, SPEC.metrics.index(metric)] = figures
    return Outcomes(values, np.ones(len(figures), bool))


def naive_correction(seen, expected, widening):
    """What is expected of the data, plus each world's surprise, in the data's spread on that side."""
    data, figures = expected[0], []
    for own, world in zip(seen, expected[1:], strict=True):
        end = 0 if own < world[2] else 4
        stretch = (abs(data[end] - data[2]) + 0.04) / (abs(world[end] - world[2]) + 0.04)
        figures.append(data[2] + widening * min(3, max(0.25, stretch)) * (own - world[2]))
    ordered, spread = sorted(figures), []
    quantiles = [data[2] + widening * (each - data[2]) for each in data]
    quantiles[2] = statistics.median(figures)
    for figure in figures:
        share = (ordered.index(figure) + 1) / (len(figures) + 1)
        reach = np.interp(share, (0.05, 0.25, 0.5, 0.75, 0.95), quantiles)
        spread.append(min(figure, reach) if share < 0.5 else max(figure, reach))
    return np.clip(spread, 0, 1)


@pytest.mark.parametrize("novelty", [0.5, 1.5, 7])
@pytest.mark.parametrize("metric", ["skeleton_recall", "wrong_effects"])
def test_the_correction_matches_its_naive_twin(monkeypatch, novelty, metric):
    rng = np.random.default_rng(0)
    expected = np.sort(rng.random((42, 5)))
    seen = np.clip(expected[1:, 2] + rng.normal(0, 0.15, 41), 0, 1)
    corrector = corrector_of(monkeypatch, seen, expected, metric, novelty)
    found = corrector.applied(outcomes_with(seen, metric), SPEC.size).values[:, 0, SPEC.metrics.index(metric)]
    assert found == pytest.approx(
        naive_correction(seen, expected, statistics.median([1, novelty, 2])), abs=1e-8
    )


def test_worlds_that_all_agree_still_span_the_regressions_range(monkeypatch):
    expected = np.array([[0.2, 0.4, 0.5, 0.6, 0.9]] + [[1] * 5] * 9)
    found = corrector_of(monkeypatch, [1] * 9, expected).applied(outcomes_with([1] * 9), SPEC.size)
    assert np.quantile(found.values[:, 0, RECALL], [0, 0.5, 1]) == pytest.approx([0.2, 0.5, 0.9])


def carried(seen, corrected, own, rows):
    anchored = (outcomes_with([figure]).values for figure in (seen, corrected))
    corrector = Correction(SPEC, SPEC.size, *anchored, widening=1)
    return corrector.applied(outcomes_with([own]), Size(10, rows)).values[0, 0, RECALL]


def test_the_correction_is_no_ceiling_on_a_huge_survey_and_no_floor_under_a_stress():
    assert carried(1, 0.6, 1, 1000) == pytest.approx(0.6)
    assert carried(1, 0.6, 1, 2000) < 0.7
    assert carried(1, 0.6, 1, 100_000) > 0.98
    assert carried(0.3, 0.7, 0, 1000) == 0


shares = st.integers(0, 100).map(lambda percent: percent / 100)


@given(shares, shares, shares, shares, st.integers(1000, 10**6))
def test_a_world_that_does_better_is_never_forecast_to_do_worse(seen, corrected, one, other, rows):
    assert carried(seen, corrected, max(seen, one), rows) >= corrected - 1e-8
    assert carried(seen, corrected, max(one, other), rows) >= carried(seen, corrected, one, rows) - 1e-8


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
