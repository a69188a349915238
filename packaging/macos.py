"""The macOS disk image: an application to drag into a folder."""

import os
import platform
import shutil
from pathlib import Path

import interpreters
from host import emptied, run, say
from project import DISK_IMAGE, OLDEST_MACOS, TITLE

PLATFORMS = {"arm64": "aarch64-apple-darwin", "x86_64": "x86_64-apple-darwin"}  # as uv names them


def build(work: Path) -> None:
    # Left to itself, uv takes the wheels for the newest system that the build machine can run.
    wheels = ("--python-platform", PLATFORMS[platform.machine()], "--only-binary", ":all:")
    python = interpreters.native(work, *wheels, env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS})
    application = python.freeze(work).with_name(f"{TITLE}.app")
    say("Compressing the disk image")
    volume = emptied(work / "volume")
    run("ditto", application, volume / application.name)
    shutil.copy(interpreters.generated(work) / "LICENCES.txt", volume)
    (volume / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-volname", TITLE, "-srcfolder", volume, "-format", "ULMO", "-ov", DISK_IMAGE)
