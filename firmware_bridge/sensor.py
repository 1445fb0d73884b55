from firmware_bridge import faults
from firmware_bridge.faults import SensorFault
from firmware_bridge.multiplexers import TIMED_OUT
from firmware_bridge.survey import survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware_bridge.multiplexers import Multiplexers, Path
    from firmware_bridge.shapes import Chip, Counts

REST_MS = 105  # between readings; longer on a slow bus or processor
DEAD_AFTER_MS = 1000
DEAD_AFTER_FAILURES = 4
RETRY_MS = 25
RETRY_DEAD_MS = 500
HANGS_ALLOWED = 2
HANGS_FORGOTTEN_MS = 10_000
SET_ASIDE_MS = 4000
SURVEY_MS = 5000

_ASLEEP, _WOKEN, _RUNNING = 0, 1, 2
_UNVERIFIED: "tuple[int, ...]" = (1, 0) * 4  # bounds that no reading is within


def _bounds(counts: "Counts") -> "tuple[int, ...]":
    """Bounds of 3 counts plus 1/64 around each count: less than a peg varies when it is put in again."""
    red, green, blue, clear = counts
    r, g, b, c = 3 + (red >> 6), 3 + (green >> 6), 3 + (blue >> 6), 3 + (clear >> 6)
    return red - r, red + r, green - g, green + g, blue - b, blue + b, clear - c, clear + c


class Sensor:
    """One hole's sensor: set up, read, checked, given up and tried again. Times are milliseconds."""

    def __init__(
        self, slot: int, bus: "Multiplexers", path: "Path", chip: "Chip", clock: "Callable[[], int]"
    ):
        self.slot = slot
        self.bus, self._path, self._chip, self._clock = bus, path, chip, clock
        # The newest reading. Whoever takes it clears `fresh`.
        self.fresh = False
        self.current = False  # read at the present exposure, and the sensor is alive
        self.counts: Counts = [0, 0, 0, 0]  # the list is reused after the next reading
        self.began = 0
        self.lit = False
        self.fault = faults.NONE  # set while the sensor is dead
        self.due = 0
        self.rest_ms = REST_MS  # after each reading
        self.unvisited = False  # not yet visited since its lamp was switched
        self._lamp = False
        self._exposure = 0
        self._stage = _ASLEEP
        self._valid_from = 0
        self._read_at = 0
        self._converted = False  # a conversion has ended; any read may clear the chip's own flag
        self._verified = [_UNVERIFIED, _UNVERIFIED]  # bounds of the last verified reading, lamp off and on
        self._failures = self._failing_since = 0
        self._hangs = self._hung_at = 0
        self._found = faults.NONE  # what the last survey found in its place
        self._survey_due = 0

    def lamp_switched(self, lit: bool, when: int) -> None:
        self._lamp = lit
        self._valid_from = max(self._valid_from, when + self._chip.settling_ms)
        self.unvisited = not self.fault
        self.hurry()

    def expose(self, exposure: int) -> None:
        self._exposure = exposure
        self.fresh = self.current = False
        self._verified = [_UNVERIFIED, _UNVERIFIED]
        if self._stage == _RUNNING:
            self._stage, self.due = _WOKEN, 0

    def is_failing(self) -> bool:
        return self._failures > 0

    def hurry(self) -> None:
        if self._stage == _RUNNING and not self.fault:
            self.due = self._valid_from

    def visit(self, now: int) -> bool:
        """Reads the sensor. Returns True for a plain read, with no setup or check. Errors go to `try_again`.

        A Pico does this 600 times a second. So it makes no object, and has no `try` or `for`, either of which
        would have MicroPython put its locals on the heap.
        """
        self.unvisited = False
        if self._stage != _RUNNING:
            self._set_up()
            return False
        if now < self._valid_from:
            self.due = self._valid_from
            return True
        self.bus.hop(self._path)
        counts = self.bus.spare_counts
        ready = self._chip.read(self.bus.i2c, counts)
        if now - self._read_at < self._chip.cycle_ms and (counts == self.counts or not ready):
            # Probably the same conversion as last time, so try again shortly.
            self._converted = self._converted or ready
            self.due = now + RETRY_MS
            return True
        near = self._verified[self._lamp]
        plain = (
            ready
            and near[0] <= counts[0] <= near[1]
            and near[2] <= counts[1] <= near[3]
            and near[4] <= counts[2] <= near[5]
            and near[6] <= counts[3] <= near[7]
        )
        if not plain:
            self._converted = self._converted or ready
            self._verify(counts)
            self._verified[self._lamp] = _bounds(counts)
        self.bus.spare_counts, self.counts = self.counts, counts
        self.lit, self.began = self._lamp, now - self._chip.settling_ms
        self.fresh = True
        self._read_at, self._converted = self._clock(), False
        if self._failures or not self.current:
            self.current, self.fault, self._failures = True, faults.NONE, 0
        self.due = now + self.rest_ms
        return plain

    def try_again(self, error: "SensorFault | OSError", now: int) -> None:
        """Recovers the bus and retries once, with a bounded number of transfers."""
        fault = self._recover(error, now)
        # Do not retry a sensor that lost its settings: setting it up again would look like success.
        if fault not in (faults.HANGS, faults.BUS_BLOCKED) and self._stage != _ASLEEP:
            try:
                self.visit(now)
                return
            except (SensorFault, OSError) as second:
                fault = self._recover(second, now)
        self.fail(fault, now)
        if self.fault in (faults.SILENT, faults.WRONG_CHIP):
            self.fault = self._other_chip(now) or self.fault

    def fail(self, fault: int, now: int) -> None:
        self.unvisited = False
        if not self._failures:
            self._failing_since = now
        self._failures = min(self._failures + 1, DEAD_AFTER_FAILURES)
        set_aside = fault == faults.HANGS and self._hangs > HANGS_ALLOWED
        lasting = self._failures == DEAD_AFTER_FAILURES and now - self._failing_since >= DEAD_AFTER_MS
        if set_aside or lasting or self.fault:
            self.fault, self._stage = fault, _ASLEEP
            self.fresh = self.current = False
        self.due = now + (SET_ASIDE_MS if set_aside else RETRY_DEAD_MS if self.fault else RETRY_MS)

    def _recover(self, error: "SensorFault | OSError", now: int) -> int:
        """Recovers the bus, and returns the fault code."""
        if isinstance(error, SensorFault):
            fault, timed_out = error.fault, False
        else:
            fault, timed_out = faults.SILENT, error.errno == TIMED_OUT
        if not self.bus.recover(timed_out):
            return fault
        if not self.bus.in_order:
            return faults.BUS_BLOCKED
        recent = self._hangs if now - self._hung_at < HANGS_FORGOTTEN_MS else 0
        self._hangs, self._hung_at = min(recent, HANGS_ALLOWED) + 1, now
        return faults.HANGS

    def _other_chip(self, now: int) -> int:
        if now >= self._survey_due:
            try:
                self._found = survey(self.bus, self._path, self._chip)
                self._survey_due = now + SURVEY_MS
            except (SensorFault, OSError) as error:
                self.bus.recover(isinstance(error, OSError) and error.errno == TIMED_OUT)
        return self._found

    def _set_up(self) -> None:
        self.bus.connect(self._path)
        chip, i2c = self._chip, self.bus.i2c
        if self._stage == _ASLEEP:
            if not chip.identify(i2c):
                raise SensorFault(faults.WRONG_CHIP)
            self._found, self._survey_due = faults.NONE, 0
            chip.wake(i2c)
            self._stage = _WOKEN
            self.due = self._clock() + chip.waking_ms
            return
        chip.start(i2c, self._exposure)
        self._check_settings()
        self._stage = _RUNNING
        self.due = self._valid_from = max(self._valid_from, self._clock() + chip.settling_ms)

    def _check_settings(self) -> None:
        if not self._chip.runs(self.bus.i2c, self._exposure):
            # It browned out. It still answers, but sleeps, and its zeros are not darkness.
            self._stage = _ASLEEP
            raise SensorFault(faults.GARBLED)

    def _verify(self, counts: "Counts") -> None:
        """Verifies a changed reading by reconnecting and reading again, since I2C has no checksum."""
        self.bus.connect_alone(self._path)
        self._check_settings()
        for _ in range(3):  # a cycle may end between two reads or within one, but not twice
            former = counts[:]
            self._chip.read(self.bus.i2c, counts)
            possible = self._chip.can_give(counts) and (counts[3] or not self._lamp)
            if self._converted and counts == former and possible:
                return
        raise SensorFault(faults.GARBLED)
