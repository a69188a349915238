"""Parse a command, run it, and turn whatever goes wrong into one sentence."""

import os
import signal
import sys
from collections.abc import Sequence

from engine.cli.arguments import parser
from engine.errors import Cancelled, UserError
from engine.study import logs

STOPPED = 130  # what shells report for Ctrl+C


def main(arguments: Sequence[str]) -> int:
    options = vars(parser().parse_args(arguments))
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)  # a shutdown saves like Ctrl+C
    try:
        _dispatch(options)
    except UserError as error:
        return _fail(_with_remedy(error), 1)
    except (Cancelled, KeyboardInterrupt) as stop:
        return _fail(str(stop) or "Stopped.", STOPPED)
    except BrokenPipeError:  # the reader, such as `head`, has what it wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        return _fail(logs.report(error), 1)
    finally:
        signal.signal(signal.SIGTERM, earlier)
    return 0


def _dispatch(options: dict) -> None:
    from engine.cli import commands

    {
        "inspect": commands.inspect,
        "resume": commands.carry_on,
        "extend": commands.carry_on,
        "export": commands.carry_on,
        "reproduce": commands.reproduce,
        "recent": commands.recent,
    }.get(options["command"], commands.start)(options)


def _with_remedy(error: UserError) -> str:
    """The engine's sentences serve the wizard too, so they name no option."""
    sentence = str(error)
    for ending, option in (("or replace it.", "--replace"), ("say where it is now.", "--data FILE")):
        if sentence.endswith(ending):
            return f"{sentence[:-1]} with {option}."
    return sentence


def _fail(sentence: str, status: int) -> int:
    print(" ".join(sentence.splitlines()), file=sys.stderr)
    return status
