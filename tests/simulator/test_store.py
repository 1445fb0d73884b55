"""The whole console over the real store."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import time

import pytest
from click.testing import CliRunner

from mastermind_hw.cli import mastermind
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.scenario.runner import run_text
from mastermind_hw.simulator.simulated_console import SimulatedConsole
from mastermind_hw.simulator.store import SimulatorStoreOnDisk
from mastermind_hw.storage.journal.history import History
from tests.storage.matches import contents, full_disk

CODE, GUESS = "red green blue pink white", "red blue yellow yellow yellow"
DEFAULT = Settings()


@pytest.fixture
def console_at(tmp_path):
    return lambda settings=DEFAULT, backend="sim", seed=0, **more: Hands(
        SimulatedConsole(settings, backend, seed, store=SimulatorStoreOnDisk(tmp_path), **more)
    )


def play(hands, *rows, **terms):
    hands.start(**terms)
    hands.code(CODE)
    hands.press("ok")
    for number, row in enumerate(rows, start=1):
        hands.row(number, row)
        hands.press("ok")


@pytest.mark.parametrize("backend", ["sim", "pi", "bridge"])
def test_the_power_cut_scenario(console_at, backend, request):
    with console_at(Settings(sensors={"rows": (1,) * 12}), backend) as hands:
        first = hands.console.journal
        run_text(hands, (request.config.rootpath / "tests/scenarios/power-cut.scenario").read_text())
        assert hands.console.journal is not first


@pytest.mark.slow
def test_the_match_and_the_board_outlive_a_sigkill(tmp_path, console_at):
    command = [sys.executable, "-m", "mastermind_hw", "simulate", "-", "--state-dir", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        run.stdin.write(
            f"start\ncode {CODE}\npress ok\nrow 1 {GUESS}\npress ok\nrow 2 {CODE}\nput 2.5 white half\nshow\n"
        )
        run.stdin.flush()
        assert json.loads(run.stdout.readline())["keys"] == [[1, 1]]
        run.kill()
    with console_at(seed=9) as hands:
        hands.expect(phase="guess", keys=[[1, 1]], notice=None, shield="closed")
        hands.press("ok")
        hands.expect(notice="unsure", holes=["2.5"])
        hands.put("2.5", "white")
        hands.press("ok")
    with console_at() as hands:
        hands.expect(phase="reveal", scores=[2, 0], shield="open", code=CODE.split())


def test_a_power_cut_gives_the_clock_at_most_15_seconds(console_at):
    with console_at() as hands:
        play(hands, limit="3m")
        for seconds in (0.5, 3, 8.2, 9.9, 31, 60.4):
            hands.wait(seconds)
            had = hands.show()["time_left"]
            hands.console.power_cut()
            assert had <= hands.show()["time_left"] <= had + 15
        hands.hold("red")
        had = hands.show()["time_left"]
    with console_at() as hands:
        hands.expect(notice="paused")
        assert had <= hands.show()["time_left"] <= had + 15


@pytest.mark.parametrize(
    ("under_it", "shield"),
    [(CODE, "open"), ("- - - - -", "open"), (GUESS, "closed"), ("red - - - -", "closed")],
)
def test_a_restart_opens_the_shield_only_on_what_is_no_secret(console_at, under_it, shield):
    with console_at() as hands:
        play(hands, CODE)
        hands.move_shield(up=False)
        hands.code(under_it)
        hands.expect(shield="closed")
    with console_at() as hands:
        hands.wait(3)
        hands.expect(phase="reveal", shield=shield)


def test_nothing_is_written_while_idle_and_the_lights_dim(console_at, tmp_path):
    def stamps():
        return {entry.name: entry.stat().st_mtime_ns for entry in os.scandir(tmp_path)}, contents(tmp_path)

    with console_at() as hands:
        for begin in (lambda: None, lambda: play(hands, GUESS)):
            begin()
            before, bright = stamps(), max(map(max, hands.world.chain.leds[:5]))
            hands.wait("2h")
            assert stamps() == before
            hands.expect(asleep=True)
            assert max(map(max, hands.world.chain.leds[:5])) < bright
        hands.put("2.1", "red")
        hands.wait(2)
        hands.expect(asleep=False)


def test_it_never_dims_while_a_clock_runs(console_at):
    with console_at() as hands:
        play(hands, limit="1h")
        hands.wait("50m")
        hands.expect(asleep=False, row=1)


def test_a_damaged_store_is_said_and_the_match_is_saved(console_at, tmp_path):
    with console_at() as hands:
        play(hands, GUESS)
    journal = tmp_path / "journal.sqlite3"
    journal.write_bytes(b"junk" * 64 + journal.read_bytes()[256:])
    with console_at() as hands:
        hands.expect(notice="store-damaged", keys=[[1, 1]])
        hands.row(2, CODE)
        hands.press("ok")
        hands.expect(notice=None, scores=[2, 0])


@pytest.mark.parametrize("backend", ["sim", "pi", "bridge"])
def test_a_held_clock_outlasts_a_power_cut_and_the_program_until_it_is_mended(console_at, backend):
    settings = Settings(sensors={"rows": (1,) * 12})
    with console_at(settings, backend) as hands:
        play(hands)
        hands.break_sensor("1.2", "clock")
        hands.power_cut()
    with console_at(settings, backend) as hands:
        hands.row(1, GUESS)
        hands.press("ok")
        hands.expect(notice="sensor-fault", holes=["1.2"])
        run_text(hands, "mend\nwait 5s\npress ok\nexpect keys=[[1,1]]")


def test_a_damaged_board_starts_empty(console_at, tmp_path):
    with console_at() as hands:
        play(hands)
    (tmp_path / "board.json").write_text("{")
    with console_at(seed=3) as hands:
        hands.expect(phase="guess", notice="code-changed")
    assert (tmp_path / "board.damaged-1.json").read_text() == "{"


def test_a_folder_in_the_place_of_the_board_is_set_aside(console_at, tmp_path):
    console_at().close()
    (tmp_path / "board.json").unlink()
    (tmp_path / "board.json").mkdir()
    with console_at() as hands:
        hands.expect(phase="menu")
    assert (tmp_path / "board.damaged-1.json").is_dir()


def test_play_goes_on_over_a_full_disk(console_at):
    with console_at() as hands:
        play(hands)
        with full_disk():
            hands.row(1, GUESS)
            hands.press("ok")
        hands.expect(notice="not-saving", keys=[[1, 1]])
        hands.row(2, GUESS)
        hands.press("ok")
        hands.expect(notice=None)
        hands.power_cut()
        hands.expect(keys=[[1, 1], [1, 1]])


def test_other_colours_break_no_match(console_at, tmp_path):
    with console_at() as hands:
        play(hands, GUESS)
    with console_at(Settings(colours=("red", "blue", "black", "cyan"))) as hands:
        hands.expect(phase="guess", keys=[[1, 1]])
        hands.row(2, "red red blue blue blue")
        hands.press("ok")
        hands.expect(keys=[[1, 1], [2, 0]])
        hands.hold("red+white")
        hands.start()
    assert [len(past.match.terms.colours) for past in History(tmp_path).matches()] == [4, 8]


def test_a_reveal_in_colours_that_are_gone_is_still_shown(console_at):
    with console_at() as hands:
        hands.start(players="computer,human", hints="on")
        hands.hold("white")
    with console_at(Settings(colours=("black", "cyan", "brown", "grey"))) as hands:
        assert hands.show()["suggested"]
    with console_at() as hands:
        hands.hold("red+white")
        play(hands, CODE)
    with console_at(Settings(colours=("black", "cyan", "brown", "grey"))) as hands:
        hands.wait(6)
        hands.expect(code=CODE.split())


def test_a_public_console_gives_up_a_match_and_invites_but_not_at_night(console_at, tmp_path):
    hour = [12]
    public = Settings(public=True, hallway={"quiet_from": "22:00", "quiet_until": "7:00"})

    def pictures():
        return {(hands.wait(0.5), hands.world.chain.leds) for _ in range(6)}

    with console_at(public, time_of_day=lambda: time(hour[0])) as hands:
        hands.hold("red+white")
        hands.expect(notice="locked")
        play(hands, GUESS)
        hands.wait("16m")
        assert len(pictures()) > 2
        hour[0] = 23
        assert len(pictures()) == 1
        tones = len(hands.world.tones), hands.world.tones[-1]
        hands.press("white")
        assert (len(hands.world.tones), hands.world.tones[-1]) == tones
        hands.power_cut()
        hands.expect(phase="menu", shield="closed")
    past = History(tmp_path).newest()
    assert past.ended
    assert past.match.game.code is None


def test_simulate_refuses_a_newer_store_and_a_real_console_untouched(console_at, tmp_path):
    def simulate():
        before = contents(tmp_path)
        result = CliRunner().invoke(mastermind, ["simulate", os.devnull, "--state-dir", str(tmp_path)])
        assert (result.exit_code, contents(tmp_path)) == (2, before)
        return result.stderr

    console_at().close()
    with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer release" in simulate()
    (tmp_path / "simulated").unlink()
    assert "newer release" in simulate()
    (tmp_path / "board.json").unlink()
    assert "real console" in simulate()
