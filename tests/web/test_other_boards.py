"""Boards of other sizes, and a shield without a servo."""

import pytest

from mastermind_hw.errors import BadInput
from mastermind_hw.simulator.store import SimulatorStoreOnDisk
from mastermind_hw.web import messages
from tests.web.boards import CLASSIC, FIVE_SENSORS, NO_SERVO, SMALLEST, row_of, settings_of
from tests.web.lockstep import Lockstep

CODE = "red blue blue green white"


@pytest.mark.parametrize("real", [False, True], ids=["simulated", "real"])
def test_every_message_has_the_shape_of_the_board(real):
    console = Lockstep(real, settings_of(CLASSIC))
    console.hands.start(players=["human", "computer"])
    console.hands.code("red blue blue green")
    console.hands.press("ok")
    console.hands.put("10.4", "white")
    state = console.state()
    assert messages.hello(console.console.settings, console.desk.hands)["board"] == {"holes": 4, "rows": 10}
    assert state["pegs"] == [["-"] * 4] * 9 + [["-", "-", "-", "white"], ["?hidden"] * 4]
    assert [len(row) for row in state["leds"]] == [4] * 10
    assert list(state["wanted"]) == ["1.1", "1.2", "1.3", "1.4"]
    assert list(console.readings()) == [
        f"{row}.{at}" for row in (*range(1, 11), "code") for at in (1, 2, 3, 4)
    ]


def naming(hole):
    return [
        {"do": "calibrate", "hole": hole},
        {"do": "sensor", "hole": hole, "dead": True},
        {"do": "freeze", "hole": hole},
        {"do": "lamp", "hole": hole, "share": 0.5},
        {"do": "dust", "hole": hole, "share": 0.5},
        {"do": "swap", "holes": ["1.1", hole]},
    ]


@pytest.mark.parametrize("hole", ["1.5", "11.1", "code.5"])
def test_a_hole_that_is_off_the_board_is_refused(hole):
    console = Lockstep(settings=settings_of(CLASSIC))
    for asked in (*naming(hole), {"do": "put", "pegs": {"1.1": "red", hole: "red"}}):
        with pytest.raises(BadInput, match=r"1\.1 to 10\.4, and code\.1 to code\.4"):
            console.ask(**asked)
    assert not console.console.world.holes.pegs


@pytest.mark.parametrize("hole", ["2.1", "code.1"])
def test_a_hole_without_a_sensor_has_no_faults_and_no_calibration(hole):
    console = Lockstep(settings=settings_of(FIVE_SENSORS))
    for asked in naming(hole):
        with pytest.raises(BadInput, match="has no sensor"):
            console.ask(**asked)


@pytest.mark.parametrize("real", [False, True], ids=["simulated", "real"])
@pytest.mark.parametrize("board", [SMALLEST, FIVE_SENSORS | SMALLEST], ids=["shield", "row"])
@pytest.mark.parametrize("broken", [False, True], ids=["guess", "reveal"])
def test_a_match_and_pegs_of_a_larger_board_are_not_drawn(tmp_path, real, board, broken):
    console = Lockstep(store=SimulatorStoreOnDisk(tmp_path))
    with console.console:
        console.hands.start(hints="on")
        console.hands.code(CODE)
        console.hands.press("ok")
        console.hands.row(1, CODE if broken else "red red red red red")
        console.hands.press("ok")
        if not broken:
            console.hands.hold("white")
        console.ask("put", pegs={"2.5": "red", "12.1": "red"}, half=True, then=0.1)
        console.ask("swap", holes=["3.5", "9.1"], then=0.1)
    console = Lockstep(real, settings_of(board), SimulatorStoreOnDisk(tmp_path))
    with console.console:
        console.hands.wait(1)
        state = console.state()
        assert (state["notice"], state["other_board"]) == ("other-board", True)
        assert (state["played"], state["wanted"], state["moving_code"]) == ([], {}, False)
        assert [len(row) for row in state["pegs"]] == [4] * 7
        assert broken or "green" not in str(state["pegs"])
        assert [offer["label"] for offer in state["holds"]] == ["Leave"]
        if not real:
            assert state["simulator"]["half"] == []
            console.ask("swap", holes=["3.5", "9.1"], swapped=False)
            console.ask("hold", buttons="red+white", then=2.5)
            console.ask("clear")
            assert (console.state()["simulator"]["swapped"], console.console.world.holes.pegs) == ([], {})


@pytest.mark.parametrize("real", [False, True], ids=["simulated", "real"])
def test_a_shield_without_a_servo_has_no_opening_and_still_hides_the_code(real):
    console = Lockstep(real, settings_of(NO_SERVO))
    console.hands.start()
    console.hands.code(CODE)
    console.hands.press("ok")
    assert console.state()["pegs"][12] == ["?hidden"] * 5
    console.hands.row(1, CODE)
    console.hands.press("ok")
    assert console.state()["pegs"][12] == CODE.split()
    assert {console.state(picture)["opening"] for picture in console.pictures} == {None}
    assert messages.hello(console.console.settings, console.desk.hands)["servo"] is False


def test_a_smaller_code_goes_back_under_the_shield_after_a_calibration():
    console = Lockstep(settings=settings_of(SMALLEST))
    console.ask("start")
    console.ask("put", pegs=row_of("code", "red blue blue green"))
    console.ask("press", buttons="ok")
    stood = dict(console.console.world.holes.pegs)
    console.ask("hold", buttons="ok+white", then=2.5)
    assert console.console.world.holes.pegs == {}
    console.ask("hold", buttons="red+white", then=4)
    assert (console.console.world.holes.pegs, console.state()["notice"]) == (stood, None)
