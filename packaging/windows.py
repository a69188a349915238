"""The Windows installer, built on Windows or under Wine."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import interpreters
import wine
from host import debian_packages, program, run, say, virtual_screen
from interpreters import Interpreter
from project import COMMAND, PACKAGING, PUBLISHER, STUDY_NAME, TITLE, VERSION, WINDOWED, WINDOWS_INSTALLER

# NSIS for Windows ships 32-bit stubs alone, and a 64-bit Wine cannot run those. The program is the same.
STUB = "x86" if sys.platform == "win32" else "amd64"


def build(work: Path) -> None:
    with windows_python(work) as python:
        makensis()  # fail before the long step
        folder = python.freeze(work)
    shutil.copy(folder / "_internal" / "LICENCES.txt", folder)
    say("Compressing the installer")
    make_installer(folder, interpreters.generated(work) / "icon.ico", VERSION, WINDOWS_INSTALLER)


def makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    return str(usual) if usual.exists() else program("makensis", "Install it with: winget install NSIS.NSIS")


def make_installer(folder: Path, icon: Path, version: str, installer: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        removals = Path(scratch, "removals.nsh")
        removals.write_text(removal_commands(folder), encoding="utf-8-sig")
        values = {
            "STUB": STUB,
            "TITLE": TITLE,
            "COMMAND": COMMAND,
            "WINDOWED": WINDOWED,
            "PUBLISHER": PUBLISHER,
            "STUDY_NAME": STUDY_NAME,
            "VERSION": version,
            "ICON": icon,
            "FILES": folder / "*",
            "KILOBYTES": sum(path.stat().st_size for path in folder.rglob("*")) // 1024,
            "REMOVALS": removals,
            "INSTALLER": installer,
        }
        definitions = [f"-D{name}={value}" for name, value in values.items()]
        run(makensis(), "-V2", "-WX", *definitions, PACKAGING / "installer.nsi")


def removal_commands(folder: Path) -> str:
    """Name each installed file, so that nothing a user saved among them is ever deleted."""
    commands = []
    for path in sorted(folder.rglob("*"), reverse=True):  # a folder's contents before the folder
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        commands.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(commands)


@contextmanager
def windows_python(work: Path) -> Iterator[Interpreter]:
    if sys.platform == "win32":
        yield interpreters.native(work)
        return
    debian_packages(*wine.PACKAGES, "nsis")
    python = interpreters.windows_on_linux(work)
    with virtual_screen() as display:
        env = os.environ | wine.settings(work / "wine", display)
        env["WINEPATH"] = ";".join(map(wine.windows_path, [python, python / "Library" / "bin"]))
        wine.make_prefix(env, python)
        try:
            yield Interpreter(("wine", python / "python.exe"), env)
        finally:
            run("wineserver", "-k", env=env, check=False)
