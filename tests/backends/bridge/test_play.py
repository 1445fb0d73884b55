"""What players see when the cable is pulled."""

import pytest

from mastermind_hw.board.inputs import Button
from mastermind_hw.settings.files import parse_settings
from mastermind_hw.simulator.scenario.actions import Hands
from tests.firmware_bridge.bench import STARTER


@pytest.fixture
def hands():
    with Hands.at_console(parse_settings(STARTER), "bridge") as hands:
        hands.start(limit="30s")
        hands.code("red blue green pink white")
        hands.press("ok")
        hands.row(1, "blue red green green yellow")
        yield hands


def test_the_clock_stands_and_buttons_do_nothing_until_the_cable_is_back(hands):
    hands.break_link()
    hands.expect(notice="link-lost")
    hands.press("ok")
    hands.wait("10m")
    hands.mend()
    hands.expect(notice=None, row=1, keys=[], shield="closed")
    hands.press("ok")
    hands.expect(keys=[[1, 2]])


def test_buttons_that_are_down_as_the_bridge_resets_become_no_press_and_no_hold(hands):
    for down in (True, False):
        hands.world.push(Button.RED, down)
        hands.world.push(Button.WHITE, down)
        hands.wait(0.3)
        if down:
            hands.console.rig.pico.reset()
            hands.stirred(5)
    hands.wait(5)
    hands.expect(phase="guess", notice=None, row=1)


def test_pulling_a_modelled_cable_is_no_warning(hands, caplog):
    hands.break_link()
    hands.mend()
    assert not caplog.messages


def test_every_phase_outlasts_a_pulled_cable_and_a_power_cut_before_it_is_back():
    code = "red blue green pink white"
    with Hands.at_console(parse_settings(STARTER), "bridge") as hands:

        def outlasts(phase):
            hands.expect(phase=phase)
            before = {key: hands.show()[key] for key in ("phase", "keys", "shield", "row", "notice")}
            hands.break_link()
            hands.press("ok")
            hands.power_cut()
            hands.expect(notice="link-lost")
            hands.hold("red+white")
            hands.mend()
            hands.wait(3)
            hands.expect(**before)

        outlasts("menu")
        hands.start(games=1)
        hands.code(code)
        outlasts("code")
        hands.press("ok")
        hands.row(1, code)
        outlasts("guess")
        hands.press("ok")
        hands.wait(2)
        outlasts("reveal")
        hands.clear()
        hands.press("ok")
        hands.wait(2)
        outlasts("match-over")


@pytest.mark.parametrize("usb_powered", [False, True])
def test_the_cables_return_does_not_open_a_shield_closed_by_hand_over_the_next_code(hands, usb_powered):
    hands.console.rig.usb_powered = usb_powered
    hands.row(1, "red blue green pink white")
    hands.press("ok")
    hands.wait(2)
    hands.expect(phase="reveal", shield="open")
    hands.break_link()
    hands.clear()
    hands.code("red red red red red")
    hands.move_shield(up=False)
    hands.mend()
    hands.wait(3)
    hands.expect(phase="reveal", shield="closed")
