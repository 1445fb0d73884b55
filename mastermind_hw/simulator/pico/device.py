from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from mastermind_hw.backends.bridge.firmware_build import FIRMWARE, build_of
from mastermind_hw.simulator.chips.sensor_chips import SensorChips
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.pico.cable import ENUMERATION, Cable
from mastermind_hw.simulator.pico.interpreter import Blocked, Interpreter
from mastermind_hw.simulator.pico.rp2040 import Reset, Rp2040

BOOT = 1.0  # about what a Pico takes to compile the firmware
MOST_STEPS = 200


class Pico:
    """A modelled Pico: power, boot, the firmware's steps, resets and hangs. Computing takes no time."""

    _chip_model = Rp2040

    def __init__(self, world: World, chips: SensorChips) -> None:
        self._world = world
        self.chip = self._chip_model(world, chips)
        self.cable = Cable(world, self.run)
        self.flash: dict[str, bytes] = {}
        self.state: Literal["off", "booting", "running", "hung", "prompt"] = "off"
        self.resets = 0
        self._starts_at = 0.0
        self._bridge: Any = None
        self.install(FIRMWARE)

    def install(self, firmware: Path) -> None:
        """The files in this folder run from the next boot on."""
        self.firmware = firmware
        self.flash["firmware_bridge/build.txt"] = build_of(firmware).encode()

    def power(self, on: bool, at_once: bool = False) -> None:
        self.chip.restart()
        self.cable.device(on, 0 if at_once else ENUMERATION)
        self.state, self._starts_at = "booting" if on else "off", self._world.now + (0 if at_once else BOOT)

    def reset(self) -> None:
        self.resets += 1
        self.power(True)

    def hang(self) -> None:
        self.state = "hung"

    def run(self) -> None:
        """Steps the firmware until it has nothing more to do at this moment."""
        if self.chip.watchdog_expired:
            self.reset()
        interrupt = self.chip.interrupt_byte
        if self.state in ("booting", "running") and interrupt >= 0 and interrupt in self.cable.to_pico:
            self.state = "prompt"
        if self.state == "prompt":
            self.cable.to_pico.clear()
        with self._handling_reset_or_hang():
            if self.state == "booting" and self._world.now >= self._starts_at:
                self.state = "running" if self._start() else "prompt"
            if self.state == "running" and self._world.now >= self.cable.stalled_until:
                self._work()

    @contextmanager
    def _handling_reset_or_hang(self) -> Iterator[None]:
        try:
            yield
        except Reset:
            self.reset()
        except Blocked:
            self.hang()

    def _start(self) -> bool:
        interpreter = Interpreter(self.chip, self.cable, self.flash, self.firmware)
        self._bridge = interpreter.module("firmware_bridge.bridge").start()
        return self._bridge is not None

    def _work(self) -> None:
        for _ in range(MOST_STEPS):
            if not self._bridge.step():
                return
        raise RuntimeError("the firmware never comes to rest")
