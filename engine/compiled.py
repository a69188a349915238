"""Compile hot loops once, into a per-user folder."""

import hashlib
import inspect
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])


def cache_root() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen) if chosen else user_cache_path("causal-datasheet", False) / "kernels"


@cache
def cache_folder(package: Path) -> Path:
    """A folder named after the package's kernel sources.

    numba notices a change only in the file of the function that it loads, not in those of the
    kernels compiled into it. So a kernel may call kernels of its own package, and no others.
    """
    digest = hashlib.sha256()
    for source in sorted(package.glob("*.py")):
        text = source.read_bytes()
        if b"@kernel" in text or b"@inlined" in text:
            digest.update(text)
    return cache_root() / f"{package.name}-{digest.hexdigest()[:12]}"


def _compile(function: Function, **options: Any) -> Function:
    import numba

    numba.config.CACHE_DIR = str(cache_folder(Path(inspect.getfile(function)).parent))  # type: ignore[attr-defined]
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function))


def kernel(function: Function) -> Function:
    return _compile(function)


def inlined(function: Function) -> Function:
    """A small kernel that LLVM must fold into its callers."""
    return _compile(function, forceinline=True)
