"""The lines that config.txt still lacks for this console."""

import re
from collections.abc import Iterator
from pathlib import Path

from mastermind_hw.backends.backend import backend_named
from mastermind_hw.backends.pi.host import Host
from mastermind_hw.backends.pi.i2c import enabling_line
from mastermind_hw.backends.pi.i2c_overlays import BusOverlay, overlay_at
from mastermind_hw.backends.pi.pinout import PWM_PINS, SPI_DATA_PIN, uses_kernel_pwm
from mastermind_hw.backends.pi.shield import overlay_for
from mastermind_hw.backends.pi.system import CONFIG_TXT, ConfigTxt, Pi, find_pi
from mastermind_hw.errors import BadInput
from mastermind_hw.settings.schema import Settings
from mastermind_hw.settings.sensors import BusSettings

# A steady core clock, which times SPI. A Pi 5 needs none.
_CORE_CLOCKS = (
    ("pi3", Pi("Raspberry Pi 3 Model B", 3), ("core_freq=250",)),
    ("pi02", Pi("Raspberry Pi Zero 2 W", 3), ("core_freq=250",)),
    ("pi4", Pi("Raspberry Pi 4 Model B", 4), ("core_freq=500", "core_freq_min=500")),
)
_PI_5 = Pi("Raspberry Pi 5 Model B", 5)


class _HostAtRoot(Host):
    def __init__(self, root: Path) -> None:
        self._root = root

    def read(self, path: str) -> bytes | None:
        return super().read(str(self._root / path.lstrip("/")))


def missing_lines(settings: Settings, root: Path) -> tuple[str, list[str]]:
    """The file, and what to add at its end. A card that is not in a Pi gets lines for every model."""
    host = _HostAtRoot(root)
    this_pi = _this_pi(host)
    boot = ConfigTxt(host, this_pi or Pi("", 0))
    if not backend_named(settings.backend).uses_config_txt:
        return boot.path or CONFIG_TXT, []
    lines = [line for line in dict.fromkeys(_needed(settings, this_pi, host)) if not _has(boot, line)]
    sections = ["[all]", *lines] if lines else []
    for section, pi, clock in _CORE_CLOCKS if settings.leds.pin == SPI_DATA_PIN else ():
        is_this = not this_pi or _family(this_pi) == _family(pi)
        if is_this and not all(_has(ConfigTxt(host, this_pi or pi), line) for line in clock):
            sections += [f"[{section}]", *clock]
    ends_in_a_filter = len(sections) > len(lines) + bool(lines)
    return boot.path or CONFIG_TXT, [*sections, "[all]"] if ends_in_a_filter else sections


def bus_clashes(settings: Settings, root: Path) -> list[str]:
    """Describes each overlay that takes a sensor bus's pins or number. Adding lines cannot fix those."""
    if not backend_named(settings.backend).uses_config_txt:
        return []
    host = _HostAtRoot(root)
    return [
        overlay.clash_with(bus)
        for bus in settings.sensors.used_buses().values()
        if (overlay := _overlay_at(bus, _this_pi(host), host)) and not overlay.serves(bus)
    ]


def _family(pi: Pi) -> tuple[int, bool]:
    return pi.generation, "Zero" in pi.name


def _this_pi(host: Host) -> Pi | None:
    try:
        return find_pi(host)
    except BadInput:
        return None


def _overlay_at(bus: BusSettings, this_pi: Pi | None, host: Host) -> BusOverlay | None:
    models = [this_pi] if this_pi else [*(pi for _, pi, _ in _CORE_CLOCKS), _PI_5]
    found = filter(None, (overlay_at(bus, ConfigTxt(host, pi), pi) for pi in models))
    return min(found, key=lambda overlay: not overlay.serves(bus), default=None)


def _needed(settings: Settings, pi: Pi | None, host: Host) -> Iterator[str]:
    for bus in settings.sensors.used_buses().values():
        if not _overlay_at(bus, pi, host):
            yield enabling_line(bus)
    if settings.display.fitted and settings.display.bus == 1:
        yield enabling_line(BusSettings())
    if settings.leds.pin == SPI_DATA_PIN:
        yield "dtparam=spi=on"
    if settings.leds.pin in PWM_PINS and not (pi and pi.generation >= 5):
        yield "dtparam=audio=off"
    if uses_kernel_pwm(settings.shield):
        yield overlay_for(settings.shield.pin)


def _has(boot: ConfigTxt, line: str) -> bool:
    key, _, value = line.partition("=")
    given = boot.values(key)
    if key == "dtoverlay":
        return any(set(value.split(",")) <= set(re.split("[,:]", overlay)) for overlay in given)
    if key == "dtparam":
        in_force = dict(_parameter(part) for values in given for part in values.split(","))
        return all(in_force.get(name) == wanted for name, wanted in map(_parameter, value.split(",")))
    return given[-1:] == [value]


def _parameter(text: str) -> tuple[str, str]:
    name, _, value = text.strip().partition("=")
    other_names = {"i2c": "i2c_arm", "i2c1": "i2c_arm", "i2c_baudrate": "i2c_arm_baudrate"}
    return other_names.get(name, name), "on" if value in ("", "1", "true", "yes") else value
