"""The scanner on a workbench: the Pi's real sensor code over modelled chips, ticked by hand."""

import numpy as np

from mastermind_hw.backends.pi.i2c import open_buses
from mastermind_hw.backends.pi.sensors import PiSensors
from mastermind_hw.board.frame import Scan
from mastermind_hw.board.holes import ALL_HOLES
from mastermind_hw.settings.files import parse_settings
from mastermind_hw.simulator.chips.sensor_chips import SensorChips
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.pi.smbus import modelled_smbus

TICK = 0.05
LIT = Scan(row_lamps=True, code_lamps=True, live_row=1)
STARTER = "[sensors]\nrows = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n"


class Bench:
    def __init__(self, toml="", seed=0, routes=None):
        self.settings = parse_settings(toml)
        self.world = World(self.settings, seed)
        self.chips = SensorChips(self.world, routes)
        self.resets = 0
        self.start()

    def start(self):
        buses = open_buses(
            self.settings.sensors,
            lambda number: modelled_smbus(self.chips.linux_bus(number)),
            lambda: self.world.now,
        )
        lamps = self.world.holes.switch_lamps
        self.sensors = PiSensors(self.settings, buses, self._reset, lamps, lambda: self.world.now)
        self._scan = Scan()
        self.direct(LIT)

    def _reset(self, pin):
        self.resets += 1
        self.chips.pulse_reset(pin)

    def direct(self, scan):
        if scan != self._scan:
            self._scan = scan
            self.sensors.direct(scan, self.world.now)
            self.sensors.step(self.world.now)

    def tick(self, seconds=TICK):
        self.world.advance(self.world.now + seconds)
        self.sensors.step(self.world.now)
        return self.sensors.read(self.world.now)

    def run(self, seconds):
        return [self.tick() for _ in range(round(seconds / TICK))]

    def truth(self, gain=4):
        """What each sensor should count while nothing changes."""
        return gain * self.world.holes.mean_light(self.world.now - 0.01, self.world.now)

    def wrong(self, readings, gain=4):
        """The slots whose fresh counts are not what the light there gives."""
        truth = self.truth(gain)
        off = np.abs(readings.counts - truth) > 7 + truth * 0.025
        return np.flatnonzero(readings.fresh & off[:, :3].any(axis=1)).tolist()


def read_in(run):
    return np.any([readings.fresh for readings in run], axis=0)


def _cascaded(hole):
    """All on one bus: 0x70 in front, and two multiplexers on each of its branches."""
    multiplexer, channel = divmod(hole.slot, 8)
    return f'"{hole}" = "0x70:{multiplexer // 2}/{0x71 + multiplexer % 2:#x}:{channel}"\n'


CASCADE = "[sensors.holes]\n" + "".join(map(_cascaded, ALL_HOLES))
