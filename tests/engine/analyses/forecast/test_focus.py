import copy
import weakref
from dataclasses import replace

import numpy as np
import pytest

from engine.analyses.effects.results import batches_prefix
from engine.analyses.effects.schedule import guides
from engine.analyses.forecast import cost, steadying
from engine.analyses.forecast.comparisons import borrowed
from engine.analyses.forecast.design import Focus
from engine.analyses.forecast.focus import leaders, with_winner
from engine.analyses.forecast.outcomes import figure_of
from engine.analyses.forecast.own_margins import data_comparisons
from engine.analyses.forecast.sheet.outlook import Outlook
from engine.analyses.forecast.sheet.reference import limits
from engine.analyses.forecast.sheet.sections.accuracy import _best, _lookup
from engine.analyses.forecast.summary import forecast
from engine.analyses.links.results import under
from engine.analyses.links.summary import learned_network
from engine.evaluate.precision import Comparisons
from engine.specification import Goals, Question, Size, Specification, Worlds
from engine.study.running.pool import WorkerPool
from engine.worlds.choice import _built, build_world, world_keys
from tests.engine.analyses.forecast.running import run_forecast
from tests.engine.analyses.links.running import coin, effects_found, run, specification, survey

PLAN = Specification(
    kind="plan",
    variables=(5,),
    samples=(300, 600, 1200),
    what_if=False,
    worlds=Worlds(structures=("ic-dag", "waxman")),
)


def sparing(spec):
    """Two trials with everything in them, and two without."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(cost.ALLOWANCES, "standard", cost.Allowance(1000, 4, 4, 4, 1))
        patch.setattr("engine.analyses.forecast.schedule.arrow_tasks", lambda *_: [])
        return run_forecast(spec)


@pytest.fixture(scope="module")
def spared():
    return sparing(PLAN)


def test_the_runner_up_stays_unless_it_is_clearly_behind():
    noise = np.random.default_rng(0).normal(0, 0.05, (18, 3))
    noise -= noise.mean(axis=0)
    assert leaders(noise + np.array([0.1, 0.5, 0.501])) == [1, 2]
    assert leaders(noise + np.array([0.1, 0.6, 0.5])) == [1]


def test_the_recommended_learner_and_the_margins_have_every_world_at_every_size(spared):
    found = forecast(PLAN, spared)
    assert sum("comparisons" in each for each in under("trial/", spared).values()) == 4 * 3 + 4
    for by_learner in found.figures.values():
        own, counts = by_learner[found.algorithm], [each["shd"] for each in by_learner.values()]
        assert (len(own["shd"].values), len(own["margin"].values)) == (8, 8)
        assert {(len(each.values), each.undefined) for each in counts} == {(4, 0), (8, 0)}


def test_above_the_size_that_is_needed_only_the_recommended_learner_runs():
    spec = PLAN.changed(goals=Goals(thresholds={"power": 0.03}))
    results = sparing(spec)
    found = forecast(spec, results)
    assert found.headline.status == "met-at-smallest"
    assert [len(found.figures[size]) for size in sorted(found.figures)] == [5, 5, 1]
    assert {tuple(each["learners"]) for each in under("hidden-causes/", results).values()} == {
        (found.algorithm,)
    }
    assert set(found.worlds.values()) == {8}
    notes = (_lookup(Outlook(spec, found), "skeleton_recall", sizes).note for sizes in ((300, 600), (1200,)))
    assert ["Not every learner was tried" in note for note in notes] == [False, True]


def test_a_plan_that_gives_its_outcomes_share_is_not_said_to_have_no_outcome(spared):
    specs = PLAN, PLAN.changed(worlds=PLAN.worlds.changed(prevalence=0.2))
    said = (" ".join(limits(Outlook(spec, forecast(PLAN, spared)))) for spec in specs)
    assert ["No outcome was named" in each for each in said] == [True, False]


def test_more_worlds_information_scales_the_margins_at_every_size_and_nothing_else(monkeypatch):
    monkeypatch.setattr(steadying, "FEWEST_PAIRS", 4)
    spec = PLAN.changed(samples=(300, 1500, 6000), goals=Goals(thresholds={"power": 0.3}))
    results = sparing(spec)
    found, before = forecast(spec, results), forecast(spec, results, trials=4)
    assert (found.headline.status, found.informed, before.informed) == ("met", 48, 0)
    ratios = []
    for size, by_learner in found.figures.items():
        own, plain = by_learner[found.algorithm], before.figures[size][found.algorithm]
        assert (own["shd"].values == plain["shd"].values).all() and len(own["margin"].values) == 8
        ratios.append(np.median(own["margin"].values / plain["margin"].values))
    assert ratios[0] != 1 and ratios == pytest.approx([ratios[0]] * 3, rel=0.02)


def test_a_close_contest_is_settled_by_every_world_at_the_size_compared(spared):
    size, rivals = Size(5, 1200), ("pc", "ges")
    results = copy.deepcopy(dict(spared))
    for key, trial in under("trial/5of5/1200/", results).items():
        early = int(key[-1]) < 2
        figures = dict.fromkeys(("skeleton_precision", "skeleton_recall"), 0.5)
        trial["learners"] = {"pc": figures | {"skeleton_recall": 0.6 if early else 0.1}, "ges": figures}
    focus = Focus(rivals, frozenset({size}))
    assert [with_winner(PLAN, results, trials, focus).learners for trials in (2, 4)] == [("pc",), ("ges",)]


def test_a_learner_that_was_dropped_meets_no_goal_in_worlds_that_it_never_saw(spared):
    spec = PLAN.changed(goals=Goals(thresholds={"power": 0.05, "skeleton_recall": 1}))
    for size, shares in forecast(spec, spared).shares.items():
        trials = under(f"trial/5of5/{size.samples}/", spared).values()
        for learner, share in shares.items():
            flawless = [
                each["learners"][learner]["skeleton_recall"] in (1, None)
                for each in trials
                if learner in each["learners"]
            ]
            assert share <= np.mean(flawless)


def test_every_stress_is_tried_in_every_world(spared):
    found = forecast(PLAN, spared)
    tried = found.stress.baseline, *found.stress.stressed.values()
    assert {len(each[found.algorithm]["shd"].values) for each in tried} == {8}


def test_a_set_number_of_trials_leaves_nothing_out():
    spec = PLAN.changed(trials=8)
    assert cost.Costs(spec).scouts() is None


def test_a_borrowed_margin_changes_with_size_as_in_the_worlds_compared_at_both():
    def of(sampling, crude, doubt):
        ones = np.ones((2, 1))
        return Comparisons(np.array(sampling)[:, None], ones, ones * doubt, ones * crude, ones, ones, ones)

    here, there = of([6.0, np.nan], 2, 0.3), of([2.0, 5.0], 1, 0.2)
    found = borrowed(here, there, np.array([True, False]), np.array([False, True]), 0.5)
    assert found.sampling.ravel() == pytest.approx([6, 15])
    assert found.doubt.ravel() == pytest.approx([0.3, 0.3])


def test_an_assessments_saved_effects_give_the_margins_that_fitting_again_would():
    rng = np.random.default_rng(0)
    first, rare = coin(rng), np.minimum(rng.geometric(0.7, 1500), 6)
    columns = {"first": first, "second": coin(rng, 0.2 + 0.6 * first), "rare": rare}
    dataset = survey(columns | {"ill": coin(rng, 0.02 + 0.05 * first)})
    question = Question(event="1", exposures=("second",), by="first")
    spec = specification(dataset, "ill", "assess", resamples=19, question=question)
    results = run(spec, dataset)
    effects_found(spec, dataset, results)
    network = learned_network(spec, results)
    graphs, batches = guides(spec, network, results), list(under(batches_prefix(network), results).values())
    afresh = data_comparisons(spec, dataset, "ges", graphs)
    assert batches and afresh["sampling"]
    assert data_comparisons(spec, dataset, "ges", graphs, batches) == afresh


def test_a_sample_is_the_same_whichever_size_was_drawn_first():
    key = world_keys(PLAN, {}, 5, range(1))[0]
    work = {"cluster_size": 7.5, "icc": 0.1, "weighting": 1.5, "gaps": (0.1,) * 5}
    one, other = (replace(w := _built(PLAN, key), interviewing=replace(w.interviewing, **work)) for _ in "ab")
    other.sample(900)
    small, cut = one.sample(400), other.sample(400)
    assert np.array_equal(small.values, cut.values)
    for part in ("weights", "clusters", "blank"):
        assert np.array_equal(getattr(small.design, part), getattr(cut.design, part))


def test_a_worlds_tasks_stay_with_one_worker_until_another_is_idle():
    with WorkerPool(0) as pool:
        for name in ("a1", "a2", "a3", "a4", "b1", "b2"):
            pool.submit_in(name[0], print, name)
        taken = [pool._next_for(seat)[1][1][0] for seat in (0, 1, 0, 1, 1, 0)]
        for name in ("a5", "b3", "c1"):  # a later stage
            pool.submit_in(name[0], print, name)
        taken += [pool._next_for(seat)[1][1][0] for seat in (1, 1, 0)]
    assert taken == ["a1", "b1", "a2", "b2", "a3", "a4", "b3", "c1", "a5"]


def test_a_worker_keeps_worlds_within_a_limit_but_only_the_latest_rows(monkeypatch):
    first, second, third = world_keys(PLAN, {}, 5, range(2))[:3]
    world = build_world(PLAN, first)
    rows = weakref.ref(world.sample(100))
    build_world(PLAN, second)
    assert rows() is None
    assert build_world(PLAN, first) is world
    assert build_world(PLAN.changed(seed=1), first) is not world
    world = build_world(PLAN, first)
    monkeypatch.setattr("engine.worlds.choice.KEPT_BYTES", 0)
    build_world(PLAN, third)
    assert build_world(PLAN, first) is not world


def test_a_learner_that_ran_alone_is_not_marked_as_the_best():
    high, low, untried = (figure_of(np.array(values), (), 0) for values in ([0.9], [0.5], []))
    assert _best("skeleton_recall", (low, high, untried)) == [1]
    assert _best("skeleton_recall", (untried, low)) == []
