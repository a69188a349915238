"""Planning a trial in the wizard."""

from PySide6.QtWidgets import QLineEdit

from gui.language import speak
from gui.steps import Step
from tests.gui.test_wizard import check_keys


def run(user):
    user.next()
    assert not user.errors()
    user.wait(lambda: user.step == Step.RESULTS)
    user.settle()


def test_a_trial_is_sized_as_it_is_typed_then_checked_and_revised(user, monkeypatch):
    monkeypatch.setattr("engine.analyses.sizes.verification.MOST_BATCHES", 2)
    user.press("Plan a trial")
    user.next()
    page = user.page
    user.type(page.aim.prevalence, "20")
    user.type(page.aim.difference.points, "10")
    assert "Interview 590 people." in page.answer.text()
    user.type(page.fieldwork.inputs["take_up"], "50")
    assert "Interview 2,190 people." in page.answer.text()
    user.type(page.fieldwork.inputs["take_up"], "500")
    assert page.answer.text() == "Share who will take part: Enter a number from 1 to 100."
    user.type(page.fieldwork.inputs["take_up"], "100")
    user.type(page.clusters.cluster_size, "20")
    assert "Clusters in each group: 30" in page.details.text()
    user.type(page.fieldwork.inputs["clusters_available"], "20")
    assert "no number of interviews in each" in page.answer.text()
    page.clusters.cluster_size.clear()
    page.design.choose("prevalence")
    assert "Interview 246 people." in page.answer.text()

    run(user)
    assert "Interview 246 people." in user.page.tabs.verdict.verdict.text()
    assert not user.page.more.isVisible()

    user.wizard.go_to(Step.SIZE)
    user.settle()
    user.type(user.page.margin.points, "4")
    run(user)
    assert user.page.tabs.report.findings.changes.now.respondents_needed == 385


def test_no_two_fields_share_a_key_in_any_language(user):
    user.press("Plan a trial")
    user.next()
    user.page.clusters.findChild(QLineEdit).setText("20")
    try:
        for language in ("fr", "es", "pt", "en"):
            speak(language)
            for design in range(user.page.design.count()):
                user.page.design.setCurrentIndex(design)
                for outcome in range(user.page.measured.count()):
                    user.page.measured.setCurrentIndex(outcome)
                    check_keys(user)
    finally:
        speak("en")
