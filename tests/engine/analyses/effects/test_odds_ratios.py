import math

import numpy as np
import pytest

from engine.analyses.effects.estimation import compared_answers
from engine.graphs.knowledge import Knowledge
from tests.engine.analyses.links.running import (
    ROWS,
    chain,
    coin,
    collider,
    effects_found,
    independent,
    run,
    specification,
    survey,
)


def odds(share):
    return share / (1 - share)


def learned(columns, **settings):
    dataset = survey(columns)
    spec = specification(dataset, **settings)
    return dataset.names, effects_found(spec, dataset, run(spec, dataset))


def effects_of(found):
    names, ratios = found
    return {names[effect.variable]: effect for effect in ratios.effects}


def confounded(rows=4000):
    rng = np.random.default_rng(4)
    wealth = coin(rng, rows=rows)
    net = coin(rng, 0.2 + 0.6 * wealth, rows)
    return {"wealth": wealth, "net": net, "fever": coin(rng, 0.7 - 0.2 * net - 0.4 * wealth, rows)}


@pytest.mark.parametrize("resampling", ["bootstrap", "jackknife"])
def test_the_odds_ratio_is_that_of_an_intervention_with_an_honest_range(resampling):
    knowledge = Knowledge(tiers=[["wealth"], ["net"], ["fever"]])
    network = learned(
        confounded(), outcome="fever", knowledge=knowledge, resampling=resampling, resamples=100
    )
    effect = effects_of(network)["net"]
    assert effect.low < odds(0.3) / odds(0.5) < effect.high
    assert effect.low > odds(0.18) / odds(0.62)  # the association, which wealth exaggerates
    standard_error = 0.078  # by the delta method
    assert math.log(effect.high / effect.low) == pytest.approx(2 * 1.96 * standard_error, rel=0.25)
    assert (effect.direction_known, effect.cause_share) == (True, 1)


def test_an_unknown_direction_widens_the_range_to_no_effect():
    effect = effects_of(learned(chain(), outcome="C"))["B"]
    assert not effect.direction_known
    assert effect.low == 1
    assert effect.odds_ratio == pytest.approx(16, rel=0.25)


def test_an_intervention_in_a_graph_with_unconnected_parts_touches_the_outcomes_part_only(monkeypatch):
    from engine.evaluate import interventions as module

    sizes, real = [], module.interventions
    monkeypatch.setattr(
        module, "interventions", lambda net, *rest: sizes.append(net.variables) or real(net, *rest)
    )
    rng, columns = np.random.default_rng(6), chain()
    for part in range(15):
        columns[f"x{part}"] = coin(rng)
        columns[f"y{part}"] = coin(rng, 0.2 + 0.6 * columns[f"x{part}"])
    apart = [(a, b) for a in "ABC" for b in columns if b not in "ABC"]
    knowledge = Knowledge(tiers=[["A"]], forbidden=apart + [(b, a) for a, b in apart])
    network = learned(columns, outcome="C", knowledge=knowledge, resamples=10)
    assert set(effects_of(network)) == {"A", "B"}
    assert sizes == [3] * 10


def test_the_reference_is_no_or_else_the_first_common_answer():
    columns = {
        "plain": ["Always"] * 70 + ["No"] * 30,
        "rare first": ["a"] * 5 + ["b"] * 35 + ["c"] * 60,
        "ordered": ["1"] * 30 + ["2"] * 40 + ["3"] * 30,
    }
    assert compared_answers(survey(columns)) == [[1, 0], [1, 2], [0, 1, 2]]


def test_nothing_later_than_the_outcome_is_reported_as_its_cause():
    assert set(effects_of(learned(chain(), outcome="C"))) == {"A", "B"}
    knowledge = Knowledge(tiers=[[], ["C"], ["A"]])
    assert set(effects_of(learned(chain(), outcome="C", knowledge=knowledge))) == {"B"}


def test_nothing_has_an_effect_on_an_unrelated_or_first_outcome():
    assert not effects_of(learned(independent(), outcome="A"))
    assert not effects_of(learned(collider(), outcome="A", knowledge=Knowledge(tiers=[["A"]])))


def test_an_answer_given_once_is_not_compared():
    columns = collider() | {"once": np.arange(ROWS) == 7}
    columns["Z"][0] = columns["A"][1] = 2
    effects = learned(columns, outcome="A")[1].effects
    assert {answer for e in effects for answer in (e.answer, e.outcome_answer)} == {"1"}
    assert all(0 < e.low <= e.odds_ratio <= e.high < np.inf for e in effects)
