"""Build the installers for one platform into dist/."""

import argparse
import sys

import linux
import macos
import windows
from host import checksum_line, say
from project import BUILD, CHECKSUMS, COMMAND, DIST

# Each platform's builder, and the systems that it runs on.
PLATFORMS = {
    "windows": (windows.build, ("win32", "linux")),
    "linux": (linux.build, ("linux",)),
    "macos": (macos.build, ("darwin",)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platform", choices=PLATFORMS)
    platform = parser.parse_args().platform
    build, systems = PLATFORMS[platform]
    if sys.platform not in systems:
        sys.exit(f"The {platform} installer cannot be built on this system. Build it on {platform}.")
    for folder in (BUILD / platform, DIST):
        folder.mkdir(parents=True, exist_ok=True)
    build(BUILD / platform)
    installers = sorted(DIST.glob(f"{COMMAND}*"))
    CHECKSUMS.write_text("".join(map(checksum_line, installers)), encoding="utf-8", newline="\n")
    for installer in installers:
        say(f"{installer}  {installer.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
