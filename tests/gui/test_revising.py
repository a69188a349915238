"""From a finished study to a new one, without typing anything twice."""

import shutil
from pathlib import Path

import pytest

from engine.analyses.questions.sheet import worded_questions
from engine.graphs.knowledge import Knowledge
from engine.specification import Goals, Question, Specification, Worlds
from engine.study.running.runner import run
from engine.study.storage.store import Study
from engine.survey.guessing.proposals import propose
from engine.survey.opening import read_survey
from engine.survey.settling.definitions import with_conditions
from gui.revising import FIND, GO_ON
from gui.steps import Step
from tests.engine.study.asked import specify
from tests.gui.user import place


def finding(user, name):
    found = user.page.tabs.report.findings
    return next(e for e in found.effects.effects if found.network.names[e.variable] == name)


def test_adults_activity_and_diabetes_then_a_corrected_time_order(user, health_file, tmp_path):
    user.drop(health_file)
    user.ask_about("Diabetes", "PhysActive")
    user.study_only("Age", "is at least", "20")
    user.go_to(Step.KNOWLEDGE)
    place(user.page, "Diet", "Shortly before")
    user.ask_for_little()
    assert "the answer “Yes” to “Diabetes”" in user.reads()
    user.go_to(Step.RESULTS)
    assert finding(user, "Diet").finding == "raises"
    user.next()
    user.type(user.page.notes.lines["title"], "Adults and exercise")
    before = user.save_pdf(tmp_path / "first.pdf")
    first, path = user.specification, user.wizard.session.study.path

    user.relaunch()
    saved = path.read_bytes()
    user.open_recent()
    user.revise("Time order")
    place(user.page, "Diet", "After")
    user.go_to(Step.GOALS)
    user.page.advanced.workers.setText("1")
    user.go_to(Step.RESULTS)
    assert user.specification.changed(knowledge=first.knowledge) == first
    assert finding(user, "Diet").finding == "later"
    activity = finding(user, "PhysActive")
    assert (
        activity.difference.low
        < (-0.2 if activity.answer.answer == "Yes" else 0.2)
        < activity.difference.high
    )
    user.page.tabs.setCurrentWidget(user.page.tabs.changes)
    user.settle()
    assert "after seeing" in user.reads()
    after = user.save_pdf(tmp_path / "second.pdf")
    assert "Adults and exercise" in after
    assert "after seeing" in after
    assert "after seeing" not in before
    assert path.read_bytes() == saved


@pytest.fixture(scope="module")
def learned(health_file, tmp_path_factory):
    """A study that only the command line could have made."""
    survey, path = read_survey(health_file), tmp_path_factory.mktemp("learned") / "learned.cdsheet"
    spec, dataset = specify(
        "learn",
        survey,
        propose(
            survey,
            "Diabetes",
            where=with_conditions(survey, ["Age > 19.5 and Sex = female, male"])[1],
            keep=["PhysActive", "Sex"],
        ),
        algorithms=("ges",),
        resamples=6,
        seed=7,
        knowledge=Knowledge(tiers=[["Age"], ["PhysActive"], ["Diabetes"]], forbidden=[("BMI", "Diet")]),
        question=Question(event="No", exposures=["PhysActive"], by="Sex", difference=0.025),
    )
    with Study.create(path, spec) as study:
        run(study, dataset, workers=1)
    return path


@pytest.fixture
def reopened(user, learned, health_file, tmp_path, monkeypatch):
    shutil.copy(health_file, tmp_path)
    monkeypatch.setattr(user.wizard.run_page, "enter", lambda: None)
    user.drop(shutil.copy(learned, tmp_path))
    return user.wizard.session.study


def test_going_through_every_page_unchanged_keeps_the_study(user, reopened):
    spec = reopened.specification
    user.click_step(Step.DATA)
    user.go_to(Step.RUN)
    assert user.specification.changed(source=user.specification.source.changed(path=spec.source.path)) == spec
    assert user.wizard.session.study is reopened


@pytest.mark.parametrize(("kind", "samples"), [("plan", (500, 700, 9000)), ("assess", (500, 2000))])
def test_a_described_survey_reopens_with_every_choice(user, monkeypatch, tmp_path, kind, samples):
    worlds = {"levels": 2.5, "strength": "weak", "cluster_size": 12, "icc": 0.125, "max_parents": 3}
    spec = Specification(
        kind=kind,
        variables=(4, 9),
        samples=samples,
        algorithms=("pc", "ges"),
        effort="thorough",
        worlds=Worlds(prevalence=0.033, time_order="none", structures=("waxman",), **worlds),
        goals=Goals(
            thresholds={"v_recall": 0.555},
            share=0.6,
            cost_per_respondent=2.5,
            cost_per_cluster=90,
            budget=1e6,
        ),
        question=Question(difference=0.015),
        stress=False,
        seed=2**62 + 1,
    )
    Study.create(tmp_path / "described.cdsheet", spec).close()
    monkeypatch.setattr(user.wizard.run_page, "enter", lambda: None)
    user.drop(tmp_path / "described.cdsheet")
    user.click_step(Step.GOALS)
    user.go_to(Step.RUN)
    assert user.specification == spec


def test_an_effect_that_is_clicked_shows_its_details_and_its_place_in_the_network(user, reopened):
    tab = user.show_tab("effects")
    tab.listing.setCurrentIndex(tab.listing.findText("Every comparison"))
    for row, effect in list(enumerate(tab.shown))[:2]:
        user.click_chart(tab.forest, 0, tab.forest.chart.rows[row][0])
        assert effect.answer.answer in tab.statement.text()
        assert f"of {effect.answer.count:,}" in user.reads()
        assert effect.variable in {node.variable for node in tab.canvas.chart.nodes}
    user.find(tab.variable, "PhysActive")
    assert [effect.group for effect in tab.shown] == [None, "female", "male"]


def test_an_arrow_is_corrected_from_the_picture(user, reopened):
    tab = user.show_tab("network")
    user.find(tab.variable, "Diet")
    tab.table.selectRow(0)
    (reverse,) = (each for each in tab.corrections.actions() if "from “Diet” to “Diabetes”" in each.text())
    reverse.trigger()
    assert "“Diet” directly causes “Diabetes”" in user.reads()
    user.press("Revise with these")
    assert user.page.arrows.rules.isVisible()
    user.go_to(Step.RUN)
    assert user.specification.knowledge == reopened.specification.knowledge.changed(
        required=[("Diet", "Diabetes")]
    )
    assert user.wizard.session.study.path != reopened.path


def test_a_moved_file_is_asked_for_and_a_changed_one_described(user, reopened, answer, health_file, tmp_path):
    shorter = tmp_path / "shorter.csv"
    shorter.write_text("\n".join(health_file.read_text().splitlines()[:1201]))
    (tmp_path / health_file.name).unlink()
    answer(FIND, GO_ON)
    user.choose(shorter)
    user.revise("Goals")
    assert "no longer at" in answer.asked[0]
    assert "1,500" in answer.asked[1]
    assert "1,200" in answer.asked[1]
    user.go_to(Step.RUN)
    assert user.specification.question == reopened.specification.question


def test_another_survey_opened_during_a_revision_starts_afresh(user, reopened, survey_file):
    user.click_step(Step.DATA)
    user.drop(survey_file)
    user.next()
    assert "will be a new study" in user.reads()
    user.go_to(Step.RUN)
    assert (user.specification.kind, user.specification.question) == ("assess", Question())


def test_one_click_answers_a_question_and_keeps_the_network(user, learned, health_file, tmp_path):
    shutil.copy(health_file, tmp_path)
    learned = Path(shutil.copy(learned, tmp_path))
    user.wizard.session.workers = 1
    user.drop(learned)
    session, tab = user.wizard.session, user.show_tab("questions")
    searches = {key: found for key, found in session.study.results.items() if key.endswith("single")}
    first, passed, *_ = tab.waiting
    user.press("Don't know", within=tab.sheet.widget().layout().itemAt(1).widget())
    assert passed not in tab.waiting and session.study.path == learned
    user.relaunch()
    user.wizard.session.workers = 1
    user.drop(learned)
    session, tab = user.wizard.session, user.show_tab("questions")
    assert [each.names for each in tab.waiting if each.names in (first.names, passed.names)] == [first.names]
    user.press(f"“{first.labels[0]}” came first", within=tab.sheet.widget().layout().itemAt(0).widget())
    assert user.step == Step.RESULTS and session.study.path != learned, user.errors()
    known, found = user.specification.knowledge, user.page.tabs.report.findings
    assert (known.answered, known.unsure) == ((first.names,), (passed.names,))
    assert searches and searches.items() <= session.study.results.items()
    assert found.changes.revision.after_results
    assert not {first.names, passed.names} & {each.names for each in worded_questions(found)}
