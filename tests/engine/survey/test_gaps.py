"""Blank, not asked and unfinished are three things, and none of them costs a question."""

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.survey.guessing.proposals import propose
from engine.survey.remarks import sentences
from engine.survey.settling.definitions import define
from engine.survey.settling.encoding import encode
from tests.engine.survey.made_up import drawn, questions

ROWS = 600
GATE = np.array(drawn(["no", "yes"], ROWS, 5, [0.4, 0.6]))


def asked_if(asked, seed):
    return np.where(asked, drawn("abc", ROWS, seed), "")


def skipping():
    follow_ups = {"where": asked_if(GATE == "yes", 1), "who": asked_if(GATE == "yes", 2)}
    return {"gave_birth": GATE, **follow_ups, **questions(rows=ROWS)}


def test_a_follow_up_is_unasked_behind_its_gate_and_blank_elsewhere(survey_of):
    columns = skipping()
    forgotten = np.flatnonzero(GATE == "yes")[:15]
    columns["where"][forgotten] = ""
    survey = survey_of(columns)
    dataset, record = encode(survey, propose(survey))
    assert (dataset.rows, dataset.answers[1]) == (ROWS, ("a", "b", "c"))
    assert np.array_equal(dataset.design.unasked[1], GATE == "no")
    assert np.array_equal(np.flatnonzero(dataset.design.blank[1]), forgotten)
    assert (record.columns[1].blank, record.columns[1].unasked) == (15, (GATE == "no").sum())
    assert '"gave_birth"' in sentences(record.columns[1].treatment)


def test_age_and_sex_together_can_decide_who_is_asked(survey_of):
    age, sex = np.array(drawn(range(80), ROWS)), np.array(drawn("fm", ROWS, 1))
    asked = (sex == "f") & (age >= 15) & (age < 50)
    survey = survey_of({"age": age, "sex": sex, "births": asked_if(asked, 2)})
    dataset, _ = encode(survey, propose(survey))
    assert np.array_equal(dataset.design.unasked[2], ~asked) and dataset.design.blank is None


def test_rows_not_asked_the_outcome_are_outside_the_population(survey_of):
    survey = survey_of(skipping())
    dataset, record = encode(survey, propose(survey, "WHERE"))
    assert (dataset.names, dataset.rows) == (("where", "who", "q0", "q1"), (GATE == "yes").sum())
    assert 'were not asked "where"' in sentences(record.remarks)


def test_a_defined_outcome_keeps_the_skips_of_its_parts_however_long_the_file(survey_of):
    survey = define(survey_of(skipping() | questions(50, ROWS)), "At home", 'where = "a"')
    dataset, _ = encode(survey, propose(survey, "At home"))
    assert dataset.rows == (GATE == "yes").sum() and dataset.design.blank is None


def test_a_question_asked_only_after_the_outcome_is_set_aside(proposed):
    assert "cannot explain it" in proposed(skipping(), outcome="gave_birth")["who"]["reason"]


def test_a_not_asked_level_is_warned_of(survey_of):
    survey = survey_of(skipping())
    preparation = propose(survey)
    levelled = [preparation.choice(name).but(gap_level="Not asked") for name in ("where", "who")]
    dataset, record = encode(survey, preparation.with_choices(levelled))
    assert dataset.answers[1] == ("a", "b", "c", "Not asked")
    assert "who was asked" in sentences(record.remarks)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=10)
@given(st.integers(0, 1000), st.floats(0.02, 0.3))
def test_scattered_gaps_are_blank_and_cost_no_column(survey_of, seed, share):
    shares = [(1 - share) / 2, (1 - share) / 2, share]
    survey = survey_of({f"q{n}": drawn(["a", "b", ""], ROWS, seed + n, shares) for n in range(12)})
    dataset, _ = encode(survey, propose(survey, "q0"))
    assert (dataset.variables, dataset.design.unasked, set(dataset.levels)) == (12, None, {2})
    assert dataset.rows > 0.98 * ROWS


def test_refused_interviews_go_and_the_questions_stay(survey_of):
    columns = {name: [""] * 100 + answers for name, answers in questions(8, 200).items()}
    survey = survey_of({"id": range(300), "area": drawn("ab"), **columns})
    dataset, _ = encode(survey, propose(survey))
    assert (dataset.variables, dataset.rows, dataset.design.gaps) == (9, 200, None)
