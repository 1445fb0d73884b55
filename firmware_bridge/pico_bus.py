TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REFUSED = 5  # EIO, as for a refused address
_BUFFERS = [bytearray(length) for length in range(17)]


class PicoBus:
    """A Pico's I2C controller, wrapped so that every failure raises and no transfer allocates.

    On a refused data byte rp2's own `writeto` only gives a short count, and its `readfrom_mem` gives zeros.
    """

    def __init__(self, i2c: "Any") -> None:
        self._i2c, self._register = i2c, bytearray(1)

    def writeto(self, address: int, data: "bytes | bytearray") -> None:
        if self._i2c.writeto(address, data) != len(data):
            raise OSError(_REFUSED, "refused")

    def readfrom(self, address: int, length: int) -> bytearray:
        room = _BUFFERS[length]
        self._i2c.readfrom_into(address, room)
        return room

    def readfrom_mem(self, address: int, register: int, length: int) -> bytearray:
        self._register[0] = register
        if not self._i2c.writeto(address, self._register, False):
            raise OSError(_REFUSED, "refused")
        room = _BUFFERS[length]
        self._i2c.readfrom_into(address, room)
        return room
