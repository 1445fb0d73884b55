"""Finding and opening the serial ports that may be the bridge's."""

import contextlib
import errno
import os
import termios
from collections.abc import Callable
from typing import Protocol

import serial
from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

from mastermind_hw.board.protocols import HardwareMissing
from mastermind_hw.errors import quoted

PICO_USB = (0x2E8A, 0x0005)  # any Raspberry Pi board that runs MicroPython
WRITE_TIMEOUT = 0.25

# Some calls on an unplugged port raise termios.error, which is not an OSError.
PORT_ERRORS = (OSError, termios.error)


class Port(Protocol):
    """What is used of a pyserial port."""

    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> int | None: ...
    def fileno(self) -> int: ...
    def reset_output_buffer(self) -> None: ...
    def close(self) -> None: ...


class Ports(Protocol):
    """Where a link looks for its bridge."""

    def candidates(self) -> list[str]: ...
    def open(self, path: str) -> Port: ...


class UsbPorts:
    """The named serial port, or else every Pico on USB."""

    def __init__(self, named: str | None) -> None:
        self._named = named

    def candidates(self) -> list[str]:
        if self._named:
            return [self._named]
        return sorted(port.device for port in _usb_ports() if (port.vid, port.pid) == PICO_USB)

    def follower(self, path: str) -> Callable[[], str | None]:
        """Returns a function that finds this device's path again, since a restart may rename it."""
        real = os.path.realpath(path)
        number = next((port.serial_number for port in _usb_ports() if port.device == real), None)
        return lambda: next(
            (port.device for port in _usb_ports() if number and port.serial_number == number), None
        )

    def open(self, path: str) -> Port:
        # USB ignores the speed, except that 1200 can send a Pico into its bootloader.
        return serial.Serial(path, 115200, timeout=0, write_timeout=WRITE_TIMEOUT, exclusive=True)


def _usb_ports() -> list[ListPortInfo]:
    try:
        return list(comports())
    except (OSError, TypeError, ValueError):
        return []  # pyserial trips over a device that vanishes while it is being listed


def abandon(port: Port) -> None:
    """Closes at once, dropping unsent bytes, because an open port keeps its device name taken."""
    with contextlib.suppress(*PORT_ERRORS):
        port.reset_output_buffer()
    with contextlib.suppress(*PORT_ERRORS):
        port.close()


def no_pico() -> HardwareMissing:
    return HardwareMissing(
        "No Pico with MicroPython is on USB",
        "Use a cable that carries data. "
        "A new Pico needs MicroPython, and then `mastermind firmware install`.",
    )


def why_not_opened(path: str, error: BaseException) -> HardwareMissing:
    code, name = getattr(error, "errno", None), quoted(path, 250)[1:-1]
    if code == errno.ENOENT:
        return HardwareMissing(
            f"{name} is not there", "Plug the Pico in, or leave [bridge] port out to have it found."
        )
    if code == errno.EACCES:
        return HardwareMissing(
            f"{name} may not be opened", "Run `sudo usermod -aG dialout $USER`, and log in again."
        )
    if code in (errno.EAGAIN, errno.EBUSY):
        return HardwareMissing(
            f"{name} is in use, usually by the console's own service",
            "Stop that with `sudo systemctl stop mastermind`, and close Thonny or any terminal.",
        )
    return HardwareMissing(f"{name} is not a serial port that can be used: {error}", "Check [bridge] port.")
