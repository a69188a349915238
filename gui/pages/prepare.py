"""Decide how each column of the survey is used, starting from the proposal."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QSplitter, QVBoxLayout, QWidget

from engine.errors import UserError
from engine.remarks import Remark
from engine.survey.choices import ColumnChoice, Preparation, Use
from engine.survey.preparing import editing
from engine.survey.preparing.coverage import Coverage, coverage_of
from engine.survey.preparing.encoding import check
from engine.survey.preparing.proposals import propose, with_edits
from engine.survey.preparing.record import warnings_for
from engine.survey.preparing.review import Review, reviews_of
from engine.survey.table import Survey
from engine.survey.wordings import sentences
from gui.draft import Draft
from gui.jobs import Control, Latest
from gui.page import Page
from gui.pages.prepare_columns import SHOWN, ColumnsModel, ColumnsView
from gui.pages.prepare_editor import ColumnEditor, Entry
from gui.widgets.buttons import button, row
from gui.widgets.inputs import Choice
from gui.widgets.text import label

COLUMN_COUNTS = (10, 15, 20, 30, 40, 60, 80, 100)


class _State(NamedTuple):
    preparation: Preparation
    edited: frozenset[str] = frozenset()  # columns that a new proposal must leave as the user set them
    most: int | None = None


class PreparePage(Page):
    help_topic = "Preparing the columns"

    def __init__(self, draft: Draft) -> None:
        super().__init__(
            draft,
            "Preparing the columns",
            "A use is proposed for every column. Change any that you disagree with, or just go on.",
        )
        self._survey: Survey | None = None
        self._reviews: dict[str, Review] = {}
        self._history: list[_State] = []  # the last is the present
        self._counted: Coverage | None = None
        self.counter = Latest(self)
        self.counter.succeeded.connect(self._show_count)

        self.outcome = _column_choice("Outcome of interest", "The answer that you most want to explain.")
        self.cluster = _column_choice("Cluster column", "The villages or areas in which people were sampled.")
        self.most = Choice(
            {None: "Automatic", **{n: f"At most {n}" for n in COLUMN_COUNTS}}, "Number of columns"
        )
        self.most.setToolTip("With an outcome, the columns most related to it are chosen.")
        self.continuous = QCheckBox("Analyse as nu&mbers")
        self.continuous.setToolTip(
            "For measurements with straight-line relations: nothing is cut into ranges, "
            "columns of categories are set aside, and there are no odds ratios."
        )
        self.status = label(bold=True)
        self.warnings = label(role="warning")
        self.warnings.setStyleSheet("padding: 4px 8px")
        self.search = Entry("Search the columns", "Search names, labels and reasons (Ctrl+F)")
        self.search.setClearButtonEnabled(True)
        self.shown = Choice(SHOWN, "Which columns to list")
        self.columns = ColumnsModel()
        self.columns.setParent(self)
        self.table = ColumnsView(self.columns)
        self.use_button = button(
            "&Use", lambda: self._use(self.table.selected(), True), "Use the selected columns"
        )
        self.aside_button = button(
            "Se&t aside", lambda: self._use(self.table.selected(), False), "Set the selected columns aside"
        )
        self.undo_button = button("Un&do", self._undo, "Undo the last change (Ctrl+Z)")
        self.reset_button = button("Undo a&ll", self._reset, "Discard every change to the columns")
        self.outcome_button = button(
            "Make outcome", self._make_outcome, "Make the selected column the outcome"
        )
        self.editor = ColumnEditor()
        self._lay_out()
        self._connect()

    @property
    def preparation(self) -> Preparation:
        return self._history[-1].preparation

    def enter(self) -> None:
        survey = self.draft.survey
        if survey is None or (survey is self._survey and self._history):
            return
        self.counter.abandon()
        self.columns.list_only([])
        self._survey, self._history, self._counted = survey, [], None
        self.search.clear()
        self.shown.choose("all")
        self.scroller.widget().setEnabled(False)
        for text in (self.status, self.warnings):
            text.hide()
        self.editor.show_columns([], False)
        outcome = self.draft.suggested_outcome if survey.simulated else None
        self._propose(_State(Preparation(outcome=outcome if outcome in survey.named else None)))

    def ready(self) -> bool:
        return bool(self._history)

    def commit(self) -> None:
        assert self._survey is not None
        constant = check(self._survey, self.preparation, self._counted).constant
        self.draft.preparation = self.preparation
        names = [choice.name for choice in self.preparation.used if choice.name not in constant]
        self.draft.columns = {name: self._survey.named[name].title for name in names}

    def show_error(self, error: UserError) -> None:
        super().show_error(error)
        if self._history:
            self._show_settings()

    def _lay_out(self) -> None:
        top = row()
        for text, widget, stretch in (
            ("&Outcome", self.outcome, 3),
            ("&Clusters", self.cluster, 2),
            ("Ho&w many", self.most, 0),
        ):
            caption = QLabel(text)
            caption.setBuddy(widget)
            top.addWidget(caption)
            top.addWidget(widget, stretch)
            top.addSpacing(6)
        top.addWidget(self.continuous)
        left = QWidget()
        listing = QVBoxLayout(left)
        listing.setContentsMargins(0, 0, 4, 0)
        listing.setSpacing(4)
        listing.addLayout(row(self.search, self.shown))
        listing.addWidget(self.table, 1)
        listing.addLayout(
            row(
                self.use_button,
                self.aside_button,
                self.outcome_button,
                None,
                self.undo_button,
                self.reset_button,
            )
        )
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(left)
        halves.addWidget(self.editor)
        halves.setSizes([570, 430])
        self.body.setSpacing(6)
        self.body.addLayout(top)
        self.body.addWidget(self.status)
        self.body.addWidget(self.warnings)
        self.body.addWidget(halves, 1)

    def _connect(self) -> None:
        self.outcome.activated.connect(lambda: self._propose_with(outcome=self.outcome.currentData()))
        self.continuous.clicked.connect(self._change_kind)
        self.most.activated.connect(self._change_count)
        self.cluster.activated.connect(self._change_cluster)
        self.search.textChanged.connect(self._list_columns)
        self.shown.activated.connect(self._list_columns)
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        self.table.toggled.connect(self._toggle_selected)
        self.columns.ticked.connect(lambda name, used: self._use([name], used))
        self.editor.changed.connect(self._edit)
        self.busy.stop.clicked.connect(self._proposal_stopped)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)

    def _propose(self, wanted: _State, keep_uses: bool = True) -> None:
        survey, settings = self._survey, wanted.preparation
        assert survey is not None

        def work(job: Control) -> _State:
            proposal = propose(
                survey,
                settings.outcome,
                continuous=settings.continuous,
                most=wanted.most,
                progress=job.progress,
            )
            return wanted._replace(preparation=with_edits(proposal, settings, wanted.edited, keep_uses))

        self.run_job("Looking at the columns…", work, self._show_proposal)

    def _propose_with(self, **settings: object) -> None:
        self._propose(self._history[-1]._replace(preparation=self.preparation.but(**settings)))

    def _make_outcome(self) -> None:
        self._propose_with(outcome=self.table.selected()[0])

    def _change_kind(self, continuous: bool) -> None:
        self._propose(_State(self.preparation.but(continuous=continuous), most=self._history[-1].most))

    def _change_count(self) -> None:
        self._propose(self._history[-1]._replace(most=self.most.currentData()), keep_uses=False)

    def _reset(self) -> None:
        self._propose(_State(Preparation(outcome=self.preparation.outcome)))

    def _proposal_stopped(self) -> None:
        if self._history:
            self._show_settings()
        else:
            self.error.say("The columns have not been looked at: go back, then on again.")

    def _show_proposal(self, state: _State) -> None:
        survey = self._survey
        assert survey is not None
        if not self._history:
            self._reviews = {review.column.name: review for review in reviews_of(survey)}
            titles = {column.name: column.caption for column in survey.columns}
            possible = {name: titles[name] for name, review in self._reviews.items() if review.can_be_outcome}
            self.outcome.offer({None: "None in particular", **possible})
            grouping = {c.name: titles[c.name] for c in survey.columns if 2 < c.size <= survey.rows}
            self.cluster.offer({None: "None", **grouping})
            self.scroller.widget().setEnabled(True)
        self._go_to(state)
        self._list_columns()
        self.completeChanged.emit()

    def _change_cluster(self) -> None:
        name, now = self.cluster.currentData(), self._history[-1]
        if name and name == self.preparation.outcome:
            self.show_error(UserError(f'"{name}" is the outcome: choose another column for the clusters.'))
        elif name != self.preparation.cluster:
            aside = [editing.set_aside(self.preparation.choice(name))] if name else []
            preparation = self.preparation.with_choices(aside).but(cluster=name, stratum=None)
            self._go_to(now._replace(preparation=preparation, edited=now.edited | {c.name for c in aside}))

    def _toggle_selected(self) -> None:
        selected = self._with_choices(self.table.selected())
        self._use(self.table.selected(), not all(choice.used for _, choice in selected))

    def _use(self, names: list[str], used: bool) -> None:
        use: Use | None = "excluded" if not used else "continuous" if self.preparation.continuous else None
        self.editor.apply(
            lambda review, choice: editing.used_as(review, choice, use), self._with_choices(names)
        )

    def _edit(self, choices: list[ColumnChoice]) -> None:
        now = self._history[-1]
        preparation = now.preparation.with_choices(choices)
        if preparation != now.preparation:
            self._go_to(now._replace(preparation=preparation, edited=now.edited | {c.name for c in choices}))
        else:
            self._show_selected()

    def _undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._go_to(self._history.pop())

    def _go_to(self, state: _State) -> None:
        survey, preparation = self._survey, state.preparation
        assert survey is not None
        self.stop_job()
        self._history.append(state)
        self._counted = None
        self.clear_errors()
        self._show_settings()
        self.columns.show(survey, preparation, None)
        self._show_selected()
        self.counter.request(
            lambda _: (
                counted := coverage_of(survey, preparation),
                warnings_for(survey, preparation, counted),
            )
        )

    def _show_settings(self) -> None:
        self.outcome.choose(self.preparation.outcome)
        self.cluster.choose(self.preparation.cluster)
        self.most.choose(self._history[-1].most)
        self.continuous.setChecked(self.preparation.continuous)
        self.undo_button.setEnabled(len(self._history) > 1)

    def _show_count(self, result: tuple[Coverage, list[Remark]]) -> None:
        survey, (counted, warnings) = self._survey, result
        assert survey is not None
        self._counted = counted
        self.columns.show(survey, self.preparation, counted)
        used = len(self.preparation.used) - len(counted.constant)
        costs = [f"{name[-40:]} ({counted.gaps[name]:,})" for name in counted.costliest()]
        example = "Simulated example: " if survey.simulated else ""
        lost = f" Most rows are lost to {', '.join(costs)}." if costs else ""
        self.status.setText(
            f"{example}{used:,} of {len(survey.columns):,} columns and {counted.rows_used:,} of "
            f"{survey.rows:,} rows ({counted.rows_used * 100 // survey.rows}%) are used.{lost}"
        )
        self.status.show()
        self.warnings.setText(sentences(warnings))
        self.warnings.setVisible(bool(warnings))

    def _list_columns(self) -> None:
        if not self._history:
            return
        before = self.table.selected()
        self.columns.list_only(names := self.columns.matching(self.search.text(), self.shown.currentData()))
        used = {choice.name for choice in self.preparation.used}
        if first := [
            name for name in (*before[:1], *(n for n in names if n in used), *names[:1]) if name in names
        ]:
            self.table.select(first[0])
        self._show_selected()

    def _show_selected(self) -> None:
        if self._history:
            selected = self._with_choices(self.table.selected())
            self.editor.show_columns(selected, self.preparation.continuous)
            self.outcome_button.setEnabled(len(selected) == 1 and selected[0][0].can_be_outcome)

    def _with_choices(self, names: list[str]) -> list[tuple[Review, ColumnChoice]]:
        choices = {choice.name: choice for choice in self.preparation.columns}
        return [(self._reviews[name], choices[name]) for name in names]


def _column_choice(name: str, meaning: str) -> Choice:
    """A list of columns that stays narrow, however long their labels."""
    choice = Choice({}, name)
    choice.setToolTip(meaning)
    choice.setAccessibleDescription(meaning)
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    choice.setMinimumContentsLength(12)
    choice.setStyleSheet("combobox-popup: 0")  # a scrolling list, not a menu as tall as the screen
    choice.setMaxVisibleItems(18)
    choice.view().setTextElideMode(Qt.TextElideMode.ElideMiddle)
    choice.view().setMinimumWidth(440)
    return choice
