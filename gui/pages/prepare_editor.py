"""Change how the selected columns are used."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QVBoxLayout, QWidget

from engine.errors import UserError
from engine.messages import Message
from engine.survey.choices import ColumnChoice
from engine.survey.preparing import editing
from engine.survey.preparing.levels import levels_of
from engine.survey.preparing.record import treatment_of
from engine.survey.preparing.review import Review
from engine.survey.preparing.treatments import in_ranges
from engine.survey.wordings import NO_ANSWER, NOT_ASKED, sentences
from gui.pages.prepare_answers import AnswersTable
from gui.widgets.buttons import button, row
from gui.widgets.inputs import Choice
from gui.widgets.text import ErrorLabel, hint, label

Edit = Callable[[Review, ColumnChoice], ColumnChoice]
USES = {
    "categorical": Message("Categories"),
    "binned": Message("Number ranges"),
    "continuous": Message("Numbers"),
    "excluded": Message("Set aside"),
}
GAP_LEVELS = {
    "": "Leave rows out",
    **{str(level): f'Keep as "{level}"' for level in (NOT_ASKED, NO_ANSWER, "No")},
}
GROUPS = {count: f"{count} equal groups" if count else "As typed" for count in (None, *range(2, 11))}
VARIOUS = {None: "(various)"}


class Entry(QLineEdit):
    """Enter applies what was typed, and does not turn the page."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()


class ColumnEditor(QWidget):
    """Every setting applies to all the selected columns; the answers are shown when there is one."""

    changed = Signal(list)  # the new choices

    def __init__(self) -> None:
        super().__init__()
        self._selected: list[tuple[Review, ColumnChoice]] = []
        self.title, self.treatment, self.error = label(bold=True), hint(), ErrorLabel()
        self.use = Choice({}, "Use the column as")
        self.gaps = Choice({}, "What to do with rows that have no answer")
        self.groups = Choice(GROUPS, "Cut into equal groups")
        self.cuts = Entry("Numbers at which new ranges start", "such as 18.5; 25; 30")
        self.rare = Choice({}, "Merge answers given by fewer rows than this")
        self.missing = Entry("Values that mean missing", "such as 98; 99")
        self.answers = AnswersTable()
        self.merge = button("Mer&ge", self._merge, "Merge the selected answers into one")
        self.rename = button("R&ename", self.answers.rename_current, "Rename the selected answer")
        self.approve = button(
            Message("Show these answers"),
            lambda: self.apply(lambda _, c: editing.approved(c)),
            Message("They are not personal, so the results may show them"),
        )
        self.advice = hint("Unticked answers count as missing.")

        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        grid.setColumnStretch(3, 1)
        self._captions: dict[QWidget, QLabel] = {}
        for text, widget, line, place in (
            ("Use &as", self.use, 0, 0),
            ("Ga&ps", self.gaps, 0, 2),
            ("&Ranges", self.groups, 1, 0),
            ("Cut at", self.cuts, 1, 2),
            ("Rare", self.rare, 2, 0),
            ("M&issing", self.missing, 2, 2),
        ):
            self._captions[widget] = QLabel(text)
            self._captions[widget].setBuddy(widget)
            widget.setMinimumWidth(100)
            grid.addWidget(self._captions[widget], line, place)
            grid.addWidget(widget, line, place + 1)
        foot = row(self.merge, self.rename)
        foot.addWidget(self.advice, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self.title)
        layout.addWidget(self.treatment)
        layout.addLayout(row(self.approve, None))
        layout.addLayout(grid)
        layout.addWidget(self.error)
        layout.addWidget(self.answers, 1)
        layout.addLayout(foot)
        layout.addStretch()
        self._connect()

    def show_columns(self, selected: list[tuple[Review, ColumnChoice]], continuous: bool) -> None:
        self._selected = selected
        self.error.say()
        choices = [choice for _, choice in selected]
        used = [choice for choice in choices if choice.used]
        uses = {
            use: words
            for use, words in USES.items()
            if use == "excluded" or (use == "continuous") == continuous
        }
        _offer(self.use, uses, {choice.use for choice in choices})
        _offer(self.gaps, GAP_LEVELS, {choice.gap_level for choice in used})
        rare = {choice.rare_below for choice in used}
        thresholds = sorted({5, 10, 20, 50, 100, 200, 500, *rare} - {0})
        _offer(self.rare, {0: "Keep all", **{n: f"Merge below {n:,}" for n in thresholds}}, rare)
        self.groups.choose(None)
        single = len(selected) == 1
        hidden = single and choices[0].private and not used
        binned = any(choice.use == "binned" for choice in used)
        for widget, shown in (
            (self.use, bool(selected)),
            (self.gaps, bool(used) and not continuous),
            (self.rare, bool(used) and not continuous),
            (self.groups, binned),
            (self.cuts, binned),
            (self.missing, single and bool(used) and not choices[0].private),
        ):
            widget.setVisible(shown)
            self._captions[widget].setVisible(shown)
        self.approve.setVisible(any(choice.hidden for choice in used))
        self.answers.setVisible(single and not hidden)
        self.answers.clearSelection()
        for part in (self.merge, self.rename, self.advice):
            part.setVisible(single and not hidden and not continuous)
        self.cuts.setText(editing.cuts_text(choices[0]) if single else "")
        if single:
            column, choice = selected[0][0].column, choices[0]
            self.title.setText(column.title if len(column.title) <= 120 else f"{column.title[:119]}…")
            self.treatment.setText(sentences(treatment_of(column, choice)))
            self.missing.setText("; ".join(choice.missing_codes))
            self.answers.show_answers(choice, [] if hidden else levels_of(column, choice).answers)
        else:
            self.title.setText(f"{len(selected):,} columns selected" if selected else "No column is selected")
            self.treatment.setText("Select several with Ctrl or Shift to change them together.")

    def apply(self, edit: Edit, columns: list[tuple[Review, ColumnChoice]] | None = None) -> None:
        """Edit the columns that allow it, and say why the first of the others does not."""
        choices, refusals = [], []
        for review, choice in self._selected if columns is None else columns:
            try:
                choices.append(edit(review, choice))
            except UserError as error:
                refusals.append(str(error))
        if choices:
            self.changed.emit(choices)
        if refusals:
            more = (
                f" ({len(refusals) - 1} more columns were also left as they were.)"
                if len(refusals) > 1
                else ""
            )
            self.error.say(refusals[0] + more)

    def _connect(self) -> None:
        self.use.activated.connect(self._use_chosen)
        self.gaps.activated.connect(lambda: self._set("gap_level", self.gaps.currentData()))
        self.rare.activated.connect(lambda: self._set("rare_below", self.rare.currentData()))
        self.groups.activated.connect(self._groups_chosen)
        self.cuts.editingFinished.connect(partial(self._typed, self.cuts, editing.with_cuts))
        self.missing.editingFinished.connect(partial(self._typed, self.missing, editing.with_missing_codes))
        self.answers.counted.connect(
            lambda answer, on: self.apply(lambda r, c: editing.counted_as_answer(r.column, c, answer, on))
        )
        self.answers.renamed.connect(
            lambda answer, name: self.apply(lambda _, c: editing.renamed(c, [answer], name))
        )

    def _use_chosen(self) -> None:
        use, before = self.use.currentData(), {choice.use for _, choice in self._selected}
        self.use.choose(before.pop() if len(before) == 1 else None)  # until the change is accepted
        if use:
            self.apply(lambda review, choice: editing.used_as(review, choice, use))

    def _set(self, field: str, value: object) -> None:
        if value is not None:
            self.apply(lambda _, choice: choice.but(**{field: value}) if choice.used else choice)

    def _groups_chosen(self) -> None:
        if groups := self.groups.currentData():
            self.apply(lambda r, c: in_ranges(r.column, c, groups) if c.use == "binned" else c)

    def _typed(self, entry: Entry, edit: Callable[..., ColumnChoice]) -> None:
        if entry.isModified():
            text = entry.text()
            entry.setModified(False)
            self.apply(
                lambda r, c: edit(r.column, c, text) if entry is self.missing or c.use == "binned" else c
            )

    def _merge(self) -> None:
        self.apply(lambda _, choice: editing.merged(choice, self.answers.selected()))


def _offer(box: Choice, options: dict, current: set) -> None:
    box.offer(options if len(current) < 2 else VARIOUS | options)
    box.choose(next(iter(current)) if len(current) == 1 else None)
