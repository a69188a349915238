"""What the last two pages share: previewing, printing and saving the datasheet."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from engine.errors import UserError
from engine.output import CannotWrite, write_atomically
from engine.study.store import WouldReplace
from gui import paper
from gui.draft import Draft
from gui.help import close_button
from gui.jobs import Control
from gui.page import Page
from gui.report import Printed
from gui.saving import ELSEWHERE, STUDY_FILES, file_stem, save_file
from gui.session import Session
from gui.widgets import dialogs, files
from gui.widgets.buttons import button, row
from gui.widgets.preview import Preview
from gui.widgets.text import label

REPLACE = "Replace it"


def confirm_printer(parent: QWidget, printer: QPrinter, pages: int) -> bool:
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, pages)
    return bool(dialog.exec())


class OutputPage(Page):
    def __init__(self, draft: Draft, session: Session, title: str, purpose: str) -> None:
        super().__init__(draft, title, purpose)
        self.session = session
        self._saved = Path()
        self.notice = label(role="verdict")
        self._notice_strip = QWidget()
        strip = row(self.notice, button("Open", self._open_saved, "Open what was saved"))
        strip.setStretch(0, 1)
        strip.setContentsMargins(0, 0, 0, 0)
        self._notice_strip.setLayout(strip)
        self._notice_strip.hide()
        self.frame.addWidget(self._notice_strip)
        for keys, action in (
            ("Ctrl+S", self.save_pdf),
            ("Ctrl+P", self.print_pdf),
            ("Ctrl+Shift+P", self.preview_pdf),
        ):
            QShortcut(QKeySequence(keys), self, action)

    def add_actions(self, *buttons: QWidget) -> None:
        """Beside the heading."""
        self.frame.removeWidget(self.heading)
        top = row(self.heading, *buttons)
        top.setStretch(0, 1)
        self.frame.insertLayout(0, top)

    def clear_errors(self) -> None:
        super().clear_errors()
        self._notice_strip.hide()

    def save_pdf(self) -> None:
        def save(printed: Printed) -> None:
            unfinished = " (unfinished)" if printed.report.datasheet.draft else ""
            name = f"{file_stem(self.session.study.title)}{unfinished}.pdf"
            self._announce(
                save_file(
                    self,
                    "Save the datasheet",
                    name,
                    "PDF (*.pdf)",
                    lambda to: write_atomically(to, printed.pdf),
                )
            )

        self._with_pdf(save)

    def print_pdf(self) -> None:
        def send(printed: Printed) -> None:
            printer = paper.printer_for(file_stem(self.session.study.title), printed.report.datasheet.paper)
            if confirm_printer(self, printer, printed.pages):
                self.run_job(
                    "Printing…",
                    lambda job: paper.print_pdf(printed.pdf, printer, job.progress),
                    lambda _: None,
                )

        self._with_pdf(send)

    def preview_pdf(self) -> None:
        def show(printed: Printed) -> None:
            window, preview = QDialog(self), Preview()
            window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            window.setWindowTitle(f"Preview – {dialogs.TITLE}")
            layout = QVBoxLayout(window)
            layout.addWidget(preview)
            layout.addWidget(close_button(window))
            window.resize(min(900, self.window().width()), self.window().height())
            window.open()
            preview.show_pdf(printed.pdf, printed.pages)

        self._lay_out_then(show)

    def save_everything(self) -> None:
        self._with_pdf(lambda printed: self._export(printed, self._choose_folder()))

    def save_study(self) -> None:
        study = self.session.study

        def copy(path: Path) -> None:
            study.save_copy(path, replace=True)

        if self.session.save():
            self._announce(save_file(self, "Save a copy of the study", study.path.name, STUDY_FILES, copy))

    def _with_pdf(self, use: Callable[[Printed], None]) -> None:
        def check(printed: Printed) -> None:
            warning = (
                f"The PDF has no font for {', '.join(printed.unprintable)}, so that text cannot be printed. "
                "You can go back and reword it, or go on without it."
            )
            if not printed.unprintable or dialogs.ask(self, warning, "Go on"):
                use(printed)

        self._lay_out_then(check)

    def _lay_out_then(self, use: Callable[[Printed], None]) -> None:
        if not self.working:  # a new job would drop the one in hand, which may be gathering or saving
            self.session.save_edits()
            self.run_job("Laying out the pages…", self.session.printing(), use)

    def _choose_folder(self) -> Path | None:
        return files.choose_folder(self, "Choose or make a folder for the files", files.documents())

    def _export(self, printed: Printed, folder: Path | None, replace: bool = False) -> None:
        if folder is None:
            return
        study = self.session.study

        def work(_: Control) -> list[Path] | UserError:
            from engine.datasheet.exports import export

            try:
                return export(study, printed.report.findings, folder, replace)
            except (WouldReplace, CannotWrite) as obstacle:
                return obstacle

        def done(outcome: list[Path] | UserError) -> None:
            if isinstance(outcome, list):
                self._announce(folder, f"Saved {len(outcome)} files in")
                return
            answers = (ELSEWHERE, REPLACE) if isinstance(outcome, WouldReplace) else (ELSEWHERE,)
            if answer := dialogs.ask(self, str(outcome), *answers):
                self._export(
                    printed, folder if answer == REPLACE else self._choose_folder(), answer == REPLACE
                )

        self.run_job("Saving the files…", work, done)

    def _announce(self, path: Path | None, words: str = "Saved") -> None:
        if path is not None:
            self._saved = path.parent if path.suffix == ".cdsheet" else path
            self.notice.setText(f"{words} {path}")
            self._notice_strip.show()

    def _open_saved(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._saved))
