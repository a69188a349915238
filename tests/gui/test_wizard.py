import os
import subprocess
import sys
from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QPlainTextEdit, QWidget, QWizard

from engine.study.running import logs
from gui.application import report_unexpected
from gui.help import HelpWindow, topics
from gui.steps import Step
from gui.widgets.steps import Steps


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [
        ("variables", "600", "from 2 to 500"),
        ("samples", "10", "put the smaller number first"),
        ("samples", "many", "Enter one whole number"),
        ("samples", "5.5", "Enter one whole number"),
    ],
)
def test_an_impossible_size_is_refused_beside_its_field_and_stays(user, field, typed, said):
    user.next()
    user.type(user.page.samples.low, "1000")
    sizes = getattr(user.page, field)
    user.type(sizes.high, typed)
    user.next()
    assert user.step == Step.PLAN
    assert said in sizes.field.error.text()
    assert sizes.high.text() == typed


def test_an_error_unfolds_the_advanced_settings(user):
    user.go_to(Step.GOALS)
    assert not user.page.advanced.isVisible()
    user.page.advanced.inputs["pc_alpha"].setText("2")
    user.next()
    assert user.step == Step.GOALS
    assert len(user.errors(user.page.advanced)) == 1


def test_back_and_escape_lose_nothing(user):
    user.next()
    user.type(user.page.samples.low, "1234")
    user.next()
    user.type(user.page.budget.cost, "7")
    QTest.keyClick(user.wizard, Qt.Key.Key_Escape)
    user.press("< Back")
    user.press("< Back")
    user.next()
    assert user.page.samples.low.text() == "1234"
    user.next()
    assert user.page.budget.cost.text() == "7"


def test_the_list_of_steps_gives_way_in_a_narrow_window_and_returns(user):
    for width, shown in ((900, False), (1200, True)):
        user.wizard.resize(width, 500)
        user.settle()
        assert user.wizard.findChild(Steps).isVisible() == shown


def test_a_clicked_step_is_reached_through_the_pages_between(user, survey_file):
    user.drop(survey_file)
    user.click_step(Step.GOALS)
    assert user.step == Step.GOALS
    assert len(user.wizard.draft.columns) == 4
    assert not user.wizard.findChild(Steps).buttons[Step.RESULTS].isEnabled()
    user.click_step(Step.DATA)
    assert user.step == Step.DATA


def test_a_clicked_step_stops_at_a_page_with_a_fault(user):
    user.next()
    user.type(user.page.samples.high, "many")
    user.click_step(Step.START)
    user.click_step(Step.GOALS)
    assert user.step == Step.PLAN
    assert user.errors()


def test_back_keeps_its_place_on_every_page(user, saved):
    back, places = user.wizard.button(QWizard.WizardButton.BackButton), set()
    for move in (user.settle, user.next, user.next, lambda: user.drop(saved("plan")), user.next):
        move()
        places.add(back.geometry().getRect())
    assert len(places) == 1


def test_a_study_asked_for_twice_at_once_just_opens(user, saved):
    path = saved("plan")
    user.wizard.open_study(path)
    user.wizard.open_study(path)
    user.settle()
    assert user.step == Step.RESULTS


def test_a_page_can_be_typed_into_on_arrival(user):
    user.next()
    assert user.wizard.focusWidget() is user.page.aim.prevalence


def test_sizes_left_blank_are_chosen_for_the_difference_that_matters(user, monkeypatch):
    monkeypatch.setattr(user.wizard.run_page, "enter", lambda: None)
    largest = []
    for points in ("10", "2"):
        user.click_step(Step.PLAN)
        user.type(user.page.aim.difference.points, points)
        user.go_to(Step.RUN)
        largest.append(user.specification.samples[-1])
    assert largest[1] > 10 * largest[0]


def test_each_effort_has_a_time_before_the_run(user):
    user.go_to(Step.GOALS)
    assert all(time.text().startswith("about") for time in user.page.effort.times.values())


def test_the_example_is_labelled_as_simulated(user):
    user.press("Try an example")
    assert "simulated" in user.reads()
    user.go_to(Step.GOALS)
    assert user.wizard.draft.preparation.outcome == user.wizard.draft.suggested_outcome


def check_page(user):
    """Every control has a name, no two share a key, and the page has help."""
    shown = [widget for widget in user.wizard.findChildren(QWidget) if widget.isVisible()]
    for widget in shown:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
            interface = QAccessible.queryAccessibleInterface(widget)
            assert widget.accessibleName() or interface.text(QAccessible.Text.Name), (user.step, widget)
    check_keys(user)
    assert user.page.help_topic in topics()


def check_keys(user):
    shown = [widget for widget in user.wizard.findChildren(QWidget) if widget.isVisible()]
    captions = [
        w.text() for w in shown if isinstance(w, QAbstractButton) or (isinstance(w, QLabel) and w.buddy())
    ]
    keys = Counter(QKeySequence.mnemonic(caption).toString() for caption in captions)
    assert not [key for key, uses in keys.items() if key and uses > 1], (user.step, captions)


def test_pages_suit_the_keyboard_and_screen_readers(user, saved, survey_file):
    for route in ("Plan a survey", "Assess without", "Check against"):
        user.press(route)
        check_page(user)
        user.next()
        check_page(user)
        user.press("< Back")
    user.drop(survey_file)
    user.ask_about("recovered", "visited")
    user.study_only("=1+1", "is", "yes")
    for step in (Step.PREPARE, Step.KNOWLEDGE, Step.GOALS):
        check_page(user)
        user.go_to(step)
    user.press("Advanced settings")
    check_page(user)
    user.drop(saved("assess"))
    for place in range(user.page.tabs.count()):
        user.page.tabs.setCurrentIndex(place)
        check_page(user)
    user.next()
    check_page(user)


def test_help_opens_at_the_page_and_about_gives_the_licences(user):
    user.next()
    user.press("Help")
    assert user.wizard.findChild(HelpWindow).text.toPlainText().startswith("Planning a survey")
    user.press("About")
    assert "LGPL" in user.wizard.findChild(QPlainTextEdit).toPlainText()


def test_an_unexpected_error_is_told_plainly_and_logged_without_data(qapp, answer):
    answer(None)
    report_unexpected(KeyError("Amina Banda"))
    assert str(logs.log_path()) in answer.asked[0]
    assert "Amina" not in answer.asked[0] + logs.log_path().read_text()


def python(code, **environment):
    kept = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    return subprocess.run(
        [sys.executable, "-c", code], env=kept | environment, capture_output=True, text=True
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("before", "environment", "said"),
    [
        ("", {}, "no display"),
        ("", {"QT_QPA_PLATFORM": "absent"}, "apt install"),
        ("sys.modules['PySide6.QtGui'] = None;", {"QT_QPA_PLATFORM": "offscreen"}, "apt install"),
    ],
)
def test_a_window_that_cannot_open_says_what_to_do(before, environment, said):
    done = python(f"import sys; {before} from gui.app import launch; sys.exit(launch())", **environment)
    assert done.returncode == 1
    assert said in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_the_first_window_needs_no_slow_library():
    loaded = python("import sys, gui.application, gui.wizard; print(*sys.modules)").stdout.split()
    assert "gui.wizard" in loaded
    assert not {"pyqtgraph", "pandas", "numba", "scipy", "reportlab", "pgmpy", "pypdfium2"} & set(loaded)


def test_the_window_has_a_glyph_for_each_script_that_the_pdf_prints():
    text = "मातृ বাংলা አማርኛ صحة"
    script = f"""
from PySide6.QtGui import QTextLayout
from gui.application import Application
layout = QTextLayout({text!a}, Application().font())
layout.beginLayout(), layout.createLine(), layout.endLayout()
print(min(glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes()))
"""
    least = python(script, QT_QPA_PLATFORM="offscreen").stdout
    assert int(least) > 0  # glyph 0 is the empty box
