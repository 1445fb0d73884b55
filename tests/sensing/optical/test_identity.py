"""Cables that change places with the power on or off, and power cuts that change nothing."""

import pytest

from mastermind_hw.board.holes import Hole
from mastermind_hw.settings.schema import Settings
from mastermind_hw.testing import Hands, SimulatedConsole, SimulatorStoreOnDisk, run_text
from tests.benchmarks.soak_sick import sit
from tests.sensing.optical.bench import FIVE_SENSORS

BEFORE = "start\nlock red green blue pink white\nrow 1 red yellow orange purple white"
KEYS = [[2, 0]]


def with_the_power_off(hands, change):
    """No program runs to see the sensors go."""
    hands.console.rig.cut_power()
    change(hands.console.hands)
    hands.world.holes._unplugged.clear()
    hands.power_cut()


def swap(fingers):
    fingers.swap(Hole(1, 1), Hole(1, 3))


def make_alike(hands, one, other, but):
    """Two sensors whose gains differ only by this share."""
    optics = hands.world.holes.optics
    for quirk in (optics.gain, optics.offset, optics.backdrops):
        quirk[other.slot] = quirk[one.slot]
    optics.gain[other.slot] *= 1 + but
    hands.put(other, "red")
    hands.calibrate()


@pytest.mark.parametrize("seed", range(4))
def test_a_swap_under_a_full_row_with_the_power_off_is_named(seed):
    with Hands.at_console(FIVE_SENSORS, seed=seed) as hands:
        run_text(hands, BEFORE)
        with_the_power_off(hands, swap)
        hands.press("ok")
        hands.expect(keys=[], doubted=["1.1", "1.3"])
        with_the_power_off(hands, swap)
        hands.press("ok")
        hands.expect(keys=KEYS, doubted=[])


@pytest.mark.parametrize("backend", ["sim", "pi", "bridge"])
@pytest.mark.parametrize("power", ["on", "off"])
def test_like_sensors_that_change_places_are_named(backend, power):
    with Hands.at_console(FIVE_SENSORS, backend) as hands:
        make_alike(hands, Hole(1, 1), Hole(1, 3), but=0.012)
        hands.swap_sensors("1.1", "1.3") if power == "on" else with_the_power_off(hands, swap)
        hands.expect(doubted=["1.1", "1.3"])


def test_a_swap_is_not_hidden_by_other_pegs_in_both_holes():
    def swap_and_change(fingers):
        swap(fingers)
        fingers.put(Hole(1, 1), "green")
        fingers.put(Hole(1, 3), "blue")

    with Hands.at_console(FIVE_SENSORS) as hands:
        make_alike(hands, Hole(1, 1), Hole(1, 3), but=0.02)
        run_text(hands, BEFORE)
        with_the_power_off(hands, swap_and_change)
        hands.press("ok")
        hands.expect(keys=[], notice="unsure", holes=["1.1", "1.3"])
        hands.clear()
        hands.expect(doubted=["1.1", "1.3"])


@pytest.mark.parametrize("light", [0.9, 1, 1.1])
@pytest.mark.parametrize("changed", [0, 1])
def test_a_power_cut_costs_nothing_even_on_another_day_or_with_one_peg_changed(light, changed):
    def change(fingers):
        hands.world.holes.optics.lamp *= light
        hands.world.holes.relight()
        if changed:
            fingers.put(Hole(1, 2), "orange")

    with Hands.at_console(FIVE_SENSORS) as hands:
        run_text(hands, BEFORE)
        with_the_power_off(hands, change)
        hands.press("ok")
        hands.expect(keys=KEYS, doubted=[])


def test_pegs_that_were_changed_with_the_power_off_are_believed_once_they_were_lifted():
    def change(fingers):
        for place in (2, 3):
            fingers.put(Hole(1, place), "yellow")

    with Hands.at_console(FIVE_SENSORS) as hands:
        run_text(hands, BEFORE.replace("yellow", "orange"))
        with_the_power_off(hands, change)
        run_text(
            hands, 'press ok\nexpect notice=unsure holes=["1.2","1.3"]\ntake 1.2\nput 1.2 yellow\npress ok'
        )
        hands.expect(keys=KEYS)


@pytest.mark.parametrize("settings", [FIVE_SENSORS, Settings()], ids=["five sensors", "full"])
@pytest.mark.parametrize("swapped", [False, True])
def test_the_readings_are_kept_in_the_state_folder(tmp_path, settings, swapped):
    def console():
        return Hands(SimulatedConsole(settings, store=SimulatorStoreOnDisk(tmp_path)))

    with console() as hands:
        run_text(hands, BEFORE)
        if swapped:
            swap(hands.console.hands)
    with console() as hands:
        hands.press("ok")
        hands.expect(keys=[] if swapped else KEYS, doubted=["1.1", "1.3"] if swapped else [])


def test_blinking_leds_and_a_long_wait_write_nothing(tmp_path):
    with Hands(SimulatedConsole(Settings(), store=SimulatorStoreOnDisk(tmp_path)), jumps=False) as hands:
        run_text(hands, f"{BEFORE}\nput 1.2 blue half\npress ok\nwait 11s")
        written = (tmp_path / "calibration.holes.json").stat().st_ino
        hands.wait(25)
        assert (tmp_path / "calibration.holes.json").stat().st_ino == written


def test_a_leak_from_a_peg_that_was_changed_does_not_put_its_neighbours_in_question():
    with Hands.at_console(FIVE_SENSORS) as hands:
        run_text(hands, f"leak 6%\ncalibrate\n{BEFORE}")
        with_the_power_off(hands, lambda fingers: fingers.put(Hole(1, 3), "white"))
        hands.press("ok")
        hands.expect(keys=KEYS)


@pytest.mark.parametrize(("share", "doubted"), [(0.7, ["1.2", "1.3"]), (0.91, [])])
def test_two_lamps_that_dim_with_the_power_off_are_named_or_followed(share, doubted):
    with Hands.at_console(FIVE_SENSORS) as hands:
        with_the_power_off(hands, lambda fingers: [fingers.dim(Hole(1, place), share) for place in (2, 3)])
        hands.stirred(60)
        hands.wait(60)
        hands.expect(doubted=doubted)
        assert {doubt.symptom for doubt in hands.console.loop.view.board.doubts} <= {"dim"}
        assert doubted or set(hands.console.loop.view.board.seen.values()) == {"-"}


def test_a_swap_while_the_bridge_is_unplugged_is_named():
    with Hands.at_console(FIVE_SENSORS, "bridge") as hands:
        run_text(hands, f"{BEFORE}\nbreak link\nwait 3s\nswap sensors 1.1 1.3")
        hands.console.rig.set_link(True)
        hands.stirred(6)
        run_text(hands, 'wait 6s\npress ok\nexpect keys=[] doubted=["1.1","1.3"]')


@pytest.mark.slow
def test_a_loose_match_under_a_leak_is_no_proof():
    trials, _ = sit(5192, 19, "full")
    assert [trial for trial in trials if trial.misread] == []
