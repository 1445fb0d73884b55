"""The `sim` backend's board, which acts on the world directly."""

from collections import deque

import numpy as np

from mastermind_hw.backends.shield_pulses import ShieldPulses
from mastermind_hw.backends.strip_encoder import StripEncoder
from mastermind_hw.board.frame import Frame, Scan
from mastermind_hw.board.holes import ALL_HOLES, CODE_ROW, HOLE_COUNT
from mastermind_hw.board.inputs import INTEGRATION, ButtonEdge, Inputs, Readings
from mastermind_hw.simulator.physics.optics import NOISE
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.rig import Rig

GAINS = (1, 4, 16, 60)
FULL_SCALE = 21 * 1024
SATURATION = 0.75 * FULL_SCALE

_UNDER_SHIELD = np.array([hole.row == CODE_ROW for hole in ALL_HOLES])


class SimSensors:
    """Sensors read straight from the world, with a TCS34725's timing and range and without its bus."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._noise = np.random.default_rng([world.seed, 2])
        self._fitted = np.isin(range(HOLE_COUNT), [hole.slot for hole in world.settings.sensors.routes()])
        self._exposure = Scan().exposure
        self._started = world.now
        self._cycle = 0
        self._unchanged_since = np.full(HOLE_COUNT, world.now)
        self._lit = np.where(_UNDER_SHIELD, *reversed(world.holes.lamps))

    def read(self, now: float) -> Readings:
        cycle = int((now - self._started) / INTEGRATION)
        ended = self._started + cycle * INTEGRATION
        light = self._world.holes.mean_light(ended - INTEGRATION, ended)
        counts = light * GAINS[self._exposure] + NOISE * self._noise.standard_normal(light.shape)
        dead = ~self._fitted
        for hole in self._world.holes.silent | self._world.holes.faults.clock_held:
            dead[hole.slot] = True
        # A free-running sensor does not tell where in its cycle it is, so two periods is all that is known.
        began = now - 2 * INTEGRATION
        fresh = (self._unchanged_since <= began) & ~dead & (cycle != self._cycle)
        self._cycle = cycle
        counts = np.minimum(np.maximum(np.rint(counts), 0), FULL_SCALE)
        world = self._world
        if world.holes.faults.frozen and world.last_counts is not None:
            frozen = [slot for slot in range(HOLE_COUNT) if world.holes.is_frozen(slot)]
            counts[frozen] = world.last_counts[frozen]
        world.last_counts = counts
        return Readings(counts, fresh, np.full(HOLE_COUNT, began), self._lit, dead, SATURATION)

    def direct(self, scan: Scan, now: float) -> None:
        holes = self._world.holes
        before = holes.lamps
        holes.switch_lamps(scan.row_lamps, scan.code_lamps)
        if holes.lamps != before:
            lit = np.where(_UNDER_SHIELD, *reversed(holes.lamps))
            self._unchanged_since[lit != self._lit] = now
            self._lit = lit
        if scan.exposure != self._exposure:
            self._exposure = scan.exposure
            self._unchanged_since[:] = now


class SimBoard:
    """Every part of the simulated board, with no driver or chip in between."""

    def __init__(self, world: World) -> None:
        self._world, self._sensors = world, SimSensors(world)
        self._strip, self._pulses = StripEncoder(world.settings.leds), ShieldPulses(world.settings.shield)
        self._edges: deque[ButtonEdge] = deque()
        world.on_button = self._edges.append

    def read(self, now: float) -> Inputs:
        world = self._world
        edges = tuple(self._edges.popleft() for _ in range(len(self._edges)))
        lifted = world.settings.shield.switch_pin is not None and world.shield.state != "closed"
        return Inputs(self._sensors.read(now), edges, shield_lifted=lifted, down=frozenset(world.down))

    def show(self, frame: Frame, now: float) -> None:
        world, scene = self._world, frame.scene
        self._strip.set_brightness(frame.brightness)
        world.latch_strip(self._strip.encode(scene.leds))
        world.sound(scene.tone if world.settings.sound.wired_pin is not None else 0)
        if world.settings.shield.fitted:
            world.shield.pulse_us = self._pulses.at(scene.shield, scene.shield_round, now)
        self._sensors.direct(frame.scan, now)
        world.display = scene.display

    def healthy(self, now: float) -> bool:
        return True

    def close(self) -> None:
        self._world.lose_power()


class SimRig(Rig):
    """The modelled console for the `sim` backend."""

    frame_delay_ticks = 0  # `SimBoard.show` changes the world at once

    def power_on(self) -> SimBoard:
        return SimBoard(self.world)
