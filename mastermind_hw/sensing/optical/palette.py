"""The classifier: from a level of red, green and blue to one label, or to none."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind_hw.board.inputs import Floats

Indices = NDArray[np.intp]
REFUSED = -1

# A peg that is not fully in lies on the straight line from the empty hole to its colour.
_SEATINGS = np.arange(20, 2, -1) / 20
_PLAINLY_IN = _SEATINGS >= 0.35

# All in squared standard deviations.
GUESS_LEAD = 5.0  # by this much a label must fit better than any other, seated or not
CODE_LEAD = 7.0
_GATE = 24.0  # beyond this a reading is of nothing that was learnt, or of a peg that is not fully in
_TAILS = 4.0  # real scatter has long tails, so a reading this far out must lead by twice as much
_LOOSE_IS_RARER = 6.0


class Classified(NamedTuple):
    """The classifier's answer for each of some readings."""

    labels: Indices  # or REFUSED
    nearest: Indices
    rivals: Indices  # the label that fits next best
    sureness: Floats


def scatter(common: float, each: float) -> Floats:
    """The covariance of log levels whose channels move by `common` together and by `each` alone."""
    covariance: Floats = np.full((3, 3), common**2) + np.eye(3) * each**2
    return covariance


def brightness_and_tint(misses: Floats) -> tuple[Floats, Floats]:
    """Splits differences of log levels into what all channels share, and the length of the rest."""
    brightness = misses.sum(axis=1) / 3
    return brightness, np.sqrt(np.maximum((misses**2).sum(axis=1) - 3 * brightness**2, 0))


class Palette:
    """One Gaussian on log levels for each label, and one for each step of each peg's way into its hole."""

    def __init__(self, labels: Sequence[str], means: Floats, spreads: Floats, empty: int | None) -> None:
        self.labels, self.means, self.spreads, self.empty = tuple(labels), means, spreads, empty
        seatings = _SEATINGS[: 1 if empty is None else None, None]
        backdrop = np.exp(means[empty or 0])
        centres = np.log(backdrop + seatings * (np.exp(means)[:, None] - backdrop))
        precisions = np.linalg.inv(spreads)
        # The distance to every centre is linear in a reading's terms, so one product gives them all.
        pulls = centres @ precisions
        squares = np.broadcast_to(precisions.reshape(-1, 1, 9), (*centres.shape[:2], 9))
        constants = (pulls * centres).sum(axis=2, keepdims=True)
        weights = np.concatenate([squares, -2 * pulls, constants], axis=2)
        self._weights = weights.transpose(2, 1, 0).reshape(13, -1).copy()
        self._breadths = np.linalg.slogdet(spreads)[1]
        self._rarity = np.where(seatings < 1, _LOOSE_IS_RARER, 0)

    def _distances(self, logs: Floats) -> Floats:
        """Squared standard deviations, by reading, seating and label."""
        squares = (logs[:, :, None] * logs[:, None]).reshape(-1, 9)
        terms = np.concatenate([squares, logs, np.ones((len(logs), 1))], axis=1)
        distances: Floats = terms @ self._weights
        return distances.reshape(len(logs), len(self._rarity), len(self.labels))

    def seated_misfits(self, logs: Floats) -> Floats:
        """Squared standard deviations from each label, fully seated."""
        return self._distances(logs)[:, 0]

    def judge(self, logs: Floats, lead: float | Floats = GUESS_LEAD) -> Classified:
        each = np.arange(len(logs))
        distances = self._distances(logs)
        misfits = distances[:, 0] + self._breadths
        nearest = misfits.argmin(axis=1)
        own = np.maximum(distances[each, 0, nearest], 0)
        rivalry = (distances + self._rarity).min(axis=1) + self._breadths
        sure = own < _GATE
        if np.count_nonzero(bare := nearest == self.empty):
            # Any peg that is barely in lies near the empty hole, so only seated pegs are its rivals.
            rivalry[bare] = misfits[bare]
            sure[bare] &= own[bare] < distances[bare][:, _PLAINLY_IN].min(axis=(1, 2)) + _LOOSE_IS_RARER
        rivalry[each, nearest] = np.inf
        rivals = rivalry.argmin(axis=1)
        ahead = (rivalry[each, rivals] - misfits[each, nearest]) / (lead * (1 + own / _TAILS))
        sureness = np.maximum(np.minimum(1 - own / (2 * _GATE), ahead / 2), 0)
        return Classified(np.where(sure & (ahead > 1), nearest, REFUSED), nearest, rivals, sureness)

    def apart(self) -> Floats:
        """Standard deviations between each two labels."""
        gaps = self.means[:, None] - self.means
        shared = np.linalg.inv((self.spreads[:, None] + self.spreads) / 2)
        distances: Floats = np.sqrt(np.einsum("abi,abij,abj->ab", gaps, shared, gaps))
        return distances
