"""How Linux's I2C drivers fail, and how long that takes. A transfer that succeeds takes no time here."""

import errno
from collections.abc import Callable

from mastermind_hw.errors import os_error
from mastermind_hw.simulator.chips.i2c_bus import I2cBus

CLOCK_WAIT_S = 0.1  # i2c-gpio's, which no ioctl reaches
CONTROLLER_CLOCK_WAIT_S = 0.035


class I2cAdapter:
    """One of the Pi's own controllers, on which a held line costs the adapter's time-out.

    `now` and `block` belong to the simulated thread that makes the transfer.
    """

    def __init__(self, bus: I2cBus, now: Callable[[], float], block: Callable[[float], None]) -> None:
        self.retries, self.timeout = 3, 1.0
        self._bus, self._now, self._block = bus, now, block
        self._taken_until = 0.0

    def transfer(self, address: int, data: bytes | None, length: int = 0) -> bytes:
        if (queueing := self._taken_until - self._now()) > 0:
            self._block(queueing)  # behind another thread's transfer
        try:
            return self._on_the_wire(address, data, length)
        except OSError as error:
            if error.errno != errno.ETIMEDOUT:
                raise
        seconds, number = self._when_held()
        self._taken_until = self._now() + seconds
        self._block(seconds)
        raise os_error(number)

    def _on_the_wire(self, address: int, data: bytes | None, length: int) -> bytes:
        return self._bus.transfer(address, data, length)

    def _when_held(self) -> tuple[float, int]:
        return self.timeout, errno.ETIMEDOUT


class ClockWatchingAdapter(I2cAdapter):
    """A controller whose own clock time-out fires first. It is not known which a real Pi does."""

    def _when_held(self) -> tuple[float, int]:
        return CONTROLLER_CLOCK_WAIT_S, errno.EIO


class GpioAdapter(I2cAdapter):
    """`i2c-gpio`, after Linux's i2c-algo-bit.c. It reports a held clock as it does an absent chip."""

    def _on_the_wire(self, address: int, data: bytes | None, length: int) -> bytes:
        if self._bus.stuck and not self._bus.root.gather(address, []):
            return bytes(length)  # it takes a low data line for acknowledgements
        try:
            return self._bus.transfer(address, data, length)
        except OSError as error:
            raise error if error.errno == errno.ETIMEDOUT else os_error(errno.ENXIO) from None

    def _when_held(self) -> tuple[float, int]:
        """Each try waits once for the address's first bit, and once for its STOP."""
        return 2 * CLOCK_WAIT_S * (self.retries + 1), errno.ENXIO
