"""The person at the laptop: a home folder, and the processes started in their name."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import psutil
from host import run
from project import COMMAND

NAME = "Équipe Santé"  # Wine's shortcuts lose any letter outside its code page
NOBODY = 65534
OFFLINE = ("unshare", "--net")
PATIENCE = 600  # seconds; far more than any step takes on an idle machine

Value = TypeVar("Value")


def require(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: expected that {claim}.")


def wait_until(condition: Callable[[], Value], claim: str, pause: float = 0.25) -> Value:
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        require(time.monotonic() < deadline, claim)
        time.sleep(pause)
    return value


class User:
    """On Linux, a user who is not root, has no network and inherits nothing. Elsewhere, the current user."""

    def __init__(self, scratch: Path) -> None:
        self.home = scratch / NAME
        self.home.mkdir()
        self._mark = {"CAUSAL_DATASHEET_SMOKE_TEST": str(scratch)}
        self.prefix: tuple[str, ...] = ()
        if sys.platform == "win32":
            path = {"PATH": str(Path(os.environ["SYSTEMROOT"], "System32"))}
            kept = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "VIRTUAL_ENV"))}
            self.env = kept | path | self._mark
        else:
            self.env = {"HOME": str(self.home), "USER": NAME, "PATH": "/usr/bin:/bin", **self._mark}
        if sys.platform == "linux":
            self.env["LANG"] = "C.UTF-8"
            self.prefix = (*OFFLINE, "setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups")
            scratch.chmod(0o755)
            self.give(self.home)
            require(self.run("id", "-u").strip() == str(NOBODY), "the user is not root")
            require(len(self.run("cat", "/proc/net/route").splitlines()) <= 1, "the user has no network")

    def give(self, path: Path) -> None:
        if sys.platform == "linux":
            run("chown", "-R", f"{NOBODY}:{NOBODY}", path)

    def run(self, *command: str | Path, check: bool = True) -> str:
        return run(*self.prefix, *command, env=self.env, cwd=self.home, timeout=PATIENCE, check=check)

    def start(
        self, *command: str | Path, cwd: Path | None = None, heard: bool = False
    ) -> subprocess.Popen[str]:
        return subprocess.Popen(
            (*self.prefix, *command),
            env=self.env,
            cwd=cwd or self.home,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE if heard else subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def processes(self, *words: str) -> list[psutil.Process]:
        """Those started through this object, and their descendants, with `words` in the command."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                command = " ".join(process.cmdline())
                if all(word in command for word in words) and self._mark.items() <= process.environ().items():
                    found.append(process)
        return found

    def workers(self) -> list[psutil.Process]:
        return self.processes(COMMAND, "--multiprocessing-fork")

    def kill(self, *words: str) -> None:
        while running := self.processes(*words):
            for process in running:
                with suppress(psutil.Error):
                    process.kill()
            time.sleep(0.2)
