"""Runs in every process of a frozen build, before main.py."""

import io
import os
import sys


def _ready_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # the windowed launcher
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):  # Windows gives a pipe a code page without Hindi
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


_ready_streams()
os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "kernel_cache.BuildLocator"
