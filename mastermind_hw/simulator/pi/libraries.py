"""The real libraries, imported over the models as a new process would import them.

Each run of the program has its own copy of every module that touches the lowest layer, so neither other
rigs nor the rest of the program ever meet its models.
"""

import os
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from mastermind_hw.simulator.pi.blinka import Pio, modelled_gpiod, show_blinka_a_pi
from mastermind_hw.simulator.pi.lgpio import Lgpio
from mastermind_hw.simulator.pi.linux import ModelledLinux
from mastermind_hw.simulator.pi.module_copies import ModuleCopies
from mastermind_hw.simulator.pi.spidev import Spidev
from mastermind_hw.simulator.pi.ws281x import Ws281x
from mastermind_hw.simulator.wired_header import WiredHeader

_COPIED = (
    *("gpiozero.pins.lgpio", "gpiozero.pins.local", "lgpio"),
    *("neopixel", "neopixel_write", "board", "digitalio", "microcontroller", "adafruit_blinka"),
    *("adafruit_platformdetect", "adafruit_raspberry_pi5_neopixel_write", "gpiod"),
    *("rpi_ws281x", "_rpi_ws281x", "Adafruit_PureIO"),
)


class Libraries:
    """One program run's own copies of the real libraries."""

    def __init__(self, system: ModelledLinux, header: WiredHeader, sleep: Callable[[float], None]) -> None:
        self._system, self._sleep = system, sleep
        self.lgpio, self.spidev = Lgpio(system, header), Spidev(system, header)
        self.ws281x, self.pio = Ws281x(system, header), Pio(system, header, sleep)
        self.gpiod_lines: set[int] = set()
        self.descriptors: set[int] = set()
        self._modules: dict[str, Any] = {
            "lgpio": self.lgpio,
            "_rpi_ws281x": self.ws281x,
            "adafruit_raspberry_pi5_neopixel_write": self.pio,
            "gpiod": modelled_gpiod(system, self.gpiod_lines),
        }
        self._copies = ModuleCopies(_COPIED, self._modules, self._adapt)

    def load(self, name: str, importer: Callable[[str], Any]) -> Any:
        if name in self._system.absent_libraries:
            raise ModuleNotFoundError(f"No module named {name!r}")
        return self._copies.load(name, importer)

    def _adapt(self, module: Any) -> None:
        """Points a copy that has just loaded at the modelled Pi, where it would ask Linux itself."""
        show_blinka_a_pi(module, self._system, self._sleep)
        if module.__name__ == "gpiozero.pins.local":
            module.get_pi_revision = lambda: self._system.model.revision
        elif module.__name__ == "Adafruit_PureIO.spi":
            module.ioctl = self.spidev.ioctl
            path = SimpleNamespace(exists=self._system.devices.__contains__)
            module.os = SimpleNamespace(path=path, open=self._open, O_RDWR=os.O_RDWR, environ=os.environ)

    def _open(self, path: str, flags: int) -> int:
        if not self._system.may_use(path):
            raise PermissionError(13, "Permission denied")
        descriptor = max(self.descriptors, default=1000) + 1
        self.descriptors.add(descriptor)
        return descriptor
