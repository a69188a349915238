"""The list of steps down the side of the wizard."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from gui.widgets.text import set_role

MOST_STEPS = 8


class Steps(QWidget):
    def __init__(self, icon: QIcon, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFixedWidth(160)
        badge = QLabel()
        badge.setPixmap(icon.pixmap(44, 44))
        badge.setContentsMargins(8, 4, 0, 12)
        self._labels = [QLabel() for _ in range(MOST_STEPS)]
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 12, 4, 0)
        layout.setSpacing(2)
        for widget in (badge, *self._labels):
            layout.addWidget(widget)
        layout.addStretch(1)

    def show_steps(self, names: list[str], current: int) -> None:
        for place, step in enumerate(self._labels):
            step.setVisible(place < len(names))
            step.setText(f"{place + 1}   {names[place]}" if place < len(names) else "")
            set_role(step, "current step" if place == current else "step")
