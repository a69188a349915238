"""Works the real wizard through its buttons and keys."""

import psutil
import pypdfium2
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWizard

from gui.jobs import Job
from gui.steps import Step
from gui.widgets.text import ErrorLabel
from gui.wizard import Wizard

PATIENCE = 600_000  # milliseconds: the first run compiles the kernels


def text_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())


class User:
    def __init__(self, qtbot, choose):
        self.qtbot, self.choose = qtbot, choose
        self._earlier = set(psutil.Process().children(recursive=True))
        self.launch()

    def launch(self):
        self.wizard = Wizard()
        self.wizard.resize(1200, 700)
        self.wizard.show()

    def close(self):
        self.wizard.close()
        self.wizard.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def relaunch(self):
        self.close()
        self.launch()

    @property
    def page(self):
        return self.wizard.current

    @property
    def step(self):
        return Step(self.wizard.currentId())

    @property
    def specification(self):
        return self.wizard.session.specification

    def workers(self):
        children = set(psutil.Process().children(recursive=True)) - self._earlier
        return [child for child in children if "resource_tracker" not in " ".join(child.cmdline())]

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        self.qtbot.wait(1)
        self.wait(lambda: not any(job.running for job in self.wizard.findChildren(Job)))

    def press(self, text, within=None, settle=True):
        buttons = (within or self.wizard).findChildren(QAbstractButton)
        (found,) = [b for b in buttons if b.isVisible() and b.text().replace("&", "").startswith(text)]
        assert found.isEnabled()
        found.click()
        if settle:
            self.settle()

    def type(self, edit, text):
        edit.clear()
        self.qtbot.keyClicks(edit, text)

    def next(self, settle=True):
        assert self.wizard.button(QWizard.WizardButton.NextButton).isEnabled(), self.errors()
        self.wizard.button(QWizard.WizardButton.NextButton).click()
        if settle:
            self.settle()

    def go_to(self, step):
        while self.step != step:
            before = self.step
            self.next()
            assert self.step != before, self.errors()

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        self.wizard.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, buttons, keys))
        self.settle()

    def errors(self, within=None):
        return [error.text() for error in (within or self.page).findChildren(ErrorLabel) if error.isVisible()]

    def reads(self):
        return " ".join(label.text() for label in self.page.findChildren(QLabel) if label.isVisible())

    def describe_small_plan(self):
        self.go_to(Step.PLAN)
        for sizes, (low, high) in ((self.page.samples, ("200", "220")), (self.page.variables, ("4", "5"))):
            self.type(sizes.low, low)
            self.type(sizes.high, high)

    def ask_for_little(self, trials="1"):
        self.go_to(Step.GOALS)
        self.press("Quick look")
        advanced = self.page.advanced
        advanced.stress.setChecked(False)
        advanced.what_if.setChecked(False)
        for structure, box in advanced.structures.boxes.items():
            box.setChecked(structure == "ic-dag")
        for edit, text in ((advanced.trials, trials), (advanced.workers, "1"), (advanced.resamples, "5")):
            edit.setText(text)

    def save_pdf(self, path):
        self.go_to(Step.EXPORT)
        self.choose(path)
        self.press("Save the PDF")
        assert self.wizard.isVisible()
        return text_of(path)
