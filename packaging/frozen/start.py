"""Where every process of a frozen build starts: main.py, after what only a frozen build needs."""

import ctypes
import os
import sys

from main import main


def ready_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # the windowed launcher
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115


def keep_libraries_private() -> None:
    """A PDF viewer that the wizard opens must load the machine's Qt and OpenSSL, not the bundled ones."""
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so each worker finds them for itself


def allow_for_wine() -> None:
    """Qt crashes asking Wine for the desktop's colours."""
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        from PySide6.QtGui import QGuiApplication

        QGuiApplication.setDesktopSettingsAware(False)


if __name__ == "__main__":
    ready_streams()
    if sys.platform == "linux":
        keep_libraries_private()
    allow_for_wine()
    sys.exit(main())
