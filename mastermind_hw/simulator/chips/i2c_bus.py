"""An I2C bus, and the TCA9548A switch after TI's data sheet (SCPS207)."""

import errno
from collections.abc import Callable
from random import Random
from typing import Protocol

CLOCKS_A_BYTE = 9


class Device(Protocol):
    """Anything that answers on a modelled bus."""

    def write(self, data: bytes) -> None: ...
    def read(self, length: int) -> bytes: ...


class Segment:
    """A stretch of wire: the bus itself, or what lies behind one channel."""

    def __init__(self) -> None:
        self.devices: dict[int, Device] = {}
        self.absent: dict[int, Callable[[], bool]] = {}  # by address: says whether that device is unplugged
        self.switches: list[Tca9548a] = []
        self.open_switches: list[Tca9548a] = []
        self.shorted = False
        self.clock_held: Callable[[], bool] | None = None  # says whether its sensor holds the clock low

    def gather(self, address: int, found: list[Device]) -> bool:
        """Adds the devices that would acknowledge `address` to `found`.

        Returns whether the wire is held low.
        """
        device = self.devices.get(address)
        if device is not None and not (address in self.absent and self.absent[address]()):
            found.append(device)
        held = self.shorted or (self.clock_held is not None and self.clock_held())
        for switch in self.open_switches:
            for segment in switch.connected:
                held = segment.gather(address, found) or held
        return held

    def switch_at(self, address: int) -> "Tca9548a":
        known = next((switch for switch in self.switches if switch.address == address), None)
        return known or Tca9548a(self, address)

    def reset_switches(self) -> None:
        for switch in self.switches:
            switch.reset()
            for segment in switch.channels:
                segment.reset_switches()


class Tca9548a:
    """A multiplexer of eight channels."""

    def __init__(self, upstream: Segment, address: int) -> None:
        self.address = address
        self._upstream = upstream
        self.channels = [Segment() for _ in range(8)]
        self.connected: list[Segment] = []
        self._control = 0
        self._choices: dict[int, list[Segment]] = {}
        upstream.switches.append(self)
        self.plug(True)

    def plug(self, present: bool) -> None:
        self.reset()
        if present:
            self._upstream.devices[self.address] = self
        else:
            self._upstream.devices.pop(self.address, None)

    def write(self, data: bytes) -> None:
        if data:
            self._control = data[-1]

    def read(self, length: int) -> bytes:
        return bytes((self._control,)) * length

    def stop(self) -> None:
        """The STOP condition. A channel selection takes effect only here, not at a repeated start."""
        control, was_open = self._control, bool(self.connected)
        if control not in self._choices:
            self._choices[control] = [way for bit, way in enumerate(self.channels) if control >> bit & 1]
        self.connected = self._choices[control]
        if control and not was_open:
            self._upstream.open_switches.append(self)
        elif was_open and not control:
            self._upstream.open_switches.remove(self)

    def reset(self) -> None:
        self._control = 0
        self.stop()


class I2cBus:
    """A modelled bus. A NACK is EREMOTEIO and a line held low ETIMEDOUT; its controller may say otherwise."""

    def __init__(self, chance: Random) -> None:
        self.root = Segment()
        self.clocks = self.transfers = self.timeouts = 0
        self.nack_rate = 0.0  # of transfers; half of them fail only after the device has acted
        self.garble_rate = 0.0  # of transfers, in which one bit flips unnoticed
        self.stuck = False  # something behind an open channel holds the data line, until RESET cuts it off
        self.low_reads_as_zeros = False  # a controller that takes a low data line for acknowledgements
        self._chance = chance

    def attach(self, address: int, device: Device) -> None:
        self.root.devices[address] = device

    def reset_switches(self) -> None:
        self.root.reset_switches()
        self.stuck = False

    def transfer(self, address: int, data: bytes | None, length: int = 0) -> bytes:
        """START, a write of `data` if given, a read of `length` after a repeated start, and STOP."""
        self.transfers += 1
        found: list[Device] = []
        if self.root.gather(address, found) or self.stuck:
            if self.low_reads_as_zeros:
                return bytes(length)
            self.timeouts += 1
            raise OSError(errno.ETIMEDOUT, "Connection timed out")
        roll = self._chance.random() if self.nack_rate or self.garble_rate else 1.0
        if not found or roll < self.nack_rate / 2:
            self.clocks += 2 + CLOCKS_A_BYTE
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        garbled = roll > 1 - self.garble_rate
        answer = b""
        self.clocks += 1
        if data is not None:
            self.clocks += 1 + CLOCKS_A_BYTE * (1 + len(data))
            if garbled and self._chance.random() * (len(data) + length) < len(data):
                data, garbled = self._flipped(data), False
            for device in found:
                device.write(data)
        if length:
            self.clocks += 1 + CLOCKS_A_BYTE * (1 + length)
            answer = found[0].read(length)
            for device in found[1:]:
                # The wire is open-drain: a 0 from either wins, and neither notices.
                answer = bytes(a & b for a, b in zip(answer, device.read(length), strict=True))
            if garbled:
                answer = self._flipped(answer)
        for device in found:
            if type(device) is Tca9548a:
                device.stop()
        if roll < self.nack_rate:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        return answer

    def _flipped(self, data: bytes) -> bytes:
        bit = 1 << self._chance.randrange(8 * len(data))
        return (int.from_bytes(data) ^ bit).to_bytes(len(data))
