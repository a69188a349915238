"""Any chart, for any figure and learner."""

from PySide6.QtWidgets import QVBoxLayout

from engine.analyses.forecast.sheet.charts.explore import views
from engine.analyses.forecast.sheet.outlook import Outlook
from engine.evaluate.metrics import METRICS
from engine.learn.learners import LEARNERS
from engine.support.messages import Message
from gui.forms.goals import GLOSSED
from gui.plots.panel import ChartPanel
from gui.plots.plot import PlotCanvas
from gui.report import Report
from gui.widgets.buttons import row, tick_box
from gui.widgets.inputs import Choice
from gui.widgets.tabs import LateTab
from gui.widgets.text import hint
from gui.widgets.wording import put, sentences


class ExploreTab(LateTab):
    def build(self) -> None:
        self.view, self.figure, self.learner = (
            Choice({}, Message("Chart")),
            Choice({}, Message("Figure")),
            Choice({}, Message("Learner")),
        )
        self.split = tick_box(Message("By &shape of network"))
        self.chart = ChartPanel(PlotCanvas())
        self.reading = hint()
        for choice in (self.view, self.figure, self.learner):
            put(choice.setToolTip, choice.accessibleName)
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
        outlook, first_time, self._views = (
            Outlook(spec, forecast),
            not self.view.count(),
            views(report.findings),
        )
        self.view.offer({place: view.title for place, view in enumerate(self._views)})
        self.figure.offer(
            {m: GLOSSED.given(words=METRICS[m].plain, term=METRICS[m].technical) for m in spec.metrics}
        )
        self.learner.offer(
            {
                a: Message("{learner}, recommended", learner=LEARNERS[a].label)
                if a == outlook.algorithm
                else LEARNERS[a].label
                for a in spec.learners
            }
        )
        if first_time:
            goal = outlook.hardest_goal  # power is alike for every learner, so its chart says little
            self.figure.choose(goal if METRICS[goal].judges_learner else "skeleton_recall")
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
        self.reading.setText(
            sentences(view.reading, Message("Point at the chart for values; scroll to zoom."))
        )
