import csv
import io

import numpy as np
import pytest

from engine.analyses.effects.analysis import EFFECTS
from engine.analyses.links.analysis import LINKS
from engine.dataset import Dataset
from engine.graphs.knowledge import Knowledge
from engine.specification import Question
from tests.engine.analyses.links.running import coin, effects_found, run, specification, survey

ORDER = Knowledge(tiers=[["wealth"], ["net"], ["fever"], ["clinic"]])


@pytest.fixture(scope="module")
def study():
    rng = np.random.default_rng(4)
    wealth = coin(rng, rows=6000)
    net = coin(rng, 0.2 + 0.6 * wealth, 6000)
    fever = coin(rng, 0.7 - 0.2 * net - 0.4 * wealth, 6000)
    dataset = survey({"wealth": wealth, "net": net, "fever": fever, "clinic": coin(rng, 0.6 * fever, 6000)})
    spec = specification(dataset, "fever", knowledge=ORDER, question=Question(event="1"), resamples=10)
    results = run(spec, dataset)
    return spec, results, effects_found(spec, dataset, results)


def test_the_table_has_a_row_for_every_answer_with_its_odds_ratio_and_difference(study):
    spec, results, found = study
    text = EFFECTS.files(spec, found, results)["effects.csv"].decode()
    rows = {row["variable"]: row for row in csv.DictReader(io.StringIO(text))}
    net, clinic = rows["net"], rows["clinic"]
    assert float(net["difference_low"]) < -0.2 < float(net["difference_high"])
    assert float(net["low"]) < (0.3 / 0.7) / (0.5 / 0.5) < float(net["high"])
    assert (net["finding"], net["headline"], net["adjusted_for"], net["group"]) == (
        "lowers",
        "True",
        "wealth",
        "",
    )
    assert rows["wealth"]["on_the_way"] == "net"
    assert (clinic["finding"], clinic["difference"], clinic["unadjusted"]) == ("later", "", "")


def test_the_record_gives_the_outcomes_level(study):
    level = EFFECTS.record(study[2])["outcome_level"]
    assert level["low"] < 0.4 < level["high"]
    assert level["standard_error"] == pytest.approx((0.24 / 6000) ** 0.5, rel=0.02)


def test_another_question_keeps_the_network_and_estimates_the_effects_again(study):
    spec = study[0]
    other = spec.changed(question=Question(event="0"))
    assert LINKS.basis(spec) == LINKS.basis(other) and EFFECTS.basis(spec) != EFFECTS.basis(other)


def test_continuous_data_have_effects_in_the_outcomes_units_without_resamples():
    rng = np.random.default_rng(0)
    fed = coin(rng, rows=900)
    dataset = Dataset(np.array([fed, 50 + 4 * fed + rng.normal(size=900)]), np.zeros(2, int), ("fed", "kg"))
    spec = specification(dataset, "kg", knowledge=Knowledge(tiers=[["fed"]]), resamples=0)
    found = effects_found(spec, dataset, run(spec, dataset))
    assert found.headlines[0].difference.estimate == pytest.approx(4, abs=0.2)
    assert found.matters == pytest.approx(5**0.5 / 5, rel=0.05)
