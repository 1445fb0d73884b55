"""Tests for frozen sensors where the lamps cannot be switched: a working one follows a change of gain."""

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.board.inputs import Flags, Readings
from mastermind_hw.sensing.optical.lamps import DARK_EVERY, owes_proof
from mastermind_hw.sensing.optical.settling import NEVER, Settling
from mastermind_hw.sensing.source import Attention

_LONGEST_S = 0.6  # a sensor that gives no reading must not hold up the others


class ExposureProof:
    """Runs the sensors one step off their exposure for a moment, as often as lamps would go out."""

    def __init__(self) -> None:
        self.proved_at = np.full(HOLE_COUNT, NEVER)
        self._since: float | None = None  # while a proof is under way
        self._due = NEVER

    @property
    def under_way(self) -> bool:
        return self._since is not None

    def hasten(self, now: float, seconds: float) -> None:
        self._due = min(self._due, now + seconds)

    def exposure(self, now: float, usual: int, attention: Attention, settling: Settling, calm: bool) -> int:
        owed = owes_proof(now, attention, settling, self.proved_at)
        if self._since is None:
            if owed or (now >= self._due and calm and not attention.judging):
                self._since = now
        else:
            heard_all = (self.proved_at[~settling.dead] >= self._since - 1e-6).all()
            if heard_all or now - self._since > _LONGEST_S or (attention.judging and not owed):
                self._since = None
                if heard_all or not attention.judging:
                    self._due = now + DARK_EVERY
        # Step down if possible, since a step up may saturate the sensor.
        return usual if self._since is None else usual - 1 if usual else 1

    def take(self, readings: Readings, settling: Settling) -> tuple[Flags, Flags]:
        """Returns the holes whose counts followed the change of exposure, and those whose did not."""
        np.copyto(self.proved_at, readings.began, where=readings.fresh)
        same = settling.same_as(readings.counts)
        return readings.fresh & ~same, readings.fresh & same & ~settling.clipped()
