"""A saved study: its specification, and each result as it finishes."""

import os
import threading
import uuid
from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path, PureWindowsPath
from typing import Any, Self

from engine import __version__
from engine.errors import UserError
from engine.output import write_together
from engine.specification import Specification
from engine.study import database, recent
from engine.study.database import Database, InUse
from engine.study.earlier_surveys import from_format_1
from engine.study.revision import check_revision, same_work
from engine.tasks import Result, Results


class WouldReplace(UserError):
    """Other work is in the way. Ask the user, then repeat the call with `replace=True`."""


class Study:
    """An open .cdsheet file, locked until `close`. Safe to read while another thread runs it.

    A method that saves raises `CannotWrite` when it cannot; `save_as` then carries on elsewhere.
    """

    def __init__(self, file: Database) -> None:
        self._file = file
        self._lock = threading.RLock()
        self._stored: dict[str, Result | None] = file.read("results")
        self._unsaved: dict[str, Result | None] = {}
        self._about = about = file.read("study")
        try:
            self.id: str = about["id"]
            self.version: str = about["version"]
            self.date = date.fromisoformat(about["date"])
            self.specification = Specification.model_validate(from_format_1(about["specification"]))
            # The specification as it stood when a run last got to the end.
            finished = about["finished"]
            self.finished_as = Specification.model_validate(from_format_1(finished)) if finished else None
            self._spare = set(about["spare"])
        except (KeyError, TypeError, ValueError, UserError):
            # The checksums held, so another version wrote settings that this one does not know.
            raise (
                file.damaged() if about.get("version") in (None, __version__) else file.too_new()
            ) from None

    @classmethod
    def create(cls, path: Path, specification: Specification, replace: bool = False) -> Self:
        _make_way(path, replace)
        about: dict[str, Any] = {
            "id": uuid.uuid4().hex,
            "version": __version__,
            "date": date.today().isoformat(),
            "specification": specification.model_dump(mode="json"),
            "finished": None,
            "spare": [],
        }
        write_together({path: database.image({"study": about})}, remove=[database.journal(path)])
        return cls.open(path)

    @classmethod
    def open(cls, path: Path, remember: bool = True) -> Self:
        """Raises `UserError` for a file that is missing, damaged, too new or open elsewhere."""
        file = Database(Path(os.path.realpath(path)))
        try:
            study = cls(file)
        except BaseException:
            file.close()
            raise
        if remember:
            study._remember()
        return study

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def title(self) -> str:
        spec = self.specification
        if spec.notes.title:
            return spec.notes.title
        if spec.kind == "plan":
            return "Survey plan"
        return f"Assessment of {PureWindowsPath(spec.source.path).name if spec.source else 'a dataset'}"

    @property
    def data_path(self) -> Path:
        """Where the data file was, or its namesake beside the study if the two have moved together."""
        source = self.specification.source
        recorded = source.path if source else ""
        beside = self.path.parent / PureWindowsPath(recorded).name  # splits on either kind of slash
        return beside if not os.path.lexists(recorded) and beside.is_file() else Path(recorded)

    @property
    def complete(self) -> bool:
        """Whether a run got to the end. Changing goals or notes afterwards keeps it complete."""
        return self.finished_as is not None and same_work(self.finished_as, self.specification)

    @property
    def stored(self) -> dict[str, Result | None]:
        """Every settled task, including any that only an earlier specification asked for."""
        with self._lock:
            return dict(sorted(self._stored.items()))

    @property
    def results(self) -> Results:
        """The results that count, in key order, so that nothing depends on which finished first."""
        return {k: result for k, result in self.stored.items() if result is not None and k not in self._spare}

    @property
    def failed(self) -> list[str]:
        """The keys of the tasks that failed on every attempt."""
        return [key for key, result in self.stored.items() if result is None and key not in self._spare]

    def revise(self, specification: Specification) -> None:
        """Change goals or notes, say where the data are now, or add trials, sizes or resamples."""
        check_revision(self.specification, specification)
        with self._lock:
            if specification != self.specification:
                self._save(specification=specification.model_dump(mode="json"))
                self.specification = specification
        self._remember()

    def add(self, results: Mapping[str, Result | None]) -> None:
        """Save finished tasks, None for one that failed. If that fails they stay in memory, for `save_as`."""
        with self._lock:
            self._stored.update(results)
            self._unsaved.update(results)
            self.finished_as = self._about["finished"] = None
            self._save(finished=None)

    def finish(self, specification: Specification, counted: Collection[str]) -> None:
        """Record that a run of `specification` got to the end, having asked for the `counted` keys."""
        with self._lock:
            spare = set(self._stored).difference(counted)
            self._save(finished=specification.model_dump(mode="json"), spare=sorted(spare))
            self.finished_as, self._spare = specification, spare
        self._remember()

    def save_copy(self, path: Path, replace: bool = False) -> None:
        """Write everything to another file. An earlier copy of this study is replaced without asking."""
        if self.is_at(path):
            return
        write_together({path: self.copy_for(path, replace)}, remove=[database.journal(path)])

    def copy_for(self, path: Path, replace: bool = False) -> bytes:
        """The bytes of a copy, once it is clear that they may be written to `path`."""
        _make_way(path, replace or self.supersedes(path))
        with self._lock:
            return database.image({"study": self._about, "results": self.stored})

    def save_as(self, path: Path, replace: bool = False) -> None:
        """Carry on in another file, leaving the old one as it is."""
        if self.is_at(path):
            return
        with self._lock:
            self.save_copy(path, replace)
            old, self._file = self._file, Database(Path(os.path.realpath(path)))
            self._unsaved.clear()
            old.close()
        if not self.complete:  # or the old file would be offered for resuming ever after
            recent.forget(old.path)
        self._remember()

    def is_at(self, path: Path) -> bool:
        try:
            return self.path.samefile(path)
        except OSError:
            return False

    def supersedes(self, path: Path) -> bool:
        """Whether `path` is a copy of this study with no result that this one lacks."""
        try:
            with Study.open(path, remember=False) as other:
                return other.id == self.id and other._stored.keys() <= self.stored.keys()
        except UserError:
            return False

    def close(self) -> None:
        with self._lock:
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _save(self, **about: Any) -> None:
        self._file.write({"study": about, "results": self._unsaved})
        self._about.update(about)
        self._unsaved.clear()

    def _remember(self) -> None:
        if self.specification.kind != "learn":  # it has no datasheet for the wizard to show
            recent.remember(self.path, self.title, self.complete)


def _make_way(path: Path, replace: bool) -> None:
    if not os.path.lexists(path):
        return
    if not replace:
        raise WouldReplace(f"{path} holds another study: choose another place, or replace it.", "folder")
    try:
        Database(path).close()
    except InUse:
        raise
    except UserError:
        pass  # a damaged file may be replaced
