from random import Random

import numpy as np
import pytest

from firmware_bridge import protocol
from mastermind_hw.backends.bridge.link import Link
from mastermind_hw.board.frame import Frame, Scan, Scene, Shield
from mastermind_hw.board.inputs import Button
from mastermind_hw.settings.schema import Settings
from tests.backends.bridge.desk import BUSY, Desk

DISPLAY = "[display]\nfitted = true\n"


def unplug(desk):
    desk.rig.set_link(False)
    assert not desk.tick().linked
    desk.run(2)
    desk.rig.set_link(True)


def unplug_its_power(desk):
    desk.rig.usb_powered = True
    unplug(desk)
    desk.world.chain.lose_power()


def unplug_briefly(desk):
    desk.rig.set_link(False)
    desk.rig.set_link(True)


def meet_modem_manager(desk):
    unplug(desk)
    desk.cable.held_until = desk.world.now + 10.1
    for _ in range(10):
        desk.cable.junk(b"AT\r~\x00x\xf0~\x03#AT+GCAP")
        assert not desk.run(1)[-1].linked


def hang(desk):
    desk.pico.hang()
    assert not desk.run(1)[-1].linked
    desk.run(3.1)
    assert desk.pico.resets == 1, "by its watchdog"


def restart_the_program(desk):
    desk.board = desk.rig.power_on()


def reset(desk):
    desk.pico.reset()


@pytest.mark.parametrize(
    "mishap", [unplug, unplug_its_power, unplug_briefly, meet_modem_manager, hang, restart_the_program, reset]
)
def test_within_two_seconds_of_any_mishap_every_output_is_restored_and_the_sensors_are_read(mishap):
    desk = Desk(DISPLAY)
    desk.frame = BUSY
    desk.run(1)
    before = desk.outputs()
    assert before[1:] == (440, "open", (True, True), ("Ann 3", "Lay a row."))
    mishap(desk)
    run = desk.run(2)
    assert all(inputs.linked for inputs in run[-3:])
    assert np.any([inputs.readings.fresh for inputs in run[-3:]], axis=0).sum() == 10
    assert desk.outputs() == before


def test_the_port_is_found_under_its_new_name():
    desk = Desk()
    before = desk.rig.link.path
    unplug(desk)
    assert desk.run(1)[-1].linked
    assert desk.rig.link.path != before


def test_junk_and_half_written_frames_do_not_break_a_live_link():
    desk, chance = Desk(), Random(0)
    for _ in range(60):
        half = protocol.frame(protocol.GOODBYE)[: chance.randrange(8)]
        desk.cable.junk(chance.randbytes(700) + half)
        desk.inject(chance.randbytes(50) + half)
        assert desk.tick().linked
    assert (desk.pico.state, desk.pico.resets) == ("running", 0)


def test_each_press_arrives_once_and_on_time_though_a_fifth_of_the_frames_are_spoilt():
    desk, chance = Desk(), Random(1)
    desk.cable.loss_rate = 0.2
    pushed = []
    for _ in range(140):  # more edges than their numbers go up to
        button = chance.choice(list(Button))
        pushed += [(button, True, desk.world.now), (button, False, desk.world.now + 0.05)]
        desk.press(button, 0.05)
    desk.run(0.6)
    assert [edge[:2] for edge in desk.edges] == [push[:2] for push in pushed]
    assert [edge.at for edge in desk.edges] == pytest.approx([push[2] for push in pushed], abs=0.002)
    assert desk.cable.spoilt > 80


def test_a_bouncing_contact_gives_one_press():
    desk = Desk()
    for settled in (True, False):
        for down in (settled, not settled) * 3 + (settled,):
            desk.world.push(Button.OK, down)
            desk.tick(0.002)
        desk.run(0.1)
    assert [edge.down for edge in desk.edges] == [True, False]


@pytest.mark.parametrize("outage", ["cable", "silence"])
def test_a_press_during_an_outage_is_never_delivered(outage):
    desk = Desk()
    desk.rig.set_link(outage != "cable")
    desk.cable.loss_rate = float(outage == "silence")
    desk.press(Button.OK)
    desk.run(3)
    desk.world.push(Button.RED, True)
    desk.rig.set_link(True)
    desk.cable.loss_rate = 0
    assert desk.run(2)[-1].linked
    desk.world.push(Button.RED, False)
    desk.press(Button.WHITE)
    assert {edge.button for edge in desk.edges} == {Button.WHITE}


def test_a_press_that_waited_while_the_host_was_frozen_is_not_delivered():
    desk = Desk()
    desk.world.push(Button.OK, True)
    desk.world.advance(0.05)
    desk.pico.run()
    desk.cable.junk(desk.rig.link.exchange.state_frame(0.05))  # its answer lies in the host's buffer
    for step in range(2, 200):
        desk.world.advance(step / 20)
        desk.pico.run()
    desk.world.push(Button.OK, False)
    run = desk.run(1)
    assert not run[0].linked, "the loop must forget what was down"
    assert run[-1].linked
    assert not desk.edges


def test_readings_that_a_lost_report_held_come_late_once_and_with_their_true_age():
    desk = Desk()
    desk.frame = BUSY
    desk.run(0.5)
    link, desk.rig.link = desk.rig.link, None
    desk.run(0.15)
    desk.cable.junk(link.exchange.state_frame(desk.world.now))
    desk.cable.to_host.clear()
    desk.world.holes.dead.update(desk.rig.chips.sensors)  # so that nothing newer is read
    lost_at, desk.rig.link = desk.world.now, link
    readings = desk.tick().readings
    assert readings.fresh.sum() == 10
    assert (readings.began[readings.fresh] <= lost_at - 0.11).all()
    assert not desk.tick().readings.fresh.any()


def test_readings_at_a_former_exposure_are_not_passed_on():
    desk = Desk()
    desk.frame = BUSY
    desk.run(0.5)
    desk.rig.advance(desk.world.now + 0.05)
    desk.board.show(type(BUSY)(BUSY.scene, Scan(True, True, 1, 0)), desk.world.now)
    assert not desk.board.read(desk.world.now).readings.fresh.any()


@pytest.mark.parametrize("urgent", [False, True])
def test_only_a_reading_that_a_verdict_waits_for_wakes_the_loop(urgent):
    desk = Desk()
    desk.frame = Frame(BUSY.scene, BUSY.scan, urgent=urgent)
    desk.run(0.5)
    assert not desk.rig.link.exchange.has_urgent_input
    desk.rig.advance(desk.world.now + 0.1)
    assert desk.rig.link.exchange.has_urgent_input == urgent


class Stranger:
    """Somebody else's Pico, which prints what its own program likes."""

    def __init__(self, cable=None):
        self.cable, self.written, self.is_open = cable, b"", False

    def candidates(self):
        return ["/dev/a-stranger", *(self.cable.candidates() if self.cable else [])]

    def open(self, path):
        self.is_open = path == "/dev/a-stranger"
        return self if self.is_open else self.cable.open(path)

    def read(self, size):
        return b"# 21.5 C\r\n"

    def write(self, data):
        self.written += data

    def reset_output_buffer(self):
        pass

    def close(self):
        self.is_open = False


def test_a_strangers_pico_is_never_written_to_and_does_not_hide_the_bridge():
    desk = Desk()
    desk.rig.kill_host()
    stranger = Stranger(desk.cable)
    desk.rig.link = desk.board.link = link = Link(desk.world.settings, stranger)
    desk.run(2.5)
    assert link.exchange.linked
    assert (stranger.written, stranger.is_open) == (b"", False)


def test_firmware_of_another_version_is_named_once_and_not_spoken_to(caplog):
    other = Stranger()
    other.read = lambda size: protocol.frame(protocol.BEACON, b"\x09anything")
    link = Link(Settings(), other)
    for step in range(200):
        link.step(step / 20)
    assert (other.written, link.exchange.linked) == (b"", False)
    assert caplog.messages == [
        "The bridge's firmware speaks protocol 9, and this program speaks 1. "
        "Run `mastermind firmware install`."
    ]


def test_an_opening_that_the_outage_cut_short_is_finished():
    desk = Desk("[shield]\ntravel_ms = 3000")
    desk.frame = Frame(Scene(shield=Shield.CLOSED))
    desk.run(0.2)
    desk.frame = BUSY
    desk.run(0.2)
    unplug(desk)
    assert desk.world.shield.state != "open"
    desk.run(2)
    assert desk.world.shield.state == "open"
