"""The parts of a build that can be checked without one. packaging/smoke.py checks the rest."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path

import contents
import host
import notices
import pytest
import start
import windows

from engine.cli import program


def test_the_uninstaller_names_each_file_and_empties_folders_first(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "$cost.dll").touch()
    (tmp_path / "inner.exe").touch()
    assert windows.removal_commands(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\inner.exe"',
        r'Delete "$INSTDIR\inner\$$cost.dll"',
        r'RMDir "$INSTDIR\inner"',
    ]


def test_checksums_read_as_sha256sum_writes_them(tmp_path):
    (tmp_path / "a.deb").write_bytes(b"abc")
    digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # FIPS 180's example
    assert host.checksum_line(tmp_path / "a.deb") == f"{digest}  a.deb\n"


def test_every_compiled_function_ships_as_source():
    from numba.core.dispatcher import Dispatcher

    packages = contents.kernel_packages()
    modules = [import_module(name) for name in contents.own_modules() if name.rpartition(".")[0] in packages]
    kernels = [
        value for module in modules for value in vars(module).values() if isinstance(value, Dispatcher)
    ]
    assert kernels and {kernel.py_func.__module__.rpartition(".")[0] for kernel in kernels} <= packages


@pytest.mark.parametrize(
    ("place", "kept"),
    [
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/printsupport/libcupsprintersupport.so", True),
        ("resources/fonts/NotoSans-Regular.ttf", True),
        ("PySide6/Qt/plugins/platformthemes/libqgtk3.so", False),
        ("PySide6/Qt6Network.dll", False),
        ("ucrtbase.dll", False),
    ],
)
def test_pruning(place, kept, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")  # which adds no rules of its own
    assert bool(contents.pruned([(place, place, "DATA")])) == kept


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a portable archive")
def test_a_linked_library_moves_to_the_place_of_its_link():
    entries = [("a.libs/libx.so", "/wheel/libx.so", "DATA"), ("libx.so", "a.libs/libx.so", "SYMLINK")]
    assert contents.pruned(entries) == [("libx.so", "/wheel/libx.so", "DATA")]


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"libstranger\.so"):
        notices.licences([tmp_path / "libstranger.so"])


def test_a_library_brings_its_licence_and_qt_its_lgpl():
    import numpy
    import PySide6

    text = notices.licences([Path(numpy.__file__), Path(PySide6.__file__)])
    assert "NumPy Developers" in text and "GNU LESSER GENERAL PUBLIC LICENSE" in text
    assert "SIL OPEN FONT LICENSE" in text.upper()


@pytest.mark.parametrize("own", [{}, {"LD_LIBRARY_PATH": "/own"}])
def test_programs_opened_from_the_wizard_get_the_users_library_path(own, monkeypatch):
    frozen = {"LD_LIBRARY_PATH": "/bundle", "QT_PLUGIN_PATH": "/bundle/plugins"}
    monkeypatch.setattr(os, "environ", frozen | {f"{name}_ORIG": value for name, value in own.items()})
    start.keep_libraries_private()
    assert os.environ == own | {"PYINSTALLER_RESET_ENVIRONMENT": "1"}


def test_hindi_survives_a_narrow_pipe_and_a_missing_console(monkeypatch):
    pipe = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe, encoding="cp1252"))
    monkeypatch.setattr(sys, "stderr", None)
    start.ready_streams()
    program.main(["recent"])
    with sys.stderr:
        for stream in (sys.stdout, sys.stderr):
            print("हाँ", end="", file=stream, flush=True)
    assert pipe.getvalue() == "हाँ".encode()
