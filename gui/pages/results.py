"""The results, which open on the verdict."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from engine.graphs.rules import Rule, corrected
from engine.specification import Goals
from engine.support.errors import UserError
from engine.support.messages import Message
from gui.draft import Draft
from gui.forms.more import BudgetDialog, MoreDialog
from gui.jobs import Control, Latest
from gui.pages.output import OutputPage
from gui.report import Report
from gui.results.corrections import CorrectionsStrip
from gui.session import Session
from gui.widgets.buttons import button

if TYPE_CHECKING:
    from gui.results.tabs import ResultTabs


class ResultsPage(OutputPage):
    help_topic = "Reading the results"

    more_wanted = Signal()
    correcting_wanted = Signal()
    outcome_chosen = Signal(str, str)
    answered = Signal(list)  # of Rules

    def __init__(self, draft: Draft, session: Session) -> None:
        super().__init__(draft, session, Message("Results"), "")
        self.purpose.hide()
        self.tabs: ResultTabs | None = None
        self.answering = False  # the next results follow an answer, so they open on the questions
        self.updates = Latest(self, interim=True)
        self.updates.succeeded.connect(self._show)
        self.updates.failed.connect(self.show_error)
        self.more = button("", self._run_more)
        self.budget = button(Message("B&udget…"), self._set_budget)
        self.revisable = QMenu(self)  # the wizard lists the steps
        self.revise = button(
            Message("&Revise"), lambda: None, Message("Change any choice, and run it as a new study")
        )
        self.revise.setMenu(self.revisable)
        self.corrections = CorrectionsStrip()
        self.corrections.wanted.connect(self.correcting_wanted)
        self.corrections.discarded.connect(lambda: self._hold_corrections([]))
        self.frame.addWidget(self.corrections)
        self.add_actions(
            self.revise,
            self.more,
            self.budget,
            button(Message("Pre&view"), self.preview_pdf),
            button(Message("&Print…"), self.print_pdf),
        )
        self.name_onward_button(Message("&Next: save >"))

    def enter(self) -> None:
        reporting = self.session.reporting()

        def work(control: Control) -> Report:
            import gui.results.tabs  # noqa: F401 (slow to load, so not on the window's thread)

            return reporting(control)

        if self.tabs is not None:
            self.tabs.hide()
            self.tabs.deleteLater()
            self.tabs = None
        complete = self.session.study.complete
        self.heading.setText(Message("Results") if complete else Message("Unfinished results"))
        self.more.setText(Message("&Add trials or sizes…") if complete else Message("&Finish the run"))
        self.budget.setVisible(self.session.specification.forecasts)
        self.more.setVisible(not complete or self.session.specification.kind not in ("size", "describe"))
        self.corrections.hide()
        self.window().setProperty("unfinished", not complete)
        self.run_job(Message("Gathering the results…"), work, self._open)
        self.busy.stop.hide()

    def come_back(self) -> None:
        self.clear_errors()
        self.updates.request(self.session.reporting())

    def reword(self) -> None:
        self.session.results_changed()
        if self.isVisible() and self.tabs is not None:
            self.updates.request(self.session.reporting())

    def leave(self) -> None:
        self.updates.abandon()

    def _open(self, report: Report) -> None:
        from engine.study.gather import passed_in
        from gui.results.tabs import ResultTabs

        self.tabs = ResultTabs(report)
        self.tabs.verdict.goals.changed.connect(self._goals_moved)
        if report.findings.network:
            self.tabs.network.corrected.connect(self._correct)
        if self.tabs.questions:
            self.tabs.questions.answered.connect(self.answered)
            self.tabs.questions.unsure = [Rule("unsure", *names) for names in passed_in(self.session.study)]
            self.tabs.questions.passed.connect(self._save_passed)
            if self.answering:
                self.tabs.setCurrentWidget(self.tabs.questions)
        self.answering = False
        if self.tabs.indicators:
            self.tabs.indicators.outcome_chosen.connect(self.outcome_chosen)
        self.show_corrections()
        self.body.addWidget(self.tabs)
        self.tabs.show()
        self.tabs.setFocus()

    def _show(self, report: Report) -> None:
        if self.tabs is None:
            self._open(report)
        else:
            self.tabs.show_report(report)

    def _save_passed(self) -> None:
        from engine.study.gather import rows_of_passed

        assert self.tabs is not None and self.tabs.questions is not None
        study, pairs = self.session.study, [rule[1:] for rule in self.tabs.questions.unsure]
        try:
            study.revise(study.specification, rows_of_passed(pairs))
        except UserError as error:
            self.show_error(error)

    def _correct(self, rules: list[Rule]) -> None:
        self._hold_corrections(corrected(self.draft.corrections, rules))

    def show_corrections(self) -> None:
        self._hold_corrections(self.draft.corrections)

    def _hold_corrections(self, rules: list[Rule]) -> None:
        network = self.tabs.report.findings.network if self.tabs else None
        self.draft.corrections = rules
        self.corrections.show_rules(
            rules, dict(zip(network.names, network.labels, strict=True)) if network else {}
        )

    def _goals_moved(self) -> None:
        assert self.tabs is not None
        self.clear_errors()
        try:
            self._set_goals(self.tabs.verdict.goals.fill)
        except UserError as error:
            self.show_error(error)

    def _set_goals(self, fill: Callable[[Goals], Goals]) -> None:
        self.session.edit(goals=fill(self.session.specification.goals))
        self.updates.request(self.session.reporting())

    def _set_budget(self) -> None:
        dialog = BudgetDialog(self, self.session.specification)
        dialog.accepted.connect(lambda: self._show_budget(dialog))
        dialog.open()

    def _show_budget(self, dialog: BudgetDialog) -> None:
        self._set_goals(dialog.form.fill)
        if self.tabs is not None:
            self.tabs.setCurrentWidget(self.tabs.verdict)
            self.tabs.verdict.scroll_to_next_steps()

    def _run_more(self) -> None:
        if not self.session.study.complete:
            self.more_wanted.emit()
        elif self.tabs is not None:
            dialog = MoreDialog(self, self.tabs.report.findings)
            dialog.accepted.connect(lambda: self._extend(dialog))
            dialog.open()

    def _extend(self, dialog: MoreDialog) -> None:
        before = self.session.specification
        self.session.edit(**dict(dialog.specification().changed(goals=before.goals, notes=before.notes)))
        if self.session.save():
            self.more_wanted.emit()
        else:
            self.session.edit(**dict(before))
