import numpy as np
import pytest

from engine.analyses.forecast.outcomes import Outcomes, figure_of
from engine.analyses.forecast.sizing import advise, judged_and_met
from engine.specification import Goals, Size, Specification, Worlds

WORLDS = 200


def plan(**settings):
    return Specification(
        kind="plan", variables=(30,), samples=(1000, 4000), algorithms=("pc", "ges"), **settings
    )


def outcomes(spec, *shares):
    """Each learner has a PCOR of 0.9 in its share of the worlds, and 0.4 in the rest."""
    values = np.full((WORLDS, len(shares), len(spec.metrics)), 0.5)
    for learner, share in enumerate(shares):
        good = np.arange(WORLDS) < round(share * WORLDS)
        values[:, learner, spec.metrics.index("pcor")] = np.where(good, 0.9, 0.4)
    return Outcomes(values, np.ones(WORLDS, bool))


def advice(spec, small, large):
    return advise(spec, {Size(30, 1000): outcomes(spec, *small), Size(30, 4000): outcomes(spec, *large)})


def test_the_sample_size_lies_between_the_sizes_tried_and_has_a_range():
    found = advice(plan(), (0.3, 0.7), (0.6, 0.9)).headline
    assert (found.status, found.algorithm, found.tried) == ("met", "ges", Size(30, 4000))
    assert 2000 <= found.samples <= 2100
    assert 1000 < found.samples_range[0] < found.samples < found.samples_range[1] < 4000
    assert found.median_samples == 1000
    assert found.share == pytest.approx(0.8, abs=0.01)
    assert found.share_error == pytest.approx(0.025, abs=0.008)


def test_goals_out_of_reach_name_what_comes_closest():
    found = advice(plan(), (0.3, 0.2), (0.6, 0.4)).headline
    assert (found.status, found.algorithm, found.samples) == ("not-met", "pc", 4000)
    assert found.samples_range == (None, None)
    assert found.reachable == {"pcor": 0.4}


def test_the_smallest_size_may_be_more_than_enough():
    found = advice(plan(), (0.95, 0.2), (1, 0.4)).headline
    assert (found.status, found.samples, found.samples_range) == ("met-at-smallest", 1000, (1000, 1000))


def test_enrolment_covers_incomplete_interviews_in_whole_clusters():
    goals = Goals(cost_per_respondent=12.5, incomplete_share=0.2)
    found = advice(plan(goals=goals, worlds=Worlds(cluster_size=30, icc=0.05)), (1, 0), (1, 0)).headline
    assert (found.samples, found.clusters, found.enrol, found.budget) == (1000, 34, 1275, 15937.5)


def test_claiming_nothing_fails_a_precision_goal_unless_there_is_nothing_to_find():
    spec = plan(goals=Goals(thresholds={"v_precision": 0.8}))
    values = np.full((3, 1, len(spec.metrics)), np.nan)
    values[:2, 0, spec.metrics.index("v_recall")] = [0, 1]
    values[1, 0, spec.metrics.index("v_precision")] = 0.8
    judged, met = judged_and_met(spec, Outcomes(values, np.ones(3, bool)))
    assert (judged[:, 0].tolist(), met[:, 0].tolist()) == ([True, True, False], [False, True, False])


def test_the_range_holds_nine_new_worlds_in_ten_and_the_error_is_the_medians():
    draws = np.random.default_rng(0).random((1500, 31))
    figures = [figure_of(row[1:], (), 0, None) for row in draws]
    inside = [figure.low <= row[0] <= figure.high for figure, row in zip(figures, draws, strict=True)]
    assert np.mean(inside) == pytest.approx(0.9, abs=0.02)
    assert np.mean([f.error for f in figures]) == pytest.approx(np.std([f.median for f in figures]), rel=0.1)


def test_far_from_the_goals_a_steady_learner_beats_an_erratic_one():
    spec = plan()
    cell = outcomes(spec, 0.15, 0)
    cell.values[:, 1, spec.metrics.index("pcor")] = 0.6
    assert advise(spec, {Size(30, 1000): cell, Size(30, 4000): cell}).algorithm == "ges"
