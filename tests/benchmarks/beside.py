"""One command here and in a checkout of another version: python -m tests.benchmarks.beside CHECKOUT COMMAND…

Both run at once, on one worker each, since a shared machine's speed changes from minute to minute.
"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.benchmarks.metered import MAIN, metered

COMPILING = ("plan", "--variables", 5, "--samples", 200, "--trials", 1)


def side_by_side(mains, command):
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:

        def usage(main, name):
            options = ("--workers", 1, "--quiet", "--out", Path(folder, name))
            return metered(*command, *options, program=(sys.executable, main))

        return list(pool.map(usage, mains, ("ours", "theirs")))


if __name__ == "__main__":
    both = MAIN, Path(sys.argv[1], "main.py")
    side_by_side(both, COMPILING)
    ours, theirs = side_by_side(both, sys.argv[2:])
    print(f"Here: {ours}\nThere: {theirs}\nRatio of CPU times: {ours.cpu_seconds / theirs.cpu_seconds:.2f}")
