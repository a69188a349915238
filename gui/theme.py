"""The few colours that the window adds to the system's, in a light and a dark form."""

from typing import NamedTuple

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication


class Colours(NamedTuple):
    text: str
    muted: str
    paper: str
    line: str
    accent: str
    tint: str
    error: str
    warning_tint: str
    good_tint: str
    bad_tint: str


LIGHT = Colours(
    "#1c2430",
    "#525c69",
    "#ffffff",
    "#c9cfd6",
    "#17608f",
    "#e8f1f8",
    "#a8200d",
    "#fcf1d8",
    "#e6f4ef",
    "#fcece5",
)
DARK = Colours(
    "#e8ebef",
    "#b1b9c3",
    "#1f2328",
    "#69727d",
    "#7dbde8",
    "#243746",
    "#ff9d8f",
    "#463b1e",
    "#1e3f36",
    "#4b2c24",
)


def colours() -> Colours:
    dark = QApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128
    return DARK if dark else LIGHT


def style_sheet() -> str:
    """Labels choose their look with a `role` property, so that a change of theme restyles them all."""
    c = colours()
    # Fusion outlines controls in a darker shade of the window, which cannot be seen on a dark one.
    outlines = f"""
        QLineEdit, QPlainTextEdit, QListView, QTableView, QTreeView {{ border: 1px solid {c.line}; }}
        QLineEdit {{ border-radius: 2px; padding: 2px; }}
        QLineEdit:focus, QPlainTextEdit:focus, QAbstractItemView:focus {{ border-color: {c.accent}; }}
        QRadioButton::indicator, QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {{
            width: 12px; height: 12px; border: 1px solid {c.muted};
        }}
        QRadioButton::indicator {{ border-radius: 7px; }}
        QRadioButton::indicator:checked {{ background: {c.accent}; }}
    """
    return f"""{outlines if c is DARK else ""}
        QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
        QLabel[role="hint"] {{ color: {c.muted}; }}
        QLabel[role="error"] {{ color: {c.error}; font-weight: 600; }}
        QLabel[role="verdict"], QLabel[role="warning"], QLabel[role="good news"], QLabel[role="bad news"] {{
            color: {c.text}; background: {c.tint}; border-radius: 6px; padding: 10px;
        }}
        QLabel[role="warning"] {{ background: {c.warning_tint}; }}
        QLabel[role="good news"] {{ background: {c.good_tint}; }}
        QLabel[role="bad news"] {{ background: {c.bad_tint}; }}
        QPushButton[role="step"], QPushButton[role="current step"] {{ border: none; border-radius: 5px; }}
        QPushButton[role="step"]:hover, QPushButton[role="current step"] {{ background: {c.tint}; }}
        QLabel[role="here"] {{ color: {c.accent}; font-weight: 600; }}
        QLabel[role="figure"] {{ color: {c.accent}; }}
    """
