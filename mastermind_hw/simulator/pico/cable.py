"""The USB cable, with MicroPython's serial device at one end and a pyserial port at the other."""

import errno
import termios
from collections.abc import Callable
from random import Random
from typing import Any

import serial

from mastermind_hw.simulator.physics.world import World

RING = 512  # MicroPython's input; more waits at the host
FIFO = 256  # its output, of which the newest is kept while no program has the port open
HOST_BUFFER = 4096
ENUMERATION = 0.3
STALL = 0.5


class Cable:
    """The USB cable between the modelled Pico and its host."""

    def __init__(self, world: World, arrived: Callable[[], None]) -> None:
        self._world, self._arrived = world, arrived
        self._chance = Random(world.seed)
        self.loss_rate = 0.0  # of frames, each way: lost, cut short, or with a bit flipped
        self.spoilt = 0
        self.held_until = 0.0  # another program, such as ModemManager, has the port
        self.stalled_until = 0.0  # the Pico is blocked in a write
        self.to_pico, self.to_host, self._fifo = bytearray(), bytearray(), b""
        self.plugged = True
        self._device_up = False
        self._appears_at = 0.0
        self._number = 0
        self._port: MemoryPort | None = None

    def plug(self, plugged: bool) -> None:
        if plugged != self.plugged:
            self.plugged = plugged
            self._enumerate(ENUMERATION)

    def device(self, up: bool, after: float = ENUMERATION) -> None:
        self._device_up = up
        self._enumerate(after)

    def junk(self, data: bytes) -> None:
        """Bytes from some other program on the host."""
        self.to_pico += data
        self._arrived()

    def candidates(self) -> list[str]:
        there = self.plugged and self._device_up and self._world.now >= self._appears_at
        return [f"/dev/ttyACM{self._number}"] if there else []

    def open(self, path: str) -> "MemoryPort":
        if path not in self.candidates():
            raise serial.SerialException(errno.ENOENT, f"could not open port {path}")
        if self._world.now < self.held_until or self.is_open:
            raise serial.SerialException(errno.EBUSY, f"could not open port {path}")
        self._port = MemoryPort(self)
        self.to_host[:], self._fifo = self._fifo, b""
        return self._port

    @property
    def is_open(self) -> bool:
        return self._port is not None and self._port.is_open

    @property
    def stall_left(self) -> float:
        return max(0.0, self.stalled_until - self._world.now)

    def host_dies(self) -> None:
        if self._port:
            self._port.close()
            self._port.gone = True

    def host_writes(self, data: bytes) -> None:
        room = HOST_BUFFER + RING - len(self.to_pico)
        self.to_pico += self._with_line_errors(data)[:room]
        self._arrived()
        if len(data) > room:
            raise serial.SerialTimeoutException("Write timeout")

    def pico_may_write(self) -> bool:
        return not self.is_open or len(self.to_host) < HOST_BUFFER + FIFO

    def pico_writes(self, data: bytes | memoryview) -> int:
        data = bytes(data)
        if not self.is_open:
            self._fifo = (self._fifo + data)[-FIFO:]
            return len(data)
        room = HOST_BUFFER + FIFO - len(self.to_host)
        self.to_host += self._with_line_errors(data)[:room]
        if len(data) > room:
            self.stalled_until = self._world.now + STALL
        return min(room, len(data))

    def _enumerate(self, after: float) -> None:
        if self._port:
            self._port.gone = True
            self._port = None
            self._number ^= 1  # the old name may still be held, so the device comes back under another
        self.to_pico.clear()
        self._appears_at = self._world.now + after

    def _with_line_errors(self, data: bytes) -> bytes:
        if not self.loss_rate or self._chance.random() >= self.loss_rate:
            return data
        self.spoilt += 1
        at = self._chance.randrange(len(data))
        flipped = bytes((data[at] ^ 1 << self._chance.randrange(8),))
        return self._chance.choice((b"", data[:at], data[:at] + flipped + data[at + 1 :]))


class MemoryPort(serial.SerialBase):
    """The host's end of the cable. Unplugged, it fails as pyserial does, and still says it is open."""

    def __init__(self, cable: Cable) -> None:
        super().__init__(timeout=0)
        self._cable = cable
        self.gone = False
        self.is_open = True

    def read(self, size: int = 1) -> bytes:
        if self.gone:
            raise serial.SerialException("device reports readiness to read but returned no data")
        data = bytes(self._cable.to_host[:size])
        del self._cable.to_host[:size]
        return data

    def write(self, data: Any) -> int:
        if self.gone:
            raise serial.SerialException("write failed: [Errno 5] Input/output error")
        self._cable.host_writes(data)
        return len(data)

    def reset_output_buffer(self) -> None:
        if self.gone:
            raise termios.error(errno.EIO, "Input/output error")
        del self._cable.to_pico[RING:]

    def close(self) -> None:
        self.is_open = False
