import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import isotonic_regression, minimize

from engine.analyses.forecast.monotone import crossing, fitted_shares, isotonic, logistic

SAMPLES = [1000, 2000, 4000, 8000, 16000]
VARIABLES = [20, 40, 60]


def counts(seed):
    rng = np.random.default_rng(seed)
    judged = rng.integers(5, 60, (3, 5)).astype(float)
    return np.floor(judged * rng.random((3, 5))), judged


@given(st.integers(0, 2**32))
def test_isotonic_agrees_with_scipy(seed):
    met, judged = counts(seed)
    expected = [isotonic_regression(k / n, weights=n).x for k, n in zip(met, judged, strict=True)]
    assert isotonic(met, judged) == pytest.approx(np.array(expected))


@given(st.integers(0, 2**32))
def test_logistic_agrees_with_a_general_optimiser(seed):
    met, judged = counts(seed)

    def shares(terms):
        logits = terms[0] + terms[1] * np.log(VARIABLES)[:, None] + terms[2] * np.log(SAMPLES)
        return 1 / (1 + np.exp(-logits))

    def loss(terms):
        p = np.clip(shares(terms), 1e-12, 1 - 1e-12)
        return -((met + 0.25) * np.log(p) + (judged - met + 0.25) * np.log(1 - p)).sum()

    best = minimize(loss, [0, 0, 0], bounds=[(None, None), (None, None), (0, None)], tol=1e-12).x
    assert logistic(met, judged, VARIABLES, SAMPLES) == pytest.approx(shares(best), abs=0.005)


@given(st.integers(0, 2**32))
def test_the_fit_never_falls_with_sample_size(seed):
    assert (np.diff(fitted_shares(*counts(seed), VARIABLES, SAMPLES)) >= -1e-12).all()


@pytest.mark.parametrize("lucky", range(5))
def test_one_lucky_cell_does_not_reach_the_goal(lucky):
    met = np.full((1, 5), 10.0)
    met[0, lucky] = 18
    assert fitted_shares(met, np.full((1, 5), 20.0), [30], SAMPLES).max() < 0.8


def test_crossing_interpolates_on_a_log_scale_and_never_extrapolates():
    curves = np.array([[0.7, 0.9], [0.85, 0.9], [0.5, 0.79]])
    assert crossing(curves, [1000, 4000], 0.8) == pytest.approx([2000, 1000, np.inf])
