"""No argument, or one file to open: the wizard. A command: the command line."""

import multiprocessing
import os
import sys
from pathlib import Path


def main() -> int:
    multiprocessing.freeze_support()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers need the cores
    arguments = sys.argv[1:]
    if not arguments or (len(arguments) == 1 and _names_a_file(arguments[0])):
        from gui.app import launch

        return launch(Path(arguments[0]) if arguments else None)

    from engine.support.garbage import collect_seldom

    collect_seldom()
    from engine.cli import program

    return program.main(arguments)


def _names_a_file(argument: str) -> bool:
    """A mistyped command is not a file, but a file that has gone is: the wizard says so."""
    from engine.cli.arguments import COMMANDS

    if argument in COMMANDS or argument.startswith("-"):
        return False
    return bool(Path(argument).suffix) or os.path.lexists(argument)


if __name__ == "__main__":
    sys.exit(main())
