"""The learned network: its picture, a confidence slider, and a table of the same links."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from engine.analyses.links.findings import LIKELY
from engine.datasheet.charts.shapes import NetworkDrawing, NodeBox, RoutedLink
from engine.datasheet.network import words
from engine.datasheet.network.pictures import FAINTEST, drawings
from engine.messages import Message
from gui.plots.network import NetworkCanvas, touches
from gui.plots.panel import ChartPanel
from gui.report import Report
from gui.widgets.inputs import Choice, ShareSlider
from gui.widgets.text import label, tooltip

PROMPT = "Click a link to see its votes, or a box to see only its links."
SIDE_WIDTH = 360


class NetworkTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._drawings: list[NetworkDrawing] = []
        self._resampled = False
        self.shown: list[RoutedLink] = []
        self.canvas = NetworkCanvas()
        self.canvas.picked.connect(self._pick)
        self.chart = ChartPanel(self.canvas)
        self.answer = label()
        self.warnings = label(role="warning", scale=0.9)
        self.warnings.setStyleSheet("padding: 3px 6px")
        self.part = Choice({}, "Part of the network")
        self.part.currentIndexChanged.connect(self._show_part)
        self.variable = Choice({}, "Whose links to show")
        self.variable.currentIndexChanged.connect(self._draw)
        self.canvas.variable_picked.connect(self._pick_variable)
        self.confidence = ShareSlider(
            "Least confidence of the links shown",
            LIKELY,
            Message("confidence {share:.0%} or more"),
            round(FAINTEST * 100),
            99,
        )
        self.confidence.changed.connect(self._draw)
        self.table = QTableWidget(0, 2)
        self.table.setAccessibleName("Links")
        self.table.setHorizontalHeaderLabels(["Link", "Confidence"])
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.table.verticalHeader().hide()
        self.table.setColumnWidth(1, self.fontMetrics().horizontalAdvance("Confidence") + 14)
        self.table.horizontalHeader().setHighlightSections(False)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().sectionResized.connect(
            self.table.resizeRowsToContents, Qt.ConnectionType.QueuedConnection
        )
        self.table.itemSelectionChanged.connect(self._show_votes)
        self.votes = label(PROMPT, "verdict")
        self._side = QWidget()
        self._side.setFixedWidth(SIDE_WIDTH)
        beside = QVBoxLayout(self._side)
        beside.setContentsMargins(0, 0, 0, 0)
        for part in (self.part, self.variable, self.confidence, self.table, self.votes):
            beside.addWidget(part)
        columns = QHBoxLayout()
        columns.addWidget(self.chart, 1)
        columns.addWidget(self._side)
        layout = QVBoxLayout(self)
        layout.addWidget(self.answer, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self.warnings)
        layout.addLayout(columns, 1)

    def show_report(self, report: Report) -> None:
        network, paper = report.findings.network, report.datasheet.paper
        assert network is not None
        self._drawings, self._resampled = drawings(network, paper), network.resampled is not None
        warnings = words.warnings(report.findings)
        self.answer.setText(words.answer(network))
        self.warnings.setText(" ".join(warnings))
        self.warnings.setVisible(bool(warnings))
        self.part.offer({n: f"Part {n + 1} of {len(self._drawings)}" for n in range(len(self._drawings))})
        self.part.setVisible(len(self._drawings) > 1)
        self.confidence.setVisible(self._resampled)
        self.table.setColumnHidden(1, not self._resampled)
        self.chart.setVisible(bool(self._drawings))
        self._side.setVisible(bool(self._drawings))
        if self._drawings:
            self._show_part()

    def _show_part(self) -> None:
        names = sorted(
            (node.tip for node in self._drawings[self.part.currentIndex()].nodes), key=str.casefold
        )
        self.variable.offer({"": "Links of every variable"} | {name: name for name in names})
        self._draw()

    def _draw(self) -> None:
        least = self.confidence.share if self._resampled else 0.0
        drawing = replace(self._drawings[self.part.currentIndex()], threshold=least)
        self.shown = [link for link in drawing.links if link.confidence >= least]
        for node in drawing.nodes:
            if node.tip == self.variable.currentData():
                self.shown = [link for link in self.shown if touches(link, node)]
        title = (
            f"Links with a confidence of {least:.0%} or more"
            if self._resampled
            else "Links from a single search"
        )
        self.chart.show_chart(drawing, title, "The table beside it lists the same links.")
        self.canvas.fade_all_but(self.shown)
        self.table.clearSelection()
        self.table.setRowCount(len(self.shown))
        for row, link in enumerate(self.shown):
            relation = QTableWidgetItem(link.tip.partition("\n")[0])
            relation.setToolTip(tooltip(link.tip))
            confidence = QTableWidgetItem(words.confidence_text(link.confidence))
            confidence.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.table.setItem(row, 0, relation)
            self.table.setItem(row, 1, confidence)
        self.table.resizeRowsToContents()

    def _pick(self, link: RoutedLink | None) -> None:
        if link is None:
            self.variable.choose("")
            self.table.clearSelection()
        else:
            self.table.setCurrentCell(self.shown.index(link), 0)

    def _pick_variable(self, node: NodeBox) -> None:
        self.variable.choose("" if node.tip == self.variable.currentData() else node.tip)

    def _show_votes(self) -> None:
        rows = self.table.selectionModel().selectedRows()
        link = self.shown[rows[0].row()] if rows else None
        self.canvas.highlight(link)
        self.votes.setText(link.tip if link else PROMPT)
