"""The actions `calibrate` and `forget calibration`."""

import pytest

from mastermind_hw.errors import BadInput
from mastermind_hw.settings.schema import Settings
from mastermind_hw.testing import Hands, SimulatedConsole, SimulatorStoreOnDisk


def test_the_pegs_are_put_back_as_they_stood(console):
    console.put("2.3", "pink", half=True)
    console.put("code.1", "blue")
    stood, former = dict(console.world.holes.pegs), console.console.calibrations.in_use
    console.calibrate()
    console.expect(phase="menu")
    assert console.world.holes.pegs == stood
    assert console.console.calibrations.in_use not in (former, None)


def test_hands_give_up_at_a_step_that_cannot_be_done(console):
    former = console.console.calibrations.in_use
    console.break_sensor("4.4")
    console.calibrate()
    console.expect(phase="menu")
    assert console.console.calibrations.in_use is former


def test_a_calibration_that_cannot_begin_is_no_silent_success(make_console):
    with pytest.raises(BadInput, match=r"cannot begin now.*public console"):
        make_console(Settings(public=True)).calibrate()


def test_a_forgotten_calibration_is_still_gone_at_the_next_run(tmp_path):
    def run():
        return Hands(SimulatedConsole(Settings(), store=SimulatorStoreOnDisk(tmp_path)))

    with run() as hands:
        hands.forget_calibration()
        hands.expect(phase="menu")
    with run() as hands:
        hands.expect(phase="calibrate")
        hands.calibrate()
    with run() as hands:
        hands.expect(phase="menu")


def test_a_match_without_a_calibration_waits_with_its_clock_standing():
    with Hands.at_console() as hands:
        hands.start(limit="1m")
        hands.code("red red blue green white")
        hands.press("ok")
        hands.forget_calibration()
        hands.power_cut()
        left = hands.show()["time_left"]
        hands.row(1, "red blue red red yellow")
        hands.press("ok")
        hands.wait("5m")
        hands.expect(notice="not-calibrated", row=1, time_left=left)
        hands.calibrate()
        hands.press("ok")
        hands.expect(notice=None, keys=[[1, 2]])


@pytest.mark.parametrize("abandoned", [False, True])
def test_a_code_left_in_its_holes_is_not_told_by_a_calibration_while_it_can_be_played(abandoned):
    shown = []
    for code in ("red - - - -", "- white blue - pink"):
        with Hands.at_console() as hands:
            hands.start(rules="two")
            hands.code(code)
            hands.press("ok")
            if abandoned:
                hands.hold("red+white")
            hands.hold("ok+white")
            hands.expect('sentence~"take the code out unseen"')
            hands.press("ok")
            hands.wait(2)
            shown.append(hands.show())
    assert shown[0] == shown[1]
    assert shown[0]["shield"] == "closed"


def test_hands_that_are_still_holding_ok_give_up_too():
    with Hands.at_console(Settings(sensors={"rows": (1,) * 12, "code": "row"})) as hands:
        hands.row(1, "red red red red red")
        hands.forget_calibration()
        hands.power_cut()
        hands.press("ok")  # so red is taken for empty, and a later step cannot be done
        hands.wait(2)
        hands.calibrate()
        hands.expect(phase="menu")
