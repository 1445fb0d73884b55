"""Keeps a held clock line from taking all of the scanner's time. Times are milliseconds."""

from collections.abc import Iterable, Mapping

from firmware_bridge import faults
from firmware_bridge.scanner import Scanner
from firmware_bridge.sensor import Sensor
from mastermind_hw.backends.pi.i2c import LinuxBus
from mastermind_hw.board.holes import ALL_HOLES

SWEEP_MS = 50  # time left for reading a bus's working sensors
BETWEEN_CHANNELS_MS = 750  # between retries of two channels that hang the bus
BLOCKED_BUS_REST_MS = 2000


class StallGuard:
    """Steps a scanner, and after each stall postpones the sensors that are likely to stall again.

    On a Pico a stall costs 8 ms, and on Linux 200, so the scanner itself need not know of this.
    """

    def __init__(
        self, scanner: Scanner, buses: Mapping[int, LinuxBus], bus_of_slot: Mapping[int, int]
    ) -> None:
        self._scanner = scanner
        self._sensors_on = {
            bus: [sensor for sensor in scanner.sensors if bus_of_slot[sensor.slot] == index]
            for index, bus in buses.items()
        }
        self._stalled: list[LinuxBus] = []

    def step(self, now: int, most: int, live_row: int) -> bool:
        """Scans until the first stall. Returns whether more holes are due at once."""
        if not self._stalled:
            return self._scan(now, most, live_row) or bool(self._stalled)
        on_stalled_buses = [sensor for bus in self._stalled for sensor in self._sensors_on[bus]]
        self._stalled = []
        _postpone((s for s in on_stalled_buses if s.fault == faults.BUS_BLOCKED), now + BLOCKED_BUS_REST_MS)
        _postpone((s for s in on_stalled_buses if s.is_failing()), now + SWEEP_MS)
        self._space_out(now)
        # Sweep the other buses first. Scanning at `now - 1` skips the stalled bus, which is due at `now`.
        _postpone(on_stalled_buses, now)
        self._scan(now - 1, len(self._scanner.sensors), live_row)
        return True

    def _scan(self, now: int, most: int, live_row: int) -> bool:
        def go_on() -> bool:
            for bus, sensors in self._sensors_on.items():
                if bus.stalled:
                    bus.stalled = False
                    self._stalled.append(bus)
                    # The scanner always finishes the live row, so postpone that row's sensors to stop it.
                    _postpone((s for s in sensors if ALL_HOLES[s.slot].row == live_row), now + 1)
            return not self._stalled

        return self._scanner.step(now, most, go_on)

    def _space_out(self, now: int) -> None:
        set_aside = [sensor for sensor in self._scanner.sensors if sensor.fault == faults.HANGS]
        for sensor in sorted(set_aside, key=lambda sensor: sensor.due):
            _postpone([sensor], now + BETWEEN_CHANNELS_MS)
            now = sensor.due


def _postpone(sensors: Iterable[Sensor], until: int) -> None:
    for sensor in sensors:
        sensor.due = max(sensor.due, until)
