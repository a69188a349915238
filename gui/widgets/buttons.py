"""Buttons that leave the Enter key to the wizard."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget


def button(text: str, pressed: Callable[[], object], name: str = "") -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    widget.setAccessibleName(name)
    widget.setToolTip(name)
    widget.clicked.connect(lambda: pressed())
    return widget


def row(*parts: QWidget | None) -> QHBoxLayout:
    """Widgets side by side; None stands for the room left over."""
    layout = QHBoxLayout()
    for part in parts:
        if part is None:
            layout.addStretch(1)
        else:
            layout.addWidget(part)
    return layout
