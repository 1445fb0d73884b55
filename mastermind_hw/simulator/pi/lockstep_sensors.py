from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mastermind_hw.backends.pi.sensors import PiSensors, SensorsBeside
from mastermind_hw.board.frame import Scan
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Readings


class LockstepSensors(SensorsBeside):
    """Stands in for the scanner's thread. What a blocked step found reaches the loop only once it has ended.

    `leave_thread` gives the time that the work just done had reached.
    """

    def __init__(self, sensors: PiSensors, leave_thread: Callable[[], float]) -> None:
        super().__init__(sensors)
        self.holes_a_step = 1000  # the thread takes ten, which is slower and differs only about a stall
        self._leave_thread = leave_thread
        self._ends_at = leave_thread()
        self._blocked = True
        self._scan = Scan()
        self._readings, self._faults = sensors.read(self._ends_at), sensors.faults()
        self._untaken = False

    def step(self, now: float) -> None:
        if self._blocked and self._has_ended(now):
            self._hand_over(now)
        more = True
        while more and not self._blocked:
            more = self._sensors.step(now, self.holes_a_step)
            self._ends_at, self._blocked = self._leave_thread(), True
            if self._has_ended(now):
                self._hand_over(now)

    def read(self, now: float) -> Readings:
        readings, untaken, self._untaken = self._readings, self._untaken, False
        return readings if untaken else replace(readings, fresh=np.zeros_like(readings.fresh))

    def direct(self, scan: Scan, now: float) -> None:
        """The thread would be round within milliseconds, so this does not wait for the next tick."""
        if scan != self._scan:
            self._untaken &= scan.exposure == self._scan.exposure
            self._scan = scan
            super().direct(scan, now)
            self.step(now)

    def faults(self) -> dict[Hole, int]:
        return self._faults

    def _has_ended(self, now: float) -> bool:
        return now >= self._ends_at - 1e-9

    def _hand_over(self, now: float) -> None:
        old, new = self._readings, self._sensors.read(now)
        if self._untaken and (kept := old.fresh & ~new.fresh & ~new.dead).any():
            new = replace(
                new,
                counts=np.where(kept[:, None], old.counts, new.counts),
                fresh=new.fresh | kept,
                began=np.where(kept, old.began, new.began),
                lit=np.where(kept, old.lit, new.lit),
            )
        self._faults = self._sensors.faults()
        self._readings, self._untaken, self._blocked = new, True, False
