"""The colour engine of the APDS-9960, after Avago's data sheet. Proximity and gestures are left out."""

import struct

from mastermind_hw.simulator.chips.colour_chips import ColourChip


class ModelledApds9960(ColourChip):
    """An APDS-9960's registers."""

    address = 0x39
    paces = (0.9, 1.1)  # assumed
    # The data sheet's table of characteristics. Adafruit's table has 1024 a step, and one count more.
    counts_a_step, counts_more = 1025, 0
    _STEP, _OUT_OF_SLEEP = 0.00278, 0.007
    _ENABLE, _ATIME, _WTIME, _CONFIG1, _CONTROL = 0x80, 0x81, 0x83, 0x8D, 0x8F
    ID, _STATUS, _DATA, _PAST_DATA = 0x92, 0x93, 0x94, 0x9C
    _POWER, _COLOUR, _WAIT, _VALID = 0x01, 0x02, 0x08, 0x01
    _AFTER_RESET = {_ATIME: 0xFF, _WTIME: 0xFF, _CONFIG1: 0x60, 0x8E: 0x40, 0x90: 0x01, ID: 0xAB}  # noqa: RUF012

    def brown_out(self) -> None:
        super().brown_out()
        self._awake_at = 0.0
        self._shadow = 0

    def write(self, data: bytes) -> None:
        if data:
            self._pointer = data[0]
        for register, value in enumerate(data[1:], start=self._pointer):
            if self._ENABLE <= register <= 0x90 or 0x9D <= register <= 0xAB:
                self._store(register, value)

    def read(self, length: int) -> bytes:
        self._convert()
        return bytes(
            self._fetch(register & 0xFF) for register in range(self._pointer, self._pointer + length)
        )

    def _fetch(self, register: int) -> int:
        if not self._DATA <= register < self._PAST_DATA:
            return self.registers[register]
        self.registers[self._STATUS] &= ~self._VALID
        if register & 1:
            return self._shadow  # a count's upper byte is latched when its lower one is read
        self._shadow = self.registers[register + 1]
        return self.registers[register]

    def _store(self, register: int, value: int) -> None:
        self._convert()
        registers, now = self.registers, self._world.now
        if register == self._ENABLE and value & ~registers[register] & self._POWER:
            self._awake_at = now + self._OUT_OF_SLEEP
        registers[register] = value
        self._set_gain((1, 4, 16, 64)[registers[self._CONTROL] & 3])
        if ~registers[self._ENABLE] & (self._POWER | self._COLOUR):
            self._started = None
            registers[self._STATUS] &= ~self._VALID
        elif self._started is None or register == self._ATIME:
            integration = (256 - registers[self._ATIME]) * self._STEP
            wait = (256 - registers[self._WTIME]) * self._STEP * (12 if registers[self._CONFIG1] & 2 else 1)
            period = integration + (wait if registers[self._ENABLE] & self._WAIT else 0)
            self._run(period, integration, after=max(0, self._awake_at - now))

    def _convert(self) -> None:
        steps = 256 - self.registers[self._ATIME]
        counts = self._new_counts(min(65535, self.counts_a_step * steps + self.counts_more))
        if counts:
            struct.pack_into("<4H", self.registers, self._DATA, counts[3], *counts[:3])
            self.registers[self._STATUS] |= self._VALID
