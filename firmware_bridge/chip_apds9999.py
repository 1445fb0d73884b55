from firmware_bridge.chips import ChipDriver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.shapes import I2C, Counts


class Apds9999(ChipDriver):
    """The driver of an APDS-9999."""

    name = "apds9999"
    saturation = (1 << 17) - 1
    waking_ms = 0
    # 17 bits take 50 ms; a tenth is allowed for its clock.
    cycle_ms = 56
    settling_ms = 112
    _GAINS = (0, 1, 3, 4)  # 1, 3, 9 and 18 times

    def wake(self, i2c: "I2C") -> None:
        i2c.writeto(0x52, b"\x04\x31")  # LS_MEAS_RATE: 17 bits, every 50 ms

    def start(self, i2c: "I2C", exposure: int) -> None:
        i2c.writeto(0x52, bytes((0x05, self._GAINS[exposure])))
        i2c.writeto(0x52, b"\x00\x06")  # MAIN_CTRL: light on, in colour; proximity off

    def runs(self, i2c: "I2C", exposure: int) -> bool:
        control = i2c.readfrom_mem(0x52, 0x00, 6)
        return control[0] == 0x06 and control[4] == 0x31 and control[5] == self._GAINS[exposure]

    def read(self, i2c: "I2C", counts: "Counts") -> bool:
        data = i2c.readfrom_mem(0x52, 0x07, 15)  # status, proximity, infrared, green, blue, red
        counts[0] = data[12] | data[13] << 8 | (data[14] & 15) << 16
        counts[1] = data[6] | data[7] << 8 | (data[8] & 15) << 16
        counts[2] = data[9] | data[10] << 8 | (data[11] & 15) << 16
        counts[3] = counts[0] + counts[1] + counts[2]
        return data[0] & 0x08 != 0

    def can_give(self, counts: "Counts") -> bool:
        return max(counts[:3]) <= self.saturation


DRIVER = Apds9999()
