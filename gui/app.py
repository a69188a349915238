"""Open the wizard, or say why it cannot open."""

import os
import sys
from pathlib import Path

NO_DISPLAY = (
    "There is no display to open the window on: run this from a desktop, "
    "or use the command line (causal-datasheet --help)."
)
QT_PACKAGES = (
    "libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon-x11-0 libx11-xcb1 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-image0 libxcb-render-util0 libxcb-randr0 libxcb-xkb1"
)


def missing_library(cause: str) -> str:
    remedy = (
        f"on Debian or Ubuntu run `sudo apt install {QT_PACKAGES}`"
        if sys.platform == "linux"
        else "reinstall it"
    )
    return f"The window cannot open ({cause}): {remedy}, or use the command line (causal-datasheet --help)."


def launch(path: Path | None = None) -> int:
    """Run the wizard until it is closed. `path` is a study, survey or network to open."""
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        print(NO_DISPLAY, file=sys.stderr)
        return 1
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler

        from gui.application import Application
    except ImportError as error:
        print(missing_library(str(error)), file=sys.stderr)
        return 1

    def instead_of_aborting(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(
                missing_library("the display does not answer, or a system library is missing"),
                file=sys.stderr,
                flush=True,
            )
            os._exit(1)

    qInstallMessageHandler(instead_of_aborting)
    application = Application()
    qInstallMessageHandler(None)

    from gui.language import speak, usual_language
    from gui.wizard import Wizard

    speak(usual_language())
    wizard = Wizard()
    application.setWindowIcon(wizard.windowIcon())
    application.file_opened.connect(wizard.open_file)
    wizard.show()
    if path is not None:
        wizard.open_file(path)
    return application.exec()
