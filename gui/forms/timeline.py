"""A row for each column and a button for each stage, so that a correction is one click."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from engine.graphs.timeline import UNSURE, Timeline
from engine.support.messages import Message, tr
from gui.theme import colours
from gui.widgets.text import tooltip
from gui.widgets.wording import put

MARK = Qt.ItemDataRole.UserRole  # "", "proposed" or "settled"
STAGE_WIDTH = 92
RADIUS = 6.0


class _Buttons(QStyledItemDelegate):
    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        if index.column() == 0:
            return
        mark, theme, cell = index.data(MARK), colours(), QRectF(option.rect)  # type: ignore[attr-defined]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if mark == "proposed":
            painter.fillRect(cell.adjusted(2, 1, -2, -1), QColor(theme.warning_tint))
            painter.setPen(QColor(theme.text))
            painter.drawText(cell.center() + QPointF(2 * RADIUS, RADIUS - 1), "?")
        ink = theme.muted if index.column() == index.model().columnCount() - 1 else theme.accent
        painter.setPen(QPen(QColor(ink if mark else theme.line), 1.3))
        painter.setBrush(QColor(ink if mark == "settled" else theme.paper))
        painter.drawEllipse(cell.center(), RADIUS, RADIUS)
        if mark == "proposed":
            painter.setBrush(QColor(theme.accent))
            painter.drawEllipse(cell.center(), RADIUS / 3, RADIUS / 3)
        painter.restore()


class TimelineTable(QTableWidget):
    """A click, a digit or a sideways arrow moves the selected rows. Rows keep their places meanwhile."""

    moved = Signal(list, object)  # the names, and their stage or None

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self._timeline = Timeline()
        self._marked: dict[int, tuple[int, str, str]] = {}  # each row's column, mark and stage's name
        put(self.setAccessibleName, Message("Time order"))
        self.setItemDelegate(_Buttons(self))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(140)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap)  # type: ignore[operator]
        header.setDefaultSectionSize(STAGE_WIDTH)
        header.setFixedHeight(2 * self.fontMetrics().height() + 8)

    def list_columns(
        self, timeline: Timeline, captions: Mapping[str, str], stressed: Collection[str]
    ) -> None:
        self.names = timeline.in_order(list(captions))
        self.clear()
        self._marked.clear()
        self.setRowCount(len(self.names))
        self.setColumnCount(1)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for row, name in enumerate(self.names):
            item = QTableWidgetItem(captions[name])
            item.setToolTip(tooltip(captions[name]))
            font = self.font()
            font.setBold(name in stressed)
            item.setFont(font)
            self.setItem(row, 0, item)
        self.show_timeline(timeline)

    def show_timeline(self, timeline: Timeline) -> None:
        self._timeline, stages = timeline, [*timeline.stages, UNSURE]
        self.setColumnCount(1 + len(stages))
        titles = [str(stage.name) for stage in stages]
        self.setHorizontalHeaderLabels([tr("Column"), *titles])
        for column, stage in enumerate(stages, 1):
            self.horizontalHeaderItem(column).setToolTip(tooltip(stage.meaning))  # type: ignore[union-attr]
        proposed = timeline.proposed
        for row, name in enumerate(self.names):
            own = self._column_of(name)
            marked = own, "proposed" if name in proposed else "settled", titles[own - 1]
            if (before := self._marked.get(row)) == marked:
                continue
            if before:
                self.takeItem(row, before[0])
            item, self._marked[row] = QTableWidgetItem(), marked
            item.setData(MARK, marked[1])
            item.setData(Qt.ItemDataRole.AccessibleTextRole, marked[2])
            self.setItem(row, own, item)

    def show_matching(self, text: str, among: Collection[str]) -> None:
        for row, name in enumerate(self.names):
            matches = text.casefold() in self.model().index(row, 0).data().casefold()
            self.setRowHidden(row, not (matches and name in among))

    def reword(self) -> None:
        self.show_timeline(self._timeline)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.column() < 1 or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        if self.names[index.row()] not in self._selected():
            self.clearSelection()
        self._move(self._selected() or [self.names[index.row()]], index.column())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A hand that slips while it clicks a button must not select rows."""
        if self.columnAt(round(event.position().x())) == 0:
            super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        names = self._selected() or self.names[max(self.currentRow(), 0) :][:1]
        sideways = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if names and sideways:
            self._move(names, self._column_of(names[0]) + sideways)
        elif names and event.text().isdecimal():
            self._move(names, int(event.text()))
        else:
            super().keyPressEvent(event)

    def _selected(self) -> list[str]:
        rows = (index.row() for index in self.selectionModel().selectedRows())
        return [self.names[row] for row in rows if not self.isRowHidden(row)]

    def _column_of(self, name: str) -> int:
        stage = self._timeline.stage_of(name)
        return self.columnCount() - 1 if stage is None else 1 + stage

    def _move(self, names: list[str], column: int) -> None:
        if 1 <= column < self.columnCount():
            self.moved.emit(names, None if column == self.columnCount() - 1 else column - 1)
