"""Tells holes whose readings are steady from those that are still changing."""

from math import nextafter

import numpy as np

from mastermind_hw.board.holes import CODE_ROW, HOLE_COUNT, KEY_COUNT, slots_of
from mastermind_hw.board.inputs import Flags, Floats, Readings

NEVER = -1e18

# Shares of a reading's brightest colour channel, with a few counts on top for the sensor's own noise.
_UNCHANGED = 0.006
_AT_REST = 0.025
_NUDGED = 0.08  # an LED beside the hole, or a shadow; the hole stays settled if it still reads the same
_SHARES = np.array([_UNCHANGED, _AT_REST, _NUDGED])[:, None, None]
NOISE_COUNTS = 3.0
CLEAR_IS_LARGER = np.array([1.0, 1.0, 1.0, 3.0])

IN_A_GUESS = np.arange(HOLE_COUNT) < KEY_COUNT
# Two readings settle a guess. The code must lie still for longer, since nobody will see it previewed.
_GUESS_STILL_S, _CODE_STILL_S = 0.02, 0.09


def beyond(gaps: Floats, limits: Floats | float) -> Flags:
    """The holes in which any of the four channels is over its limit."""
    # Four flags make one 32-bit word, which is much quicker to test than a row is to reduce.
    over: Flags = np.greater(gaps, limits, order="C").view(np.uint32)[:, 0] != 0
    return over


class Settling:
    """Which holes have come to rest, and at what counts. Knows no colours."""

    def __init__(self, switched: bool, dead: Flags, code_row: int = CODE_ROW) -> None:
        self._rests_after = np.full(HOLE_COUNT, _GUESS_STILL_S)
        self._rests_after[slots_of(code_row)] = _CODE_STILL_S
        self.counts = np.zeros((HOLE_COUNT, 4))  # the lamp-on reading at which each hole rests, or last was
        self.dark = np.zeros((HOLE_COUNT, 4))
        self.newest_dark = np.zeros((HOLE_COUNT, 4))  # `dark` is replaced only by one that differs
        self.lit_at = np.full(HOLE_COUNT, NEVER)
        self.dark_at = np.full(HOLE_COUNT, NEVER if switched else np.inf)
        self.moving = np.ones(HOLE_COUNT, dtype=np.bool_)
        self.unpaired = np.zeros(HOLE_COUNT, dtype=np.bool_)  # `counts` and `dark` may be of different light
        self.dead = ~dead
        self.switched = switched
        self.ignored = np.zeros(HOLE_COUNT, dtype=np.bool_)  # their sensors do not tell what is in them
        self.saturation = np.inf
        self._dark_unconfirmed = np.zeros(HOLE_COUNT, dtype=np.bool_)
        self._still_since = np.full(HOLE_COUNT, NEVER)
        self._unchanged = self._scale = np.zeros((HOLE_COUNT, 4))
        _, self._at_rest, self._nudged = self._within(_SHARES)
        self.set_dead(dead)

    def set_dead(self, dead: Flags) -> None:
        """A sensor that is back must settle anew."""
        changed, self.dead = dead != self.dead, dead
        self.alive = (np.flatnonzero(~dead & IN_A_GUESS), np.flatnonzero(~dead & ~IN_A_GUESS))
        self.moving = (self.moving | changed) & ~dead
        self._still_since[changed] = NEVER

    def take(self, readings: Readings) -> Flags | None:
        """The holes that need reading again, if any do."""
        self.saturation = readings.saturation
        lit = readings.fresh & readings.lit if self.switched else readings.fresh
        darker = None
        if np.count_nonzero(lit) != np.count_nonzero(readings.fresh):
            darker = self._take_dark(readings, readings.fresh & ~lit)
        np.copyto(self.lit_at, readings.began, where=lit)
        gaps = np.abs(readings.counts - self.counts)
        stirred = lit & (beyond(gaps, self._unchanged) | self.moving)
        if not np.count_nonzero(stirred):
            return darker
        stirred &= ~self.dead
        restless = stirred & (beyond(gaps, self._at_rest) | (self._still_since == NEVER))
        jumped = restless & (self.moving | beyond(gaps, self._nudged))
        np.copyto(self._still_since, readings.began, where=restless)
        rested = (
            stirred & ~jumped & (~self.moving | (readings.began - self._still_since >= self._rests_after))
        )
        self.moving = (self.moving | jumped) & ~rested
        np.copyto(self.counts, readings.counts, where=(jumped | rested)[:, None])
        red, green, blue, _ = self.counts.T
        self._scale = np.maximum(np.maximum(red, green), blue)[:, None]
        self._unchanged, self._at_rest, self._nudged = self._within(_SHARES)
        return stirred if darker is None else stirred | darker

    def clipped(self) -> Flags:
        """The holes in which a channel has reached saturation."""
        return beyond(self.counts, nextafter(self.saturation, 0))

    def same_as(self, counts: Floats) -> Flags:
        """Where the lamp-on reading does not differ from these by more than a hole at rest does."""
        return ~beyond(np.abs(self.counts - counts), self._at_rest)

    def still_for(self) -> Floats:
        seconds: Floats = self.lit_at - self._still_since
        return seconds

    def unsettle(self, holes: Flags) -> None:
        """Marks these holes as moving, so that one more reading must confirm them."""
        self.moving = self.moving | holes
        np.copyto(self._still_since, self.lit_at, where=holes & (self._still_since != NEVER))

    def dark_is_in_doubt(self, moments: Floats | float = NEVER) -> Flags:
        """The holes whose lamp-off reading is older than `moments` or their last movement, or unconfirmed.

        A reading is unconfirmed if it differs from the one before: it may be of a hand's shadow.
        """
        older: Flags = self.dark_at < np.maximum(moments, self._still_since) - 1e-6
        return older | self._dark_unconfirmed

    def dark_differs_from(self, former: Floats) -> bool:
        """Whether the lamp-off readings of most holes have changed by enough to matter."""
        differs = beyond(np.abs(self.dark - former), self._within(_AT_REST / 2))
        return bool(np.count_nonzero(differs & ~self.dead) > np.count_nonzero(~self.dead) / 2)

    def _within(self, share: Floats | float) -> Floats:
        limits: Floats = (self._scale * share + NOISE_COUNTS) * CLEAR_IS_LARGER
        return limits

    def _take_dark(self, readings: Readings, dark: Flags) -> Flags | None:
        gaps = np.abs(readings.counts - self.dark)
        changed: Flags = dark & (beyond(gaps, self._unchanged) | (self.dark_at == NEVER))
        jumped = beyond(gaps, self._at_rest) & (self.dark_at != NEVER)
        np.copyto(self._dark_unconfirmed, jumped, where=dark)
        np.copyto(self.dark_at, readings.began, where=dark)
        np.copyto(self.newest_dark, readings.counts, where=dark[:, None])
        if not np.count_nonzero(changed):
            return None
        np.copyto(self.dark, readings.counts, where=changed[:, None])
        # The room's light has changed, so the last lamp-on reading may be out of date.
        self.unsettle(changed & ~self.dead & beyond(gaps, self._nudged))
        return changed
