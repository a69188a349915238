"""Page one of the datasheet, beside the goals that it answers to."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from engine.datasheet.model import Bullets, KeyFigure
from engine.messages import Message
from engine.specification import Specification
from gui.forms.goals import GoalSliders
from gui.plots.panel import ChartPanel
from gui.plots.plot import PlotCanvas
from gui.report import Report
from gui.results.blocks import block_widget, column, scrolling
from gui.widgets.text import heading, hint, label, set_role

GOALS_WIDTH = 250
CHART_HEIGHT = 260
MOST_FIGURES = 4


class FigureCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.value = label(bold=True), label(role="figure", scale=1.9, bold=True)
        self.meaning, self.detail = label(), label(role="hint", scale=0.9)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 6, 0)
        layout.setSpacing(0)
        for part in (self.name, self.value, self.meaning, self.detail):
            layout.addWidget(part)
        layout.addStretch(1)

    def show_figure(self, figure: KeyFigure) -> None:
        self.name.setText(figure.label)
        self.value.setText(figure.value)
        self.meaning.setText(figure.meaning)
        self.detail.setText(figure.detail)


class VerdictTab(QWidget):
    def __init__(self, specification: Specification) -> None:
        super().__init__()
        self.alerts = label(role="warning")
        self.status = label(scale=1.25, bold=True)
        self.verdict = label(role="verdict", scale=1.15)
        self.cards = [FigureCard() for _ in range(MOST_FIGURES)]
        self.basis, self.reading = label(role="hint", scale=0.9), hint()
        self.chart = ChartPanel(PlotCanvas(), wheel_zooms=False)
        self.chart.setFixedHeight(CHART_HEIGHT)
        self._steps = QWidget()
        self.caveat = label(role="warning")
        self.goals = GoalSliders(narrow=True)
        self.goals.show_goals(specification.thresholds, specification.goals.share, specification.metrics)

        cards = QHBoxLayout()
        for card in self.cards:
            cards.addWidget(card, 1)
        page = QWidget()
        self._page = QVBoxLayout(page)
        self._page.setSpacing(8)
        for part in (self.alerts, self.status, self.verdict):
            self._page.addWidget(part)
        self._page.addLayout(cards)
        for widget in (
            self.basis,
            self.chart,
            self.reading,
            heading(Message("What to do next")),
            self._steps,
            self.caveat,
        ):
            self._page.addWidget(widget)
        self._page.addStretch(1)

        side = column(
            heading(Message("Your goals")), hint(Message("Move one, and the verdict follows.")), self.goals
        )
        side.setContentsMargins(8, 9, 8, 0)
        side.layout().addStretch(1)  # type: ignore[union-attr]
        beside = scrolling(side, Message("Your goals"))
        beside.setFixedWidth(GOALS_WIDTH)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        self._scroller = scrolling(page, Message("Verdict"))
        layout.addWidget(self._scroller, 1)
        layout.addWidget(beside)

    def scroll_to_next_steps(self) -> None:
        self._scroller.ensureWidgetVisible(self._steps)

    def show_report(self, report: Report) -> None:
        summary = report.datasheet.summary
        for widget, text in (
            (self.alerts, "\n".join(report.datasheet.alerts)),
            (self.status, summary.status),
            (self.verdict, summary.verdict),
            (self.basis, summary.basis),
            (self.reading, summary.exhibit.reading if summary.exhibit else ""),
            (self.caveat, summary.caveat),
        ):
            widget.setText(text)
            widget.setVisible(bool(text))
        set_role(
            self.verdict,
            {"good": "good news", "mixed": "warning", "bad": "bad news"}.get(summary.tone, "verdict"),
        )
        for place, card in enumerate(self.cards):
            card.setVisible(place < len(summary.figures))
            if place < len(summary.figures):
                card.show_figure(summary.figures[place])
        self.chart.setVisible(summary.exhibit is not None)
        if summary.exhibit:
            self.chart.show_chart(summary.exhibit.charts[0], summary.exhibit.title, summary.exhibit.reading)
        old, self._steps = self._steps, block_widget(Bullets(summary.next_steps, numbered=True))
        self._page.replaceWidget(old, self._steps)
        old.hide()
        old.deleteLater()
