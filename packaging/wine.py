"""A Wine prefix that stands in for Windows 10. Nothing in it ships."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from host import run, say

PACKAGES = ("wine", "wine64", "xvfb", "binutils-mingw-w64-x86-64")


def settings(prefix: Path, display: str) -> dict[str, str]:
    return {
        "DISPLAY": display,
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINEARCH": "win64",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b",
    }


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def make_prefix(env: Mapping[str, str], python: Path, as_user: tuple[str, ...] = ()) -> None:
    """Create the prefix, and fill the two gaps between Wine 8 and Windows 10 that our libraries meet."""
    system = Path(env["WINEPREFIX"]) / "drive_c" / "windows" / "system32"
    finished = system / "bcryptprimitives.ready"
    if finished.exists():
        return
    say("Making a Wine prefix")
    run(*as_user, "wine", "winecfg", "-v", "win10", env=env)
    run(*as_user, "wineserver", "-w", env=env)
    shutil.copyfile(python / "ucrtbase.dll", system / "ucrtbase.dll")  # numpy needs crealf
    _link_random_numbers(system / "bcryptprimitives.dll")
    finished.touch()


def _link_random_numbers(library: Path) -> None:
    """Libraries written in Rust ask for ProcessPrng, which Wine 8 has under an older name."""
    with tempfile.TemporaryDirectory() as folder:
        exports, empty = Path(folder, "exports.def"), Path(folder, "empty.o")
        exports.write_text("LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        run("x86_64-w64-mingw32-as", "-o", empty, os.devnull)
        run("x86_64-w64-mingw32-ld", "--dll", "--entry=0", "-o", library, empty, exports)
