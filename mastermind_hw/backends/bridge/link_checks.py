"""`doctor`'s checks of the link to the Pico, made before it opens the board."""

from pathlib import Path

from mastermind_hw.backends.bridge.board import connect
from mastermind_hw.backends.bridge.firmware_build import FIRMWARE, build_of
from mastermind_hw.backends.bridge.link import Link
from mastermind_hw.backends.bridge.ports import UsbPorts
from mastermind_hw.backends.checks import Check, fault, good, of_error
from mastermind_hw.settings.schema import Settings

RULE = "70-mastermind-bridge.rules"
RULE_FOLDERS = ("etc/udev/rules.d", "usr/lib/udev/rules.d")
MODEM_MANAGER = "usr/sbin/ModemManager"


def link_findings(settings: Settings, root: Path = Path("/")) -> list[Check]:
    link = Link(settings, UsbPorts(settings.bridge.port))
    try:
        problem = connect(link)
    finally:
        link.close()
    if problem:
        return [of_error("bridge", problem), _rule(root)]
    return [good("bridge", f"answers on {link.path}"), _firmware(link.build), _rule(root)]


def _firmware(build: str) -> Check:
    ours = build_of(FIRMWARE)
    if build == ours:
        return good("firmware", f"is this program's own, {ours}")
    found = f"is {build or 'of no known build'}, and this program brings {ours}"
    return fault("firmware", found, "Usually after an upgrade. Run `mastermind firmware install`.")


def _rule(root: Path) -> Check:
    if any((root / folder / RULE).exists() for folder in RULE_FOLDERS):
        return good("udev rule", "is installed")
    if not (root / MODEM_MANAGER).exists():
        return good("udev rule", "is not needed, as ModemManager is not installed")
    advice = f"Run `sudo mastermind service install`, or copy {RULE} to /etc/udev/rules.d."
    return fault("udev rule", "is missing, so ModemManager may hold the port for a while", advice)
