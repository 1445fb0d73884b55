from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mastermind_hw.backends.pi.sensors import PiSensors
from mastermind_hw.board.frame import Scan
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Readings


class LockstepSensors:
    """Simulates the scanner's thread. The results of a blocked step reach the loop only when the step ends.

    `leave_thread` returns the time at which the step just made will end.
    """

    def __init__(self, sensors: PiSensors, leave_thread: Callable[[], float]) -> None:
        self._sensors, self.healthy, self.close = sensors, sensors.healthy, sensors.close
        self.holes_a_step = 1000  # the real thread takes 10; that differs only around a stall
        self._leave_thread = leave_thread
        self._ends_at = leave_thread()
        self._blocked = True
        self._scan = Scan()
        self._readings, self._faults = sensors.read(self._ends_at), sensors.faults()
        self._unread = False

    def step(self, now: float) -> None:
        if self._blocked and self._has_ended(now):
            self._publish(now)
        more = True
        while more and not self._blocked:
            more = self._sensors.step(now, self.holes_a_step)
            self._ends_at, self._blocked = self._leave_thread(), True
            if self._has_ended(now):
                self._publish(now)

    def read(self, now: float) -> Readings:
        readings, untaken, self._unread = self._readings, self._unread, False
        return readings if untaken else replace(readings, fresh=np.zeros_like(readings.fresh))

    def direct(self, scan: Scan, now: float) -> None:
        """Applies the change at once, as the real thread would within milliseconds."""
        if scan != self._scan:
            self._unread &= scan.exposure == self._scan.exposure
            self._scan = scan
            self._sensors.direct(scan, now)
            self.step(now)

    def faults(self) -> dict[Hole, int]:
        return self._faults

    def _has_ended(self, now: float) -> bool:
        return now >= self._ends_at - 1e-9

    def _publish(self, now: float) -> None:
        old, new = self._readings, self._sensors.read(now)
        if self._unread and (kept := old.fresh & ~new.fresh & ~new.dead).any():
            new = replace(
                new,
                counts=np.where(kept[:, None], old.counts, new.counts),
                fresh=new.fresh | kept,
                began=np.where(kept, old.began, new.began),
                lit=np.where(kept, old.lit, new.lit),
            )
        self._faults = self._sensors.faults()
        self._readings, self._unread, self._blocked = new, True, False
