"""Parts that half fail: what the doctor sees for itself, what the console stored, and what stays secret."""

import json
import re
from contextlib import closing
from math import log

import pytest
from click.testing import CliRunner

from mastermind_hw.board.holes import HOLE_COUNT, Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.board.pegs import Doubt, Symptom
from mastermind_hw.cli import mastermind
from mastermind_hw.doctor.examination import Examination
from mastermind_hw.sensing.optical.memory import HoleMemory
from mastermind_hw.settings.files import parse_settings
from mastermind_hw.simulator.first_calibration import calibrated
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.rig import build_rig
from mastermind_hw.storage.calibration_file import CalibrationFile
from tests.doctor.clinic import SMALL, amiss
from tests.storage.matches import moves, store

ALWAYS_ON = "lamps.switched = false"
ONE, TWO, THREE, FOUR, FIVE = (Hole(1, place) for place in range(1, 6))
CODE_1, CODE_2 = Hole.parse("code.1"), Hole.parse("code.2")


@pytest.fixture
def examine(tmp_path):
    """Gives what is amiss with a small console, once `spoil` has had its hands on it."""

    def examine(spoil=None, toml="", backend="sim", seed=0, stored=(), calibration=True):
        settings = parse_settings(SMALL + toml).model_copy(update={"backend": backend})
        (tmp_path / "simulated").touch()
        if calibration:
            CalibrationFile(tmp_path).save(calibrated(settings, backend, seed))
            CalibrationFile(tmp_path).save_doubts(stored)
        with closing(build_rig(backend, World(settings, seed))) as rig:
            if spoil:
                spoil(rig.hands)
            checks = list(Examination(settings, None, tmp_path, lambda _: None, rig).checks())
        assert CalibrationFile(tmp_path).load_doubts() == stored
        return amiss(checks[1:])

    return examine


@pytest.mark.parametrize(
    ("backend", "toml"), [("sim", ""), ("sim", ALWAYS_ON), ("pi", ""), ("bridge", ALWAYS_ON)]
)
def test_each_sick_part_is_named_once_with_what_it_did_and_its_cure(examine, backend, toml):
    def spoil(hands):
        hands.swap(ONE, TWO)
        hands.freeze(THREE)
        hands.dim(FOUR, 0.5)
        hands.dust(CODE_1, 0.6)
        hands.dust(Hole.parse("code.2"), 0.3)
        hands.put(FIVE, "red")
        hands.stick(Button.WHITE)

    found = examine(spoil, toml, backend)
    wanted = {
        "hole 1.1": r"fault: gave the readings of hole 1\.2.*cables",
        "hole 1.2": r"fault: gave the readings of hole 1\.1.*cables",
        "sensor 1.3": "fault: has frozen.*exposure.*power off and on",
        "hole 1.4": r"fault: read too dark, at (4[89]|5\d)%.*lamp is failing",
        "hole code.1": r"(fault: read|warning: reads) too dark, at (8\d|9[0-3])%.*dusty",
        "hole code.2": r"warning: reads too dark, at 9\d%.*dusty",
        "button white": "fault: is stuck.*Free it",
    }
    assert found.keys() == wanted.keys()
    assert [found[part] for part, says in wanted.items() if not re.match(says, found[part])] == []


@pytest.mark.parametrize(("seed", "toml"), [(0, ""), (1, ""), (2, ""), (0, ALWAYS_ON), (3, ALWAYS_ON)])
def test_pegs_on_a_sound_console_are_no_fault(examine, seed, toml):
    def use(hands):
        for hole, colour in ((ONE, "white"), (TWO, "blue"), (CODE_1, "purple")):
            hands.put(hole, colour)
        hands.put(THREE, "red", 0.4)

    assert examine(use, toml, seed=seed) == {}


def test_ageing_that_the_console_has_followed_is_no_fault(examine, tmp_path, monkeypatch):
    def age(hands):
        hands.dim(TWO, 0.8)

    assert list(examine(age)) == ["hole 1.2"]
    drift = [[log(0.8) if slot == TWO.slot else 0.0] * 3 for slot in range(HOLE_COUNT)]
    monkeypatch.setattr(CalibrationFile, "save", lambda *_: True)  # it would forget the ageing
    CalibrationFile(tmp_path).save_holes(HoleMemory([0.0] * 3, drift, {}, {}))
    assert examine(age) == {}


def test_a_frozen_sensor_is_told_from_a_dark_lamp_without_a_calibration(examine):
    def spoil(hands):
        hands.freeze(ONE)
        hands.dim(TWO, 0)
        hands.dim(CODE_1, 0)

    assert list(examine(spoil, calibration=False)) == ["sensor 1.1", "lamp 1.2", "lamp code.1"]


def test_a_stored_doubt_is_a_fault_for_as_long_as_the_console_would_keep_it(examine):
    def spoil(hands):
        hands.dim(ONE, 0.5)
        hands.put(ONE, "white")  # which now looks like a sound empty hole
        hands.dim(THREE, 0.3)

    stored = (
        Doubt(ONE, Symptom.DIM, share=0.5),
        Doubt(TWO, Symptom.NO_RESPONSE),
        Doubt(THREE, Symptom.DIM, share=0.6),
    )
    found = examine(spoil, stored=stored)
    assert re.match("fault: read too dark, at 50%.*during play.*put a peg in it", found.pop("hole 1.1"))
    assert re.match("warning: did not follow its lamp.*behaves now", found.pop("hole 1.2"))
    assert re.match(r"fault: read too dark, at 3\d%", found.pop("hole 1.3"))
    assert found == {}


def test_cables_swapped_between_a_row_and_the_code_are_not_taken_for_dark_lamps(examine):
    found = examine(lambda hands: hands.swap(ONE, CODE_2))
    assert list(found) == ["hole 1.1", "hole code.2"]
    assert "with that of hole code.2" in found["hole 1.1"]


@pytest.mark.parametrize("toml", ["", ALWAYS_ON])
def test_nothing_that_is_said_during_a_game_depends_on_the_code(examine, tmp_path, toml):
    store(tmp_path, moves()[:2])
    public = (Doubt(CODE_2, Symptom.NO_RESPONSE), Doubt(ONE, Symptom.SWAPPED, partner=CODE_1))
    hidden = (
        Doubt(CODE_1, Symptom.SWAPPED, shown=False, partner=ONE),
        Doubt(Hole.parse("code.3"), Symptom.DIM, shown=False, share=0.4),
    )

    def with_code(colour):
        def spoil(hands):
            hands.swap(ONE, CODE_1)
            for hole in (CODE_1, Hole.parse("code.3")):
                hands.dim(hole, 0.3)
                hands.put(hole, colour)

        return examine(spoil, toml, stored=public + hidden)

    found = with_code("white")
    assert found == with_code("red")
    part, words = ("hole 1.1", "during play") if toml else ("lamp 1.1", "one under the shield")
    assert (list(found), words in found[part]) == ([part, "hole code.2"], True)


def test_after_a_scenario_the_command_tells_of_its_faults_and_its_leak(tmp_path):
    (tmp_path / "c.toml").write_text(SMALL)
    (tmp_path / "s.scenario").write_text("leak 4%\ncalibrate\nlamp 1.2 40%\nwait 3s")
    options = ["--config", f"{tmp_path}/c.toml", "--state-dir", f"{tmp_path}/state", "--backend", "sim"]
    assert CliRunner().invoke(mastermind, ["simulate", f"{tmp_path}/s.scenario", *options]).exit_code == 0
    done = CliRunner().invoke(mastermind, ["doctor", "--json", *options], catch_exceptions=False)
    report = json.loads(done.stdout)
    found = {check["part"]: check for check in report["checks"][1:] if check["verdict"] != "ok"}
    assert (done.exit_code, report["ok"], list(found)) == (1, False, ["hole 1.2", "light leak"])
    assert found["light leak"]["verdict"] == "warning"
    assert re.match("4% between .* corrected for", found["light leak"]["found"])
