"""Labels that never read their text as markup, since it may be the user's."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleEvent, QFont
from PySide6.QtWidgets import QLabel


def label(text: str = "", role: str = "", scale: float = 1.0, bold: bool = False) -> QLabel:
    """A wrapping plain-text label. The roles are those of `theme.style_sheet`."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(True)
    widget.setProperty("role", role)
    widget.setText(text)
    if bold or scale != 1:
        font = widget.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        widget.setFont(font)
    return widget


def set_role(widget: QLabel, role: str) -> None:
    widget.setProperty("role", role)
    widget.setStyleSheet("* {}")  # makes Qt look at the role again


def hint(text: str = "") -> QLabel:
    return label(text, "hint")


def heading(text: str = "") -> QLabel:
    widget = label(text, scale=1.1, bold=True)
    widget.setContentsMargins(0, 6, 0, 0)
    return widget


def tooltip(text: str) -> str:
    """Tooltips guess at markup, so pass a user's text through this."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>"


def caption(text: str) -> str:
    """A user's text for a button, tick box or tab, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


class ErrorLabel(QLabel):
    """One sentence beside its cause. Hidden while there is nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setProperty("role", "error")
        self.hide()

    def say(self, message: str = "") -> None:
        self.setText(message)
        self.setVisible(bool(message))
        if message:
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))
