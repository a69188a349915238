"""How each system installs, starts and removes the program."""

import os
import re
import shutil
import sys
from abc import ABC, abstractmethod
from pathlib import Path

import interpreters
import linux
import windows
import wine
from host import debian_packages, run
from PIL import Image
from project import (
    BUILD,
    COMMAND,
    DEBIAN_PACKAGE,
    DISK_IMAGE,
    ICON,
    PORTABLE_ARCHIVE,
    STUDY_TYPE,
    TITLE,
    VERSION,
    WINDOWED,
    WINDOWS_INSTALLER,
)
from smoke_user import NAME, OFFLINE, User, require, wait_until

Command = tuple[str | Path, ...]

OLDER_VERSION = "0.0.1"
OBSOLETE = Path("_internal", "obsolete.txt")  # the one file of the older version


class System(ABC):
    installer: Path
    folder: Path  # of the installed program
    documents: Path
    state: Path  # the program's own per-user folder
    kernels: Path
    command_line: Command

    def __init__(self, user: User) -> None:
        self.user = user

    def named(self, path: Path) -> str:
        """As the program would name it."""
        return str(path)

    @abstractmethod
    def install_older(self, scratch: Path) -> None:
        """Install a stand-in for an earlier release, made by the same recipe."""

    @abstractmethod
    def install(self) -> None: ...

    @abstractmethod
    def from_the_menu(self) -> Command: ...

    @abstractmethod
    def double_click(self, study: Path) -> Command: ...

    @abstractmethod
    def uninstall(self) -> None: ...

    def protect(self, read_only: bool) -> None:
        run("chmod", "-R", "a-w" if read_only else "u+w", self.folder)

    def portable_copy(self) -> Command | None:
        return None

    def clean_up(self) -> None:
        self.user.kill()


def _older_files(folder: Path) -> Path:
    (folder / OBSOLETE).parent.mkdir(parents=True)
    (folder / OBSOLETE).write_text(OLDER_VERSION)
    return folder


class Debian(System):
    installer = DEBIAN_PACKAGE
    folder = linux.INSTALLED
    command_line = (COMMAND,)
    _entry = Path(f"/usr/share/applications/{COMMAND}.desktop")

    def __init__(self, user: User) -> None:
        super().__init__(user)
        require(not self.folder.exists(), f"{self.folder} is free, since the test removes it afterwards")
        depends = re.findall(r"(?:^|, )([^ ,\n]+)", run("dpkg-deb", "--field", self.installer, "Depends"))
        debian_packages(*depends, "desktop-file-utils", "shared-mime-info", "libglib2.0-bin")
        self.documents = user.home / "Documents"
        self.state = user.home / ".local" / "share" / COMMAND
        self.kernels = user.home / ".cache" / COMMAND / "kernels"

    def install_older(self, scratch: Path) -> None:
        _older_files(scratch / "older" / self.folder.relative_to("/"))
        linux.make_package(scratch / "older", OLDER_VERSION, ["libc6"], scratch / "older.deb")
        run(*OFFLINE, "dpkg", "--install", scratch / "older.deb")

    def install(self) -> None:
        run(*OFFLINE, "dpkg", "--install", self.installer)
        run("desktop-file-validate", self._entry)

    def protect(self, read_only: bool) -> None:
        require(not self.user.run("find", self.folder, "-writable"), "the user cannot change the program")

    def from_the_menu(self) -> Command:
        return ("gio", "launch", self._entry)

    def double_click(self, study: Path) -> Command:
        kind = self.user.run("gio", "info", "--attributes", "standard::content-type", study)
        require(STUDY_TYPE in kind, "the desktop knows a study's file type")
        return ("gio", "open", study)

    def uninstall(self) -> None:
        run(*OFFLINE, "dpkg", "--purge", COMMAND)
        require(not self._entry.exists(), "the menu entry is gone")
        require(STUDY_TYPE not in Path("/usr/share/mime/types").read_text(), "the file type is gone")

    def portable_copy(self) -> Command:
        stick = self.user.home / "clé USB"
        self.user.run("mkdir", stick)
        self.user.run("tar", "--extract", "--file", shutil.copy(PORTABLE_ARCHIVE, stick), "-C", stick)
        require(not self.user.run("find", stick, "-type", "l"), "the archive has no links, which FAT32 lacks")
        renamed = (stick / COMMAND / COMMAND).rename(stick / COMMAND / f"{COMMAND}.com")
        run("chmod", "-R", "a-w", stick)
        return (renamed,)

    def clean_up(self) -> None:
        super().clean_up()
        run("dpkg", "--purge", COMMAND)
        shutil.rmtree(self.folder, ignore_errors=True)


class Windows(System):
    installer = WINDOWS_INSTALLER
    _runner: Command = ()
    _listing = rf"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\{COMMAND}"
    _file_type = r"HKCU\Software\Classes\.cdsheet"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        profile = self._profile()
        self.folder = profile / "AppData" / "Local" / "Programs" / TITLE
        require(not self.folder.exists(), f"{self.folder} is free, since the test removes it afterwards")
        self.state = profile / "AppData" / "Local" / COMMAND
        self.kernels = self.state / "Cache" / "kernels"
        self.documents = profile / "Documents"
        self.command_line = (*self._runner, self.folder / f"{COMMAND}.exe")
        self._shortcut = profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs" / f"{TITLE}.lnk"

    def _profile(self) -> Path:
        profile = Path.home()
        require(
            os.environ.get("CI"),
            f"this is a disposable machine (CI=true), since the test writes in {profile}",
        )
        return profile

    def _registered(self, key: str, *value: str) -> str:
        """A text in the registry, or "". Exported, because reg prints in a narrow code page."""
        export = self.user.home / "export.reg"
        export.unlink(missing_ok=True)
        self.user.run(*self._runner, "reg", "export", key, self.named(export), check=False)
        text = export.read_text(encoding="utf-16") if export.exists() else ""
        name = f'"{value[0]}"' if value else "@"
        found = re.search(rf'(?m)^{name}="(.*)"$', text)
        return re.sub(r"\\(.)", r"\1", found[1]) if found else ""

    def install_older(self, scratch: Path) -> None:
        Image.open(ICON).save(scratch / "icon.ico")
        older = _older_files(scratch / "older")
        windows.make_installer(older, scratch / "icon.ico", OLDER_VERSION, scratch / "older.exe")
        self.user.run(*self._runner, scratch / "older.exe", "/S")

    def install(self) -> None:
        self.user.run(*self._runner, shutil.copy(self.installer, self.user.home), "/S")
        require(self._registered(self._listing, "DisplayVersion") == VERSION, "Windows lists the program")
        require(self._shortcut.exists(), "the Start menu has an entry")
        for name, subsystem in ((WINDOWED, 2), (COMMAND, 3)):
            launcher = (self.folder / f"{name}.exe").read_bytes()
            header = int.from_bytes(launcher[60:64], "little")
            require(launcher[header + 92] == subsystem, "only the command line opens a console")
            require(
                f"ProductVersion\0{VERSION}".encode("utf-16-le") in launcher, f"{name} has version details"
            )

    def protect(self, read_only: bool) -> None:
        run("attrib", "+R" if read_only else "-R", self.folder / "*", "/S")

    def from_the_menu(self) -> Command:
        return (*self._runner, "cmd", "/c", "start", "", self.named(self._shortcut))

    def double_click(self, study: Path) -> Command:
        """Follow the registry as Explorer does. Wine's own shell ignores per-user file types."""
        action = self._registered(
            rf"HKCU\Software\Classes\{self._registered(self._file_type)}\shell\open\command"
        )
        wizard = self.named(self.folder / f"{WINDOWED}.exe")
        require(action == f'"{wizard}" "%1"', f"a study opens in the wizard, not with {action!r}")
        return (*self._runner, wizard, self.named(study))

    def uninstall(self) -> None:
        self.user.run(*self._runner, self.folder / "uninstall.exe", "/S")
        wait_until(
            lambda: not self._registered(self._listing, "DisplayVersion"), "Windows unlists the program"
        )
        require(not self._registered(self._file_type), "the file type is gone")
        require(not self._shortcut.exists(), "the Start menu entry is gone")
        require(not self.kernels.exists(), "the compiled kernels are gone")


class Wine(Windows):
    _runner = ("wine",)

    def _profile(self) -> Path:
        debian_packages(*wine.PACKAGES, "nsis")
        user, prefix = self.user, self.user.home / "wine"
        self._drive = prefix / "drive_c"
        user.env |= wine.settings(prefix, user.env["DISPLAY"])
        # Wine has its own Visual C++ runtime, and a new Windows has none.
        user.env["WINEDLLOVERRIDES"] += (
            ";msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,vcomp140=n"
        )
        wine.make_prefix(user.env, interpreters.windows_on_linux(BUILD / "windows"), user.prefix)
        # Wine's services would otherwise start with each command, and hold its output open.
        user.start("wineserver", "--persistent").wait()
        user.start("wine", "wineboot").wait()
        return self._drive / "users" / NAME

    def named(self, path: Path) -> str:
        if path.is_relative_to(self._drive):
            return "C:\\" + str(path.relative_to(self._drive)).replace("/", "\\")
        return wine.windows_path(path)

    def protect(self, read_only: bool) -> None:
        System.protect(self, read_only)

    def clean_up(self) -> None:
        self.user.run("wineserver", "--kill", check=False)
        super().clean_up()


class Mac(System):
    installer = DISK_IMAGE

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self.folder = user.home / "Applications"
        self._application = self.folder / f"{TITLE}.app"
        self.documents = user.home / "Documents"
        self.state = user.home / "Library" / "Application Support" / COMMAND
        self.kernels = user.home / "Library" / "Caches" / COMMAND / "kernels"
        self.command_line = (self._application / "Contents" / "MacOS" / COMMAND,)

    def install_older(self, scratch: Path) -> None:
        _older_files(self._application)

    def install(self) -> None:
        """As the Finder replaces an application."""
        volume = self.user.home / "volume"
        run("hdiutil", "attach", "-nobrowse", "-mountpoint", volume, self.installer)
        shutil.rmtree(self._application)
        run("ditto", volume / self._application.name, self._application)
        run("hdiutil", "detach", "-force", volume)
        run("codesign", "--verify", "--deep", self._application)

    def from_the_menu(self) -> Command:
        return self.command_line

    def double_click(self, study: Path) -> Command:
        return (*self.command_line, study)

    def uninstall(self) -> None:
        shutil.rmtree(self._application)


def system_for(platform: str) -> type[System]:
    choices: dict[tuple[str, str], type[System]] = {
        ("linux", "linux"): Debian,
        ("windows", "linux"): Wine,
        ("windows", "win32"): Windows,
        ("macos", "darwin"): Mac,
    }
    return choices.get((platform, sys.platform)) or sys.exit(f"The {platform} installer cannot run here.")
