"""The values of options, as people type them."""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Options = dict[str, Any]  # only those that were given


def count(text: str) -> int:
    """A whole number, as typed: 5000 or 5,000."""
    if not re.fullmatch(r"\d+|[1-9]\d{0,2}(,\d{3})+", text):
        raise argparse.ArgumentTypeError(f"write a whole number, with spaces between several, not {text!r}")
    return int(text.replace(",", ""))


def positive(text: str) -> int:
    if count(text) < 1:
        raise argparse.ArgumentTypeError("write 1 or more")
    return count(text)


def share(text: str) -> float:
    """0.8 or 80%."""
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"write a share such as 0.8 or 80%, not {text!r}") from None


def path(text: str) -> Path:
    return Path(text).expanduser()


def given(options: Options, names: Iterable[str]) -> Options:
    return {name: options[name] for name in names if name in options}
