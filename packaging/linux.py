"""The Debian package and the portable archive."""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

import elf
import interpreters
from host import debian_packages, emptied, run, say
from project import (
    COMMAND,
    DEBIAN_PACKAGE,
    PORTABLE_ARCHIVE,
    PUBLISHER,
    STUDY_NAME,
    STUDY_TYPE,
    SUMMARY,
    TITLE,
    VERSION,
)

INSTALLED = Path("/opt", COMMAND)

# Qt needs these for a window, and many desktops lack some. They must be here to be bundled.
_BUNDLED = (
    *("libxkbcommon0", "libxkbcommon-x11-0", "libxcb-cursor0", "libxcb-icccm4", "libxcb-image0"),
    *("libxcb-keysyms1", "libxcb-randr0", "libxcb-render0", "libxcb-render-util0", "libxcb-shape0"),
    *("libxcb-shm0", "libxcb-sync1", "libxcb-util1", "libxcb-xfixes0", "libxcb-xkb1"),
)
# Without it, only printing is lost.
_RECOMMENDED = "libcups2"

_DESKTOP_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name={TITLE}
Comment={SUMMARY}
Exec={COMMAND} %f
Icon={COMMAND}
Terminal=false
Categories=Science;Math;
MimeType={STUDY_TYPE};
StartupWMClass={COMMAND}
"""

_FILE_TYPE = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{STUDY_TYPE}">
    <comment>{STUDY_NAME}</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="{COMMAND}"/>
    <glob pattern="*.cdsheet"/>
  </mime-type>
</mime-info>
"""

_PORTABLE_NOTE = f"""\
{TITLE} {VERSION}

Double-click {COMMAND}, or run ./{COMMAND} in a terminal. Nothing needs installing.

Many desktops run a program on a FAT32 USB stick only if its name ends in .com.
If it will not start from the stick, rename {COMMAND} to {COMMAND}.com.
"""


def build(work: Path) -> None:
    debian_packages("binutils", *_BUNDLED, *sorted(set(elf.FROM_THE_SYSTEM.values())))
    folder = interpreters.native(work).freeze(work)
    shutil.copy(folder / "_internal" / "LICENCES.txt", folder)
    depends = _dependencies(folder)

    say("Compressing the package")
    tree = emptied(work / "package")
    _lay_out(tree, folder, interpreters.generated(work))
    make_package(tree, VERSION, depends, DEBIAN_PACKAGE)

    say("Compressing the portable archive")
    (folder / "README.txt").write_text(_PORTABLE_NOTE, encoding="utf-8")
    anyone = ["--owner=0", "--group=0", "--numeric-owner", "--mode=u+w,go=u,go-w", "--hard-dereference"]
    run("tar", "--create", "--gzip", *anyone, "--file", PORTABLE_ARCHIVE, "-C", folder.parent, folder.name)


def _dependencies(folder: Path) -> list[str]:
    binaries = [path for path in folder.rglob("*") if path.is_file() and elf.is_binary(path)]
    needs = elf.needs(*binaries)
    outside = set(needs.libraries) - {path.name for path in binaries}
    if unknown := outside - elf.FROM_THE_SYSTEM.keys():
        sys.exit(f"The program needs {', '.join(sorted(unknown))}. Install that, so that it is bundled.")
    packages = {elf.FROM_THE_SYSTEM[name] for name in outside} - {"libc6", _RECOMMENDED}
    return [f"libc6 (>= {'.'.join(map(str, needs.glibc))})", *sorted(packages)]


def _lay_out(tree: Path, folder: Path, icons: Path) -> None:
    def place(path: str) -> Path:
        (tree / path).parent.mkdir(parents=True, exist_ok=True)
        return tree / path

    shutil.copytree(folder, tree / INSTALLED.relative_to("/"))
    place(f"usr/bin/{COMMAND}").symlink_to(INSTALLED / COMMAND)
    place(f"usr/share/doc/{COMMAND}/copyright").symlink_to(INSTALLED / "LICENCES.txt")
    place(f"usr/share/applications/{COMMAND}.desktop").write_text(_DESKTOP_ENTRY, encoding="utf-8")
    place(f"usr/share/mime/packages/{COMMAND}.xml").write_text(_FILE_TYPE, encoding="utf-8")
    for size in (48, 256):
        shutil.copy(
            icons / f"icon-{size}.png", place(f"usr/share/icons/hicolor/{size}x{size}/apps/{COMMAND}.png")
        )


def make_package(tree: Path, version: str, depends: Iterable[str], package: Path) -> None:
    """dpkg's own triggers register the menu entry and file type, so there are no scripts to run."""
    fields = {
        "Package": COMMAND,
        "Version": version,
        "Architecture": "amd64",
        "Maintainer": PUBLISHER,
        "Section": "science",
        "Priority": "optional",
        "Installed-Size": sum(path.lstat().st_size for path in tree.rglob("*")) // 1024,
        "Depends": ", ".join(depends),
        "Recommends": _RECOMMENDED,
        "Description": f"datasheets for causal discovery\n {SUMMARY}.",
    }
    (tree / "DEBIAN").mkdir()
    control = "".join(f"{name}: {value}\n" for name, value in fields.items())
    (tree / "DEBIAN" / "control").write_text(control, encoding="utf-8")
    run("chmod", "-R", "u+w,go=u,go-w", tree)
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z10", "--build", tree, package)
