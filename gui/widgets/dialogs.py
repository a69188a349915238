"""Plain-text messages and questions. Tests replace these functions."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

TITLE = "Causal Datasheet"


def _box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, TITLE, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(text)
    return box


def tell(parent: QWidget | None, text: str) -> None:
    _box(parent, text).exec()


def ask(parent: QWidget | None, text: str, *answers: str, safe: str = "Cancel") -> str | None:
    """The answer chosen, or None for the `safe` one, which Enter and Escape both choose."""
    box = _box(parent, text)
    buttons = {box.addButton(answer, QMessageBox.ButtonRole.AcceptRole): answer for answer in answers}
    box.setDefaultButton(box.addButton(safe, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    return next((answer for button, answer in buttons.items() if button is box.clickedButton()), None)
