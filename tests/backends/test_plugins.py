"""Every shape that another package's backend may have, and every way in which it may be broken."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.backends.installing import path_with, write_package

INSTALLED = "Installed backends: sim, pi, bridge, acme."
BOARD = """
from dataclasses import replace
import numpy as np
from mastermind_hw.backends.backend import Backend
from mastermind_hw.backends.checks import Findings, good
from mastermind_hw.board.inputs import Inputs, Readings
from mastermind_hw.board.protocols import HardwareMissing
from mastermind_hw.settings.section import InvalidSetting
class Deaf:
    closed = False
    def read(self, now): return Inputs(replace(Readings.none(), dead=np.ones(65, bool)))
    def show(self, frame, now): pass
    def healthy(self, now): return True
    def close(self):
        assert not self.closed
        self.closed = True
"""
OPENS = "def open_board(settings, wake): return Deaf()\n"
METHOD = "    def open_board(self, settings, wake): return Deaf()\n"


@pytest.fixture
def install(tmp_path, monkeypatch):
    (tmp_path / "console.toml").write_text('backend = "acme"')

    def install(source, entry_points="acme = acme", package="acme"):
        write_package(tmp_path / "site", package, entry_points, BOARD + source)
        monkeypatch.syspath_prepend(tmp_path / "site")

    return install


@pytest.fixture
def command(command_with_plugins):
    return command_with_plugins


@pytest.mark.parametrize(
    ("entry_point", "source"),
    [
        ("acme = acme", OPENS),
        ("ACME = acme", OPENS + "model, pinout, simulated, lock_name = 'Acme 3000', np, True, 7"),
        ("acme = acme:it", f"class It:\n{METHOD}it = It()"),
        ("acme = acme:It", f"class It:\n{METHOD}"),
        ("acme = acme:It", f"class It(Backend):\n{METHOD}"),
        ("acme = acme:it", f"class It(Backend):\n{METHOD}it = It()"),
    ],
    ids=["module", "module with names of its own", "object", "class", "subclass", "instance"],
)
def test_whatever_has_open_board_is_a_backend(install, command, entry_point, source):
    install(source, entry_point)
    assert command("config check") == (0, f"{Path('console.toml').resolve()} is valid.\n")
    status, said = command("doctor --backend Acme")
    assert (status, "sensor 1.1: does not answer" in said) == (1, True), said
    assert "multiplexer" not in said
    assert "bus" not in said


def test_what_else_it_gives_is_used(install, command):
    install(f"""{OPENS}
from mastermind_hw.backends.pi.pinout import PI_HEADER as pinout
model = "mastermind_hw.simulator.sim_rig:SimRig"
def lock_name(settings): return "acme/dev/tty0"
def check_computer(settings, rig): return Findings([good("acme driver", "is loaded")], True)
def check_link(settings): return Findings([good("acme cable", "is in")], True)
def check_wiring(settings):
    if settings.display.fitted: raise InvalidSetting(("display", "fitted"), True, "is too much for an Acme.")
""")
    said = command("doctor")[1]
    assert "acme driver: is loaded" in said
    assert "acme cable: is in" in said
    assert Path("mastermind-acme-dev-tty0.lock").exists()
    assert "GPIO" in command("wiring")[1]
    Path("a.scenario").write_text("start\nexpect phase=code")
    assert command("simulate a.scenario --backend acme") == (0, "")
    Path("console.toml").write_text('backend = "acme"\ndisplay.fitted = true')
    assert "line 2: [display] fitted = true is too much for an Acme." in command("config check")[1]


@pytest.mark.parametrize(
    "words", ["config check", "doctor", "doctor --backend acne", "service install --backend acne"]
)
def test_a_missing_one_is_told_with_those_that_are_installed(install, command, words):
    install("raise AssertionError('listing them loads none')")
    Path("console.toml").write_text('backend = "acne"')
    status, said = command(words)
    assert (status, f'Did you mean "acme"? {INSTALLED}' in said) == (2, True), said


@pytest.mark.parametrize(
    ("entry_point", "source", "says"),
    [
        ("acme", "import no_such_driver", "failed to load: ModuleNotFoundError: No module named 'no_such_dr"),
        ("acme", "1 / 0", f"acme.py, line {BOARD.count(chr(10)) + 1})"),
        ("acme", "def (", "failed to load: SyntaxError"),
        ("acme", "raise SystemExit('no Acme here')", "failed to load: SystemExit: no Acme here"),
        ("acme:Gone", OPENS, "failed to load: AttributeError"),
        ("not a module!", OPENS, "failed to load"),
        ("acme", "", "has no open_board in acme."),
        (
            "acme:open_board",
            OPENS,
            "has no open_board in acme:open_board. Its entry point must name a module",
        ),
        ("acme:It", "class It(Backend): pass", "has no open_board in acme:It."),
        ("acme", "def open_board(settings): pass", "has an open_board that takes other arguments"),
        (
            "acme",
            OPENS + "def check_wiring(settings): settings.acme",
            "failed in check_wiring: AttributeError",
        ),
    ],
)
def test_one_that_cannot_be_loaded_is_told_by_config_check(install, command, entry_point, source, says):
    install(source, f"acme = {entry_point}")
    status, said = command("config check")
    assert (status, says in said, INSTALLED in said) == (2, True, True), said
    assert said.startswith('The backend "acme" of the package acme ')


@pytest.mark.parametrize(
    ("source", "status", "says"),
    [
        (
            "def open_board(s, w): pass",
            2,
            "returned NoneType from open_board, which is no Board: it lacks read,",
        ),
        ("def open_board(s, w): return Deaf", 2, "returned the class Deaf from open_board"),
        (OPENS + "del Deaf.healthy", 2, "which is no Board: it lacks healthy."),
        ("def open_board(s, w): {}['port']", 2, "failed in open_board: KeyError: 'port' ("),
        (OPENS + "Deaf.read = lambda *_: Readings.none()", 2, "read() gave Readings, and not Inputs"),
        (
            OPENS + "Deaf.read = lambda *_: Inputs(replace(Readings.none(), fresh=np.ones(65, int)))",
            2,
            "Readings.fresh that is no numpy array of bool in the shape (65,)",
        ),
        (OPENS + "Deaf.read = lambda *_: Inputs(Readings.none(), ('ok',))", 2, "no ButtonEdge"),
        (OPENS + "def lock_name(settings): pass", 2, "gave NoneType from lock_name, and not str"),
        (OPENS + "Deaf.show = lambda *_: 1 / 0", 1, "failed in show(): ZeroDivisionError"),
        ("def open_board(s, w): open('acme0')", 1, "cannot open its board: FileNotFoundError"),
        ("def open_board(s, w): raise HardwareMissing('No Acme', 'Plug it in.')", 1, "No Acme. Plug it in."),
    ],
)
def test_one_that_gives_no_sound_board_is_told_once_it_is_opened(install, command, source, status, says):
    install(source)
    ended, said = command("calibrate")
    assert (ended, says in said, INSTALLED in said) == (status, True, status == 2), said
    assert says.partition(". Plug")[0].rstrip(".") in command("doctor")[1]


def test_two_of_one_name_are_refused_but_one_that_is_twice_on_the_path_is_not(install, command, monkeypatch):
    install(OPENS)
    write_package(Path("elsewhere"), "acme", "acme = acme", BOARD + OPENS)
    monkeypatch.syspath_prepend(Path("elsewhere").resolve())
    assert command("config check")[0] == 0
    install(OPENS, "acme = other\ntwin = other", "other")
    write_package(Path("elsewhere"), "third", "twin = acme")
    monkeypatch.syspath_prepend(Path("elsewhere").resolve())
    status, said = command("doctor --backend twin")
    assert (status, "package third has the same name as one of other. Uninstall" in said) == (2, True), said


def test_a_built_in_name_stays_ours_and_its_user_is_told(install, command):
    install("raise AssertionError", "bridge = acme\na/b = acme")
    ignored = 'The backend "bridge" of the package acme is ignored'
    said = command("config check")[1]
    assert f"{ignored}: that name is built in." in said
    assert '"a/b" of the package acme is ignored' in said
    Path("console.toml").write_text(f'backend = "bridge"\nsensors.rows = {[1] * 12}')
    for words in ("config check", "doctor --simulate"):
        status, said = command(words)
        assert (status, ignored in said, "Installed backends: sim, pi, bridge." in said) == (0, True, True), (
            said
        )
    Path("console.toml").write_text('backend = "pi"')
    assert "ignored" not in command("config check")[1]


def test_a_broken_one_harms_neither_another_nor_the_simulator(install, command):
    install(OPENS)
    install("raise AssertionError", "other = other", "other")
    install("", "this line is damaged", "damaged")
    assert command("config check")[0] == 0
    Path("console.toml").write_text('backend = "other"')
    Path("a.scenario").write_text("start\nexpect phase=code")
    assert command("simulate a.scenario --config console.toml") == (0, "")


SEARCHES_NOTHING = """
import importlib.metadata
def refuse(*_, **__): raise SystemExit("the installed packages were searched")
importlib.metadata.Distribution.discover = refuse
from mastermind_hw import cli
cli.main()
"""


@pytest.mark.parametrize(("backend", "searches"), [("bridge", False), ("acme", True)])
def test_only_another_packages_name_costs_a_search(tmp_path, backend, searches):
    write_package(tmp_path, "acme", "acme = acme", BOARD + OPENS)
    (config := tmp_path / "c.toml").write_text(f'backend = "{backend}"')
    done = subprocess.run(
        [sys.executable, "-c", SEARCHES_NOTHING, "wiring", config, "--backend", backend],
        env=os.environ | {"PYTHONPATH": path_with(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert ("were searched" in done.stderr, done.returncode) == (searches, int(searches)), done
