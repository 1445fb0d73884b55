"""Models of what Blinka uses on a Pi: the board's identity, gpiod and the Pi 5's PIO extension."""

from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from mastermind_hw.simulator.pi.linux import ModelledLinux
from mastermind_hw.simulator.wired_header import WiredHeader

DMA_WAIT_S = 1.0


class Pio:
    """Stands in for `adafruit_raspberry_pi5_neopixel_write`, after the source of 1.0.0rc2."""

    def __init__(self, system: ModelledLinux, header: WiredHeader, sleep: Callable[[float], None]) -> None:
        self._system, self._header, self._sleep = system, header, sleep
        self.claimed = self._has_dma = False
        self._last_size = 0  # kept by `free_pio`, so a next frame of the same size gets no DMA

    def neopixel_write(self, gpio: Any, buf: bytes) -> None:
        if not self._system.may_use("/dev/pio0"):
            raise RuntimeError("Failed to open PIO device (error -13)")
        self.claimed = True
        words = bytes(buf) + bytes(-len(buf) % 4)
        if len(words) != self._last_size:
            self._has_dma, self._last_size = True, len(words)
        if not self._has_dma:
            self._sleep(DMA_WAIT_S)
            raise RuntimeError("pio_sm_xfer_data() failed")
        self._header.send_pixels(gpio._pin.id, words)

    def free_pio(self) -> None:
        self.claimed = self._has_dma = False


def modelled_gpiod(system: ModelledLinux, claimed: set[int]) -> SimpleNamespace:
    def request_lines(config: dict[int, None], consumer: str) -> SimpleNamespace:
        if config.keys() & (claimed | system.busy_pins):
            raise OSError(16, "Device or resource busy")
        claimed.update(config)
        return SimpleNamespace(
            reconfigure_lines=lambda settings: None,
            set_value=lambda line, value: None,
            release=lambda: claimed.difference_update(config),
        )

    def chip(path: str) -> SimpleNamespace:
        if not system.may_use(path):
            raise PermissionError(13, "Permission denied")
        info = SimpleNamespace(label=system.chip_label(int(path.removeprefix("/dev/gpiochip"))), num_lines=54)
        return SimpleNamespace(get_info=lambda: info, request_lines=request_lines, close=lambda: None)

    names = SimpleNamespace(INACTIVE=0, ACTIVE=1, INPUT=0, OUTPUT=1, DISABLED=0)
    line = SimpleNamespace(Value=names, Direction=names, Bias=names)
    return SimpleNamespace(__version__="2.5.0", Chip=chip, LineSettings=SimpleNamespace, line=line)


def show_blinka_a_pi(module: Any, system: ModelledLinux, sleep: Callable[[float], None]) -> None:
    """Patches a Blinka module that has just loaded, so that it asks the model instead of Linux."""
    match module.__name__:
        case "adafruit_platformdetect":
            detector = module.Detector
            detector.get_cpuinfo_field = lambda _, field: (
                f"{system.model.revision:x}" if field == "Revision" else None
            )
            detector.get_device_model = lambda _: system.files["/proc/device-tree/model"].decode()
            detector.get_device_compatible = lambda _: system.files["/proc/device-tree/compatible"].decode()
        case "adafruit_blinka.microcontroller.generic_linux.raspberry_pi_pin":
            module._chip_paths = lambda: [
                Path(path) for path in system.devices if path.startswith("/dev/gpiochip")
            ]
        case "adafruit_blinka.microcontroller.bcm283x.neopixel":
            module.time = SimpleNamespace(sleep=sleep)
