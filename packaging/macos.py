"""The macOS disk image: an application to drag into a folder."""

import shutil
from pathlib import Path

import interpreters
from host import emptied, run, say
from project import DISK_IMAGE, TITLE


def build(work: Path) -> None:
    application = interpreters.native(work).freeze(work).with_name(f"{TITLE}.app")
    say("Compressing the disk image")
    volume = emptied(work / "volume")
    run("ditto", application, volume / application.name)
    shutil.copy(interpreters.generated(work) / "LICENCES.txt", volume)
    (volume / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-volname", TITLE, "-srcfolder", volume, "-format", "ULMO", "-ov", DISK_IMAGE)
