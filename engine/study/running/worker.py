"""What runs inside a worker, on this machine or on a cluster."""

import gc
import json
import multiprocessing
import os
import pickle
import signal
import threading
import time
from functools import lru_cache
from importlib import import_module
from multiprocessing.connection import Connection, wait
from typing import TYPE_CHECKING, Any, NamedTuple

from engine import __version__
from engine.study.running import logs
from engine.support.errors import UserError
from engine.support.garbage import collect_seldom
from engine.support.messages import Message, Text
from engine.support.tasks import Task

if TYPE_CHECKING:
    from engine.dataset import Dataset
    from engine.specification import Specification

_dataset: "Dataset | None" = None


class TaskReport(NamedTuple):
    """One of: the result as JSON, a data-free account of a fault, or a sentence for the user."""

    result: str | None = None
    fault: str = ""
    refusal: Text = ""
    lost: bool = False  # the fault was the machine's, and perhaps not the task's
    cpu_seconds: float = 0.0


def hold(dataset: "Dataset") -> None:
    global _dataset
    _dataset = dataset


def load_ahead() -> None:
    for name in ("engine.analyses.effects.first_look", "scipy.optimize"):
        import_module(name)


def execute(version: str, specification: str, task: Task) -> TaskReport:
    if version != __version__:
        why = Message("A worker has version {found}: install {wanted} on every worker.")
        return TaskReport(refusal=why.given(found=__version__, wanted=version))
    try:
        start, data = time.thread_time(), (_dataset,) if task.uses_data else ()
        result = task.function(_parse(specification), *data, *task.arguments)
        written = json.dumps(result, default=lambda value: value.tolist())
        return TaskReport(written, cpu_seconds=time.thread_time() - start)
    except UserError as error:
        return TaskReport(refusal=error.message)
    except Exception as error:
        return TaskReport(fault=logs.describe(error), lost=isinstance(error, MemoryError | OSError))


@lru_cache(maxsize=2)
def _parse(specification: str) -> "Specification":
    from engine.specification import Specification

    return Specification.model_validate_json(specification)


def serve(connection: Connection) -> None:
    """A local worker's life: answer calls until the parent goes, however it goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches every process; the parent decides
    threading.Thread(target=_follow_parent, daemon=True).start()
    collect_seldom()
    try:
        while True:
            connection.send(_answer(connection.recv_bytes()))
            gc.collect(1)  # so that a cycle never keeps one task's arrays through the next
    except (EOFError, OSError):
        os._exit(0)


def _answer(call: bytes) -> tuple[bool, Any]:
    try:
        function, arguments, keywords = pickle.loads(call)
        del call
        return True, function(*arguments, **keywords)
    except Exception as error:
        return False, logs.describe(error)


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([parent.sentinel])
    os._exit(1)
