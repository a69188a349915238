from pathlib import Path

import pytest

from engine import compiled
from engine.compiled import kernel


def double(number):
    return 2 * number


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_file_left_empty_by_a_flat_battery_is_compiled_and_cached_again(cache, ending):
    kernel(double)(1)
    (damaged,) = cache.rglob(f"*.{ending}")
    damaged.write_bytes(b"")
    assert kernel(double)(2) == 4
    again = kernel(double)
    assert again(3) == 6 and again.stats.cache_hits


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("a file where the folder should be")
    assert kernel(double)(2) == 4


def test_every_file_with_a_kernel_keys_the_cache():
    engine = Path(compiled.__file__).parent
    holders = [path for path in engine.rglob("*.py") if "\n@kernel" in path.read_text("utf-8")]
    assert {path.relative_to(engine).parts[0] for path in holders} <= set(compiled.KERNEL_PACKAGES)
