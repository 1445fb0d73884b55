"""Why a sensor gives no reading. These numbers are part of the protocol."""

NONE = 0
SILENT = 1  # its multiplexers answer, and it does not
WRONG_CHIP = 2
GARBLED = 3  # it answers, but keeps no settings or gives no steady result
HANGS = 4  # opening its channel stops the bus
BUS_BLOCKED = 5  # nothing answers on its bus, or something will not let go of it
NO_MULTIPLEXER = 8  # plus the depth, from 0, of the multiplexer that does not answer
KNOWN_CHIP = 0x40  # plus the row in `chips.SIGNATURES` of the chip that answers in its place
UNKNOWN_CHIP = 0x80  # plus the address at which some other chip answers in its place


class SensorFault(Exception):
    """A sensor cannot be read, for one of the reasons above."""

    def __init__(self, fault: int) -> None:
        self.fault = fault
