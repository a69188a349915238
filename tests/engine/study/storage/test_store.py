import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from engine.specification import Goals, Notes, Specification, Worlds
from engine.study.extending import with_sizes
from engine.study.storage import database
from engine.study.storage.database import InUse
from engine.study.storage.recent import recent_studies
from engine.study.storage.store import Study, WouldReplace
from engine.support.errors import UserError
from engine.support.writing import CannotWrite
from tests.faults import public_folder, read_only, room_for

RESULTS = {f"trial/5of5/100/random/{n}": {"recall": n / 300, "words": "x" * 50} for n in range(300)}


@pytest.fixture
def saved(study):
    study.add(RESULTS)
    study.finish(study.specification, RESULTS)
    study.close()
    return study.path


def assert_refused(path, words):
    before = path.read_bytes()
    with pytest.raises(UserError, match=words):
        Study.open(path)
    assert path.read_bytes() == before


def test_a_study_is_one_file_that_opening_leaves_alone(saved, spec):
    before = saved.read_bytes()
    with Study.open(saved) as study:
        assert (study.specification, study.results, study.complete) == (spec, RESULTS, True)
    assert list(saved.parent.iterdir()) == [saved]
    assert saved.read_bytes() == before


def test_goals_and_notes_keep_a_study_complete_and_more_trials_do_not(saved, spec):
    reworded = spec.changed(goals=Goals(share=0.5), notes=Notes(title="Bihar"))
    with Study.open(saved) as study:
        study.revise(reworded)
    with Study.open(saved) as study:
        assert (study.specification, study.complete, study.title) == (reworded, True, "Bihar")
        study.revise(reworded.changed(trials=9))
        assert not study.complete
        assert study.results == RESULTS


@pytest.mark.parametrize("change", [{"seed": 1}, {"algorithms": ("pc",)}, {"worlds": Worlds(levels=4)}])
def test_a_change_that_would_undo_the_trials_is_refused(study, spec, change):
    with pytest.raises(UserError, match="start a new study"):
        study.revise(spec.changed(**change))
    assert study.specification == spec


def test_an_assessment_keeps_its_size_and_its_automatic_what_ifs(tmp_path):
    spec = Specification(kind="assess", variables=(8,), samples=(100,))
    with Study.create(tmp_path / "a.cdsheet", spec) as study:
        study.revise(with_sizes(spec, samples=[1000]))
        assert study.specification.samples == (100, 200, 400, 1000)
        with pytest.raises(UserError, match="more respondents"):
            study.revise(with_sizes(spec, samples=[60]))


def test_results_that_the_last_run_did_not_ask_for_are_kept_but_not_counted(study, spec):
    study.add({"a": {"x": 1}, "b": {"x": 2}, "c": None, "d": None})
    study.finish(spec, ["a", "c"])
    study.close()
    with Study.open(study.path) as again:
        assert (again.results, again.failed, len(again.stored)) == ({"a": {"x": 1}}, ["c"], 4)


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"",
        lambda data: b"age,sex\n1,2\n" * 50,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + bytes(4096) + data[12288:],
        lambda data: data.replace(b'"recall":0.5,', b'"recall":0.9,'),
        lambda data: data.replace(b'"seed":0', b'"seed":7'),
    ],
    ids=["empty", "another kind", "cut short", "page lost", "a figure altered", "a setting altered"],
)
def test_damage_is_refused(saved, harm):
    saved.write_bytes(harm(saved.read_bytes()))
    assert_refused(saved, "damaged or is not a saved study")


def test_a_newer_format_is_refused(saved):
    with closing(sqlite3.connect(saved)) as file:
        file.execute(f"PRAGMA user_version = {database.FORMAT_VERSION + 1}")
    assert_refused(saved, "newer")


def test_a_setting_from_a_newer_version_is_refused(saved, spec):
    with closing(database.Database(saved)) as file:
        file.write({"study": {"version": "99.0", "specification": {**spec.model_dump(), "novelty": 1}}})
    assert_refused(saved, "newer")


def test_a_missing_study_is_not_created(tmp_path):
    with pytest.raises(UserError, match="no saved study"):
        Study.open(tmp_path / "gone.cdsheet")
    assert not list(tmp_path.iterdir())


def test_a_study_open_in_this_process_stays_locked(study, spec):
    with pytest.raises(InUse):
        Study.open(study.path)
    with pytest.raises(InUse):
        Study.create(study.path, spec, replace=True)
    study.save_copy(study.path.with_name("copy.cdsheet"))
    outsider = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('SELECT * FROM study')"
    tried = subprocess.run([sys.executable, "-c", outsider, study.path], capture_output=True, text=True)
    assert "locked" in tried.stderr


def test_another_process_holds_a_study_until_it_is_killed_in_mid_write(saved):
    holder = (
        "import sys, pathlib; from engine.study.storage.database import Database\n"
        "run = Database(pathlib.Path(sys.argv[1]))._connection.execute\n"
        "run('PRAGMA cache_size = 1'); run('BEGIN'); run('UPDATE results SET value = hex(zeroblob(500))')\n"
        "print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holder, saved], **pipes) as process:
        process.stdout.readline()
        with pytest.raises(InUse, match="already open"):
            Study.open(saved)
        process.kill()
    with Study.open(saved) as study:
        assert study.results == RESULTS


def test_another_study_is_replaced_only_when_asked(saved, spec):
    with pytest.raises(WouldReplace):
        Study.create(saved, spec)
    with Study.create(saved, spec, replace=True) as study:
        assert not study.results


def test_a_copy_that_has_moved_on_is_not_overwritten(study, tmp_path):
    copy = tmp_path / "copy.cdsheet"
    study.save_copy(copy)
    study.add({"a": {}})
    study.save_copy(copy)
    with Study.open(copy) as other:
        other.add({"b": {}})
    with pytest.raises(WouldReplace):
        study.save_copy(copy)


def test_a_full_disk_loses_nothing_and_the_study_carries_on_elsewhere(study, tmp_path):
    first = study.path
    study.add({"early": {"x": 1}})
    with room_for(first.stat().st_size), pytest.raises(CannotWrite, match="disk is full"):
        study.add(RESULTS)
    study.save_as(tmp_path / "elsewhere" / "study.cdsheet")
    study.close()
    with Study.open(first, remember=False) as old, Study.open(study.path) as new:
        assert list(old.results) == ["early"]
        assert new.results == {"early": {"x": 1}, **RESULTS}
    assert [entry.path for entry in recent_studies()] == [study.path]


def test_a_read_only_study_can_be_explored_but_not_changed(study, spec):
    study.add(RESULTS)
    with public_folder() as folder:
        study.save_copy(path := folder / "sent.cdsheet")
        with read_only(folder, path), Study.open(path) as sent:
            assert sent.results == RESULTS
            with pytest.raises(CannotWrite, match="read-only"):
                sent.revise(spec.changed(notes=Notes(title="Mine")))


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")
def test_a_study_deleted_in_mid_run_is_noticed(study):
    study.path.unlink()
    with pytest.raises(CannotWrite):
        study.add(RESULTS)


def test_recent_studies_are_newest_first_and_say_which_are_unfinished(saved, spec, tmp_path):
    for name in ("b", "c"):
        Study.create(tmp_path / f"{name}.cdsheet", spec.changed(notes=Notes(title=name))).close()
    (tmp_path / "b.cdsheet").unlink()
    assert [(entry.title, entry.complete) for entry in recent_studies()] == [
        ("c", False),
        ("Survey plan", True),
    ]
