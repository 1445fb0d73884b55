"""The APDS-9999, after its published register map."""

from mastermind_hw.simulator.chips.colour_chips import ColourChip


class ModelledApds9999(ColourChip):
    """An APDS-9999's registers."""

    address = 0x52
    _CONTROL, _RATE, _GAIN, ID, _STATUS, _DATA = 0x00, 0x04, 0x05, 0x06, 0x07, 0x0A
    _AFTER_RESET = {0x01: 0x36, 0x02: 0x08, 0x03: 0x05, _RATE: 0x22, _GAIN: 0x01, ID: 0xC2, _STATUS: 0x20}  # noqa: RUF012
    _BITS = (20, 19, 18, 17, 16, 13, 13, 13)
    _INTERVALS = (0.025, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 2.0)

    def write(self, data: bytes) -> None:
        if data:
            self._pointer = data[0] & 0x3F
        for register, value in enumerate(data[1:], start=self._pointer):
            if register <= self._GAIN or 0x19 <= register <= 0x27:
                self._store(register, value)

    def read(self, length: int) -> bytes:
        self._convert()
        answer = bytes(self.registers[self._pointer : self._pointer + length]).ljust(length, b"\0")
        if self._pointer <= self._STATUS < self._pointer + length:
            self.registers[self._STATUS] = 0
        return answer

    @property
    def _bits(self) -> int:
        return self._BITS[self.registers[self._RATE] >> 4 & 7]

    def _store(self, register: int, value: int) -> None:
        if register == self._CONTROL and value & 0x10:
            self.brown_out()
            return
        self._convert()
        self.registers[register] = value
        self._set_gain((1, 3, 6, 9, 18, 18, 18, 18)[self.registers[self._GAIN] & 7])
        if not self.registers[self._CONTROL] & 0x02:
            self._started = None
        elif self._started is None or register == self._RATE:
            integration = 0.4 / (1 << 20 - self._bits)
            self._run(max(integration, self._INTERVALS[self.registers[self._RATE] & 7]), integration)

    def _convert(self) -> None:
        counts = self._new_counts((1 << self._bits) - 1)
        if counts:
            red, green, blue, clear = counts
            if not self.registers[self._CONTROL] & 0x04:
                red = blue = 0  # only green and infrared run outside the colour mode
            channels = (clear // 50, green, blue, red)  # the world has no infrared; a trace stands for it
            self.registers[self._DATA : self._DATA + 12] = b"".join(c.to_bytes(3, "little") for c in channels)
            self.registers[self._STATUS] |= 0x08
