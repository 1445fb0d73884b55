"""The register layout that the APDS-9999 and the LTR-381RGB share, which begins with MAIN_CTRL."""

from mastermind_hw.simulator.chips.colour_chips import ColourChip


class MainCtrlChip(ColourChip):
    """A subclass says where its chip differs."""

    red_at: int
    blue_at: int
    _WRITABLE: tuple[int, ...]
    _RESTARTED_BY: tuple[int, ...]  # a write to one of these registers drops the conversion under way
    _BITS: tuple[int, ...]  # the resolution for each code in the rate register
    _ADDRESS_MASK, _OUT_OF_STANDBY = 0xFF, 0.0
    _ZEROES_UNUSED = False  # whether red and blue read 0 outside the colour mode, or keep their last counts

    _CONTROL, _RATE, _GAIN, ID, _STATUS, _INFRARED, _GREEN = 0x00, 0x04, 0x05, 0x06, 0x07, 0x0A, 0x0D
    _ENABLE, _COLOUR, _RESET, _NEW_DATA = 0x02, 0x04, 0x10, 0x08
    _AFTER_RESET = {_RATE: 0x22, _GAIN: 0x01, ID: 0xC2, _STATUS: 0x20}  # noqa: RUF012
    _INTERVALS = (0.025, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 2.0)

    def write(self, data: bytes) -> None:
        if data:
            self._pointer = data[0] & self._ADDRESS_MASK
        for register, value in enumerate(data[1:], start=self._pointer):
            if register in self._WRITABLE:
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
        if register == self._CONTROL and value & self._RESET:
            self.brown_out()
            return
        self._convert()
        self.registers[register] = value
        self._set_gain((1, 3, 6, 9, 18, 18, 18, 18)[self.registers[self._GAIN] & 7])
        if not self.registers[self._CONTROL] & self._ENABLE:
            self._started = None
        elif self._started is None or register in self._RESTARTED_BY:
            integration = 0.4 / (1 << 20 - self._bits)
            period = max(integration, self._INTERVALS[self.registers[self._RATE] & 7])
            self._run(period, integration, after=self._OUT_OF_STANDBY if self._started is None else 0)

    def _convert(self) -> None:
        counts = self._new_counts((1 << self._bits) - 1)
        if counts:
            red, green, blue, clear = counts
            # The world has no infrared; a trace stands for it.
            channels = {self._INFRARED: clear // 50, self._GREEN: green}
            if self.registers[self._CONTROL] & self._COLOUR:
                channels |= {self.red_at: red, self.blue_at: blue}
            elif self._ZEROES_UNUSED:
                channels |= {self.red_at: 0, self.blue_at: 0}
            for at, count in channels.items():
                self.registers[at : at + 3] = count.to_bytes(3, "little")
            self.registers[self._STATUS] |= self._NEW_DATA
