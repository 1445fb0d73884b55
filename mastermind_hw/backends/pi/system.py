"""Which Pi this is, what its config.txt says, and whether its devices are there."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from mastermind_hw.backends.pi.host import Host
from mastermind_hw.board.protocols import HardwareMissing
from mastermind_hw.errors import BadInput

CONFIG_TXT = "/boot/firmware/config.txt"
SPI_DEVICE = "/dev/spidev0.0"
_DEEPEST_INCLUDE = 4
_FILTERS = {
    "Zero 2": ("pi0", "pi0w", "pi02"),
    "Pi 3 ": ("pi3",),
    r"Pi 3 .* Plus": ("pi3+",),
    "Pi 4": ("pi4",),
    "Pi 400": ("pi400",),
    "Pi 5": ("pi5",),
    "Pi 500": ("pi500",),
    "Module 3": ("pi3", "cm3"),
    "Module 4": ("pi4", "cm4"),
    "Module 5": ("pi5", "cm5"),
}


class Pi(NamedTuple):
    """Which Raspberry Pi this is."""

    name: str
    generation: int  # 3 stands for the Zero 2 W too, and 2 for all that is older


def find_pi(host: Host) -> Pi:
    name = (host.read("/proc/device-tree/model") or b"").rstrip(b"\0").decode(errors="replace")
    if not name.startswith("Raspberry Pi"):
        raise BadInput(
            'This computer is not a Raspberry Pi, so it has none of the pins that backend "pi" drives',
            "Run this on the console's Pi, or use --backend bridge for a Pico on USB. "
            "`mastermind play` and `mastermind simulate --backend pi` need no hardware.",
        )
    chips = host.read("/proc/device-tree/compatible") or b""
    generations = ((b"bcm2712", 5), (b"bcm2711", 4), (b"bcm2837", 3))
    return Pi(name, next((number for chip, number in generations if chip in chips), 2))


def require_device(host: Host, path: str, what: str, group: str, to_switch_on: str) -> None:
    if not host.exists(path):
        raise HardwareMissing(f"{what} is switched off: there is no {path}", to_switch_on)
    if not host.may_use(path):
        raise not_permitted(path, group)


def not_permitted(path: str, group: str) -> HardwareMissing:
    return HardwareMissing(
        f"This user may not use {path}, which is for the group {group}",
        f"Run `sudo usermod -aG {group} $USER` and log in again.",
    )


def in_config_txt(line: str) -> str:
    return f"Add `{line}` to {CONFIG_TXT} and restart the Pi."


def require_spi(host: Host) -> None:
    require_device(host, SPI_DEVICE, "SPI, which drives the LEDs,", "spi", in_config_txt("dtparam=spi=on"))


class ConfigTxt:
    """The lines of config.txt that apply to one Pi."""

    def __init__(self, host: Host, pi: Pi) -> None:
        self._host = host
        self._filters = {
            name for model, names in _FILTERS.items() if re.search(model, pi.name) for name in names
        }
        self._applies = True
        self.path = next(
            (path for path in (CONFIG_TXT, "/boot/config.txt") if host.read(path) is not None), None
        )
        self._lines = list(self._read(PurePosixPath(self.path), 0)) if self.path else []

    def values(self, key: str) -> list[str]:
        return [value for name, value in self._lines if name == key]

    def overlays(self) -> list[tuple[str, dict[str, str]]]:
        """Each with its parameters, which may also follow it in `dtparam` lines."""
        found: list[tuple[str, dict[str, str]]] = []
        for key, value in self._lines:
            options = re.split("[,:]", value)
            if key == "dtoverlay":
                found.append((options.pop(0), {}))
            if key in ("dtoverlay", "dtparam") and found:
                found[-1][1].update(option.partition("=")[::2] for option in options)
        return found

    def number(self, key: str, default: int) -> int:
        """A numeric setting. If it is given more than once, the last line wins."""
        return next((int(value) for value in reversed(self.values(key)) if value.isdecimal()), default)

    def _read(self, path: PurePosixPath, depth: int) -> Iterator[tuple[str, str]]:
        for line in (self._host.read(str(path)) or b"").decode(errors="replace").splitlines():
            line = line.partition("#")[0].strip()
            if line.startswith("["):
                self._applies = line.strip("[]").lower() in {"all", *self._filters}
            elif self._applies and line.startswith("include ") and depth < _DEEPEST_INCLUDE:
                yield from self._read(path.parent / line.split(maxsplit=1)[1], depth + 1)
            elif self._applies:
                key, _, value = line.partition("=")
                yield key, value
