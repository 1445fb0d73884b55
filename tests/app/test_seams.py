"""What can be plugged in: a backend and an observer."""

import subprocess
import sys

import pytest

from mastermind_hw.controller.concealment import public_event
from mastermind_hw.rules import events as ev
from tests.controller.steps import CODE, lock, play
from tests.service.supervisor import Supervised

pytestmark = pytest.mark.slow


def test_an_observer_gets_each_event_once_it_is_stored_and_shown_also_after_a_power_cut(console):
    heard = []

    class Listener:
        def observe(self, view, events):
            heard.extend((type(event), view.status.phase) for event in events)
            stored = [public_event(event) for event in console.console.journal.open_match()]
            assert all(event in stored for event in events)
            assert console.world.display[-1] == view.sentence

    console.console.observers.append(Listener())
    lock(console)
    console.power_cut()
    play(console, CODE)
    assert heard == [
        *((ev.MatchStarted, "code"), (ev.GameStarted, "code"), (ev.CodeLocked, "guess")),
        *((ev.RowPlayed, "reveal"), (ev.GameEnded, "reveal")),
    ]


WITH_A_NEW_BACKEND = """
import pathlib, sys
from mastermind_hw import cli, registry
registry.BACKENDS["paper"] = "__main__:PaperBackend"
from mastermind_hw.app import locks
from mastermind_hw.backends.backend import Backend
from mastermind_hw.errors import ConsoleError
locks.SYSTEM_LOCKS = pathlib.Path.cwd()
class PaperBackend(Backend):
    def open_board(self, settings, wake):
        raise ConsoleError("The paper is out", "Buy some.")
cli.main()
"""


@pytest.mark.parametrize(
    ("command", "status", "says"),
    [
        ("config check", 0, "is valid"),
        ("doctor", 1, "board: The paper is out\n         Buy some."),
        ("wiring", 2, "names no pins"),
        ("simulate --backend paper", 2, "has no model"),
    ],
)
def test_a_new_backend_is_one_row_of_the_registry_and_is_not_taken_for_a_pi(tmp_path, command, status, says):
    (tmp_path / "c.toml").write_text('backend = "paper"\nbuttons.ok = 29')
    words = [
        sys.executable,
        "-c",
        WITH_A_NEW_BACKEND,
        *command.split(),
        "--config",
        "c.toml",
        "--state-dir",
        "state",
    ]
    done = subprocess.run(words, cwd=tmp_path, input="", capture_output=True, text=True)
    assert (done.returncode, says in done.stdout + done.stderr) == (status, True), done


NAMING_THE_SIMULATOR = """
import atexit, pathlib, sys
from mastermind_hw import cli
from mastermind_hw.app import locks
from mastermind_hw.backends.bridge import board as bridge_board
from mastermind_hw.backends.pi import board as pi_board
from mastermind_hw.backends.pi import system as pi_system
locks.SYSTEM_LOCKS, bridge_board.PATIENCE = pathlib.Path({!r}), 0
pi_board.find_pi = lambda host: pi_system.Pi("Raspberry Pi 4", 4)
atexit.register(lambda: print([name for name in sys.modules if ".simulator" in name], file=sys.stderr))
cli.main()
"""


@pytest.mark.parametrize("backend", ["pi", "bridge"])
def test_a_real_console_with_its_page_loads_nothing_of_the_simulator(tmp_path, backend):
    (config := tmp_path / "c.toml").write_text(
        f'web = {{enabled = true, port = 0}}\nbridge.port = "{tmp_path}/none"'
    )
    options = ("--backend", backend, "--config", config, "--state-dir", tmp_path / "state")
    with Supervised(*options, program=NAMING_THE_SIMULATOR.format(str(tmp_path))) as service:
        while "The page is at" not in service.log.read_text() and service.process.poll() is None:
            service.news(0.1)
        service.stop()
        assert "The page is at" in service.log.read_text()
        assert service.log.read_text().splitlines()[-1] == "[]"
