"""Linux's I2C buses with the interface of MicroPython's, so that one scanner serves both."""

import errno
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from mastermind_hw.board.protocols import HardwareMissing
from mastermind_hw.errors import os_error
from mastermind_hw.settings.sensors import BusSettings, SensorSettings

if TYPE_CHECKING:
    from smbus2 import SMBus, i2c_msg

I2C_RETRIES, I2C_TIMEOUT = 0x0701, 0x0702
SHORT_WAITS = {
    I2C_TIMEOUT: 20,  # in 10 ms, instead of a second; a whole frame for the display at 100 kHz still fits
    I2C_RETRIES: 0,  # i2c-gpio ignores that time-out, and spends 0.2 s on each of four tries
}
# A hardware controller gives up on a held clock after 35 ms, and i2c-gpio after 200 ms. i2c-gpio reports that
# as a NACK. Ordinary NACKs are common and can be slow on a busy Pi, so their threshold is higher.
_STALL_S, _STALL_IF_REFUSED_S = 0.025, 0.1


def is_stall(error: OSError, seconds: float) -> bool:
    """Whether a line was held low. The errno for that differs by driver, so the duration decides."""
    return seconds >= (_STALL_IF_REFUSED_S if error.errno in (errno.ENXIO, errno.EREMOTEIO) else _STALL_S)


class LinuxBus:
    """One /dev/i2c-N, with the calls of MicroPython's `I2C`. As there, a held line is ETIMEDOUT."""

    def __init__(self, smbus: "SMBus", clock: Callable[[], float] = time.monotonic) -> None:
        from smbus2 import i2c_msg

        self._smbus, self._clock = smbus, clock
        self.stalled = False  # a transfer timed out on a held line; `StallGuard` clears this
        self._stalls_in_a_row = 0
        self._make = i2c_msg
        # The scanner's messages are few, and building one takes longer than sending it.
        self._writes: dict[tuple[int, bytes], i2c_msg] = {}
        self._reads: dict[tuple[int, int, int], tuple[i2c_msg, i2c_msg]] = {}

    def writeto(self, address: int, data: bytes) -> None:
        message = self._writes.get((address, data))
        if message is None:
            message = self._writes[address, data] = self._make.write(address, data)
        self._transfer(message)

    def readfrom(self, address: int, length: int) -> bytes:
        answer = self._make.read(address, length)
        self._transfer(answer)
        return bytes(answer)

    def readfrom_mem(self, address: int, register: int, length: int) -> bytes:
        messages = self._reads.get((address, register, length))
        if messages is None:
            messages = (self._make.write(address, [register]), self._make.read(address, length))
            self._reads[address, register, length] = messages
        self._transfer(*messages)
        return bytes(messages[1])

    def close(self) -> None:
        self._smbus.close()

    def _transfer(self, *messages: "i2c_msg") -> None:
        if self.stalled and self._stalls_in_a_row > 2:
            raise os_error(errno.ETIMEDOUT)  # RESET has not freed the bus, so do not wait for it again
        stalls, self._stalls_in_a_row = self._stalls_in_a_row, 0
        began = self._clock()
        try:
            self._smbus.i2c_rdwr(*messages)
        except OSError as error:
            if not is_stall(error, self._clock() - began):
                raise
            self.stalled, self._stalls_in_a_row = True, stalls + 1
            raise os_error(errno.ETIMEDOUT) from error


def open_buses(
    settings: SensorSettings,
    open_smbus: Callable[[int], "SMBus"],
    clock: Callable[[], float] = time.monotonic,
) -> dict[int, LinuxBus]:
    """The buses that lead to a sensor, by their index in the configuration."""
    opened: dict[int, LinuxBus] = {}
    for index, bus in settings.used_buses().items():
        try:
            opened[index] = LinuxBus(open_smbus(bus.linux), clock)
        except OSError as error:
            for other in opened.values():
                other.close()
            raise _explained(error, bus).at(f"Sensor bus {index + 1}") from None
    return opened


def enabling_line(bus: BusSettings) -> str:
    """What config.txt needs for this bus to exist."""
    if (bus.linux, bus.sda, bus.scl) == (1, 2, 3):
        return "dtparam=i2c_arm=on,i2c_arm_baudrate=400000"
    return f"dtoverlay=i2c-gpio,bus={bus.linux},i2c_gpio_sda={bus.sda},i2c_gpio_scl={bus.scl}"


def _explained(error: OSError, bus: BusSettings) -> HardwareMissing:
    node = f"/dev/i2c-{bus.linux}"
    if error.errno == errno.ENOENT:
        return HardwareMissing(
            f"{node} is not there",
            f"On a Pi, add {enabling_line(bus)} to /boot/firmware/config.txt unless an overlay there has "
            "those pins already, run `sudo raspi-config nonint do_i2c 0`, and reboot.",
        )
    if error.errno == errno.EACCES:
        return HardwareMissing(
            f"{node} may not be opened", "Run `sudo usermod -aG i2c $USER`, and log in again."
        )
    return HardwareMissing(f"{node} cannot be opened: {error.strerror}", "Check [[sensors.buses]] linux.")
