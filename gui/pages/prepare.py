"""Decide how each column of the survey is used, starting from the proposal."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from engine.study.storage.preparation_files import read_preparation, save_preparation
from engine.support.errors import UserError
from engine.support.messages import Message
from engine.survey.assembly import Assembly
from engine.survey.choices import ColumnChoice, Preparation, Use
from engine.survey.guessing import editing
from engine.survey.guessing.proposals import propose_again, with_edits
from engine.survey.settling import next_round
from engine.survey.settling.assembly import like_earlier
from engine.survey.settling.definitions import spelt_out, with_definitions
from engine.survey.settling.encoding import check
from engine.survey.settling.table_files import save_table
from engine.survey.showing.overview import LISTINGS, Guess, PreparationOverview
from engine.survey.table import Progress, Survey
from gui.draft import Draft
from gui.jobs import Control, Latest
from gui.page import Page
from gui.pages.prepare_columns import ColumnsModel, ColumnsView
from gui.pages.prepare_editor import ColumnEditor, Entry
from gui.pages.prepare_guesses import Guesses
from gui.pages.prepare_settings import PreparationSettings
from gui.widgets import dialogs, files
from gui.widgets.buttons import button, row
from gui.widgets.inputs import Choice
from gui.widgets.text import label
from gui.widgets.wording import sentences

SAVED_PREPARATION = Message("Saved preparation")
EDITS_AT_ONCE = 5  # more columns than this are looked at away from the window's thread


class PreparePage(Page):
    help_topic = "Preparing the columns"

    def __init__(self, draft: Draft) -> None:
        super().__init__(
            draft,
            Message("Preparing the columns"),
            Message("A use is proposed for every column. Change any that you disagree with, or just go on."),
        )
        self._survey: Survey | None = None
        self._history: list[Preparation] = []  # the last is the present
        self._overview: PreparationOverview | None = (
            None  # of the present or, for a moment, of the one before
        )
        self.counter = Latest(self)
        self.counter.succeeded.connect(self._show_overview)
        self.counter.failed.connect(self._refuse_edit)

        self.settings = PreparationSettings()
        self.status = label(bold=True)
        self.warnings = label(role="warning")
        self.warnings.setStyleSheet("padding: 4px 8px")
        self.guesses = Guesses()
        self.search = Entry(
            Message("Search the columns"), Message("Search names, labels and reasons (Ctrl+F)")
        )
        self.search.setClearButtonEnabled(True)
        self.shown = Choice(LISTINGS, Message("Which columns to list"))
        self.columns = ColumnsModel()
        self.columns.setParent(self)
        self.table = ColumnsView(self.columns)
        self.use_button = button(
            Message("&Use"),
            lambda: self._use(self.table.selected(), True),
            Message("Use the selected columns"),
        )
        self.aside_button = button(
            Message("Se&t aside"),
            lambda: self._use(self.table.selected(), False),
            Message("Set the selected columns aside"),
        )
        self.undo_button = button(Message("Un&do"), self._undo, Message("Undo the last change (Ctrl+Z)"))
        self.reset_button = button(
            Message("Undo a&ll"), self._start_afresh, Message("Discard every change to the columns")
        )
        self.save_button = button(
            Message("Save…"), self._save, Message("Save these choices for the next round's file")
        )
        self.apply_button = button(
            Message("Apply saved…"), self._apply_saved, Message("Prepare this file as an earlier round was")
        )
        self.table_button = button(
            Message("Save the table…"),
            self._save_table,
            Message("Save the prepared rows for another program, without the columns that identify people"),
        )
        self.editor = ColumnEditor(draft)
        self._lay_out()
        self._connect()

    @property
    def preparation(self) -> Preparation:
        return self._history[-1]

    def enter(self) -> None:
        survey, preparation = self.draft.survey, self.draft.preparation
        if survey is None or (survey is self._survey and self._history and preparation is self.preparation):
            return
        self.counter.abandon()
        self.columns.list_only([])
        self._survey, self._history, self._overview = survey, [], None
        self.search.clear()
        self.shown.choose("all")
        self.scroller.widget().setEnabled(False)
        for part in (self.status, self.warnings, self.guesses):
            part.hide()
        self.editor.show_columns([], None)
        assert preparation is not None
        self._work_out(lambda _: preparation)

    def ready(self) -> bool:
        return bool(self._history)

    def commit(self) -> None:
        assert self._survey is not None
        if self._overview is None or self._overview.preparation is not self.preparation:
            self._overview = PreparationOverview.of(self._survey, self.preparation)
        check(self._overview.survey, self.preparation, self._overview.counted)
        names = (*self._overview.analysed, *self._overview.placeable)
        self.draft.columns = {name: self._survey.named[name].title for name in names}
        references = self._overview.still_answers(self.draft.question.references)
        self.draft.question = self.draft.question.changed(references=references)

    def show_error(self, error: UserError) -> None:
        super().show_error(error)
        if self._history:
            self.settings.show_preparation(self.preparation)

    def reword(self) -> None:
        if self._overview:
            self._show_overview(self._overview)
            self._show_selected()

    def _lay_out(self) -> None:
        self.add_actions(self.apply_button, self.save_button, self.table_button)
        left = QWidget()
        listing = QVBoxLayout(left)
        listing.setContentsMargins(0, 0, 4, 0)
        listing.setSpacing(4)
        listing.addLayout(row(self.search, self.shown))
        listing.addWidget(self.table, 1)
        listing.addLayout(row(self.use_button, self.aside_button, None, self.undo_button, self.reset_button))
        listing.addWidget(self.guesses)
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(left)
        halves.addWidget(self.editor)
        halves.setSizes([550, 450])
        self.body.setSpacing(6)
        for part in (self.settings, self.status, self.warnings):
            self.body.addWidget(part)
        self.body.addWidget(halves, 1)

    def _connect(self) -> None:
        self.settings.changed.connect(lambda changes: self._propose_again(**changes))
        self.search.textChanged.connect(self._list_columns)
        self.shown.activated.connect(self._list_columns)
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        self.table.toggled.connect(self._toggle_selected)
        self.columns.ticked.connect(lambda name, used: self._use([name], used))
        self.editor.changed.connect(self._edit)
        self.guesses.switched.connect(self._switch_guess)
        self.busy.stop.clicked.connect(self._proposal_stopped)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)

    def _work_out(self, preparation: Callable[[Progress], Preparation]) -> None:
        survey = self._survey
        assert survey is not None
        self.run_job(
            Message("Looking at the columns…"),
            lambda job: PreparationOverview.of(survey, preparation(job.progress)),
            self._show_proposal,
        )

    def _propose_again(self, **changes: Any) -> None:
        survey, now = self._survey, self.preparation
        assert survey is not None
        self._work_out(lambda progress: propose_again(survey, now, progress, **changes))

    def _start_afresh(self) -> None:
        """The question and the design were given on other pages, and stay."""
        survey, now = self._survey, self.preparation
        assert survey is not None
        untouched = now.but(columns=tuple(choice.but(edited=False) for choice in now.columns), changes=())
        usual = {"columns": (), "most": None, "as_is": False, "continuous": False, "mentioned": ()}
        self._work_out(lambda progress: propose_again(survey, untouched, progress, **usual))

    def _save(self) -> None:
        survey, now = self._survey, self.preparation
        assert survey is not None
        suggestion = files.documents() / f"{survey.path.stem}-preparation.json"
        kinds = files.of_kind(SAVED_PREPARATION, [".json"])
        if path := files.choose_to_save(self, Message("Save the preparation"), suggestion, kinds):
            self.run_job(
                Message("Saving…"),
                lambda _: save_preparation(path, survey, now),
                lambda _: self.status.say(Message("The preparation is saved in {name}.", name=path.name)),
            )

    def _apply_saved(self) -> None:
        survey, now = self._survey, self.preparation
        assert survey is not None
        if path := files.choose_to_open(self, SAVED_PREPARATION, files.of_kind(SAVED_PREPARATION, [".json"])):

            def work(job: Control) -> tuple[Survey, Preparation]:
                saved, table = read_preparation(path), survey
                if saved.assembly != Assembly():
                    own = spelt_out(survey)
                    wanted = [d for d in saved.assembly.definitions if d.name not in survey.named]
                    table = with_definitions(like_earlier(survey, saved.assembly), [*own, *wanted], ())
                return table, next_round.applied(table, saved, job.progress, now)

            self.run_job(Message("Looking at the columns…"), work, lambda result: self._take(*result))

    def _take(self, survey: Survey, preparation: Preparation) -> None:
        """A saved preparation may bring defined columns, and with them a new table that cannot be undone."""
        if survey is self._survey:
            self._work_out(lambda _: preparation)
            return
        self.draft.survey = self.draft.prepared_from = survey
        self.draft.preparation = preparation
        self.enter()

    def _save_table(self) -> None:
        survey, now = self._survey, self.preparation
        assert survey is not None
        formats = {"CSV": ".csv", "Stata": ".dta", "SPSS": ".sav"}
        about = Message(
            "The table holds a row for each respondent. Columns that identify people are left out, but a "
            "person may still be known by their answers, so share it with care."
        )
        if not (kind := dialogs.ask(self, about, *formats)):
            return
        suggestion = files.documents() / f"{survey.path.stem}-prepared{formats[str(kind)]}"
        kinds = files.of_kind(kind, [suggestion.suffix])
        if path := files.choose_to_save(self, Message("Save the table"), suggestion, kinds):
            self.run_job(
                Message("Saving…"),
                lambda _: save_table(path, survey, now),
                lambda _: self.status.say(Message("The table is saved in {name}.", name=path.name)),
            )

    def _proposal_stopped(self) -> None:
        if self._history:
            self.settings.show_preparation(self.preparation)
        else:
            self.error.say(Message("The columns have not been looked at: go back, then on again."))

    def _show_proposal(self, overview: PreparationOverview) -> None:
        if not self._history:
            self.scroller.widget().setEnabled(True)
        self.counter.abandon()
        self._overview = overview
        self._go_to(overview.preparation)
        self._list_columns()
        self.completeChanged.emit()

    def _toggle_selected(self) -> None:
        names = self.table.selected()
        self._use(names, not all(self.preparation.choice(name).used for name in names))

    def _use(self, names: list[str], used: bool) -> None:
        use: Use | None = "excluded" if not used else "continuous" if self.preparation.continuous else None
        self.editor.apply(lambda review, choice: editing.used_as(review, choice, use), self._choices(names))

    def _switch_guess(self, guess: Guess, missing: bool) -> None:
        self._edit([editing.read_as_missing(self.preparation.choice(guess.column), guess.value, missing)])

    def _edit(self, choices: list[ColumnChoice]) -> None:
        survey, now = self._survey, self.preparation
        assert survey is not None
        if now.with_choices(choices) == now:
            self._show_selected()
        elif any(
            choice.name == now.outcome
            and editing.gap_meaning(choice) != editing.gap_meaning(now.choice(choice.name))
            for choice in choices
        ):  # that changes who is studied, and so what suits the other columns
            self._work_out(lambda progress: propose_again(survey, with_edits(survey, now, choices), progress))
        elif sum(choice.used for choice in choices) > EDITS_AT_ONCE:
            self._work_out(lambda _: with_edits(survey, now, choices))
        else:
            try:
                self._go_to(with_edits(survey, now, choices))
            except UserError as error:
                self.show_error(error)

    def _refuse_edit(self, error: UserError) -> None:
        self._undo()
        self.show_error(error)

    def _undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._go_to(self._history.pop())

    def _go_to(self, preparation: Preparation) -> None:
        survey, overview = self._survey, self._overview
        assert survey is not None and overview is not None
        self.stop_job()
        self._history.append(preparation)
        self.draft.preparation = preparation
        self.clear_errors()
        self.settings.show_preparation(preparation)
        self.undo_button.setEnabled(len(self._history) > 1)
        self._show_overview(overview)
        self._show_selected()
        if overview.preparation is preparation:
            self.counter.abandon()
        else:
            self.counter.request(lambda _: PreparationOverview.of(survey, preparation))

    def _show_overview(self, overview: PreparationOverview) -> None:
        before, self._overview = self._overview, overview
        self.columns.show(overview, self.preparation)
        self.status.say(sentences(*overview.status))
        self.warnings.say(sentences(*overview.warnings))
        self.guesses.show_guesses(overview.guesses())
        redefined = before and any(
            before.survey.named[name] is not overview.survey.named[name] for name in self.table.selected()
        )
        if redefined or (before and before.counted.rows_used != overview.counted.rows_used):
            self._show_selected()
        self.editor.show_treatment(overview)

    def _list_columns(self) -> None:
        if self._overview is None:
            return
        before = self.table.selected()
        self.columns.list_only(names := self._overview.matching(self.search.text(), self.shown.currentData()))
        used = {choice.name for choice in self.preparation.used}
        if first := [
            name for name in (*before[:1], *(n for n in names if n in used), *names[:1]) if name in names
        ]:
            self.table.select(first[0])
        self._show_selected()

    def _show_selected(self) -> None:
        if self._history:
            self.editor.show_columns(self._choices(self.table.selected()), self._overview)

    def _choices(self, names: list[str]) -> list[ColumnChoice]:
        choices = {choice.name: choice for choice in self.preparation.columns}
        return [choices[name] for name in names]
