"""The questions of time order that would settle most, each answered with one click."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from engine.analyses.effects.sheet.choice import drivers
from engine.analyses.effects.sheet.named import named_effects
from engine.analyses.effects.sheet.statements import statement
from engine.analyses.questions.sheet import ADVICE, Worded, worded_questions
from engine.datasheet.formatting import lines, quoted
from engine.graphs.rules import Rule
from engine.support.messages import Message, tr
from gui.report import Report
from gui.results.blocks import column, scrolling
from gui.widgets.buttons import button, row
from gui.widgets.text import caption, hint, label
from gui.widgets.wording import sentences

MOST_STATED = 2  # effects, above the questions
REVISES = Message("An answer revises the study, which is then marked as changed after its results were seen.")


class QuestionsTab(QWidget):
    """“Don't know” moves no figure, so it waits in `unsure` for the next answer, or for the last question."""

    answered = Signal(list)  # of Rules
    passed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.unsure: list[Rule] = []
        self._questions: list[Worded] = []
        self.now = label(role="verdict")
        self.sheet = scrolling(QWidget(), Message("Questions"))
        layout = QVBoxLayout(self)
        for part in (self.now, self.sheet, hint(sentences(ADVICE, REVISES))):
            layout.addWidget(part)

    @property
    def waiting(self) -> list[Worded]:
        return [each for each in self._questions if Rule("unsure", *each.names) not in self.unsure]

    def show_report(self, report: Report) -> None:
        self._questions, named = worded_questions(report.findings), named_effects(report.findings)
        self.now.say(lines(*(statement(named, e) for e in drivers(named, 1)[:MOST_STATED])) if named else "")
        self._draw()

    def _draw(self) -> None:
        cards = column(*map(self._card, self.waiting), top=True)
        self.sheet.takeWidget().deleteLater()
        self.sheet.setWidget(cards)

    def _card(self, question: Worded) -> QWidget:
        ways = [
            button(
                caption(tr("{variable} came first", variable=quoted(earlier))),
                partial(self._answer, Rule("before", *names)),
            )
            for earlier, names in zip(question.labels, (question.names, question.names[::-1]), strict=True)
        ]
        unsure = button(Message("Don't know"), partial(self._pass, Rule("unsure", *question.names)))
        buttons = QWidget()
        buttons.setLayout(layout := row(*ways, unsure, None))
        layout.setContentsMargins(0, 0, 0, 0)
        card = column(label(question.question, bold=True), label(question.stakes), buttons)
        card.setContentsMargins(8, 8, 8, 6)
        return card

    def _answer(self, rule: Rule) -> None:
        self.answered.emit([*self.unsure, rule])

    def _pass(self, rule: Rule) -> None:
        if len(self.waiting) == 1:
            self._answer(rule)
        else:
            self.unsure.append(rule)
            self.passed.emit()
            self._draw()
