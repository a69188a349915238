"""Key a frozen build's compiled kernels on the build alone.

Left to itself, numba keys them on the launcher, so that the two Windows launchers would evict each
other's kernels, and on the program's folder, which changes with the place a USB stick is mounted.
"""

from pathlib import Path

from numba.core.caching import UserProvidedCacheLocator

BUILD = Path(__file__).with_name("engine.sha256").read_text(encoding="ascii")


class BuildLocator(UserProvidedCacheLocator):
    def get_source_stamp(self) -> str:
        return BUILD

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return BUILD[:12]
