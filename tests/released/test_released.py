"""The state folders that release 3b9efef wrote."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from mastermind_hw.cli import mastermind
from mastermind_hw.settings.files import load_settings
from mastermind_hw.settings.schema import Settings
from mastermind_hw.testing import Hands, SimulatedConsole, SimulatorStoreOnDisk

RELEASE = Path(__file__).with_name("3b9efef")


@pytest.fixture
def copy_of(tmp_path):
    return lambda name: shutil.copytree(RELEASE / name, tmp_path / name)


def contains(now, then):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return all(contains(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(contains, now, then))
    return now == then


@pytest.mark.parametrize("name", ["closed", "killed"])
def test_the_history_is_what_that_release_printed(copy_of, name):
    printed = CliRunner().invoke(mastermind, ["history", "--json", "--state-dir", str(copy_of(name))]).stdout
    assert contains(json.loads(printed), json.loads((RELEASE / f"{name}.history.json").read_text()))


@pytest.mark.parametrize("backend", ["sim", "pi", "bridge"])
def test_a_game_that_was_killed_goes_on_with_its_pegs_its_clock_and_its_calibration(copy_of, backend):
    folder, settings = copy_of("killed"), load_settings(RELEASE / "killed.toml")
    with Hands(SimulatedConsole(settings, backend, store=SimulatorStoreOnDisk(folder))) as hands:
        hands.expect(phase="guess", row=2, keys=[[1, 1]], notice=None, shield="closed")
        assert 150 < hands.show()["time_left"] <= 160
        hands.press("ok")
        hands.expect(notice="unsure", holes=["2.5"])
        hands.put("2.5", "white")
        hands.press("ok")
        hands.expect(phase="reveal", keys=[[1, 1], [5, 0]], code=["red", "green", "blue", "pink", "white"])
    assert (folder / "calibration.json").read_bytes() == (RELEASE / "killed/calibration.json").read_bytes()


def test_its_journal_takes_the_new_events_whole_and_is_then_of_a_format_that_it_refuses(copy_of):
    folder, settings = copy_of("killed"), load_settings(RELEASE / "killed.toml")
    with Hands(SimulatedConsole(settings, store=SimulatorStoreOnDisk(folder))) as hands:
        for buttons in ("red+white", "ok+red", "ok+red", "ok+red"):
            hands.hold(buttons)
            hands.power_cut()
        hands.expect(phase="code", notice=None)
    printed = CliRunner().invoke(mastermind, ["history", "--json", "--state-dir", str(folder)]).stdout
    newest, *older = json.loads(printed)["matches"]
    assert (newest["state"], newest["taken_back"]) == ("in-play", True)
    assert contains(older, json.loads((RELEASE / "killed.history.json").read_text())["matches"][1:])
    # That release reads format 1, and refuses by this number before it writes anything.
    (backup,) = folder.glob("journal.format-1-backup-*.sqlite3")
    assert [format_of(path) > 1 for path in (folder / "journal.sqlite3", backup)] == [True, False]


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize(("name", "notice"), [("closed", None), ("killed", "other-board")])
def test_a_state_folder_opens_whole_on_a_console_of_four_holes(copy_of, name, notice):
    folder = copy_of(name)
    with Hands(SimulatedConsole(Settings(board={"holes": 4}), store=SimulatorStoreOnDisk(folder))) as hands:
        hands.wait(200)
        hands.expect(notice=notice)
    printed = CliRunner().invoke(mastermind, ["history", "--json", "--state-dir", str(folder)]).stdout
    assert contains(json.loads(printed), json.loads((RELEASE / f"{name}.history.json").read_text()))
    assert len(list(folder.glob("journal.format-1-backup-*"))) == 1
