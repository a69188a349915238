import pandas as pd
import pytest

from engine.specification import Question
from engine.survey.choices import Condition
from gui.steps import Step


@pytest.fixture
def asking(user, health_file, monkeypatch):
    monkeypatch.setattr(user.wizard.run_page, "enter", lambda: None)
    user.drop(health_file)
    user.ask_about("diab", "active")
    return user.page


def test_the_question_reaches_the_study(user, asking, health_file):
    table = pd.read_csv(health_file)
    rows = ((table.Age >= 20) & (table.Sex == "female")).sum()
    assert asking.event_choice.currentText() == "Yes"
    user.study_only("Age", "is at least", "20")
    user.study_only("Sex", "is", "female")
    user.find(asking.by, "Diet")
    user.type(asking.difference.points, "3")
    assert f"{rows} of the file's 1,500 rows" in user.reads()
    user.go_to(Step.RUN)
    spec = user.specification
    assert spec.question == Question(event="Yes", exposures=["PhysActive"], by="Diet", difference=0.03)
    assert spec.source.preparation.where[0] == Condition(column="Age", operator=">=", values=["20"])
    assert spec.size.samples == rows


def test_points_are_never_taken_for_a_measurements_units(user, asking):
    user.type(asking.difference.points, "3")
    user.find(asking.outcome, "BMI")
    assert not asking.difference.points.isVisible()
    user.next()
    assert user.wizard.draft.question == Question(exposures=["PhysActive"])


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        (("Age", "is at least", "twenty"), "Enter a number"),
        (("Age", "is more than", "78"), "Too few rows"),
        (("Sex", "is"), "Choose an answer"),
        (("Sex", "is at most", "female", "male"), "only one answer"),
    ],
)
def test_a_condition_that_cannot_be_used_is_refused_beside_it(user, asking, condition, said):
    user.study_only(*condition)
    user.click_step(Step.GOALS)
    assert user.step == Step.QUESTION
    assert said in user.errors(asking.where.parent())[0]


def test_a_changed_question_keeps_what_was_done_to_the_columns(user, asking):
    user.next()
    user.page.table.select("Diet")
    user.press("Set aside")
    user.press("< Back")
    user.study_only("Age", "is at least", "20")
    user.go_to(Step.KNOWLEDGE)
    assert set(user.wizard.draft.columns) == {"Age", "Sex", "PhysActive", "Diabetes", "BMI"}
