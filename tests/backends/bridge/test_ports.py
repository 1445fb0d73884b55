import os
import tty
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from mastermind_hw.backends.bridge import board as bridge_board
from mastermind_hw.backends.bridge import link_checks, ports
from mastermind_hw.backends.bridge.link import Link
from mastermind_hw.board.protocols import HardwareMissing
from mastermind_hw.cli import mastermind
from mastermind_hw.settings.peripherals import BridgeSettings
from mastermind_hw.settings.schema import Settings


def device(path, vid=0x2E8A, pid=0x0005, number="e660"):
    return SimpleNamespace(device=path, vid=vid, pid=pid, serial_number=number)


@pytest.fixture
def usb(monkeypatch):
    plugged = []
    monkeypatch.setattr(ports, "comports", lambda: plugged)
    monkeypatch.setattr(bridge_board, "PATIENCE", 0.05)
    return plugged


@pytest.fixture
def pty():
    far, near = os.openpty()
    tty.setraw(near)
    path = os.ttyname(near)
    os.close(near)
    with open(far, "r+b", buffering=0) as end:
        yield SimpleNamespace(path=path, end=end)


def test_only_a_picos_usb_identity_makes_a_candidate(usb):
    usb += [
        device("modem", 0x12D1, 0x1001),
        device("pico"),
        device("uart", None, None),
        device("probe", pid=12),
    ]
    assert ports.UsbPorts(None).candidates() == ["pico"]


def test_a_pico_is_followed_to_its_new_name_by_its_serial_number(usb, tmp_path):
    usb.append(device(str(tmp_path / "0")))
    follow = ports.UsbPorts(None).follower(usb[0].device)
    usb[:] = [device(str(tmp_path / "0"), number="other"), device(str(tmp_path / "1"))]
    assert follow() == usb[1].device


def test_a_port_whose_far_end_has_gone_is_closed_at_once(pty):
    link = Link(Settings(), ports.UsbPorts(pty.path))
    link.step(0)
    port = link.port
    pty.end.close()
    link.step(0.1)
    assert (link.port, port.is_open) == (None, False)
    assert "has gone" in link.trouble


def opening(port=None):
    with pytest.raises(HardwareMissing) as caught:
        bridge_board.open_board(Settings(bridge=BridgeSettings(port=port)), lambda: None)
    return str(caught.value)


def test_each_reason_for_no_bridge_is_told_with_its_next_step(usb, pty, tmp_path):
    assert "No Pico with MicroPython is on USB" in opening()
    assert "is not there. Plug the Pico in" in opening(str(tmp_path / "gone"))
    (tmp_path / "file").write_text("precious")
    assert "is not a serial port" in opening(str(tmp_path / "file"))
    assert (tmp_path / "file").read_text() == "precious"
    assert "run `mastermind firmware install`" in opening(pty.path)
    with ports.UsbPorts(None).open(pty.path):
        assert "is in use" in opening(pty.path)


def test_doctor_asks_for_the_udev_rule_only_where_modem_manager_is(usb, tmp_path):
    def verdicts():
        return {found.part: found.ok for found in link_checks.link_findings(Settings(), tmp_path)}

    assert verdicts() == {"bridge": False, "udev rule": True}
    for path, fine in ((link_checks.MODEM_MANAGER, False), (f"etc/udev/rules.d/{link_checks.RULE}", True)):
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).touch()
        assert verdicts()["udev rule"] == fine


def test_installing_says_when_there_is_no_pico_or_a_choice_of_them(usb):
    none = CliRunner().invoke(mastermind, ["firmware", "install"])
    assert (none.exit_code, "No Pico" in none.stderr) == (1, True)
    usb += [device("one"), device("two")]
    several = CliRunner().invoke(mastermind, ["firmware", "install"])
    assert (several.exit_code, "one and two. Name the console's with --port" in several.stderr) == (2, True)
