import numpy as np

from mastermind_hw.board.inputs import Flags

COLUMNS, PAGES = 128, 8
HORIZONTAL, BY_PAGE = 0, 2
_ARGUMENTS = dict.fromkeys((0x20, 0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1) | {0x21: 2, 0x22: 2}


class Ssd1306:
    """An SSD1306 on I2C, after its data sheet, on the usual module of 128 by 64 dots."""

    def __init__(self) -> None:
        self.lose_power()

    def lose_power(self) -> None:
        self._memory = bytearray(b"\x5a" * COLUMNS * PAGES)  # it wakes up holding rubbish
        self._on = self._charge_pump_on = self._mirrored = self._upwards = False
        self._mode = BY_PAGE
        self._columns, self._pages = (0, COLUMNS - 1), (0, PAGES - 1)
        self._column = self._page = 0
        self._command: list[int] = []
        self.changed = True

    def write(self, data: bytes) -> None:
        """One transfer: a control byte, then commands or dots."""
        self.changed = True
        for byte in data[1:]:
            if data[0] & 0x40:
                self._store(byte)
            else:
                self._command.append(byte)
                if len(self._command) > _ARGUMENTS.get(self._command[0], 0):
                    self._execute(self._command)
                    self._command = []

    def read(self, length: int) -> bytes:
        return bytes([0 if self._on else 0x40] * length)

    def _execute(self, command: list[int]) -> None:
        match command:
            case [0xAE | 0xAF as code]:
                self._on = code == 0xAF
            case [0xA0 | 0xA1 as code]:
                self._mirrored = code == 0xA1
            case [0xC0 | 0xC8 as code]:
                self._upwards = code == 0xC8
            case [0x8D, pump]:
                self._charge_pump_on = bool(pump & 4)
            case [0x20, mode]:
                self._mode = mode & 3
            case [0x21, first, last] if self._mode != BY_PAGE:
                self._columns, self._column = (first & 127, last & 127), first & 127
            case [0x22, first, last] if self._mode != BY_PAGE:
                self._pages, self._page = (first & 7, last & 7), first & 7

    def _store(self, byte: int) -> None:
        self._memory[self._page * COLUMNS + (self._column if self._mirrored else 127 - self._column)] = byte
        if self._column < self._columns[1]:
            self._column += 1
            return
        self._column = self._columns[0]
        if self._mode == HORIZONTAL:
            self._page = self._page + 1 if self._page < self._pages[1] else self._pages[0]

    def dots(self) -> Flags:
        """Which dots are lit, top row first."""
        pages = np.frombuffer(self._memory, np.uint8).reshape(PAGES, 1, COLUMNS)
        rows = np.unpackbits(pages, axis=1, bitorder="little").reshape(-1, COLUMNS).astype(np.bool_)
        return (rows if self._upwards else rows[::-1]) & (self._on and self._charge_pump_on)
