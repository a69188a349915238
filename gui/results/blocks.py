"""The datasheet's paragraphs, tables and charts as widgets."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QScrollArea,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from engine.datasheet.charts.shapes import Plot
from engine.datasheet.model import (
    Block,
    Bullets,
    Exhibit,
    Facts,
    Grade,
    Grades,
    KeyFigures,
    Paragraph,
    Section,
    Subheading,
    Table,
)
from engine.support.messages import Text, tr
from gui.plots.forest import ROW_LINES, ForestCanvas
from gui.plots.network import NetworkCanvas
from gui.plots.panel import ChartPanel
from gui.plots.pens import PIXELS_PER_POINT
from gui.plots.plot import PlotCanvas
from gui.widgets.text import heading, hint, label
from gui.widgets.wording import put

ROLES = {"body": "", "note": "hint", "warning": "warning"}
TONES = {
    "good": "good news",
    "mixed": "warning",
    "bad": "bad news",
    "unknown": "verdict",
    "neutral": "verdict",
}
ALIGNMENTS = {
    "l": Qt.AlignmentFlag.AlignLeft,
    "c": Qt.AlignmentFlag.AlignHCenter,
    "r": Qt.AlignmentFlag.AlignRight,
}
CHART_FURNITURE = 160  # pixels of title, axis and legend
NETWORK_HEIGHT = 520
TALLEST_TABLE = 440
LONG_TABLE = 30  # rows


def column(*parts: QWidget, top: bool = False) -> QWidget:
    """With `top`, spare room is left below the parts, and not shared among them."""
    holder = QWidget()
    layout = QVBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        layout.addWidget(part)
    if top:
        layout.addStretch(1)
    return holder


def scrolling(content: QWidget, name: Text) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    put(area.setAccessibleName, name)
    area.setWidget(content)
    return area


def section_widget(section: Section) -> QWidget:
    holder = QWidget()
    layout = QVBoxLayout(holder)
    layout.setSpacing(10)
    layout.addWidget(label(section.question or section.title, scale=1.2, bold=True))
    if section.answer:
        layout.addWidget(label(section.answer, "verdict"))
    layout.addStretch(1)
    blocks = iter(section.blocks)

    def add_more() -> None:
        """Up to the next picture or long table, so that the window answers between them."""
        for block in blocks:
            layout.insertWidget(layout.count() - 1, block_widget(block))
            if isinstance(block, Exhibit) or (isinstance(block, Table) and len(block.rows) > LONG_TABLE):
                QTimer.singleShot(0, holder, add_more)
                return

    add_more()
    return holder


def block_widget(block: Block) -> QWidget:
    match block:
        case Paragraph():
            return label(block.text, ROLES[block.kind])
        case Subheading():
            return heading(block.text)
        case Bullets():
            marks = (f"{place}." if block.numbered else "•" for place in range(1, len(block.items) + 1))
            return _pairs([(label(mark), label(item)) for mark, item in zip(marks, block.items, strict=True)])
        case Facts():
            return _pairs([(label(term, bold=True), label(value)) for term, value in block.rows], 200)
        case Table():
            title, note = (
                [heading(block.title)] if block.title else [],
                [hint(block.note)] if block.note else [],
            )
            return column(*title, TableView(block), *note)
        case Exhibit():
            return _exhibit(block)
        case KeyFigures():
            return _key_figures(block)
        case Grades():
            return _pairs([(_rating(grade), label(grade.text)) for grade in block.rows], 170)


def _key_figures(block: KeyFigures) -> QWidget:
    holder = QWidget()
    cards = QHBoxLayout(holder)
    cards.setContentsMargins(0, 0, 0, 0)
    cards.setSpacing(24)
    for figure in block.figures:
        value = label(figure.value, "figure", scale=1.7, bold=True)
        cards.addWidget(column(label(figure.label, bold=True), value, label(figure.meaning), top=True), 1)
    return holder


def _rating(grade: Grade) -> QWidget:
    badge = label(f"{grade.subject}\n{grade.rating}", TONES[grade.tone], bold=True)
    badge.setStyleSheet("padding: 4px 8px")
    return badge


def _pairs(rows: list[tuple[QWidget, QWidget]], first_width: int = 0) -> QWidget:
    holder = QWidget()
    grid = QGridLayout(holder)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(4)
    grid.setColumnMinimumWidth(0, first_width)
    grid.setColumnStretch(1, 1)
    for row, (first, second) in enumerate(rows):
        grid.addWidget(first, row, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(second, row, 1)
    return holder


def _exhibit(exhibit: Exhibit) -> QWidget:
    charts = QWidget()
    side_by_side = QHBoxLayout(charts)
    side_by_side.setContentsMargins(0, 0, 0, 0)
    for chart in exhibit.charts:
        rows = len(chart.rows) if isinstance(chart, Plot) else 0
        canvas = ForestCanvas() if rows else PlotCanvas() if isinstance(chart, Plot) else NetworkCanvas()
        panel = ChartPanel(canvas, wheel_zooms=False)
        panel.show_chart(chart, exhibit.title, exhibit.reading)
        height = (
            chart.height * PIXELS_PER_POINT + CHART_FURNITURE if isinstance(chart, Plot) else NETWORK_HEIGHT
        )
        by_rows = CHART_FURNITURE + rows * ROW_LINES * canvas.fontMetrics().height()
        panel.setFixedHeight(round(max(height, by_rows)))
        side_by_side.addWidget(panel, 1)
    titled = isinstance(exhibit.charts[0], Plot) and exhibit.charts[0].title
    return column(*([heading(exhibit.title)] if titled else []), charts, hint(exhibit.reading))


class TableView(QTableWidget):
    """As tall as its rows, up to a limit from which it scrolls."""

    def __init__(self, table: Table) -> None:
        super().__init__(len(table.rows), len(table.header))
        self._widths = table.widths or (1.0,) * len(table.header)
        self.setAccessibleName(table.title or tr("Table"))
        self.setHorizontalHeaderLabels(list(table.header))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap)  # type: ignore[operator]
        aligned = [
            ALIGNMENTS[way] | Qt.AlignmentFlag.AlignVCenter for way in table.align or "l" * len(table.header)
        ]
        for row, cells in enumerate(table.rows):
            for place, text in enumerate(cells):
                item = QTableWidgetItem(text)
                item.setTextAlignment(aligned[place])
                if (row, place) in table.marked:
                    font = item.font()
                    font.setBold(True)
                    item.setFont(font)
                self.setItem(row, place, item)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() == event.oldSize().width():
            return
        header, metrics, lines = self.horizontalHeader(), self.fontMetrics(), []
        for place, share in enumerate(self._widths):
            width = int(self.viewport().width() * share / sum(self._widths))
            self.setColumnWidth(place, width)
            title = self.model().headerData(place, Qt.Orientation.Horizontal)
            lines.append(metrics.boundingRect(0, 0, width - 12, 0, Qt.TextFlag.TextWordWrap, title).height())
        header.setFixedHeight(max(lines) + 8)
        self.resizeRowsToContents()
        self.setFixedHeight(min(TALLEST_TABLE, header.height() + self.verticalHeader().length() + 4))
