"""The Python that gets frozen: the versions in uv.lock, and none of the development tools."""

import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from host import program, run, say
from project import COMMAND, PACKAGING, PYTHON, ROOT


@dataclass(frozen=True)
class Interpreter:
    command: tuple[str | Path, ...]
    env: Mapping[str, str] | None = None

    def freeze(self, work: Path) -> Path:
        """Run PyInstaller, and return the program's folder. Its icons are left in `generated(work)`."""
        # Relative paths mean the same to Wine.
        packaging, analysis, frozen, kernels = (
            path.relative_to(ROOT)
            for path in (PACKAGING, work / "analysis", work / "frozen", work / "kernels")
        )
        say("Compiling the kernels")
        say(run(*self.command, packaging / "kernels.py", kernels, env=self.env, cwd=ROOT).strip())
        say("Freezing")
        options = ["--noconfirm", "--workpath", str(analysis), "--distpath", str(frozen)]
        spec = packaging / f"{COMMAND}.spec"
        run(*self.command, "-m", "PyInstaller", *options, spec, "--", kernels, env=self.env, cwd=ROOT)
        return work / "frozen" / COMMAND


def generated(work: Path) -> Path:
    return work / "analysis" / COMMAND


def native(work: Path, *wheels: str, env: Mapping[str, str] | None = None) -> Interpreter:
    """`wheels` and `env` tell uv of an older system than this one to choose the libraries for."""
    folder = work / "python"
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        run(_uv(), "venv", "--clear", "--no-project", "--python", PYTHON, folder)
    _install_locked(work, "--python", python, *wheels, env=env)
    return Interpreter((python,), env)


def windows_on_linux(work: Path) -> Path:
    """The folder of a Windows Python from conda-forge, holding Windows wheels."""
    folder = work / "python"
    if not folder.exists():
        say("Fetching Python for Windows")
        micromamba = program("micromamba", "See https://mamba.readthedocs.io for how to install it.")
        partial = work / "python.partial"
        shutil.rmtree(partial, ignore_errors=True)
        source = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
        # The downloads stay beside the build, which reads their licences.
        places = ["--root-prefix", str(work / "conda"), "--prefix", str(partial)]
        run(micromamba, "create", "--yes", "--always-copy", *places, *source, f"python={PYTHON}")
        for stray in ("lib", "bin"):  # made for Linux, and Wine would take lib for Lib
            shutil.rmtree(partial / stray, ignore_errors=True)
        partial.rename(folder)
    wheels = ["--python-platform", "windows", "--python-version", PYTHON, "--only-binary", ":all:"]
    _install_locked(work, *wheels, "--target", folder / "Lib" / "site-packages")
    return folder


def _install_locked(work: Path, *where: str | Path, env: Mapping[str, str] | None = None) -> None:
    say("Installing the libraries in uv.lock")
    locked = work / "requirements.txt"
    wanted = ["--frozen", "--no-default-groups", "--group", "packaging", "--no-emit-project"]
    run(_uv(), "export", *wanted, "--output-file", locked, cwd=ROOT)
    options = ["--require-hashes", "--no-compile-bytecode", "--link-mode", "copy"]
    run(_uv(), "pip", "sync", *options, *where, locked, cwd=ROOT, env=env)


def _uv() -> str:
    return program("uv", "Install it with: pip install uv")
