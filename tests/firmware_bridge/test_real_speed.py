"""The full console on a Pico whose computing takes the time that an emulator measured.

A calibration and a match at that speed are in `bench_pico`, also in its short form.
"""

from functools import partial

import numpy as np
import pytest

from firmware_bridge import faults
from mastermind_hw.board.frame import Frame
from mastermind_hw.board.holes import ALL_HOLES, Hole
from tests.backends.bridge.desk import BUSY
from tests.firmware_bridge.real_speed import (
    EMULATED_SWEEP_MS,
    HARDSHIPS,
    TimedDesk,
    the_released_hosts_pace,
)
from tests.released.old_firmware import old_firmware


@pytest.fixture
def desk():
    with TimedDesk() as desk:
        yield desk


def test_the_model_makes_the_released_firmware_as_slow_as_the_emulator_did():
    with the_released_hosts_pace(), TimedDesk(old_firmware()) as desk:
        assert desk.started_in == pytest.approx(3.2, rel=0.2)
        assert desk.gaps_ms(1.5).mean() == pytest.approx(EMULATED_SWEEP_MS, rel=0.2)
        assert desk.holes_in_a_flash() < 30


def test_every_hole_is_read_every_150_ms_the_live_row_every_50_and_each_in_a_flash(desk):
    assert desk.holes_in_a_flash() == 60
    assert desk.gaps_ms(1).mean() <= 150
    assert desk.live_gaps_ms(0.5).max() <= 50
    assert desk.world.display == BUSY.scene.display


def test_a_verdict_does_not_wait_for_a_flash_to_reach_every_hole(desk):
    desk.frame = Frame(BUSY.scene, BUSY.scan._replace(row_lamps=False))
    desk.run(0.15)
    desk.frame = BUSY
    desk.run(0.15)
    assert not desk.world.holes.lamps[0]
    desk.frame = Frame(BUSY.scene, BUSY.scan, urgent=True)
    desk.run(0.1)
    assert desk.world.holes.lamps[0]


def test_no_press_of_50_ms_is_lost_while_the_picture_moves_whatever_fails(desk):
    desk.moving = True
    for name, hardship in HARDSHIPS.items():
        assert desk.presses_lost(6, partial(hardship, desk)) == 0, name
        desk.rig.hands.mend()


def test_a_held_clock_line_and_a_shorted_bus_are_named_and_spare_every_other_hole(desk):
    desk.rig.hands.hold_clock(Hole(1, 2))
    desk.rig.chips.short_bus(1)
    desk.run(2)
    broken = {hole: fault for hole, fault in desk.board.faults().items() if fault}
    assert broken == {Hole(1, 2): faults.HANGS} | dict.fromkeys(ALL_HOLES[40:], faults.BUS_BLOCKED)
    assert np.max(desk.gaps_ms(1, set(ALL_HOLES) - broken.keys())) < 250
    assert desk.pico.resets == 0


def test_a_pico_that_hangs_is_reset_by_its_watchdog_and_links_again(desk):
    desk.pico.hang()
    assert not desk.run(4.1)[-1].linked
    assert desk.run(2.2)[-1].linked
    assert desk.pico.resets == 1
