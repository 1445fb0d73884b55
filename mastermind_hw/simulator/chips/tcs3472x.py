"""The TCS3472x, after ams's data sheet."""

import struct

from mastermind_hw.simulator.chips.colour_chips import ColourChip


class ModelledTcs3472x(ColourChip):
    """A TCS3472x's registers."""

    address = 0x29
    _STEP = 0.0024
    _ENABLE, _ATIME, _CONTROL, ID, _STATUS, _DATA = 0x00, 0x01, 0x0F, 0x12, 0x13, 0x14
    _AFTER_RESET = {_ATIME: 0xFF, 0x03: 0xFF, ID: 0x44}  # noqa: RUF012
    _WRITABLE = (0x00, 0x01, 0x03, 0x04, 0x05, 0x06, 0x07, 0x0C, 0x0D, 0x0F)

    def write(self, data: bytes) -> None:
        if not data or not data[0] & 0x80 or data[0] & 0x60 == 0x60:
            return  # no command bit, or the special function that clears the interrupt
        self._pointer = data[0] & 0x1F
        for value in data[1:]:
            self._store(self._pointer, value)
            self._pointer = (self._pointer + (data[0] >> 5 & 1)) & 0x1F

    def read(self, length: int) -> bytes:
        # The pointer auto-increments for either command type, as Adafruit's driver relies on with real parts.
        self._convert()
        return bytes(self.registers[self._pointer : self._pointer + length]).ljust(length, b"\0")

    def _store(self, register: int, value: int) -> None:
        if register not in self._WRITABLE:
            return
        self._convert()
        self.registers[register] = value
        self._set_gain((1, 4, 16, 60)[self.registers[self._CONTROL] & 3])
        steps = 256 - self.registers[self._ATIME]
        if self.registers[self._ENABLE] & 3 != 3:
            self._started = None
            self.registers[self._STATUS] = 0
        elif self._started is None or register == self._ATIME:
            self._run((steps + 1) * self._STEP, steps * self._STEP)  # a cycle has one step of start-up

    def _convert(self) -> None:
        counts = self._new_counts(min(65535, 1024 * (256 - self.registers[self._ATIME])))
        if counts:
            # AVALID stays set from the first cycle on: it does not mean that the data is new.
            struct.pack_into("<B4H", self.registers, self._STATUS, 1, counts[3], *counts[:3])
