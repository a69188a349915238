"""Gather the licence of every bundled file. A file of unknown origin stops the build."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from host import run
from project import BUILD, PACKAGING, ROOT, TITLE, VERSION

_KEPT = PACKAGING / "licences"
_QT = tuple(_KEPT / f"{name}.txt" for name in ("Qt", "LGPL-3.0", "GPL-3.0", "Qt-third-parties", "ICU"))
_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice|ofl)(?!.*\.(py|pyc|docx|rtf)$)")


@dataclass(frozen=True)
class Component:
    name: str
    licence: str
    texts: tuple[Path, ...]


def licences(sources: Iterable[Path]) -> str:
    owners = dict(_conda_files()) | dict(_wheel_files())
    found = {owners.get(source) or _other_owner(source) for source in set(sources)}
    own = _own()
    components = [own, *sorted(found - {own}, key=lambda component: component.name.lower())]
    index = "\n".join(f"  {component.name}: {component.licence}" for component in components)
    return "\n\n".join([f"{TITLE} is made of:\n\n{index}", *map(_section, components)]) + "\n"


def _section(component: Component) -> str:
    if not component.texts and component.licence != "blessing":  # SQLite's name for the public domain
        sys.exit(f"{component.name} comes without the text of its licence. Add it to {_KEPT}.")
    texts = [path.read_text(encoding="utf-8", errors="replace").strip() for path in component.texts]
    return "\n\n".join([f"{'=' * 78}\n{component.name}\n{'=' * 78}", *dict.fromkeys(texts)])


def _licence_files(folder: Path) -> tuple[Path, ...]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return tuple(path for path in files if _LICENCE_FILE.search(str(path.relative_to(folder))))


def _own() -> Component:
    texts = (ROOT / "LICENSE", *_licence_files(ROOT / "resources"))
    return Component(f"{TITLE} {VERSION}", "MIT; its Noto fonts OFL-1.1", texts)


def _wheel_files() -> Iterator[tuple[Path, Component]]:
    for wheel in metadata.distributions():
        files = wheel.files or []
        texts = tuple(Path(file.locate()) for file in files if _LICENCE_FILE.search(str(file)))
        component = Component(f"{wheel.name} {wheel.version}", _licence_name(wheel), texts)
        if wheel.name.lower().startswith(("pyside6", "shiboken6")):
            component = Component(f"Qt and Qt for Python {wheel.version}", "LGPL-3.0-only", _QT)
        yield from ((Path(file.locate()), component) for file in files)


def _licence_name(wheel: metadata.Distribution) -> str:
    def stated(field: str) -> list[str]:
        return wheel.metadata.get_all(field) or []

    classified = [line.split(" :: ")[-1] for line in stated("Classifier") if line.startswith("License ::")]
    brief = [line for line in stated("License") if len(line) < 80]
    return ", ".join(stated("License-Expression") or classified or brief) or "see below"


def _conda_files() -> Iterator[tuple[Path, Component]]:
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        texts = _licence_files(Path(package["extracted_package_dir"], "info"))
        texts = tuple(path for path in texts if "licenses" in path.parts)
        component = Component(f"{package['name']} {package['version']}", package["license"], texts)
        yield from ((Path(sys.base_prefix, file), component) for file in package["files"])


def _other_owner(source: Path) -> Component:
    if source.is_relative_to(ROOT) and not source.is_relative_to(BUILD):
        return _own()
    if re.fullmatch(r"(?i)(msvcp|vcruntime|vcomp)140\w*\.dll", source.name):
        return Component("Microsoft Visual C++ runtime", "proprietary", (_KEPT / "Microsoft.txt",))
    standard_library = Path(sysconfig.get_path("stdlib"))
    if (
        source.is_relative_to(standard_library)
        or source.name.startswith("libpython")
        or (sys.base_prefix != "/usr" and source.is_relative_to(sys.base_prefix))
    ):
        texts = [folder / "LICENSE.txt" for folder in (standard_library, Path(sys.base_prefix))]
        return Component(f"Python {sys.version.split()[0]}", "PSF-2.0", tuple(filter(Path.exists, texts)))
    if sys.platform == "linux":
        return _debian_owner(source)
    sys.exit(f"No licence is known for {source}.")


def _debian_owner(library: Path) -> Component:
    # dpkg knows a library under either /lib or /usr/lib.
    pattern = "*" + str(library.resolve()).removeprefix("/usr")
    package = run("dpkg-query", "--search", pattern).split(":")[0]
    notice = Path("/usr/share/doc", package, "copyright")
    cited = re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", notice.read_text(encoding="utf-8"))
    return Component(package, "see below", (notice, *filter(Path.exists, map(Path, sorted(set(cited))))))
