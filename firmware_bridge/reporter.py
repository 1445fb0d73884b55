from struct import pack_into

from firmware_bridge.buttons import MOST_EDGES
from firmware_bridge.protocol import LIT, READING, READING_SIZE, REPORT, STAMP, Encoder, Report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.sensor import Sensor

# Allocated at boot, before the heap is fragmented.
_READINGS = memoryview(bytearray(READING_SIZE * 65))
_ENCODER = Encoder(16 + 4 * MOST_EDGES + len(_READINGS))  # with the head, stuck buttons and edges


class Reporter:
    """Packs new readings and faults for the host. Readings in a lost report are sent again."""

    def __init__(self, sensors: "list[Sensor]") -> None:
        self._sensors = sensors
        self._sent: list[Sensor] = []
        self._sent_for = 0

    def forget(self) -> None:
        self._sent = []
        for sensor in self._sensors:
            sensor.fresh = False

    def frame(self, report: Report, heard: int) -> memoryview:
        """Adds the sensors' part to `report`. `heard` is the number of the last report that the host got."""
        if heard != self._sent_for:
            for sensor in self._sent:
                sensor.fresh = sensor.fresh or sensor.current
        self._sent_for = report.number
        self._sent, room, at = [], _READINGS, 0
        for sensor in self._sensors:
            if sensor.fresh:
                sensor.fresh = False
                self._sent.append(sensor)
                red, green, blue, clear = sensor.counts
                slot = sensor.slot + LIT if sensor.lit else sensor.slot
                pack_into(READING, room, at, slot, sensor.began & STAMP, red, green, blue, clear)
                at += READING_SIZE
            elif sensor.fault:
                report.faults += bytes((sensor.slot, sensor.fault))
        return _ENCODER.line(REPORT, report.pack(), room[:at])
