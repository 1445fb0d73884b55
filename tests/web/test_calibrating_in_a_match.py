import pytest

from mastermind_hw.board.holes import Hole
from mastermind_hw.settings.files import parse_settings
from mastermind_hw.simulator.store import SimulatorStoreOnDisk
from tests.web.lockstep import Lockstep

CODE, OTHER = "blue yellow pink red green", "white - orange - white"
GUESS = "purple purple purple purple purple"
ONE_ROW = parse_settings(f"[sensors]\nrows = {[1] * 12}")  # which is soon calibrated


def in_row_two(code, real=False, **more):
    console = Lockstep(real, **more)
    console.hands.start(rules="two")
    console.hands.code(code)
    console.hands.press("ok")
    console.hands.row(1, GUESS)
    console.hands.press("ok")
    console.pictures.clear()
    return console


def sent(console):
    return [(console.state(picture), console.code_readings(picture)) for picture in console.pictures]


def test_a_lost_calibration_is_made_again_without_showing_or_losing_the_code():
    def all_that_is_sent(code):
        console = in_row_two(code, settings=ONE_ROW)
        stood = dict(console.console.world.holes.pegs)
        console.ask("forget-calibration", then=0.1)
        console.ask("power-cut")
        state = console.state()
        assert (state["notice"], state["holds"][0]["buttons"]) == ("not-calibrated", "ok+white")
        console.ask("calibrate")
        console.obey()
        state = console.state()
        assert (state["calibrated"], state["row"], state["notice"]) == (True, 2, None)
        assert console.console.world.holes.pegs == stood
        messages = sent(console)
        console.hands.row(2, code)
        console.hands.press("ok")
        console.hands.expect(keys=[[0, 0], [5, 0]])
        return messages

    # Each peg draws on the simulator's chance, so with fewer of them the verdict's figure would differ.
    assert all_that_is_sent(CODE) == all_that_is_sent("white white orange red white")


def test_a_guess_left_in_the_code_row_is_not_confirmed_when_the_calibration_is_given_up():
    def all_that_is_sent(code):
        console = in_row_two(code)
        console.ask("lamp", hole="3.2", share=0.5, then=3)
        console.ask("calibrate", hole="3.2")  # which keeps the exposure, so the pegs are read throughout
        console.ask("put", pegs={f"code.{place}": peg for place, peg in enumerate(CODE.split(), 1)})
        assert console.state()["pegs"][12] == CODE.split()
        console.ask("hold", buttons="red+white", then=4)
        assert (console.state()["phase"], console.state()["notice"]) == ("guess", None)
        return sent(console)

    assert all_that_is_sent(CODE) == all_that_is_sent(OTHER)


def test_a_code_that_was_out_when_the_program_stopped_is_put_back(tmp_path):
    console = in_row_two(OTHER, settings=ONE_ROW, store=SimulatorStoreOnDisk(tmp_path))
    console.ask("hold", buttons="ok+white", then=3)
    console.console.close()
    console = Lockstep(settings=ONE_ROW, store=SimulatorStoreOnDisk(tmp_path))
    with console.console:
        console.hands.wait(1)
        assert (console.state()["row"], console.state()["notice"]) == (2, None)


def test_a_real_console_gives_no_counts_while_the_code_is_taken_out_and_put_back():
    console = in_row_two(CODE, real=True)
    console.hands.hold("ok+white")
    console.pictures.clear()
    console.hands.clear()
    console.hands.hold("red+white")
    console.hands.expect(notice="code-changed")
    assert not any(read["counts"] for each in console.pictures for read in console.readings(each).values())
    console.hands.code(CODE)
    console.hands.row(2, GUESS)
    console.hands.press("ok")
    assert console.readings()["2.1"] == {"seen": "purple", "counts": None, "sureness": None}


@pytest.mark.parametrize("real", [False, True], ids=["simulated", "real"])
def test_sick_holes_under_the_shield_tell_nothing_of_the_code(real):
    def all_that_is_sent(code):
        console = in_row_two(code, real)
        hands, hole = console.console.hands, Hole.parse
        hands.dim(hole("code.1"), 0.5)
        hands.dust(hole("code.2"), 0.6)
        hands.swap(hole("code.3"), hole("code.4"))
        console.hands.wait(4)
        assert set(console.console.loop._source.sight.doubts) - set(console.console.loop.view.board.doubts)
        if not real:
            console.ask("hold", buttons="ok+white", then=3)
            console.ask("press", buttons="ok")
            assert console.state()["calibration"]
        return sent(console)

    assert all_that_is_sent(CODE) == all_that_is_sent(OTHER)


@pytest.mark.parametrize("real", [False, True], ids=["simulated", "real"])
def test_a_guess_hole_on_the_cable_of_a_code_hole_has_no_reading(real):
    console = in_row_two(CODE, real)
    console.console.hands.swap(Hole.parse("code.1"), Hole.parse("5.1"))
    console.hands.wait(3)
    assert console.readings()["5.1"] == {"seen": "?unsure", "counts": None, "sureness": None}
