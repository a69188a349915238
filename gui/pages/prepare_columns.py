"""The list of a survey's columns, with what is proposed for each."""

from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView

from engine.survey.choices import ColumnChoice, Preparation
from engine.survey.preparing.coverage import Coverage
from engine.survey.preparing.levels import missing_count
from engine.survey.preparing.record import treatment_of
from engine.survey.table import Survey
from engine.survey.wordings import sentences
from gui.theme import colours
from gui.widgets.text import tooltip

Role = Qt.ItemDataRole
Index = QModelIndex | QPersistentModelIndex
HEADINGS = ("Column", "Gaps", "What is done, or why not")
NAME, GAPS, WHY = range(3)
SHOWN = {"all": "All columns", "used": "Used", "aside": "Set aside", "costly": "Costing rows"}


class ColumnsModel(QAbstractTableModel):
    ticked = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self._choices: dict[str, ColumnChoice] = {}
        self._texts: dict[str, tuple[str, ...]] = {}  # worked out only for the rows in view
        self._gaps: dict[str, int] = {}

    def show(self, survey: Survey, preparation: Preparation, counted: Coverage | None) -> None:
        self._survey, self._outcome = survey, preparation.outcome
        self._choices = {choice.name: choice for choice in preparation.columns}
        self._gaps = counted.gaps if counted else self._gaps
        self._texts = {}
        if self.names:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.names) - 1, WHY))

    def matching(self, search: str, shown: str) -> list[str]:
        words, names = search.casefold().split(), []
        for name, choice in self._choices.items():
            why = "" if choice.used else sentences(treatment_of(self._survey.named[name], choice))
            text = f"{name} {self._survey.named[name].label} {why}".casefold()
            wanted = {"used": choice.used, "aside": not choice.used, "costly": self._gaps.get(name)}
            if wanted.get(shown, True) and all(word in text for word in words):
                names.append(name)
        return sorted(names, key=lambda name: -self._gaps[name]) if shown == "costly" else names

    def list_only(self, names: list[str]) -> None:
        self.beginResetModel()
        self.names = names
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.names)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return (
            HEADINGS[section]
            if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsUserCheckable if index.column() == NAME else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        choice = self._choices[self.names[index.row()]]
        if role == Role.DisplayRole:
            return self._row(choice)[index.column()]
        if role == Role.ToolTipRole:
            return tooltip(self._row(choice)[index.column()])
        if role == Role.CheckStateRole and index.column() == NAME:
            return Qt.CheckState.Checked if choice.used else Qt.CheckState.Unchecked
        if role == Role.ForegroundRole and not choice.used:
            return QColor(colours().muted)
        if role == Role.TextAlignmentRole and index.column() == GAPS:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.ticked.emit(self.names[index.row()], Qt.CheckState(value) == Qt.CheckState.Checked)
        return True

    def _row(self, choice: ColumnChoice) -> tuple[str, ...]:
        if choice.name not in self._texts:
            column = self._survey.named[choice.name]
            gaps = max(self._gaps.get(choice.name, 0), missing_count(column, choice))
            self._texts[choice.name] = (
                column.caption,
                f"{gaps:,}" if gaps else "",
                ("The outcome. " if choice.name == self._outcome else "")
                + sentences(treatment_of(column, choice)),
            )
        return self._texts[choice.name]


class ColumnsView(QTableView):
    """Space uses or sets aside every selected column."""

    toggled = Signal()

    def __init__(self, columns: ColumnsModel) -> None:
        super().__init__()
        self.columns = columns
        self.setModel(columns)
        self.setAccessibleName("Columns of the file")
        self.setAccessibleDescription("Space uses or sets aside the selected columns.")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setMinimumHeight(110)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        for section in (NAME, WHY):
            header.setSectionResizeMode(section, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(GAPS, self.fontMetrics().horizontalAdvance("000,000") + 12)

    def selected(self) -> list[str]:
        rows = {index.row() for index in self.selectedIndexes()}
        return [self.columns.names[row] for row in sorted(rows)]

    def select(self, name: str) -> None:
        flag = QItemSelectionModel.SelectionFlag
        index = self.columns.index(self.columns.names.index(name), NAME)
        self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and event.modifiers() == Qt.KeyboardModifier.NoModifier:
            self.toggled.emit()
        else:
            super().keyPressEvent(event)
