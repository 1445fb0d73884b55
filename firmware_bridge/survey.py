"""Identifies the chip on a channel where the configured one does not answer."""

from firmware_bridge import faults
from firmware_bridge.chips import SIGNATURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.multiplexers import Multiplexers, Path
    from firmware_bridge.shapes import Chip

_ADDRESSES = sorted({signature.address for signature in SIGNATURES})


def survey(bus: "Multiplexers", path: "Path", wanted: "Chip") -> int:
    """Returns the fault code for the chip that answers there, or NONE. It changes no settings."""
    for address in _ADDRESSES:
        bus.connect(path)
        if not bus.answers(address, 1):
            continue
        if path:
            bus.connect(path[:-1])
            if bus.answers(address):
                continue  # some other device, in front of the multiplexer
            bus.connect(path)
        for row, signature in enumerate(SIGNATURES):
            if signature.address == address and signature.matches(bus.i2c):
                # The configured chip may have come back, after a loose plug.
                return faults.NONE if signature.name == wanted.name else faults.KNOWN_CHIP + row
        return faults.UNKNOWN_CHIP + address
    return faults.NONE
