"""Run programs on the build machine, and install the ones that are missing."""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


def say(text: str) -> None:
    print(time.strftime("%H:%M:%S"), text, flush=True)


def run(
    *command: str | Path,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    timeout: float = 3600,
    check: bool = True,
) -> str:
    """Return what a program prints. A failure ends the script and shows everything it printed."""
    # Pipes, because a Wine program whose output goes to a file raises a blocking dialog.
    done = subprocess.run(
        command,
        env=env,
        cwd=cwd,
        timeout=timeout,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if check and done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nStatus {done.returncode}: {shlex.join(map(str, command))}")
    return done.stdout


def program(name: str, remedy: str) -> str:
    return shutil.which(name) or sys.exit(f"This needs {name}. {remedy}")


def debian_packages(*names: str) -> None:
    """Install whichever are missing or, without root, name them."""
    program("apt-get", "Run it on Debian or Ubuntu.")

    known = run("dpkg-query", "-W", "-f", "${db:Status-Status} ${Package}, ${Provides}\n")
    present = {
        provided.split()[0]
        for line in known.splitlines()
        if line.startswith("installed ")
        for provided in line.removeprefix("installed ").split(",")
        if provided.strip()
    }
    missing = [name for name in names if name not in present]
    if not missing:
        return
    if os.geteuid() != 0:
        sys.exit(f"Some packages are missing. Run: sudo apt-get install {' '.join(missing)}")
    say(f"Installing {', '.join(missing)}")
    apt("update")
    apt("install", "--no-install-recommends", *missing)


def apt(*arguments: str | Path) -> None:
    patient = ["-o", "Acquire::Retries=3", "-o", "DPkg::Lock::Timeout=300"]
    run("apt-get", "-qy", *patient, *arguments, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


def checksum_line(path: Path) -> str:
    """As sha256sum writes it."""
    with path.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}\n"


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


@contextmanager
def virtual_screen() -> Iterator[str]:
    """The DISPLAY of a new X server, the size of a small laptop's screen."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
