"""A pool of spawned, single-threaded workers that survives the loss of any of them.

The standard library's process pool fails every task when one worker dies, and cannot stop a
task that has started. Here each worker has its own pipe, tended by its own thread.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from multiprocessing import resource_tracker
from typing import Any

from engine.study.running import worker

ONE_THREAD = dict.fromkeys(
    (
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "NUMBA_NUM_THREADS",
    ),
    "1",
)

Call = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]


class WorkerLost(Exception):
    """The worker died, or stopped answering, during this call."""


class CallFailed(Exception):
    """The call raised. The message is the log's data-free account of it."""


class _Worker:
    def __init__(self) -> None:
        if sys.platform != "win32":
            # The worker inherits this thread's mask, so Ctrl+C cannot reach it while it starts up.
            resource_tracker.ensure_running()  # which would clear the mask
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=worker.serve, args=(theirs,), daemon=True)
        with theirs:
            self.process.start()
        self.briefed = 0  # how many of the pool's broadcasts it has had

    def call(self, call: Call, patience: float) -> Any:
        message = pickle.dumps(call, pickle.HIGHEST_PROTOCOL)
        try:
            self.connection.send_bytes(message)
            # Counting short waits, not reading the clock, lets the laptop sleep in mid-task.
            if not any(self.connection.poll(1) for _ in range(int(patience))):
                raise WorkerLost(f"no answer in {patience:.0f} s")
            succeeded, value = self.connection.recv()
        except (EOFError, OSError):
            self.process.join(1)
            raise WorkerLost(f"exit code {self.process.exitcode}") from None
        if not succeeded:
            raise CallFailed(value)
        return value

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


class WorkerPool(Executor):
    """Workers start when there is work for them. `shutdown(cancel_futures=True)` stops them in mid-task."""

    def __init__(self, size: int, patience: float = 3600) -> None:
        os.environ.update(ONE_THREAD)  # libraries read these as they load, before any code of ours runs
        self.patience = patience  # seconds that one call may take
        self._size = size
        self._changed = threading.Condition()
        self._waiting: deque[tuple[Future[Any], Call, str]] = deque()
        self._homes: dict[str, int] = {}  # the seat that each series was last given to
        self._broadcasts: list[Call] = []
        self._threads: dict[int, threading.Thread] = {}
        self._workers: dict[int, _Worker] = {}
        self._busy = 0
        self._closed = False

    @property
    def pids(self) -> list[int]:
        with self._changed:
            return [w.process.pid for w in self._workers.values() if w.process.pid]

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self.submit_in("", fn, *args, **kwargs)

    def submit_in(self, series: str, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """A series is left to the worker that began it, unless another has nothing else to do."""
        future: Future[Any] = Future()
        with self._changed:
            if self._closed:
                raise RuntimeError("The pool has been shut down.")
            self._waiting.append((future, (fn, args, kwargs), series))
            self._staff()
        return future

    def broadcast(self, function: Callable[..., Any], *arguments: Any) -> None:
        """Have every worker, present or future, make this call once before its next task."""
        with self._changed:
            self._broadcasts.append((function, arguments, {}))

    def resize(self, size: int) -> None:
        with self._changed:
            self._size = size
            self._staff()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._changed:
            self._closed = True
            if cancel_futures:
                while self._waiting:
                    self._waiting.pop()[0].cancel()
                for running in self._workers.values():
                    running.process.kill()
            self._changed.notify_all()
            threads = list(self._threads.values())
        if wait:
            for thread in threads:
                thread.join()

    def _staff(self) -> None:
        for seat in range(min(self._size, self._busy + len(self._waiting))):
            if seat not in self._threads:
                self._threads[seat] = threading.Thread(target=self._tend, args=(seat,), daemon=True)
                self._threads[seat].start()
        self._changed.notify_all()

    def _tend(self, seat: int) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed or seat >= self._size)
                if seat >= self._size or not self._waiting:
                    self._dismiss(seat)
                    del self._threads[seat]
                    return
                future, call = self._next_for(seat)
                if not future.set_running_or_notify_cancel():
                    continue
                self._busy += 1
                with suppress(OSError):  # no room for a process: reported below as a lost worker
                    if seat not in self._workers:
                        self._workers[seat] = _Worker()
            value, fault = None, None
            try:
                value = self._call(seat, call)
            except Exception as error:
                fault = error
            with self._changed:
                self._busy -= 1
                if isinstance(fault, WorkerLost):
                    self._dismiss(seat)
            if fault:
                future.set_exception(fault)
            else:
                future.set_result(value)

    def _next_for(self, seat: int) -> tuple[Future[Any], Call]:
        free = (place for place, each in enumerate(self._waiting) if self._homes.get(each[2], seat) == seat)
        future, call, series = self._waiting[place := next(free, 0)]
        del self._waiting[place]
        if series:
            self._homes[series] = seat
        return future, call

    def _call(self, seat: int, call: Call) -> Any:
        chosen = self._workers.get(seat)
        if chosen is None:
            raise WorkerLost("could not start")
        for broadcast in self._broadcasts[chosen.briefed :]:
            chosen.call(broadcast, self.patience)
            chosen.briefed += 1
        return chosen.call(call, self.patience)

    def _dismiss(self, seat: int) -> None:
        self._homes = {series: home for series, home in self._homes.items() if home != seat}
        if seat in self._workers:
            self._workers.pop(seat).stop()
