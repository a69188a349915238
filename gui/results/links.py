"""The learned network: its picture, a search for any variable, and a table of the same links."""

from dataclasses import replace
from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QMenu,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from engine.analyses.links.findings import LIKELY, LearnedNetwork, Link
from engine.analyses.links.sheet import statements
from engine.analyses.links.sheet.outcome import outcome_picture
from engine.analyses.links.sheet.pictures import FAINTEST, drawings, neighbourhood
from engine.datasheet.charts.shapes import NetworkDrawing, RoutedLink, VariableBox
from engine.graphs.rules import corrections_to
from engine.support.messages import Message, Text, tr
from gui.jobs import Latest
from gui.plots.network import NetworkCanvas
from gui.plots.panel import ChartPanel
from gui.report import Report
from gui.results.blocks import column
from gui.widgets.buttons import button
from gui.widgets.inputs import Choice, ColumnFinder, ShareSlider
from gui.widgets.tabs import LateTab
from gui.widgets.text import caption, hint, label
from gui.widgets.wording import put

PROMPT = Message("Click a box to see its neighbours. Click a link that cannot be right, and correct it.")
SIDE_WIDTH = 340


class LinksTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, 2)
        put(self.setAccessibleName, Message("Links"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.sectionResized.connect(self.resizeRowsToContents, Qt.ConnectionType.QueuedConnection)

    def list_links(self, network: LearnedNetwork, links: list[Link]) -> None:
        self.clearSelection()
        self.setHorizontalHeaderLabels([tr("Link"), tr("Confidence")])
        self.setColumnHidden(1, network.resampled is None)
        self.setRowCount(len(links))
        for row, link in enumerate(links):
            trust = QTableWidgetItem(statements.trust(link))
            trust.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.setItem(row, 0, QTableWidgetItem(statements.relation(network, link)))
            self.setItem(row, 1, trust)
        self.resizeColumnToContents(1)
        self.resizeRowsToContents()


class NetworkTab(LateTab):
    corrected = Signal(object)  # the rules that the user chose for a link

    def build(self) -> None:
        self._drawings: list[NetworkDrawing] = []
        self.shown: list[RoutedLink] = []
        self.corrections = QMenu(self)
        self.canvas = NetworkCanvas()
        self.canvas.picked.connect(self._pick)
        self.canvas.variable_picked.connect(self._pick_variable)
        self.canvas.menu_wanted.connect(lambda: self.corrections.popup(QCursor.pos()))
        self.chart = ChartPanel(self.canvas)
        self.reading = label(role="hint", scale=0.9)
        self.answer = label()
        self.warnings = label(role="warning", scale=0.9)
        self.warnings.setStyleSheet("padding: 3px 6px")
        self.part = Choice({}, Message("Part of the network"))
        self.variable = ColumnFinder(Message("Find a variable"), browses=True)
        self.whole = button(Message("Show everythin&g"), lambda: self.variable.choose(None))
        self.confidence = ShareSlider(
            Message("Least confidence of the links shown"),
            LIKELY,
            Message("confidence {share:.0%} or more"),
            round(FAINTEST * 100),
            99,
        )
        for signal in (
            self.part.currentIndexChanged,
            self.variable.currentIndexChanged,
            self.confidence.changed,
        ):
            signal.connect(self._draw)
        self._layouts = Latest(self)
        self._layouts.succeeded.connect(lambda _: self._draw())
        self.table = LinksTable()
        self.table.itemSelectionChanged.connect(self._show_picked)
        self.prompt = hint(PROMPT)
        self.correct = button(Message("&Correct this link"), lambda: None)
        self.correct.setMenu(self.corrections)
        self._lay_out()

    def _lay_out(self) -> None:
        self._side = QWidget()
        self._side.setFixedWidth(SIDE_WIDTH)
        beside = QVBoxLayout(self._side)
        beside.setContentsMargins(0, 0, 0, 0)
        for part in (
            self.variable,
            self.whole,
            self.part,
            self.confidence,
            self.table,
            self.prompt,
            self.correct,
        ):
            beside.addWidget(part)
        columns = QHBoxLayout()
        columns.addWidget(column(self.chart, self.reading), 1)
        columns.addWidget(self._side)
        layout = QVBoxLayout(self)
        layout.addWidget(self.answer, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self.warnings)
        layout.addLayout(columns, 1)

    def show_report(self, report: Report) -> None:
        network, self._paper = report.findings.network, report.datasheet.paper
        assert network is not None
        self._network, self._drawings = network, drawings(network, self._paper)
        self._neighbourhoods: dict[int, NetworkDrawing] = {}
        self._links = {frozenset((link.source, link.target)): link for link in network.links}
        self.answer.setText(statements.answer(network))
        self.warnings.say(" ".join(statements.warnings(report.findings)))
        part = Message("Part {part} of {parts}", parts=len(self._drawings))
        parts: dict[int | None, Text] = {n: part.given(part=n + 1) for n in range(len(self._drawings))}
        parts = {0: Message("The whole network")} if len(parts) == 1 else parts
        self._causes = outcome_picture(report.findings)
        self.part.offer(({None: self._causes.title} if self._causes else {}) | parts)
        self.variable.offer_sorted(dict(enumerate(network.labels)))
        self.chart.setVisible(bool(self._drawings))
        self.reading.hide()
        self._side.setVisible(bool(self._drawings))
        if self._drawings:
            self._draw()

    def _draw(self) -> None:
        network, focus, part = self._network, self.variable.currentData(), self.part.currentData()
        causes = self._causes if focus is None and part is None else None
        sliding = network.resampled is not None and causes is None
        least = self.confidence.share if sliding else 0.0
        title: Text = Message("Links with a confidence of {least:.0%} or more", least=least)
        if causes:
            drawing, title = cast(NetworkDrawing, causes.charts[0]), causes.title
        elif focus is None:
            drawing = self._drawings[part]
            title = title if sliding else Message("Links from a single search")
        elif focus not in self._neighbourhoods:
            known, paper = self._neighbourhoods, self._paper
            self._layouts.request(lambda _: known.setdefault(focus, neighbourhood(network, focus, paper)))
            return
        else:
            drawing = self._neighbourhoods[focus]
            title = Message("“{variable}” and its neighbours", variable=network.labels[focus])
        self.reading.say(causes.reading if causes else "")
        self.confidence.setVisible(sliding)
        self.whole.setVisible(focus is not None)
        self.part.setVisible(focus is None and self.part.count() > 1)
        self.shown = [
            link for link in drawing.links if link.confidence >= least and focus in (None, *link.ends)
        ]
        reading = Message("The table beside it lists the same links.")
        self.chart.show_chart(replace(drawing, threshold=least), title, reading)
        self.canvas.fade_all_but(self.shown)
        # An arrow for a headline's whole effect may be no link of the network.
        self.shown = [link for link in self.shown if frozenset(link.ends) in self._links]
        self.canvas.ring(focus)
        self.table.list_links(network, [self._links[frozenset(link.ends)] for link in self.shown])
        self._show_picked()

    def _pick(self, link: RoutedLink | None) -> None:
        if link not in self.shown:
            self.table.clearSelection()
        else:
            self.table.selectRow(self.shown.index(link))

    def _pick_variable(self, node: VariableBox) -> None:
        self.variable.choose(None if node.variable == self.variable.currentData() else node.variable)

    def _show_picked(self) -> None:
        rows = self.table.selectionModel().selectedRows()
        picked = self.shown[rows[0].row()] if rows else None
        self.canvas.highlight(picked)
        self.correct.setEnabled(picked is not None)
        self.corrections.clear()
        if picked is not None:
            network, link = self._network, self._links[frozenset(picked.ends)]
            ends = {network.names[v]: network.labels[v] for v in (link.source, link.target)}
            for sentence, rules in corrections_to(ends, link.directed):
                self.corrections.addAction(
                    caption(str(sentence)), lambda rules=rules: self.corrected.emit(rules)
                )
