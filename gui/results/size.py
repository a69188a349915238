"""What a larger or smaller survey would show, and cost."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QVBoxLayout

from engine.analyses.forecast.sheet.sections.sizes import size_slider
from engine.support.messages import Message, worded
from gui.plots.panel import ChartPanel
from gui.plots.plot import PlotCanvas
from gui.report import Report
from gui.widgets.buttons import row
from gui.widgets.tabs import LateTab
from gui.widgets.text import Label, hint, label
from gui.widgets.wording import plain, put

PEOPLE = Message("P&eople to interview")


class SizeTab(LateTab):
    def build(self) -> None:
        self.sentence = label(role="verdict", scale=1.1)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        put(self.slider.setAccessibleName, plain(PEOPLE))
        self.slider.valueChanged.connect(self._draw)
        self.people = label(bold=True)
        self.people.setMinimumWidth(80)
        self.chart = ChartPanel(PlotCanvas())
        self.reading = hint()
        sliding = row(Label(PEOPLE, self.slider), self.slider, self.people)
        sliding.setStretch(1, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(sliding)
        layout.addWidget(self.sentence)
        layout.addWidget(self.chart, 1)
        layout.addWidget(self.reading)

    def show_report(self, report: Report) -> None:
        stops = size_slider(report.findings)
        assert stops is not None
        self._stops = stops
        self.slider.blockSignals(True)
        self.slider.setRange(0, len(stops.sizes) - 1)
        self.slider.setValue(stops.start)
        self.slider.blockSignals(False)
        self._draw()

    def _draw(self) -> None:
        stop = self.slider.value()
        exhibit = self._stops.exhibit(stop)
        self.people.setText(worded(self._stops.sizes[stop]))
        self.sentence.setText(self._stops.sentence(stop))
        self.chart.show_chart(exhibit.charts[0], exhibit.title, exhibit.reading)
        self.reading.setText(exhibit.reading)
