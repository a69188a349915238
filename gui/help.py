"""The offline help and the About box."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QListWidget,
    QPlainTextEdit,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

import resources
from engine import __version__
from gui.widgets.dialogs import TITLE
from gui.widgets.text import label

RESOURCES = Path(resources.__file__).parent


def topics() -> dict[str, str]:
    """Markdown by heading."""
    parts = (RESOURCES / "help.md").read_text(encoding="utf-8").split("\n## ")[1:]
    return {part.partition("\n")[0]: f"## {part}" for part in parts}


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Help – {TITLE}")
        self._topics = topics()
        self.contents = QListWidget()
        self.contents.setSpacing(2)
        self.contents.setAccessibleName("Help topics")
        self.contents.addItems(list(self._topics))
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 30)
        self.text = QTextBrowser()
        self.text.setAccessibleName("Help")
        self.text.document().setDocumentMargin(14)
        self.contents.currentTextChanged.connect(lambda topic: self.text.setMarkdown(self._topics[topic]))
        columns = QHBoxLayout()
        columns.addWidget(self.contents)
        columns.addWidget(self.text, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(columns)
        layout.addWidget(close_button(self))
        self.resize(parent.size() * 0.8)


def close_button(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    return buttons


def show_help(parent: QWidget, topic: str) -> None:
    window = parent.findChild(HelpWindow) or HelpWindow(parent)
    found = window.contents.findItems(topic, Qt.MatchFlag.MatchExactly)
    window.contents.setCurrentItem(found[0] if found else window.contents.item(0))
    window.show()
    window.activateWindow()


def licences() -> str:
    """The summary, followed in an installed build by the full texts that ship with it."""
    sources = [RESOURCES / "help-licences.txt"]
    if bundle := getattr(sys, "_MEIPASS", None):
        sources.append(Path(bundle, "LICENCES.txt"))
    return "\n\n".join(source.read_text(encoding="utf-8") for source in sources)


def show_about(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(f"About {TITLE}")
    terms = QPlainTextEdit(licences(), readOnly=True, tabChangesFocus=True)
    terms.setAccessibleName("Licences")
    layout = QVBoxLayout(dialog)
    layout.addWidget(label(f"{TITLE} {__version__}", scale=1.4, bold=True))
    layout.addWidget(
        label(
            "How large a survey causal discovery needs, and how far a learned network can be trusted. "
            "It builds on the methods of Butcher and others (2021) and of Kummerfeld and Rix (2019). "
            "It works offline, and your data stay on this computer."
        )
    )
    layout.addWidget(terms, 1)
    layout.addWidget(close_button(dialog))
    dialog.resize(640, min(480, parent.height()))
    dialog.open()
