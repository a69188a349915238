"""How long to work for."""

from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLabel, QRadioButton, QWidget

from engine.specification import Effort
from gui.widgets.text import hint

EFFORTS: dict[Effort, tuple[str, str]] = {
    "quick": ("&Quick look", "Few trials: a first impression, too rough to set a budget by."),
    "standard": ("&Standard", "Adds trials until the answer settles. Right for most decisions."),
    "thorough": ("&Thorough", "Many more trials, for a protocol or a paper."),
}


class EffortChoice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[Effort, QRadioButton] = {}
        self.times: dict[Effort, QLabel] = {}
        self.group = QButtonGroup(self)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnMinimumWidth(0, 120)
        grid.setColumnMinimumWidth(1, 130)
        grid.setColumnStretch(2, 1)
        for row, (effort, (name, meaning)) in enumerate(EFFORTS.items()):
            self.buttons[effort], self.times[effort] = QRadioButton(name), QLabel()
            self.group.addButton(self.buttons[effort])
            for place, widget in enumerate((self.buttons[effort], self.times[effort], hint(meaning))):
                grid.addWidget(widget, row, place)
        self.buttons["standard"].setChecked(True)
        self.show_times({})

    @property
    def effort(self) -> Effort:
        return next(effort for effort, choice in self.buttons.items() if choice.isChecked())

    def show_times(self, times: dict[Effort, str]) -> None:
        for effort, (_, meaning) in EFFORTS.items():
            self.times[effort].setText(times.get(effort, ""))
            self.buttons[effort].setAccessibleDescription(f"{meaning} {times.get(effort, '')}")
