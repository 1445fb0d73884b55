"""/dev/spidev0.0 at the level of its ioctl, and a WS2812 that times the pulses on its data pin."""

import ctypes
import struct

import numpy as np

from mastermind_hw.simulator.pi.linux import ModelledLinux
from mastermind_hw.simulator.wired_header import WiredHeader

MOSI = 10
MESSAGE, SET_SPEED = 0x40206B00, 0x40046B04
SHORTEST_PULSE, SHORTEST_ONE, LATCH = 0.2e-6, 0.55e-6, 280e-6


def pixels_from(wire: bytes, hertz: float) -> bytes:
    """The bytes that a strip takes from one transfer."""
    bits = np.unpackbits(np.frombuffer(b"\0" + wire + b"\0", np.uint8))
    edges = np.flatnonzero(bits[1:] != bits[:-1])
    rises, falls = edges[::2], edges[1::2]
    widths = (falls - rises) / hertz
    ones = widths[widths >= SHORTEST_PULSE] >= SHORTEST_ONE
    # The pin may be high before a transfer. Without a latch's worth of quiet, that is the frame's first bit.
    if len(rises) and rises[0] / hertz < LATCH:
        ones = np.append(True, ones)
    return np.packbits(ones[: len(ones) // 8 * 8]).tobytes()


class Spidev:
    """/dev/spidev0.0, at the level of its ioctl."""

    def __init__(self, system: ModelledLinux, header: WiredHeader) -> None:
        self._system, self._header = system, header
        self._hertz = 125_000_000
        self.transfers = 0
        self.last = b""

    def ioctl(self, descriptor: int, request: int, argument: bytes) -> None:
        if request == SET_SPEED:
            (self._hertz,) = struct.unpack("=I", argument)
        elif request == MESSAGE:
            address, _, length = struct.unpack_from("QQI", argument)
            self._transfer(ctypes.string_at(address, length))

    def _transfer(self, wire: bytes) -> None:
        if len(wire) > int(self._system.files["/sys/module/spidev/parameters/bufsiz"]):
            raise OSError(90, "Message too long")
        if self._system.spi_failures:
            self._system.spi_failures -= 1
            raise TimeoutError(110, "Connection timed out")
        self.transfers, self.last = self.transfers + 1, wire
        self._header.send_pixels(MOSI, pixels_from(wire, self._hertz / self._system.core_slowdown))
