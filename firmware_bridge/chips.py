"""How to recognise each colour sensor. Its driver, `chip_NAME.py`, is loaded only if needed."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from firmware_bridge.shapes import I2C, Chip


class Signature:
    """Where a chip answers, and what its identity register holds. `name` is empty if it has no driver."""

    def __init__(
        self, name: str, title: str, address: int, register: int, values: "Container[int]", length: int = 1
    ) -> None:
        self.name, self.title, self.address = name, title, address
        self._register, self._values, self._length = register, values, length

    def matches(self, i2c: "I2C") -> bool:
        return i2c.readfrom_mem(self.address, self._register, self._length)[0] in self._values


# Fault codes hold a row's index, so add new rows at the end.
SIGNATURES = (
    Signature("tcs3472x", "TCS3472x", 0x29, 0xB2, (0x44, 0x4D, 0x10)),
    Signature("apds9999", "APDS-9999", 0x52, 0x06, range(0xC0, 0xD0)),
    Signature("apds9960", "APDS-9960", 0x39, 0x92, (0xAB, 0xA8, 0x9C)),
    Signature("ltr381", "LTR-381RGB", 0x53, 0x06, range(0xC0, 0xD0)),
    Signature("veml3328", "VEML3328", 0x10, 0x0C, (0x28,), length=2),
    # Chips without colour channels that are easily bought by mistake.
    Signature("", "APDS-9930", 0x39, 0x92, (0x39,)),
    Signature("", "LTR-390", 0x53, 0x06, range(0xB0, 0xC0)),
)
DRIVEN = {signature.name: signature for signature in SIGNATURES if signature.name}


class ChipDriver:
    """The base of the drivers. Each method makes a bounded number of transfers, and never waits."""

    name = ""

    def __init__(self) -> None:
        self.address = DRIVEN[self.name].address

    def identify(self, i2c: "I2C") -> bool:
        return DRIVEN[self.name].matches(i2c)


def driver_of(name: str) -> "Chip":
    """Raises KeyError for a chip that has no driver."""
    driver: Chip = __import__("firmware_bridge.chip_" + DRIVEN[name].name, None, None, ("DRIVER",), 0).DRIVER
    return driver
