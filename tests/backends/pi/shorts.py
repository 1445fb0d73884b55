"""The full console on a modelled Pi, with a clock line held low."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from mastermind_hw.backends.pi.sensors import HOLES_A_STEP
from mastermind_hw.board.holes import ALL_HOLES, HOLE_COUNT, Hole, holes_of
from mastermind_hw.simulator.pi.i2c_adapters import ClockWatchingAdapter

FULL = (Path(__file__).parents[3] / "config" / "full.toml").read_text()
GRACE_S = 3.0


class Short(NamedTuple):
    holes: tuple[Hole, ...] = ()
    bus: int | None = None  # from 1
    ends_in_eio: bool = False  # on the Pi's own controller

    def prepare(self, rig):
        if self.ends_in_eio:
            rig.system.i2c_drivers[1] = ClockWatchingAdapter

    def make(self, rig):
        if rig.host._scanner:
            rig.host._scanner.holes_a_step = HOLES_A_STEP
        rig.world.holes.faults.clock_held.update(self.holes)
        if self.bus:
            rig.chips.short_bus(self.bus - 1)

    def mend(self, rig):
        rig.hands.mend()
        if self.bus:
            rig.chips.short_bus(self.bus - 1, False)

    def cuts_off(self, settings):
        on_bus = [hole for hole, route in settings.sensors.routes().items() if route.bus == self.bus]
        return np.array([hole in self.holes or hole in on_bus for hole in ALL_HOLES])

    @property
    def parts(self):
        return [f"sensor bus {self.bus}"] if self.bus else [f"sensor {hole}" for hole in self.holes]


SHORTS = {
    "a channel on i2c-gpio": Short((Hole(10, 1),)),
    "the bus of i2c-gpio": Short(bus=2),
    "a channel on the Pi's controller": Short((Hole(3, 2),)),
    "the bus of the Pi's controller": Short(bus=1),
    "a channel that ends in EIO": Short((Hole(3, 2),), ends_in_eio=True),
    "a bus that ends in EIO": Short(bus=1, ends_in_eio=True),
    "the five channels of the live row": Short(tuple(holes_of(1))),
    "the five channels of the code": Short(tuple(ALL_HOLES[-5:])),
}


class Watch:
    """When each hole was read, and whether the scanner ever seemed to have stopped."""

    def __init__(self, now):
        self._counts_from = now + GRACE_S
        self._read_at = np.full(HOLE_COUNT, now)
        self.longest_gap = np.zeros(HOLE_COUNT)  # once the grace is over
        self.longest_gap_ever = np.zeros(HOLE_COUNT)
        self.dead_after = np.full(HOLE_COUNT, np.inf)
        self.healthy = True

    def see(self, now, readings, healthy):
        self.healthy &= healthy
        self.longest_gap = np.maximum(self.longest_gap, now - np.maximum(self._read_at, self._counts_from))
        self.longest_gap_ever = np.maximum(self.longest_gap_ever, now - self._read_at)
        self._read_at[readings.fresh] = now
        since = now - self._counts_from + GRACE_S
        self.dead_after = np.minimum(self.dead_after, np.where(readings.dead, since, np.inf))
