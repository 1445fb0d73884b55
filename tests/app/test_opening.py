import os

import pytest

from mastermind_hw.app import locks, state_folder
from mastermind_hw.app.locks import InUse, holding_hardware
from mastermind_hw.app.opening import open_console
from mastermind_hw.app.state_folder import claim, folder_in_use
from mastermind_hw.backends import backend
from mastermind_hw.board.frame import Frame, Scan, Scene, Shield
from mastermind_hw.board.holes import CODE_ROW, slots_of
from mastermind_hw.errors import BadInput
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.sim_rig import SimRig
from mastermind_hw.storage.atomic_files import replace_file
from tests.storage.matches import NOBODY, contents, moves, store

REAL = Settings(backend="pi")


@pytest.fixture(autouse=True)
def service_state(tmp_path, monkeypatch):
    (tmp_path / "locks").mkdir()
    monkeypatch.setattr(locks, "SYSTEM_LOCKS", tmp_path / "locks")
    monkeypatch.setattr(state_folder, "SERVICE_STATE", tmp_path / "service")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "user"))
    return tmp_path / "service"


def try_to_look(folder):
    """What was said, whether the shield moved, and whether a reading came from under it."""
    said, rig, seen = [], SimRig(World(REAL)), False
    with (
        open_console("doctor", REAL, folder, say=said.append) as bench,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(backend, "open_board", lambda settings, wake: rig.power_on())
        board = bench.open_board()
        for tick in range(1, 20):
            rig.advance(now := tick / 20)
            board.show(Frame(Scene(shield=Shield.OPEN), Scan(True, True)), now)
            readings = board.read(now).readings
            seen |= bool(readings.counts[slots_of(CODE_ROW)].any())
    return " ".join(said), rig.world.shield.opening > 0, seen


@pytest.mark.parametrize(("done", "unfinished"), [(0, False), (1, True), (2, True), (4, True), (5, False)])
def test_an_unfinished_game_keeps_its_shield_and_its_holes(tmp_path, done, unfinished):
    store(tmp_path / "state", moves()[:done], killed=True)
    said, opened, seen = try_to_look(tmp_path / "state")
    assert ("A game is unfinished" in said, not opened, not seen) == (unfinished,) * 3


def test_naming_another_folder_does_not_lift_the_guard(tmp_path, service_state):
    store(service_state, moves()[:2])
    assert try_to_look(tmp_path / "other")[1:] == (False, False)


def test_a_journal_that_cannot_be_read_may_hide_a_game(tmp_path):
    store(tmp_path / "state", moves()[:2]).write_bytes(b"junk" * 100)
    said, opened, seen = try_to_look(tmp_path / "state")
    assert ("may be unfinished" in said, opened, seen) == (True, False, False)


def test_the_service_is_named_with_the_way_to_stop_it(tmp_path, monkeypatch):
    monkeypatch.setenv("SYSTEMD_EXEC_PID", str(os.getpid()))
    for held in (holding_hardware(REAL, "run"), claim(tmp_path / "state", "run", simulated=False)):
        refusal = rf"the service \(`mastermind run`, process {os.getpid()}\).*sudo systemctl stop mastermind"
        with held, pytest.raises(InUse, match=refusal):
            try_to_look(tmp_path / "state")
    assert try_to_look(tmp_path / "state") == ("", True, True)


def test_two_bridges_on_two_ports_are_two_consoles():
    first, second = (Settings(backend="bridge", bridge={"port": f"/dev/ttyACM{n}"}) for n in (90, 91))
    with (
        holding_hardware(first, "record"),
        holding_hardware(second, "run"),
        pytest.raises(InUse, match="`mastermind record`"),
        holding_hardware(first, "run"),
    ):
        pass


def test_what_root_makes_belongs_to_the_folders_owner(service_state):
    owner = NOBODY if os.geteuid() == 0 else os.geteuid()
    service_state.mkdir()
    os.chown(service_state, owner, -1)
    with open_console("calibrate", REAL, None) as bench:
        replace_file(bench.folder / "calibration.json", b"{}")
        store(bench.folder, moves()[:1], killed=True)
        assert {path.stat().st_uid for path in service_state.iterdir()} == {owner}
        (bench.folder / "calibration.svg").write_text("")
    assert {path.stat().st_uid for path in service_state.iterdir()} == {owner}


def test_real_and_simulated_consoles_share_no_folder(tmp_path):
    for name, simulated in (("real", False), ("simulated", True)):
        with claim(tmp_path / name, "run", simulated=simulated):
            store(tmp_path / name, moves()[:2])
        before = contents(tmp_path / name)
        with (
            pytest.raises(BadInput, match=f"holds a {name}"),
            claim(tmp_path / name, "run", simulated=not simulated),
        ):
            pass
        assert contents(tmp_path / name) == before


def test_a_service_can_be_tried_on_the_simulator_first(service_state):
    with claim(service_state, "run", simulated=False):
        store(service_state, [])  # it found no hardware
    with claim(service_state, "run", simulated=True):
        journal = store(service_state, moves()).read_bytes()
    with claim(service_state, "run", simulated=False):
        assert not (service_state / "journal.sqlite3").exists()
    assert (service_state / "state.simulated-1/journal.sqlite3").read_bytes() == journal


def test_commands_that_only_look_find_the_console_in_use(tmp_path, service_state):
    assert folder_in_use(None) == tmp_path / "user/mastermind-simulated"
    store(tmp_path / "user/mastermind", [])
    assert folder_in_use(None) == tmp_path / "user/mastermind"
    service_state.mkdir()
    assert folder_in_use(None) == service_state


def test_a_file_is_no_state_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match="cannot be the state folder"):
        try_to_look(tmp_path / "file/state")


def test_a_calibration_is_stored_before_it_is_called_good(console):
    machine, early = console.console, []
    former = machine.calibrations.load()

    class Watcher:
        def observe(self, view, events):
            if "is good" in view.sentence:
                early.append(machine.calibrations.load() is former)

    machine.observers.append(Watcher())
    console.calibrate()
    assert set(early) == {False}
