"""Makes sure that each sensor is itself, and not another whose cable has taken its place.

A cable cannot be moved without its sensor losing power. So a sensor that has been away, as all have at a
start, is believed only once it gives its own empty reading, or the reading that it gave before it went. Each
sensor has gains of its own, so no other gives quite the same.
"""

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.board.inputs import Flags, Floats

# As shares of an empty hole's counts.
_SAME_WITHIN = 0.035
_CLOSE_MATCH = 0.012
_NOISE = 0.001
_PLAINLY_NEARER = 0.7  # times as far as the sensor's own reading


def gaps_between(counts: Floats, others: Floats, empties: Floats) -> Floats:
    """From each of `counts` to each of `others`, as a share of the first one's empty reading."""
    gaps: Floats = np.sqrt((((counts[:, None] - others) / empties[:, None]) ** 2).mean(axis=2))
    return gaps


def seem_exchanged(gaps: Floats) -> Flags:
    """By sensor and sensor: whether the first reads as the second should, and plainly not as itself."""
    own, near = gaps.diagonal()[:, None], gaps < _SAME_WITHIN
    plainly = gaps < _PLAINLY_NEARER * own - _NOISE
    # Stray light shifts two readings alike, so a pair is also judged together.
    together = near.T & (gaps + gaps.T < own + own.T - 2 * _NOISE)
    found: Flags = near & (plainly | together)
    return found


class Identities:
    """Which sensors have yet to show that they are themselves. Counts have the day's light taken out."""

    def __init__(self, fitted: Flags, last: Floats, lamp_tested: Flags) -> None:
        """`CableCheck` shows that the `lamp_tested` holes have no sensor of the code's.

        Those are compared only with each other, or their proof would depend on the code's pegs.
        """
        self._fitted, self.unproven = fitted, fitted.copy()
        self._rivals = ~np.outer(lamp_tested, ~lamp_tested)  # by slot, whose sensors may be on its cable
        self.last = last  # each sensor's last reading at rest; NaN if none was ever kept
        self._excused = np.isnan(last[:, 0])  # these are believed unless they plainly read as another

    def note_absence(self, dead: Flags) -> None:
        self.unproven |= dead & self._fitted

    def note_lost_link(self) -> None:
        """Players may go on laying pegs meanwhile, so a changed reading is no sign of a swap."""
        self._excused |= ~self.unproven
        self.unproven |= self._fitted

    def review(self, counts: Floats, empties: Floats, at_rest: Flags, moving: Flags) -> dict[int, int]:
        """Returns, by slot, the other slot whose sensor seems to be on its cable."""
        exchanged = {}
        if np.count_nonzero(self.unproven & at_rest):
            (slots,) = self.unproven.nonzero()
            gaps = np.fmin(
                gaps_between(counts[slots], empties[slots], empties[slots]),
                gaps_between(counts[slots], self.last[slots], empties[slots]),
            )
            rivals = self._rivals[np.ix_(slots, slots)]
            gaps[~rivals] = np.inf
            seems = seem_exchanged(gaps) & at_rest[slots, None]
            own = gaps.diagonal()
            # A loose match proves nothing if another sensor's is not much worse.
            is_clear = (own < _CLOSE_MATCH) | (np.count_nonzero(gaps < 2 * own[:, None], axis=1) == 1)
            fits = ((own < _SAME_WITHIN) & is_clear) | self._excused[slots]
            # A sensor that reads much like this one must come to rest first.
            waits = ((gaps < _SAME_WITHIN) & moving[slots]).any(axis=1)
            left = ~(at_rest[slots] & fits & ~seems.any(axis=1) & ~waits)
            # A swap takes two, so a sensor that has no rival left is itself.
            left &= ~(at_rest[slots] & (np.count_nonzero(rivals & left, axis=1) == 1))
            self.unproven[slots] = left
            self._excused &= self.unproven
            seems &= np.outer(left, left) & (gaps < _CLOSE_MATCH)
            for one in np.flatnonzero(seems.any(axis=1)):
                exchanged[int(slots[one])] = int(slots[np.where(seems[one], gaps[one], np.inf).argmin()])
        np.copyto(self.last, counts, where=(at_rest & ~self.unproven)[:, None])
        return exchanged


def nothing_kept() -> Floats:
    return np.full((HOLE_COUNT, 4), np.nan)
