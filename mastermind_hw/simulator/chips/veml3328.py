"""The VEML3328, after the register map in the drivers of ChromiumOS, Microchip and Linux."""

import struct

from mastermind_hw.simulator.chips.colour_chips import ColourChip


class ModelledVeml3328(ColourChip):
    """A VEML3328's commands. Each addresses one word, low byte first, with no auto-increment."""

    address = 0x10
    sensitivity = 16.0  # 0.384 lux a count of green in 50 ms, by Linux; a TCS3472x takes about 6
    paces = (0.7, 1.3)  # assumed
    gains: tuple[float, ...] = (1, 2, 4, 0.5)  # by the code in GAIN; Linux has 0.5, 1, 2 and 4
    settings_after_reset = 0x8001  # shut down; one driver says 0, which runs
    ID = 2 * 0x0C  # `registers` holds two bytes for each command
    _CLEAR, _RED, _GREEN, _BLUE, _INFRARED = range(0x04, 0x09)
    _SHUT_DOWN, _ONLY_GREEN, _LOW_SENSITIVITY, _ON_DEMAND = 0x8001, 0x4000, 0x0040, 0x0008
    _AFTER_RESET = {ID: 0x28}  # noqa: RUF012

    def brown_out(self) -> None:
        super().brown_out()
        self._command: int | None = None
        self._settings = self._SHUT_DOWN
        self._store(self.settings_after_reset)

    def write(self, data: bytes) -> None:
        self._command = data[0] if len(data) == 1 else None
        if len(data) >= 3 and data[0] == 0x00:
            self._store(data[1] | data[2] << 8)

    def read(self, length: int) -> bytes:
        self._convert()
        command, self._command = self._command, None
        if command is None or command > 0x0C:
            return bytes(length)
        (word,) = struct.unpack_from("<H", self.registers, 2 * command)
        if self._CLEAR <= command <= self._INFRARED:
            # Worst case for the digital gain: it multiplies on output, so even a stale result follows it.
            word = min(0xFFFF, word * (1, 2, 4, 4)[self._settings >> 12 & 3])
        return struct.pack("<H", word).ljust(length, b"\xff")[:length]

    def _store(self, settings: int) -> None:
        self._convert()
        changed, self._settings = settings ^ self._settings, settings
        struct.pack_into("<H", self.registers, 0, settings)
        self._set_gain(self.gains[settings >> 10 & 3] / (3 if settings & self._LOW_SENSITIVITY else 1))
        if settings & (self._SHUT_DOWN | self._ON_DEMAND):
            self._started = None  # its last result stays; a single measurement on demand is not modelled
        elif self._started is None or changed & 0x0030:
            integration = 0.05 * (1 << (settings >> 4 & 3))
            self._run(integration, integration)

    def _convert(self) -> None:
        counts = self._new_counts(0xFFFF)
        if counts:
            red, green, blue, clear = counts
            if self._settings & self._ONLY_GREEN:
                red = blue = 0
            # The world has no infrared; a trace stands for it.
            struct.pack_into("<5H", self.registers, 2 * self._CLEAR, clear, red, green, blue, clear // 50)
