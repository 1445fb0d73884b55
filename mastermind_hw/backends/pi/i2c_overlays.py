"""Finds the I2C buses that config.txt already sets up, so that we never ask for another on their pins."""

from collections.abc import Iterator
from typing import NamedTuple

from mastermind_hw.backends.pi.i2c import enabling_line
from mastermind_hw.backends.pi.system import ConfigTxt, Pi
from mastermind_hw.settings.sensors import BusSettings

# After the overlays' sources: for each controller, the data pins that it can have, the default first.
# The clock pin is the next one up.
_OF_EVERY_PI = {0: (0, 28, 44, 46), 1: (2, 44)}
_DATA_PINS = {
    4: _OF_EVERY_PI | {3: (4, 2), 4: (8, 6), 5: (12, 10), 6: (22, 0)},
    5: {0: (0, 8), 1: (2, 10), 2: (4, 12), 3: (6, 14, 22)},
}


class BusOverlay(NamedTuple):
    """A bus that a line of config.txt makes."""

    line: str
    number: int | None  # None where the kernel chooses
    sda: int
    scl: int

    def serves(self, bus: BusSettings) -> bool:
        return (self.number, self.sda, self.scl) == (bus.linux, bus.sda, bus.scl)

    def overlaps(self, bus: BusSettings) -> bool:
        return self.number == bus.linux or bool({self.sda, self.scl} & {bus.sda, bus.scl})

    def clash_with(self, bus: BusSettings) -> str:
        fix = f"Put `{enabling_line(bus)}` in its place"
        if self.number is not None:
            fix += f", or wire the bus there and set linux = {self.number}, sda = {self.sda}"
            fix += f" and scl = {self.scl} in [[sensors.buses]]"
        made = "an unnumbered bus" if self.number is None else f"/dev/i2c-{self.number}"
        return (
            f"In config.txt, `{self.line}` has pins {self.sda} and {self.scl} for {made}, and the "
            f"configuration wants {bus.sda} and {bus.scl} for /dev/i2c-{bus.linux}. {fix}."
        )


def overlay_at(bus: BusSettings, boot: ConfigTxt, pi: Pi) -> BusOverlay | None:
    """The overlay that sets up this bus, or else one that takes its number or one of its pins."""
    met = [overlay for overlay in _bus_overlays(boot, pi) if overlay.overlaps(bus)]
    return min(met, key=lambda overlay: not overlay.serves(bus), default=None)


def _bus_overlays(boot: ConfigTxt, pi: Pi) -> Iterator[BusOverlay]:
    if any(part in ("i2c_vc", "i2c_vc=on") for line in boot.values("dtparam") for part in line.split(",")):
        yield BusOverlay("dtparam=i2c_vc=on", 0, 0, 1)
    for name, given in boot.overlays():
        line = f"dtoverlay={name}"
        if name == "i2c-gpio":
            numbers = {key: int(value) for key, value in given.items() if value.isdecimal()}
            yield BusOverlay(
                line, numbers.get("bus"), numbers.get("i2c_gpio_sda", 23), numbers.get("i2c_gpio_scl", 24)
            )
        for number, pins in _DATA_PINS.get(pi.generation, _OF_EVERY_PI).items():
            if name == f"i2c{number}" or (name, pi.generation) == (f"i2c{number}-pi5", 5):
                chosen = [pin for pin in pins if given.get(f"pins_{pin}_{pin + 1}") not in (None, "off", "0")]
                sda = (chosen or pins)[0]
                yield BusOverlay(line, number, sda, sda + 1)
