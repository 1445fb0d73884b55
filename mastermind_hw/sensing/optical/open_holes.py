"""Sensors under open holes, where a peg or a hand changes the room's light as well as the lamp's."""

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.board.inputs import Flags, Floats, Readings
from mastermind_hw.sensing.optical.settling import CLEAR_IS_LARGER, NOISE_COUNTS, Settling, beyond

_REPEATS_WITHIN = 0.07  # of the lamp's light in the weakest channel; a key LED can add nearly this
_ROOM_WAVERS = 0.005  # of its own light
_TURNS = 2  # the one kind of reading repeats, and then the other


class OpenHoleSettling(Settling):
    """Accepts a pair of lamp-on and lamp-off readings only after both have repeated, in alternation.

    A shadow that fell on one of the two alone would otherwise pass for a peg's colour.
    """

    def __init__(self, switched: bool, dead: Flags, code_row: int) -> None:
        self._lamp_on, self._lamp_off = np.full((2, HOLE_COUNT, 4), -np.inf)
        self._limits: Floats = np.zeros((HOLE_COUNT, 4))
        self._turns = np.zeros(HOLE_COUNT, dtype=np.intp)
        super().__init__(switched, dead, code_row)

    def set_dead(self, dead: Flags) -> None:
        self._turns[dead] = 0
        super().set_dead(dead)
        self.unpaired = (self._turns < _TURNS) & ~dead

    @property
    def pair(self) -> Floats:
        """The lamp-on and lamp-off readings that are to be repeated."""
        return np.maximum([self._lamp_on, self._lamp_off], 0)

    @pair.setter
    def pair(self, pair: Floats) -> None:
        self._lamp_on, self._lamp_off = pair
        self._set_limits()

    def _set_limits(self) -> None:
        on, off = np.maximum(self._lamp_on[:, :3], 0), np.maximum(self._lamp_off[:, :3], 0)
        limits = _REPEATS_WITHIN * np.maximum((on - off).min(axis=1), 0) + _ROOM_WAVERS * off.max(axis=1)
        self._limits = (limits[:, None] + NOISE_COUNTS) * CLEAR_IS_LARGER

    def take(self, readings: Readings) -> Flags | None:
        fresh, lit = readings.fresh & ~self.dead, readings.lit
        turned = fresh & (lit != (self.lit_at > self.dark_at))
        former = np.where(lit[:, None], self._lamp_on, self._lamp_off)
        differs = fresh & beyond(np.abs(readings.counts - former), self._limits)
        self._turns = np.where(differs, 0, np.minimum(self._turns + turned, _TURNS))
        if differs.any():
            np.copyto(self._lamp_on, readings.counts, where=(differs & lit)[:, None])
            np.copyto(self._lamp_off, readings.counts, where=(differs & ~lit)[:, None])
            self._set_limits()
        changed, was = super().take(readings), self.unpaired
        self.unpaired = (self._turns < _TURNS) & ~self.dead
        otherwise: Flags = (self.unpaired != was) | differs
        if otherwise.any():
            return otherwise if changed is None else otherwise | changed
        return changed
