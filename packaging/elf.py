"""What Linux binaries need from the machine that runs them."""

import re
from pathlib import Path
from typing import NamedTuple

from host import run

# Libraries that must match the machine's drivers, fonts or services, so are never bundled, and
# that every desktop has. Each maps to its Debian package.
FROM_THE_SYSTEM = {
    **dict.fromkeys(["libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1"], "libc6"),
    **dict.fromkeys(["libutil.so.1", "libresolv.so.2", "libmvec.so.1", "ld-linux-x86-64.so.2"], "libc6"),
    **dict.fromkeys(["libglib-2.0.so.0", "libgthread-2.0.so.0"], "libglib2.0-0"),
    "libstdc++.so.6": "libstdc++6",
    "libgcc_s.so.1": "libgcc-s1",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libcups.so.2": "libcups2",
}


class Needs(NamedTuple):
    libraries: list[str]
    glibc: tuple[int, ...]


def is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def needs(*binaries: Path) -> Needs:
    headers = run("objdump", "--private-headers", *binaries)
    versions = [(2, int(minor)) for minor in re.findall(r"GLIBC_2\.(\d+)", headers)]
    return Needs(sorted(set(re.findall(r"NEEDED +(\S+)", headers))), max(versions, default=()))
