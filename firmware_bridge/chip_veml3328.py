from firmware_bridge.chips import ChipDriver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.shapes import I2C, Counts


def _word(i2c: "I2C", command: int) -> int:
    low, high = i2c.readfrom_mem(0x10, command, 2)
    return low | high << 8


class Veml3328(ChipDriver):
    """The driver of a VEML3328."""

    name = "veml3328"
    saturation = 0xFFFF * 3 // 4  # ripple is assumed to clip as on a TCS3472x
    waking_ms = 0
    # 50 ms. No flag tells of a late result, so three tenths are allowed for its clock.
    cycle_ms = 66
    settling_ms = 132
    # Gains of 1/3, 2/3, 2 and 4, from GAIN and SENS. Left out on purpose are:
    # - GAIN's code 3, which is the lowest gain by most sources and the highest by Linux;
    # - the digital gain, which might scale a frozen result and so make it pass the lamp test;
    # - the word 0, which by one source is what a brown-out leaves.
    _SETTINGS = (0x0040, 0x0440, 0x0400, 0x0800)

    def wake(self, i2c: "I2C") -> None:
        pass  # one word holds every setting, and `start` writes it

    def start(self, i2c: "I2C", exposure: int) -> None:
        word = self._SETTINGS[exposure]
        i2c.writeto(0x10, bytes((0x00, word & 0xFF, word >> 8)))

    def runs(self, i2c: "I2C", exposure: int) -> bool:
        return _word(i2c, 0x00) == self._SETTINGS[exposure]

    def read(self, i2c: "I2C", counts: "Counts") -> bool:
        data = i2c.readfrom_mem(0x10, 0x05, 2)
        counts[0] = data[0] | data[1] << 8
        data = i2c.readfrom_mem(0x10, 0x06, 2)
        counts[1] = data[0] | data[1] << 8
        data = i2c.readfrom_mem(0x10, 0x07, 2)
        counts[2] = data[0] | data[1] << 8
        data = i2c.readfrom_mem(0x10, 0x04, 2)
        counts[3] = data[0] | data[1] << 8
        # A count of 0 may be darkness or a brown-out. Only the settings tell which.
        return counts[3] != 0 or _word(i2c, 0x00) in self._SETTINGS

    def can_give(self, counts: "Counts") -> bool:
        return True  # its full scale is all 16 bits


DRIVER = Veml3328()
