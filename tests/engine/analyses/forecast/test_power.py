import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm

from engine.analyses.forecast.curves import curves_of
from engine.analyses.forecast.fieldwork import fieldwork
from engine.analyses.forecast.outcomes import Outcomes
from engine.analyses.forecast.power import precision_of
from engine.analyses.forecast.summary import forecast
from engine.analyses.forecast.textbook import two_group_size, typed_stake, usual_samples
from engine.evaluate.precision import Comparisons
from engine.specification import Goals, Question, Size, Specification, Worlds
from engine.worlds.profile import profile_of
from tests.engine.analyses.forecast.running import run_forecast
from tests.engine.analyses.links.running import coin, survey


def plan(samples=(1000,), variables=(2,), **settings):
    small = {"trials": 2, "algorithms": ("ges",), "stress": False, "what_if": False}
    small["question"] = Question(difference=0.05)
    return Specification(kind="plan", variables=variables, samples=samples, **small | settings)


def even_groups(rows, alike=0.0, cluster_size=1, doubt=0.0):
    """One world with one comparison of two halves."""
    sampling = 4 / rows * (1 + (cluster_size - 1) * alike)
    return Comparisons(*(np.array([[each]]) for each in (sampling, 1, doubt, 4 / rows, 0.5, alike, 1)))


def precision(spec, comparisons):
    stake = typed_stake(spec)
    blank = Outcomes(np.full((1, 1, len(spec.metrics)), np.nan), np.ones(1, bool))
    curve = curves_of(spec, stake, {spec.size: blank.with_comparisons(spec, comparisons, stake)})[2]
    return precision_of(curve, spec.size.samples, spec.worlds.icc)


@pytest.mark.parametrize(("prevalence", "each_group"), [(0.5, 1565), (0.03, 326), (0.97, 326), (0.2, 1094)])
def test_the_textbook_size_for_five_points(prevalence, each_group):
    assert two_group_size(typed_stake(plan(worlds=Worlds(prevalence=prevalence))), 0.8) == 2 * each_group


@pytest.mark.parametrize("prevalence", [0.5, 0.03])
def test_power_is_how_often_a_real_difference_is_seen(prevalence):
    stake = typed_stake(plan(worlds=Worlds(prevalence=prevalence)))
    shares = np.random.default_rng(0).binomial(400, [prevalence, prevalence + 0.05], (20_000, 2)) / 400
    seen = np.diff(shares)[:, 0] > 1.96 * np.sqrt((shares * (1 - shares)).sum(axis=1) / 400)
    assert even_groups(800).power(stake)[0] == pytest.approx(seen.mean(), abs=0.025)


@given(st.floats(0.01, 0.99), st.integers(200, 10**6), st.floats(0.5, 0.95))
def test_the_smallest_difference_has_the_wanted_power(prevalence, rows, power):
    stake, comparisons = typed_stake(plan(worlds=Worlds(prevalence=prevalence))), even_groups(rows)
    smallest = comparisons.smallest_difference(stake, power)
    assert comparisons.power(stake, smallest)[0] == pytest.approx(power, abs=0.01)


@pytest.mark.parametrize(("cluster_size", "icc"), [(1, 0), (20, 0.05)])
@pytest.mark.parametrize("prevalence", [0.5, 0.03])
def test_with_one_cause_our_size_is_the_textbooks(prevalence, cluster_size, icc):
    worlds = Worlds(levels=2, balance="even", prevalence=prevalence, cluster_size=cluster_size, icc=icc)
    low, high = prevalence, prevalence + 0.05
    textbook = 2 * (norm.ppf(0.975) + norm.ppf(0.8)) ** 2 * (low * (1 - low) + high * (1 - high)) / 0.05**2
    textbook *= 1 + (cluster_size - 1) * icc
    trials = 50 if icc and prevalence < 0.1 else 3  # few cases in few clusters make each world noisy
    spec = plan(samples=(round(textbook / 2), round(2 * textbook)), worlds=worlds, trials=trials)
    found = forecast(spec, run_forecast(spec))
    assert found.headline.samples == found.precision.needed.fieldwork.samples
    assert found.headline.samples == pytest.approx(textbook, rel=0.1)
    assert found.precision.textbook.samples == pytest.approx(textbook, rel=0.02)
    assert 0.8 <= found.precision.here.power == found.headline.figures["power"].median < 0.83


def test_the_factors_lead_from_the_textbooks_size_to_ours():
    spec = plan(worlds=Worlds(cluster_size=20, icc=0.1))
    uneven = replace(even_groups(1000, 0.02, 20).with_more_rows(0.5), doubt=np.array([[2e-4]]))
    found = precision(spec, uneven)
    book = found.textbook
    assert (book.uneven_answers, book.clustering) == pytest.approx((2, 1.38 / 2.9), rel=0.05)
    product = book.samples * book.uneven_answers * book.clustering * book.adjustment
    assert book.adjustment > 1.1
    assert product == pytest.approx(found.needed.fieldwork.samples, rel=0.001)
    assert not found.needed.simulated


def test_no_size_is_enough_while_the_order_of_causes_leaves_too_much_doubt():
    assert precision(plan(), even_groups(1000, doubt=0.05**2)).needed is None


def test_the_cheapest_cluster_size_is_cochrans():
    goals = Goals(cost_per_respondent=10, cost_per_cluster=120, budget=40_000)
    found = precision(
        plan(goals=goals, worlds=Worlds(cluster_size=40, icc=0.05)), even_groups(1000, 0.05, 40)
    )
    assert found.cheapest.per_cluster == pytest.approx(math.sqrt(120 / 10 * 0.95 / 0.05), abs=5)
    assert found.cheapest.cost < 0.9 * found.needed.fieldwork.cost
    assert 38_000 < found.affordable.fieldwork.cost <= 40_000
    assert found.affordable.smallest_difference > 0.05


@given(st.integers(50, 10**5), st.integers(2, 60), st.floats(0, 0.9))
def test_every_cluster_is_full_and_paid_for(samples, cluster_size, incomplete):
    goals = Goals(cost_per_respondent=2, cost_per_cluster=30, incomplete_share=incomplete)
    work = fieldwork(goals, samples, cluster_size)
    assert work.enrol == work.clusters * work.per_cluster
    assert work.enrol * (1 - incomplete) >= samples - 1e-3
    assert work.cost == 2 * work.enrol + 30 * work.clusters


def test_the_usual_sizes_surround_the_textbooks():
    assert usual_samples(plan()) == (1600, 3100, 6300, 13_000, 25_000)


def test_a_plan_for_a_rare_outcome_looks_for_a_smaller_difference():
    spec = plan(worlds=Worlds(prevalence=0.04), question=Question())
    assert precision(spec, even_groups(1000)).difference == 0.01
    assert two_group_size(typed_stake(spec), 0.8) == 2 * 6745


def test_a_pilots_own_margin_is_carried_to_the_survey_and_another_difference_needs_no_trials():
    rng = np.random.default_rng(0)
    exposed = coin(rng, 0.25)
    dataset = survey({"exposed": exposed, "ill": coin(rng, 0.3 + 0.05 * exposed)})
    spec = plan((6000,), profile=profile_of(dataset, "ill"), question=Question(event="1"))
    results = run_forecast(spec, dataset)
    found = forecast(spec, results)
    by_hand = 1.96 * math.sqrt(0.35 * 0.65 / 1500 + 0.3 * 0.7 / 4500)
    assert list(found.figures) == [Size(2, 6000)]
    assert found.precision.here.margin == pytest.approx(by_hand, rel=0.06)
    assert found.precision.ordered_share == 1
    finer = forecast(spec.changed(question=Question(event="1", difference=0.02)), results)
    assert finer.precision.here.power < 0.4 < 0.9 < found.precision.here.power
    assert [
        (grade.trust, grade.step and grade.step.remedy) for grade in (found.grades[0], finer.grades[0])
    ] == [
        ("sound", None),
        ("lead", "more-people"),
    ]


def test_without_a_time_order_the_first_step_is_to_give_one():
    spec = plan((20_000,), (6,), worlds=Worlds(time_order="none", prevalence=0.4), what_if=True, trials=1)
    effects = forecast(spec, run_forecast(spec)).grades[0]
    assert (effects.trust != "sound", effects.step.remedy, effects.step.before) == (True, "time-order", 0)
    assert effects.step.after > 0.5
