"""The goals, as set before the run and moved after it."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from engine.errors import UserError
from engine.evaluate.metrics import METRICS, Metric
from engine.messages import Message
from engine.specification import Goals
from gui.widgets.buttons import tick_box
from gui.widgets.inputs import ShareSlider
from gui.widgets.text import hint, label
from gui.widgets.wording import put

GOALS = {name: metric for name, metric in METRICS.items() if metric.is_goal}
AT_LEAST, AT_MOST = Message("at least {share:.0%}"), Message("at most {share:.0%}")
GLOSSED = Message("{words} ({term})")
CERTAINTY = Message("How sure you want to be of meeting every ticked goal.")


class GoalSliders(QWidget):
    """A tick and a slider for each goal. `narrow` stacks them, with the meanings as tooltips."""

    changed = Signal()

    def __init__(self, narrow: bool = False) -> None:
        super().__init__()
        self.ticks: dict[Metric, QCheckBox] = {}
        self.sliders: dict[Metric, ShareSlider] = {}
        self._rows: dict[Metric, list[QWidget]] = {}
        self._narrow = narrow
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        for name, metric in GOALS.items():
            reading, start = (AT_LEAST, 0.8) if metric.higher_is_better else (AT_MOST, 0.2)
            self.ticks[name] = tick = tick_box(metric.plain)
            self.sliders[name] = slider = ShareSlider(metric.plain, start, reading)
            self._rows[name] = self._add_row(
                tick, slider, GLOSSED.given(words=metric.meaning, term=metric.technical)
            )
            tick.toggled.connect(self._show_ticked)
            tick.clicked.connect(self.changed)
        self.certainty = ShareSlider(CERTAINTY, Goals().share, Message("{share:.0%} of the time"), 50, 99)
        self._add_row(label(Message("Meet these goals")), self.certainty, CERTAINTY)
        self._offered: tuple[Metric, ...] = tuple(GOALS)

    def show_goals(self, thresholds: dict[Metric, float], share: float, offered: tuple[Metric, ...]) -> None:
        self._offered = offered
        self.certainty.show_share(share)
        for metric, tick in self.ticks.items():
            tick.setChecked(metric in thresholds)
            self.sliders[metric].show_share(thresholds.get(metric, self.sliders[metric].share))
        self._show_ticked()

    def fields(self) -> dict[str, Any]:
        thresholds = {m: self.sliders[m].share for m, tick in self.ticks.items() if tick.isChecked()}
        if not thresholds:
            raise UserError(Message("Tick at least one goal."), "thresholds")
        return {"thresholds": thresholds, "share": self.certainty.share}

    def _add_row(self, name: QWidget, slider: ShareSlider, meaning: Message) -> list[QWidget]:
        row = self._grid.rowCount()
        slider.changed.connect(self.changed)
        self._grid.addWidget(name, row, 0)
        for widget in (name, slider.slider):
            put(widget.setAccessibleDescription, meaning)
            put(widget.setToolTip, meaning)
        if self._narrow:
            self._grid.addWidget(slider, row + 1, 0)
            return [name, slider]
        explanation = hint(meaning)
        slider.setFixedWidth(240)
        self._grid.addWidget(slider, row, 1)
        self._grid.addWidget(explanation, row, 2)
        self._grid.setColumnStretch(2, 1)
        return [name, slider, explanation]

    def _show_ticked(self) -> None:
        for metric, widgets in self._rows.items():
            ticked = self.ticks[metric].isChecked()
            for widget in widgets:
                widget.setVisible(metric in self._offered)
            self.sliders[metric].setEnabled(ticked)
            if self._narrow and not ticked:
                self.sliders[metric].hide()
