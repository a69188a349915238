import numpy as np
import pytest
from scipy.special import expit

from engine.estimate import few_groups, regression


def awkward(rng, rows):
    """Rare columns, some of which settle the outcome, with uneven weights."""
    shares = np.append(1, 0.5 * 10 ** rng.uniform(-2.2, 0, 59))
    matrix = (rng.random((60, rows)) < shares[:, None]).astype(np.float32)
    scores = rng.uniform(-4, 0) + rng.normal(0, rng.choice([0.3, 2]), 59) @ matrix[1:]
    outcome = (rng.random(rows) < expit(scores)).astype(np.float32)
    return matrix, outcome, rng.lognormal(-0.5, 0.6, rows).astype(np.float32), np.full(60, 0.25)


@pytest.mark.parametrize("seed", range(30))
def test_a_fit_reaches_the_optimum_from_a_wild_guess_or_from_fewer_columns(seed):
    rng = np.random.default_rng(seed)
    matrix, outcome, weights, precisions = awkward(rng, int(rng.choice([150, 1500])))
    guess = rng.normal(-2, 3, len(outcome)).astype(np.float32)
    fewer = regression.fit(matrix[:50], outcome, weights, precisions[:50], guess, True, 3)
    for start in (guess, fewer):
        found = regression.fit(matrix, outcome, weights, precisions, start, True, 3)
        fitted = expit(found.coefficients @ matrix)
        gradient = matrix @ (weights * (outcome - fitted)) - precisions * found.coefficients
        covariance = np.linalg.inv(
            (matrix * weights * fitted * (1 - fitted)) @ matrix.T + np.diag(precisions)
        )
        assert gradient @ covariance @ gradient < regression.SETTLED
        assert found.covariance.diagonal()[:3] ** 0.5 == pytest.approx(
            covariance.diagonal()[:3] ** 0.5, rel=0.06
        )


def test_a_linear_fit_is_the_same_from_fewer_columns():
    matrix, outcome, weights, precisions = awkward(np.random.default_rng(0), 500)
    fewer = regression.fit(matrix[:50], outcome, weights, precisions[:50], 0 * outcome, False)
    found = regression.fit(matrix, outcome, weights, precisions, fewer, False)
    covariance = np.linalg.inv((matrix * weights) @ matrix.T + np.diag(precisions))
    assert found.coefficients == pytest.approx(covariance @ matrix @ (weights * outcome), abs=1e-3)
    assert found.covariance == pytest.approx(covariance, abs=1e-3)


@pytest.mark.parametrize("mean", [-1, 1])
def test_interaction_scores_are_those_of_each_product(mean):
    rng = np.random.default_rng(1)
    matrix, residuals, variances = rng.random((4, 200)), rng.normal(mean, 1, 200), rng.random(200)
    centred = matrix - np.average(matrix, axis=1, weights=variances)[:, None]
    products = centred[:, None] * centred
    expected = (products @ residuals) ** 2 / (products**2 @ variances + 0.05)
    assert regression.interaction_scores(matrix, residuals, variances) == pytest.approx(expected)


@pytest.mark.parametrize("columns", [3, 25])
def test_few_groups_of_any_sizes_get_the_inverse_root_of_their_residuals_covariance(columns):
    rng = np.random.default_rng(columns)
    clusters = rng.permutation(np.repeat(np.arange(9), [1, 4, 5, 9, 11, 12, 30, 32, 90]))
    roots = np.linalg.qr(rng.normal(size=(len(clusters), columns)))[0].T
    pulls = rng.normal(size=(2, len(clusters)))
    found = few_groups.corrected(pulls, roots, clusters)
    for rows in clusters == np.arange(9)[:, None]:
        left, directions = np.linalg.eigh(np.eye(rows.sum()) - roots[:, rows].T @ roots[:, rows])
        assert found[:, rows] == pytest.approx(
            pulls[:, rows] @ directions / left**0.5 @ directions.T, abs=0.01
        )
