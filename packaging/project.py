"""What is being packaged, and where the builds go."""

import platform
import runpy
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
ICON = ROOT / "resources" / "icon.png"

TITLE = "Causal Datasheet"
COMMAND = "causal-datasheet"
WINDOWED = "causal-datasheet-wizard"
PUBLISHER = "The Causal Datasheet maintainers"
SUMMARY = "Plan a survey for causal discovery, or see how far a learned network can be trusted"
STUDY_NAME = "Causal Datasheet study"
STUDY_TYPE = "application/x-causal-datasheet-study"
VERSION: str = runpy.run_path(str(ROOT / "engine" / "__init__.py"))["__version__"]

# Python 3.12 aborts under Debian 12's Wine, and every platform ships the same version.
PYTHON = "3.11"
OLDEST_MACOS = "12.0"  # Qt's own limit

WINDOWS_INSTALLER = DIST / f"{COMMAND}-{VERSION}-windows-setup.exe"
DEBIAN_PACKAGE = DIST / f"{COMMAND}_{VERSION}_amd64.deb"
PORTABLE_ARCHIVE = DIST / f"{COMMAND}-{VERSION}-linux-portable.tar.gz"
DISK_IMAGE = DIST / f"{COMMAND}-{VERSION}-macos-{platform.machine()}.dmg"
CHECKSUMS = DIST / "SHA256SUMS"
