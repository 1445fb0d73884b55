"""`calibrate` and `record` as they run on a real board, over modelled chips and on simulated time."""

import os
import re
import sys
import time
from contextlib import redirect_stderr
from io import StringIO

import pytest

from mastermind_hw.app import locks
from mastermind_hw.app.clock import TICK, RealClock
from mastermind_hw.backends import backend as backends
from mastermind_hw.board.holes import CODE_ROW, Hole, holes_of
from mastermind_hw.board.inputs import Button
from mastermind_hw.cli import mastermind
from mastermind_hw.readings.files import read_recording
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.rig import build_rig
from tests.doctor.clinic import FIVE_SENSORS

pytestmark = pytest.mark.parametrize("backend", ["pi", "bridge"])


class Builder(StringIO):
    """Is the terminal, and does what it says."""

    rig, patience, heard = None, 100, 0

    def open_board(self, settings, wake):
        world = World(settings)
        world.advance(time.monotonic())
        self.rig = build_rig(settings.backend, world)
        return self.rig.power_on()

    def pace(self, pacer, step):
        world = self.rig.world
        for _ in range(5000):
            self.rig.advance(world.now + TICK)
            step(world.now)
            if pacer._stopping:
                return
            world.push(Button.OK, self.obey(world.holes))
        raise AssertionError(self.getvalue())

    def obey(self, holes):
        news, self.heard = self.getvalue()[self.heard :], self.tell()
        if "then press" not in news:
            return False
        self.patience -= 1
        if self.patience < 0:
            raise KeyboardInterrupt
        some = re.search(r"Take out the pegs of holes (.*), then", news)
        for hole in map(Hole.parse, some[1].split(", ")) if some else list(holes.pegs):
            holes.take(hole)
        if row := re.search(r"Fill (?:the code row|row (\d+)) with (\w+)", news):
            for hole in holes_of(int(row[1]) if row[1] else CODE_ROW):
                holes.put(hole, row[2])
        elif one := re.search(r"Put (\w+) into hole (\S+),", news):
            holes.put(Hole.parse(one[2]), one[1])
        return True


@pytest.fixture
def run(backend, tmp_path, monkeypatch):
    def run(line, patience=100):
        builder = Builder()
        builder.patience = patience
        monkeypatch.setattr(backends, "open_board", builder.open_board)
        monkeypatch.setattr(RealClock, "run", lambda pacer, step: builder.pace(pacer, step))
        name, *rest = line.split()
        with redirect_stderr(builder), pytest.raises(SystemExit) as ended:
            mastermind([name, "--backend", backend, "--state-dir", "state", "--config", "c.toml", *rest])
        return ended.value.code, builder.getvalue()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(locks, "SYSTEM_LOCKS", tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (tmp_path / "c.toml").touch()
    silent, kept_open = os.pipe()
    with open(silent) as keyboard, open(kept_open, "w"):
        monkeypatch.setattr(sys, "stdin", keyboard)
        yield run


def test_a_calibration_is_saved_and_outlives_one_that_is_broken_off(run, tmp_path):
    assert run("calibrate")[0] == 0
    kept = (tmp_path / "state/calibration.json").read_bytes()
    status, said = run("calibrate", patience=2)
    assert (status, "nothing has changed" in said) == (1, True)
    assert (tmp_path / "state/calibration.json").read_bytes() == kept


@pytest.mark.parametrize("moved", [False, True])
def test_a_code_in_the_sensed_row_is_not_read_until_it_has_been_moved(run, tmp_path, moved):
    (tmp_path / "c.toml").write_text(FIVE_SENSORS)
    (tmp_path / "game").write_text("start\nrow 1 red red red red red\npress ok\n" + "clear\n" * moved)
    assert run("simulate game --backend sim")[0] == 0
    for sign_of_simulation in ("simulated", "board.json"):
        (tmp_path / "state" / sign_of_simulation).unlink()
    for command in ("calibrate", "record a.csv --label red --placements 1"):
        status, said = run(command)
        assert (status, "may still lie in row 1" in said, "then press" in said) == (
            not moved,
            not moved,
            moved,
        )
    assert (tmp_path / "a.csv").exists() == moved
    status, said = run("record b.csv --hole code.2")
    assert (status, "Name 1.2" in said) == (2, True)


def test_an_unfinished_game_keeps_its_code_but_lets_other_holes_be_recorded(run, tmp_path):
    (tmp_path / "game").write_text("start\ncode red red red red red\npress ok\n")
    assert run("simulate game --backend sim")[0] == 0
    for sign_of_simulation in ("simulated", "board.json"):
        (tmp_path / "state" / sign_of_simulation).unlink()
    status, said = run("calibrate")
    assert (status, "cannot start now" in said) == (1, True)
    status, said = run("record a.csv --hole code.1")
    assert (status, "holds a secret" in said) == (1, True)
    status, said = run("record a.csv --label red --label empty", patience=2)
    assert (status, "--append" in said) == (1, True)
    labels, (red, empty), _ = read_recording(tmp_path / "a.csv", labelled=True)
    assert labels == ["red", "empty"]
    assert red[:3] / empty[:3] == pytest.approx((1.04, 0.42, 0.46), rel=0.1)
