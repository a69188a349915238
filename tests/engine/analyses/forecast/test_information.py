import numpy as np
import pytest

from engine.analyses.forecast import information
from engine.analyses.forecast.curves import Curve
from engine.analyses.forecast.information import contrasts, world_information
from engine.analyses.forecast.margins import world_comparisons
from engine.analyses.forecast.outcomes import outcomes_of
from engine.analyses.forecast.scoring import Examination
from engine.analyses.forecast.steadying import variance_factor
from engine.analyses.forecast.textbook import typed_stake
from engine.dataset import Dataset
from engine.estimate.columns import Columns
from engine.specification import Goals, Specification, Worlds
from engine.worlds.choice import build_world, world_keys

PLAN = Specification(kind="plan", variables=(8,), samples=(4000,), worlds=Worlds(prevalence=0.3))


def least_squares(columns, outcome, variable, held):
    """The first answer's slope, its variance, and each row's pull on it."""
    own = columns.matrix[columns.owner == variable]
    matrix = np.vstack([own, columns.matrix[held[columns.owner]], np.ones(len(outcome))]).astype(float)
    pulls = np.linalg.pinv(matrix.T)
    left = outcome - pulls @ outcome @ matrix
    return pulls[0] @ outcome, left.var() * pulls[0] @ pulls[0], pulls[0]


@pytest.mark.parametrize("seed", range(3))
def test_contrasts_are_those_of_separate_regressions(seed, monkeypatch):
    monkeypatch.setattr(information, "RIDGE", 1e-6)
    rng, levels = np.random.default_rng(seed), np.array([3, 2, 4, 2])
    values = rng.integers(levels[:, None], size=(4, 600)).astype(np.uint8)
    values[1] = np.where(rng.random(600) < 0.5, values[0] % 2, values[1])
    values[3] = values[3, ::10].repeat(10)
    outcome = values[0] + values[1] + rng.normal(size=600)
    outcome /= outcome.std()
    columns, variables = Columns(Dataset(values, levels)), [1, 2, 3]
    held = (rng.random((3, 4, 4)) < 0.5) & (np.arange(4) != np.array(variables)[:, None, None])
    found = contrasts(columns, outcome, variables, held, 3, alike=0.1)
    for place, variable in enumerate(variables):
        fits = [least_squares(columns, outcome, variable, each) for each in held[place]]
        slopes, variances, pulls = map(np.array, zip(*fits, strict=True))
        squares = (pulls**2).sum(axis=1)
        chance = np.mean(variances / squares * ((pulls - pulls.mean(axis=0)) ** 2).sum(axis=1))
        shared = (pulls.reshape(4, -1, 10).sum(axis=2) ** 2).sum(axis=1) / squares
        wanted = np.mean(variances * (1 + 0.1 * (shared - 1).clip(0))) + information.DOUBT_SHOWN * chance
        assert found.variance[place, 0] == pytest.approx(wanted, rel=1e-3)
        assert found.doubt[place, 0] == pytest.approx(max(slopes.var() - chance, 0), abs=1e-5)
        assert found.bare[place, 0] == pytest.approx(np.median(squares), rel=1e-3)


@pytest.mark.parametrize(
    "worlds", [Worlds(prevalence=0.3, cluster_size=10, icc=0.1), Worlds(continuous=True)]
)
def test_information_is_close_to_what_the_estimator_finds(worlds):
    spec, ratios = PLAN.changed(worlds=worlds), []
    for key in world_keys(spec, {}, 8, range(1)):
        world = build_world(spec, key)
        real = world_comparisons(spec, Examination(world, world.sample(4000), 1.5), "ges")
        informed = world_information(spec, world)
        for variable in set(real["variables"]) & set(informed["variables"]):
            own, other = (
                np.array(each["sampling"])[np.equal(each["variables"], variable)] for each in (real, informed)
            )
            ratios.append(4000 * own.mean() / other.mean())
    assert len(ratios) > 12 and np.median(ratios) == pytest.approx(1, abs=0.2)


def one_comparison(variance):
    lists = {name: [1.0] for name in ("observed", "crude", "answer_part", "alike", "ordered")}
    return {**lists, "sampling": [variance], "doubt": [0.0], "variables": [1]}


def factor_of(fitted, informed, goals=PLAN.goals, alongside=None):
    """The first worlds were fitted too, and their information is half the truth."""
    spec = PLAN.changed(goals=goals)
    trials = [{"learners": {}, "comparisons": one_comparison(each / 4000)} for each in fitted]
    curve = Curve(spec, typed_stake(spec), 8, [4000], [outcomes_of(spec, trials, typed_stake(spec))])
    pairs = [
        (one_comparison(a), one_comparison(b / 2))
        for a, b in zip(fitted, fitted if alongside is None else alongside, strict=True)
    ]
    return variance_factor(curve, pairs, [one_comparison(each / 2) for each in informed])


@pytest.mark.parametrize("goals", [Goals(), Goals(thresholds={"margin": 0.03})])
def test_the_fitted_worlds_move_to_the_median_of_all(goals):
    fitted = np.geomspace(2, 32, 41)
    assert factor_of(fitted, np.geomspace(2.2, 35.2, 301), goals) == pytest.approx(1.1, rel=0.005)


def test_they_move_no_further_than_their_own_error_allows():
    fitted = np.geomspace(2, 32, 41)
    assert factor_of(fitted, fitted * 10) == pytest.approx(fitted[26] / fitted[20], rel=0.005)
    assert factor_of(fitted, fitted * 1e9) == 1


def test_information_that_is_unrelated_to_the_estimator_moves_nothing():
    fitted = np.geomspace(2, 32, 41)
    assert factor_of(fitted, fitted * 1.1, alongside=np.random.default_rng(0).permutation(fitted)) == 1
