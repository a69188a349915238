"""Run the real command, and meter it and its workers."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

MAIN = Path(__file__).parents[2] / "main.py"


class Usage(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    main_megabytes: float
    worker_megabytes: float

    def __str__(self):
        return ", ".join(f"{name} {value:.0f}" for name, value in self._asdict().items())


def metered(*arguments, program=(sys.executable, MAIN), env=None) -> Usage:
    """CPU time is summed over the processes; memory is the peak resident size, read 20 times a second."""
    start = time.perf_counter()
    command = psutil.Popen([*program, *map(str, arguments)], stdout=subprocess.DEVNULL, env=env)
    seconds, megabytes, family, looks = {}, {}, [command], 0
    while command.poll() is None:
        with suppress(psutil.NoSuchProcess):
            if looks % 10 == 0:
                family = [command, *command.children(recursive=True)]
            for process in family:
                seconds[process.pid] = sum(process.cpu_times()[:2])
                megabytes[process.pid] = max(megabytes.get(process.pid, 0), process.memory_info().rss / 1e6)
        looks += 1
        time.sleep(0.05)
    if command.returncode:
        sys.exit(command.returncode)
    main = megabytes.pop(command.pid)
    return Usage(sum(seconds.values()), time.perf_counter() - start, main, max(megabytes.values(), default=0))
