"""The .cdsheet file: checksummed JSON values in SQLite, held by one program at a time."""

import json
import os
import sqlite3
import zlib
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from engine.errors import UserError
from engine.output import CannotWrite, cannot_write

APPLICATION_ID = int.from_bytes(b"CDSH")
FORMAT_VERSION = 1
TABLES = ("study", "results")

Contents = Mapping[str, Mapping[str, Any]]  # table -> key -> JSON value


class InUse(UserError):
    """The study is open in another window or command."""


def image(contents: Contents) -> bytes:
    """A whole file, to be written at once, so that a kill leaves all of it or what was there before."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as draft:
        draft.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        draft.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        for table in TABLES:
            draft.execute(f"CREATE TABLE {table} (key TEXT PRIMARY KEY, value TEXT NOT NULL, crc INTEGER)")
        _put(draft, contents)
        return draft.serialize()


def journal(path: Path) -> Path:
    """It must go when the file is replaced, or SQLite would play it back into the new one."""
    return path.with_name(path.name + "-journal")


class Database:
    """An open file. The operating system holds the lock, so a killed program never leaves one behind.

    On POSIX, closing any other handle on the file in this process would release the lock: nothing
    else may open it.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            raise UserError(f"There is no saved study at {path}: check the name and the folder.")
        try:
            self._connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        except sqlite3.Error:
            raise UserError(f"{path} cannot be opened: check that you are allowed to read it.") from None
        try:
            self._lock_and_check()
        except BaseException:
            self.close()
            raise

    def _lock_and_check(self) -> None:
        run = self._connection.execute
        try:
            run("PRAGMA trusted_schema = OFF")
            if run("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise self.damaged()
            if run("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                raise self.too_new()
            run("PRAGMA locking_mode = EXCLUSIVE")
            run("PRAGMA fullfsync = ON")
            try:
                run("BEGIN EXCLUSIVE")
                run("COMMIT")
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_READONLY"):  # it can still be explored
                    raise
            if run("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise self.damaged()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith("SQLITE_BUSY"):
                raise InUse(
                    f"{self.path} is already open in another window or command: close it there first."
                ) from None
            if name.startswith("SQLITE_READONLY"):
                raise UserError(
                    f"{self.path} was interrupted and needs tidying, but its folder is read-only: "
                    "copy it, with its -journal file, to another folder."
                ) from None
            raise self.damaged() from None

    def read(self, table: str) -> dict[str, Any]:
        try:
            rows = self._connection.execute(f"SELECT key, value, crc FROM {table}").fetchall()
            if any(_crc(key, value) != crc for key, value, crc in rows):
                raise self.damaged()
            return {key: json.loads(value) for key, value, _ in rows}
        except (sqlite3.Error, ValueError):
            raise self.damaged() from None

    def write(self, contents: Contents) -> None:
        """One transaction. Raises `CannotWrite`, leaving the file as it was."""
        try:
            self.path.stat()  # SQLite would go on writing to a file that has been deleted
            self._connection.execute("BEGIN")
            _put(self._connection, contents)
            self._connection.execute("COMMIT")
        except OSError as error:
            raise cannot_write(self.path, error) from None
        except sqlite3.OperationalError as error:
            locked_out = error.sqlite_errorname.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN"))
            cause = "it or its folder is read-only" if locked_out else "the disk is full or was removed"
            raise CannotWrite(
                f"The study cannot be saved to {self.path} because {cause}: "
                "earlier work is intact, so put that right or continue in another folder.",
                "folder",
            ) from None
        finally:
            with suppress(sqlite3.Error):
                self._connection.rollback()

    def close(self) -> None:
        self._connection.close()

    def damaged(self) -> UserError:
        return UserError(
            f"{self.path} is damaged or is not a saved study: open another copy, or run the study again."
        )

    def too_new(self) -> UserError:
        return UserError(f"{self.path} was saved by a newer Causal Datasheet: update the program to open it.")


def _crc(key: str, value: str) -> int:
    return zlib.crc32(f"{key}\n{value}".encode())


def _put(connection: sqlite3.Connection, contents: Contents) -> None:
    for table, values in contents.items():
        texts = ((key, json.dumps(value, separators=(",", ":"))) for key, value in values.items())
        connection.executemany(
            f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)",
            ((key, text, _crc(key, text)) for key, text in texts),
        )
