"""Any chart, for any figure and learner."""

from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from engine.datasheet.outlook import Outlook
from engine.vocabulary import ALGORITHMS, METRICS
from gui.plots.panel import ChartPanel
from gui.plots.plot import PlotCanvas
from gui.report import Report
from gui.widgets.buttons import row
from gui.widgets.inputs import Choice
from gui.widgets.text import hint


class ExploreTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view, self.figure, self.learner = (
            Choice({}, "Chart"),
            Choice({}, "Figure"),
            Choice({}, "Learner"),
        )
        self.split = QCheckBox("By &shape of network")
        self.chart = ChartPanel(PlotCanvas())
        self.reading = hint()
        for choice in (self.view, self.figure, self.learner):
            choice.setToolTip(choice.accessibleName())
            choice.currentIndexChanged.connect(self._draw)
        self.figure.setMinimumWidth(150)
        self.split.toggled.connect(self._draw)
        layout = QVBoxLayout(self)
        layout.addLayout(row(self.view, self.figure, self.learner, self.split, None))
        layout.addWidget(self.chart, 1)
        layout.addWidget(self.reading)

    def show_report(self, report: Report) -> None:
        spec, forecast = report.findings.specification, report.findings.forecast
        assert forecast is not None
        outlook, first_time, self._views = Outlook(spec, forecast), not self.view.count(), report.views
        self.view.offer({place: view.title for place, view in enumerate(report.views)})
        self.figure.offer({m: f"{METRICS[m].plain} ({METRICS[m].technical})" for m in spec.metrics})
        self.learner.offer(
            {a: ALGORITHMS[a] + (", recommended" if a == outlook.algorithm else "") for a in spec.learners}
        )
        if first_time:
            self.figure.choose(outlook.hardest_goal)
            self.learner.choose(outlook.algorithm)
        self._draw()

    def _draw(self) -> None:
        view = self._views[self.view.currentIndex()]
        split = view.splittable and self.split.isChecked()
        self.figure.setVisible(view.by_metric)
        self.learner.setVisible(view.by_learner)
        self.learner.setEnabled(split or not view.splittable)
        self.split.setVisible(view.splittable)
        plot = view.plot(self.figure.currentData(), self.learner.currentData(), split)
        self.chart.show_chart(plot, view.title, view.reading)
        self.reading.setText(f"{view.reading} Point at the chart for values; scroll to zoom.")
