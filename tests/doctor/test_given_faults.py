"""`doctor --faults`: the console that a scenario leaves."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from mastermind_hw.cli import mastermind
from tests.doctor.clinic import SMALL
from tests.storage.matches import contents

PAGE = (Path(__file__).parents[2] / "docs/running/troubleshooting.md").read_text("utf-8")
ROWS = re.findall(r"^\| `(.+)` \| (fault|warning) \| `(.+)` \| `(.+)` \|$", PAGE, re.MULTILINE)
IN_A_GAME = "start\ncode red red blue green white\npress ok\n"


@pytest.fixture
def small(tmp_path):
    (tmp_path / "small.toml").write_text(SMALL)
    return "--config", str(tmp_path / "small.toml")


def invoke(*arguments, text=None):
    return CliRunner().invoke(mastermind, list(map(str, arguments)), input=text, catch_exceptions=False)


def doctor(text, *options):
    return invoke("doctor", "--json", "--faults", "-", *options, text=text)


def state_after(text, folder):
    (folder / "before.scenario").write_text(text)
    assert invoke("simulate", folder / "before.scenario", "--state-dir", folder / "state").exit_code == 0
    return folder / "state"


def not_ok(result):
    checks = json.loads(result.stdout)["checks"]
    return {c["part"]: c for c in checks if c["verdict"] != "ok" and c["part"] != "configuration"}


def test_the_manuals_table_is_what_the_doctor_says():
    assert len(ROWS) > 10
    for actions, verdict, part, words in ROWS:
        result = doctor(actions.replace("`, `", "\n"))
        check = not_ok(result)[part]
        assert (check["verdict"], result.exit_code) == (verdict, int(verdict == "fault")), actions
        assert words in check["found"]


@pytest.mark.parametrize("backend", ["pi", "bridge"])
def test_the_faults_reach_the_real_drivers(small, backend):
    faults = "break sensor 1.3\nbreak sensor 1.4 frozen\nswap sensors 1.1 1.2\nbreak button red"
    result = doctor(faults, *small, "--backend", backend)
    assert set(not_ok(result)) == {"sensor 1.3", "sensor 1.4", "hole 1.1", "hole 1.2", "button red"}
    assert json.loads(result.stdout)["simulated"] is True


def test_a_broken_link_stays_broken(small):
    found = not_ok(doctor("break link", *small, "--backend", "bridge"))
    assert found["board"]["found"] == "The bridge does not answer"


def test_lamps_that_daylight_drowns_are_not_blamed_on_their_switch_alone():
    assert "shade the board" in not_ok(doctor("light 200"))["row lamps"]["advice"]


def test_a_guided_test_meets_the_faults_and_changes_no_file(small):
    result = doctor("swap sensors 1.1 1.2", *small, "--backend", "sim", "--test", "sensors")
    assert "1.1, 1.2 are elsewhere" in not_ok(result)["sensor map"]["found"]
    assert Path(small[1]).read_text() == SMALL


def test_the_code_of_a_game_that_the_scenario_leaves_unfinished_is_guarded():
    result = doctor(IN_A_GAME)
    assert {part: check["verdict"] for part, check in not_ok(result).items()} == {"code lamps": "skipped"}
    assert "A game is unfinished" in result.stderr
    assert list(not_ok(doctor(IN_A_GAME + "hold red+white"))) == ["code lamps"]  # it can be taken up again


def test_a_state_folder_is_neither_read_nor_changed(tmp_path):
    state = state_after(IN_A_GAME + "lamp 1.1 0%", tmp_path)
    before = contents(state)
    result = doctor("forget calibration", "--state-dir", state)
    assert list(not_ok(result)) == ["calibration"]
    assert "--state-dir is not used" in result.stderr
    assert contents(state) == before


def test_a_sensor_that_died_in_a_state_folder_is_dead_for_the_doctor_too(tmp_path):
    state = state_after("break sensor 3.2", tmp_path)
    assert list(not_ok(invoke("doctor", "--json", "--simulate", "--state-dir", state))) == ["sensor 3.2"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("clear\nbrake sensor 3.2", 'f.scenario: line 2: "brake" is not an action'),
        ("expect phase=code", 'f.scenario: line 1: expected phase="code"'),
        (None, "f.scenario: cannot be read"),
    ],
)
def test_nothing_is_examined_after_a_scenario_that_does_not_run(tmp_path, text, says):
    if text:
        (tmp_path / "f.scenario").write_text(text)
    result = invoke("doctor", "--simulate", "--faults", tmp_path / "f.scenario")
    assert (result.exit_code, result.stdout) == (2, "")
    assert says in result.stderr


def test_standard_input_has_a_files_limit():
    result = doctor("#\n" * 600_000)
    assert (result.exit_code, "limit of 1 MB" in result.stderr) == (2, True)
