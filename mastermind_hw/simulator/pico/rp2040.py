import errno
from random import Random
from typing import NamedTuple

from mastermind_hw.simulator.chips.i2c_bus import CLOCKS_A_BYTE, I2cBus
from mastermind_hw.simulator.chips.sensor_chips import SensorChips
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.wired_header import WiredHeader

PINS = 30
TICKS_PERIOD = 1 << 30
FIRST_TICK = TICKS_PERIOD - 2000  # so that every run crosses the wrap, which a real one meets after 12 days
LONGEST_WATCHDOG_MS = 8388


class Reset(BaseException):
    """Unwinds the firmware's stack, since `machine.reset` never returns."""


class _Controller(NamedTuple):
    bus: I2cBus | None
    hertz: int
    timeout_us: int


class Rp2040:
    """The Pico's pins, timers and buses, wired to the modelled console as its configuration says."""

    def __init__(self, world: World, chips: SensorChips) -> None:
        self._world, self._chips, self._settings = world, chips, world.settings
        self.header = WiredHeader(world, world.settings, chips)
        self._duties: dict[int, tuple[int, bool]] = {}  # by pin: the duty, and whether it is in nanoseconds
        self.refusal_rate = 0.0  # of writes, in which the device takes its address and refuses a data byte
        self.refusals = 0
        self._chance = Random(world.seed)
        self.restart()

    def restart(self) -> None:
        """Every pin is an input again. The strip keeps its last frame, as it has a supply of its own."""
        self._booted = self._fed = self._world.now
        for number in (*self.header.levels, *self._duties):
            self._release(number)
        self._pulled_up: set[int] = set()
        self._hertz: dict[int, int] = {}  # by slice: two pins share one, and so do pins 16 apart
        self._controllers: dict[int, _Controller] = {}
        self.watchdog: float | None = None
        self.interrupt_byte = 3

    @property
    def watchdog_expired(self) -> bool:
        return self.watchdog is not None and self._world.now - self._fed > self.watchdog

    def ticks_ms(self) -> int:
        return (FIRST_TICK + int((self._world.now - self._booted) * 1000 + 1e-6)) % TICKS_PERIOD

    def kbd_intr(self, byte: int) -> None:
        self.interrupt_byte = byte

    def set_pin(self, number: int, output: bool, pull_up: bool, level: int) -> None:
        if not 0 <= number < PINS:
            raise ValueError("invalid pin")
        self._release(number)
        self._pulled_up = self._pulled_up | {number} if pull_up else self._pulled_up - {number}
        if output:
            self.header.drive(number, bool(level))

    def write_pin(self, number: int, level: int) -> None:
        if self.header.levels.get(number, level) != level:
            self.header.drive(number, bool(level))

    def read_pin(self, number: int) -> int:
        return int(number in self._pulled_up and not self.header.is_grounded(number))

    def set_frequency(self, number: int, hertz: int) -> None:
        if hertz < 8:
            raise ValueError("freq too small")
        self._hertz[number >> 1 & 7] = hertz
        self._send_waves()

    def set_duty(self, number: int, duty: int, in_ns: bool) -> None:
        self._duties[number] = (duty, in_ns)
        self._send_waves()

    def send_bits(self, number: int, timing: tuple[int, int, int, int], data: bytes) -> None:
        # A WS2812B's highs are 0.4 and 0.8 microseconds, give or take 0.15.
        legible = abs(timing[0] - 400) <= 150 and abs(timing[2] - 800) <= 150
        if number in self.header.levels and legible:
            self.header.send_pixels(number, data)

    def start_i2c(self, number: int, sda: int, scl: int, hertz: int, timeout_us: int) -> None:
        if sda % 4 != 2 * number:
            raise ValueError("bad SDA pin")
        if scl % 4 != 2 * number + 1:
            raise ValueError("bad SCL pin")
        wired = zip(self._settings.sensors.buses, self._chips.buses, strict=True)
        found = (bus for its, bus in wired if (its.pico_sda, its.pico_scl) == (sda, scl) and hertz <= 400_000)
        self._controllers[number] = _Controller(next(found, None), hertz, timeout_us)

    def bytes_taken(self, length: int) -> int:
        """How many bytes of the next write the device will acknowledge."""
        if not self.refusal_rate or self._chance.random() >= self.refusal_rate:
            return length
        self.refusals += 1
        return self._chance.randrange(length)

    def transfer(self, number: int, address: int, data: bytes | None, length: int) -> bytes:
        bus, hertz, timeout_us = self._controllers[number]
        if (1 + max(len(data or b""), length)) * CLOCKS_A_BYTE * 1e6 / hertz > timeout_us:
            raise OSError(errno.ETIMEDOUT, "ETIMEDOUT")  # the time-out is for the whole of a write or a read
        try:
            if bus:
                return bus.transfer(address, data, length)
        except OSError as error:
            if error.errno == errno.ETIMEDOUT:
                raise
        raise OSError(errno.EIO, "EIO")  # rp2 reports every other failure as EIO

    def start_watchdog(self, timeout_ms: int) -> None:
        if timeout_ms > LONGEST_WATCHDOG_MS:
            raise ValueError("timeout exceeds 8388")
        self.watchdog, self._fed = timeout_ms / 1000, self._world.now

    def feed_watchdog(self) -> None:
        self._fed = self._world.now

    def reset(self) -> None:
        raise Reset

    def _release(self, number: int) -> None:
        if self._duties.pop(number, None):
            self.header.wave(number, 0, 0)
        self.header.drive(number, None)

    def _send_waves(self) -> None:
        for number, (duty, in_ns) in self._duties.items():
            period_us = 1e6 / self._hertz[number >> 1 & 7]
            self.header.wave(number, duty / 1000 if in_ns else duty / 65535 * period_us, period_us)
