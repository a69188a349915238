"""Write files whole or not at all, and tables that are safe to open in a spreadsheet."""

import csv
import errno
import io
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.errors import UserError

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


class CannotWrite(UserError):
    """A place cannot be written to. Nothing was lost, and another place may do."""


def cannot_write(path: Path, error: OSError) -> CannotWrite:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cause = "the disk is full: free some space or choose another folder"
    elif isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113 (never raises)
        cause = "it is open in another program or read-only: close it or choose another folder"
    elif isinstance(error, PermissionError) or error.errno == errno.EROFS:
        cause = "the folder is read-only: choose another folder"
    else:
        cause = f"of a problem with that place ({error.strerror}): choose another folder"
    return CannotWrite(f"{path} cannot be written because {cause}.", "folder")


def write_atomically(path: Path, data: bytes) -> None:
    """Raises `CannotWrite`, leaving any earlier file as it was."""
    write_together({path: data})


def write_together(files: Mapping[Path, bytes], remove: Iterable[Path] = ()) -> None:
    """Write `files` and delete `remove`, touching nothing until all of it is known to be possible."""
    drafts = {path: path.parent / f".{path.name}.part" for path in files}
    stale = list(remove)
    try:
        for path in [*files, *stale]:
            if path.exists():
                path.open("r+b").close()
                path.rename(path)  # Windows refuses this while a viewer holds the file
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with drafts[path].open("wb") as draft:
                draft.write(data)
                draft.flush()
                os.fsync(draft.fileno())
        for path in stale:
            path.unlink(missing_ok=True)
        for path in files:
            drafts[path].replace(path)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        for leftover in drafts.values():
            with suppress(OSError):
                leftover.unlink()


def csv_bytes(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> bytes:
    """A table with `columns`, by default every key in order of appearance. None and NaN are blank."""
    rows = list(rows)
    if columns is None:
        columns = list(dict.fromkeys(key for row in rows for key in row))
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    text = table.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read UTF-8


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.12g}"
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return "'" + value
    return value
