import logging
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial

from firmware_bridge.scanner import Scanner
from mastermind_hw.backends.pi.i2c import LinuxBus
from mastermind_hw.backends.pi.stalls import StallGuard
from mastermind_hw.backends.reading_buffer import ReadingBuffer, wires_of
from mastermind_hw.board.frame import Scan
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Readings
from mastermind_hw.settings.schema import Settings

STALLED_AFTER = 5.0
HOLES_A_STEP = 10
IDLE_S = 0.004

log = logging.getLogger(__name__)


class PiSensors:
    """The sensors on a Pi's own buses.

    Scans only when `step` is called. `read`, `aim` and `faults` may be called from another thread.
    """

    def __init__(
        self,
        settings: Settings,
        buses: Mapping[int, LinuxBus],
        pulse_reset: Callable[[int], None],
        switch_lamps: Callable[[bool, bool], None],
        clock: Callable[[], float],
    ) -> None:
        def reset(index: int) -> None:
            if (pin := settings.sensors.buses[index].reset_pin) is not None:
                pulse_reset(pin)

        self._buses = buses
        self._buffer = ReadingBuffer(settings.sensors)
        self._lock = threading.Lock()
        wires = wires_of(settings.sensors)
        self._scanner = Scanner(
            settings.sensors.chip,
            {index: (bus, partial(reset, index)) for index, bus in buses.items()},
            wires,
            switch_lamps if settings.lamps.switched else None,
            lambda: int(clock() * 1000),
        )
        self._guard = StallGuard(self._scanner, buses, {slot: bus for slot, bus, _ in wires})
        self._scan = Scan()
        self._stepped = clock()
        self.step(self._stepped)

    def step(self, now: float, most: int = 1000) -> bool:
        """Says whether more holes are due at once."""
        scanner = self._scanner
        self._obey()
        more = self._guard.step(int(now * 1000), most, self._scan.live_row or 0)
        with self._lock:
            buffer, current = self._buffer, scanner.exposure == self._scan.exposure
            for sensor in scanner.sensors:
                buffer.fault_of_slot[sensor.slot] = sensor.fault
                if sensor.fresh and current:
                    buffer.put(sensor.slot, sensor.counts, sensor.began / 1000, sensor.lit)
                sensor.fresh = False
        self._stepped = now
        return more

    def read(self, now: float) -> Readings:
        with self._lock:
            return self._buffer.take()

    def aim(self, scan: Scan) -> None:
        """Takes effect at the next step."""
        with self._lock:
            if scan.exposure != self._scan.exposure:
                self._buffer.discard()
            self._scan = scan

    def direct(self, scan: Scan, now: float) -> None:
        if scan != self._scan:
            self.aim(scan)
            self.step(now)

    def faults(self) -> dict[Hole, int]:
        return self._buffer.faults()

    def healthy(self, now: float) -> bool:
        return now - self._stepped < STALLED_AFTER

    def close(self) -> None:
        self._scanner.close()
        for bus in self._buses.values():
            bus.close()

    def _obey(self) -> None:
        scan = self._scan
        self._scanner.direct(scan.row_lamps, scan.code_lamps, scan.live_row or 0, scan.exposure)


class SensorsBeside:
    """What the loop sees of a scanner that something else steps."""

    def __init__(self, sensors: PiSensors) -> None:
        self._sensors = sensors

    def read(self, now: float) -> Readings:
        return self._sensors.read(now)

    def direct(self, scan: Scan, now: float) -> None:
        self._sensors.aim(scan)

    def faults(self) -> dict[Hole, int]:
        return self._sensors.faults()

    def healthy(self, now: float) -> bool:
        return self._sensors.healthy(now)

    def close(self) -> None:
        self._sensors.close()


class ThreadedSensors(SensorsBeside):
    """Steps the scanner on a thread of its own, so that the loop never waits for a bus."""

    def __init__(self, sensors: PiSensors) -> None:
        super().__init__(sensors)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="scanner", daemon=True)
        self._thread.start()

    def healthy(self, now: float) -> bool:
        return self._thread.is_alive() and self._sensors.healthy(now)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(STALLED_AFTER)
        self._sensors.close()

    def _run(self) -> None:
        try:
            while not self._closing.is_set():
                if not self._sensors.step(time.monotonic(), HOLES_A_STEP):
                    self._closing.wait(IDLE_S)
        except Exception:
            log.exception("The scanner has stopped.")
