"""Key compiled kernels on their sources alone.

Left to itself, numba keys them on the launcher, so that the two Windows launchers would evict each
other's kernels, and on the program's folder, which changes with the place a USB stick is mounted.
"""

from numba.core.caching import UserProvidedCacheLocator

from engine.compiled import sources_digest


class SourcesLocator(UserProvidedCacheLocator):
    def get_source_stamp(self) -> str:
        return sources_digest()

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return sources_digest()
