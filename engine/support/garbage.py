"""Keep Python's collector from going over the program's own modules again and again."""

import atexit
import gc

# Python's own 700 suits no process that loads half a million lasting objects and makes few cycles.
NEW_OBJECTS_PER_COLLECTION = 50_000


def collect_seldom() -> None:
    """For a command or a worker. The window collects on a timer, in its own thread."""
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)  # the system takes the memory back without a search for cycles
