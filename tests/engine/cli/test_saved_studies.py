import shutil

import pytest

from engine.cli import commands
from engine.study.store import Study
from tests.benchmarks.killed_runs import figures
from tests.faults import room_for

SMALL = "--structures random --algorithms ges --no-stress"
PLAN = f"plan --variables 5 --samples 100 {SMALL} --quiet"
ASSESS = f"assess survey.csv --outcome clinic {SMALL} --trials 2 --no-what-if --resamples 0"
LEARN = "learn survey.csv --algorithm ges --effort quick --quiet"


@pytest.fixture
def interrupted(command, survey, monkeypatch, tmp_path):
    """An assessment in `out`, stopped by Ctrl+C after its trials and before its network."""

    def stop(self, progress):
        if progress.stage == "Simulating worlds" and progress.done == progress.total:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(commands.Display, "__call__", stop)
        command(f"{ASSESS} --out out", fails="causal-datasheet resume")
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_resume_gives_the_uninterrupted_result(command, interrupted, read, tmp_path):
    assert list(contents(interrupted)) == ["study.cdsheet"]
    assert "\tunfinished\t" in command("recent").out
    command("resume out/study.cdsheet")
    command(f"{ASSESS} --out whole")
    assert figures(interrupted) == figures(tmp_path / "whole")
    assert read("out/run.json")["trials_reused"] == read("out/run.json")["trials"] - 1


def test_a_partial_export_says_so_and_gives_way_to_the_final_one(command, interrupted):
    assert "unfinished" in command("export out").err
    assert {n for n in contents(interrupted) if not n.startswith("partial-")} == {"run.json", "study.cdsheet"}
    command(f"{ASSESS} --out out")  # the same command carries on too
    assert "forecast.csv" in contents(interrupted) and not list(interrupted.glob("partial-*"))


def test_moved_data_are_asked_for_and_changed_data_refused(command, interrupted, survey, read, tmp_path):
    survey.rename(tmp_path / "moved.csv")
    command("resume out --quiet", fails="--data FILE")
    survey.write_bytes((tmp_path / "moved.csv").read_bytes().replace(b"yes", b"no", 1))
    command("resume out --quiet", fails="differs from the file")
    command("resume out --data moved.csv")
    assert read("out/run.json")["settings"]["source"]["path"].endswith("moved.csv")


def test_data_beside_the_study_are_found(command, interrupted, survey, read):
    survey.rename(interrupted / survey.name)
    command("resume out")
    assert read("out/run.json")["complete"]


def test_a_finished_study_needs_no_data_to_be_reworded_or_extended(command, survey, read):
    command(f"{ASSESS} --out out")
    survey.unlink()
    command("export out --thresholds skeleton_recall=0.01 --title Mine --out again")
    assert (
        read("again/run.json")["complete"] and read("again/run.json")["settings"]["notes"]["title"] == "Mine"
    )
    assert read("again/graph.csv") == read("out/graph.csv")
    command("extend again --trials 3")
    assert read("again/run.json")["trials_reused"] == read("out/run.json")["trials"]
    assert len(read("again/trials.csv")) == 3


def test_an_extended_plan_equals_a_fresh_one(command, read, tmp_path):
    command(f"{PLAN} --trials 1 --out grown")
    command("extend grown --trials 2 --samples 300 --variables 4")
    command(f"{PLAN} --trials 2 --samples 100 300 --variables 4 5 --out fresh")
    assert figures(tmp_path / "grown") == figures(tmp_path / "fresh")
    assert (read("grown/run.json")["trials_reused"], read("grown/run.json")["trials"]) == (1, 8)


def test_more_resamples_equal_a_fresh_run(command, survey, read):
    command(f"{LEARN} --resamples 3 --out grown")
    command("extend grown --resamples 12")
    command(f"{LEARN} --resamples 12 --out fresh")
    assert read("grown/links.csv") == read("fresh/links.csv")


def test_reproduce_runs_with_the_goals_that_the_original_ran_with(command, read, tmp_path):
    command(f"{PLAN} --thresholds skeleton_recall=0 --out out")
    command("export out --thresholds skeleton_recall=0.3")
    command("reproduce out --out out --replace", fails="original")
    command("reproduce out --out again")
    assert figures(tmp_path / "again") == figures(tmp_path / "out")
    assert read("again/run.json")["trials_reused"] == 0


def test_another_study_is_replaced_only_when_asked_and_leaves_no_stale_file(command, survey, tmp_path):
    command(f"{PLAN} --trials 1 --out out")
    (tmp_path / "out/notes.txt").write_text("mine")
    before = contents(tmp_path / "out")
    command(f"{LEARN} --resamples 0 --out out", fails="--replace")
    command(f"{LEARN} --resamples 0 --out other")
    command("export other --out out", fails="--replace")
    assert contents(tmp_path / "out") == before
    command(f"{LEARN} --resamples 0 --out out --replace")
    assert set(contents(tmp_path / "out")) == {*contents(tmp_path / "other"), "notes.txt"}


def test_the_users_own_files_are_not_overwritten(command, survey, tmp_path):
    shutil.copy(survey, "graph.csv")
    command(f"{LEARN} --resamples 0 --out .", fails="graph.csv that is not from this study")
    command("learn graph.csv --algorithm pc --resamples 0 --quiet --out . --replace", fails="own data file")
    assert (tmp_path / "graph.csv").read_bytes() == survey.read_bytes()


def test_a_study_that_is_open_is_neither_resumed_nor_replaced(command, tmp_path):
    command(f"{PLAN} --trials 1 --out out")
    with Study.open(tmp_path / "out/study.cdsheet"):
        command("resume out", fails="already open")
        command(f"{PLAN} --trials 1 --out out --replace", fails="already open")
    assert (tmp_path / "out/datasheet.pdf").exists()


def test_a_full_disk_during_export_leaves_the_earlier_files(command, tmp_path):
    command(f"{PLAN} --trials 1 --out out")
    before = contents(tmp_path / "out")
    with room_for(len(before["datasheet.pdf"]) // 2):
        command("export out", fails="disk is full")
    assert contents(tmp_path / "out") == before
