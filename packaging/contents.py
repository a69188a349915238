"""What goes into the frozen program, and what is left out. Runs inside PyInstaller."""

import re
import sys
from pathlib import Path, PurePath

import elf
from project import ROOT

# PyInstaller's record of a file: its place in the bundle, where it comes from, and its kind.
Entry = tuple[str, str, str]

PACKAGES = ("engine", "gui", "resources")

UNUSED_MODULES = [
    # The installers leave out clusters, and pgmpy's model hub and learners.
    *("dask", "distributed", "fsspec", "formulaic", "hf_xet", "huggingface_hub", "patsy", "statsmodels"),
    *("_distutils_hack", "pkg_resources", "setuptools", "PyInstaller", "yaml"),
    *("matplotlib", "pyagrum", "pydot"),  # for the tests alone
    *("curses", "lib2to3", "readline", "tkinter", "pydoc_data", "xmlrpc"),
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "numba.pycc", "numba.tests"),
    *("PIL._avif", "PIL.AvifImagePlugin", "PIL.ImageTk", "PIL._imagingtk"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtUiTools"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter"),
    "comtypes.gen",  # which comtypes writes when first imported, so only a second build would find it
]

_UNUSED_FILES = re.compile(
    r"""
    PySide6/(Qt/)?(qml/|translations/(?!qtbase_))  # Qt's own buttons, in any language that a team adds
    | PySide6/(Qt/)?plugins/(?!(
        platforms/(lib)?q(xcb|windows|cocoa|offscreen)\.
        | imageformats/(lib)?q(gif|ico|jpeg|svg)\.
        | platformthemes/libqxdg
        | iconengines/ | platforminputcontexts/ | printsupport/ | styles/
    ))
    | virtualkeyboard
    | (^|/)(lib)?Qt6?(EglF[sS]|Network|Pdf|Qml|Quick|Wayland|Wl)
    | opengl32sw\.dll
    | (^|/)(api-ms-win-.*|ucrtbase)\.dll  # part of Windows 10
    | pyqtgraph/(icons/peegee|examples|colors/maps)/
    | sklearn/datasets/(data|descr|images|tests)/
    | (pandas|numpy|scipy|sklearn|networkx)/(.*/)?tests/
    | \.(pyi|pyx|pxd|pxi|tp|lib|a)$
    """,
    re.VERBOSE,
)


def _sources() -> list[Path]:
    every = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    return sorted(path for path in every if path.parent != ROOT / "engine" / "training")


def _module(source: Path) -> str:
    return ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def own_modules() -> list[str]:
    """All of them, since workers import tasks by name."""
    return [_module(source) for source in _sources()]


def kernel_packages() -> set[str]:
    """numba caches a function only when it can see its file, which need not be the one that compiles it."""
    kernels = [path for path in _sources() if re.search(rb"(?m)^@(kernel|inlined)", path.read_bytes())]
    return {_module(path.with_name("__init__.py")) for path in kernels}


def own_data() -> list[tuple[str, str]]:
    return [
        (str(path), str(path.parent.relative_to(ROOT)))
        for package in PACKAGES
        for path in sorted((ROOT / package).rglob("*"))
        if path.is_file() and path.suffix != ".py" and "__pycache__" not in path.parts
    ]


def compiled_kernels(folder: Path) -> list[Entry]:
    """What kernels.py left in `folder`, placed where `engine.support.kernels.processors` looks."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return [
        (str(Path("resources", "kernels", path.relative_to(folder))), str(path), "DATA") for path in files
    ]


def pruned(entries: list[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if not _UNUSED_FILES.search(PurePath(entry[0]).as_posix())]
    if sys.platform == "linux":
        return _without_spare_libraries(_without_links(kept))
    if sys.platform == "win32":
        return _with_one_microsoft_runtime(kept)
    return kept


def _without_links(entries: list[Entry]) -> list[Entry]:
    """Move each library to the place of the link to it: a USB stick's file system has no links."""
    moved = {target: place for place, target, kind in entries if kind == "SYMLINK"}
    return [(moved.get(place, place), source, kind) for place, source, kind in entries if kind != "SYMLINK"]


def _without_spare_libraries(entries: list[Entry]) -> list[Entry]:
    """Keep a library of the build machine only if something kept needs it and a desktop may lack it."""
    borrowed = {
        place: source
        for place, source, kind in entries
        if kind == "BINARY"
        and source.startswith(("/lib", "/usr/lib"))
        and not place.startswith("libpython")
        and "/" not in place
    }
    waiting = [
        source for place, source, kind in entries if kind in ("BINARY", "EXTENSION") and place not in borrowed
    ]
    while waiting:
        for name in elf.needs(Path(waiting.pop())).libraries:
            if name in borrowed and name not in elf.FROM_THE_SYSTEM:
                waiting.append(borrowed.pop(name))
    return [entry for entry in entries if entry[0] not in borrowed]


def _with_one_microsoft_runtime(entries: list[Entry]) -> list[Entry]:
    """Windows loads one library of each name, and code built for a newer runtime crashes on an older."""
    import pefile

    def version(entry: Entry) -> tuple[int, int]:
        with pefile.PE(entry[1]) as library:
            return library.VS_FIXEDFILEINFO[0].FileVersionMS, library.VS_FIXEDFILEINFO[0].FileVersionLS

    copies = [e for e in entries if re.search(r"(?i)(msvcp|vcruntime)140(_\w+)?\.dll$", e[0])]
    newest = {PurePath(entry[0]).name.lower(): entry[1] for entry in sorted(copies, key=version)}
    kept = [entry for entry in entries if entry not in copies]
    # scikit-learn loads its copy by path.
    by_path = [place for place, _, _ in copies if place.startswith("sklearn")]
    return kept + [(place, newest[PurePath(place).name.lower()], "BINARY") for place in [*newest, *by_path]]
