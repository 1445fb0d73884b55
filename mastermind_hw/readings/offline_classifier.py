from collections.abc import Sequence
from enum import Enum, auto
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np

from mastermind_hw.board.inputs import Flags, Floats
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.sensing.optical.hole_reader import BALANCE_WITHIN
from mastermind_hw.sensing.optical.palette import (
    LEAST_SCATTER,
    REFUSED,
    Classified,
    Indices,
    Palette,
    measured_scatter,
    scatter,
)

_EMPTY_LABELS = ("empty", EMPTY)
LEAST_PLACEMENT_SCATTER = 0.005  # placing a peg again moves its levels by more than this
_FEWEST_PLACEMENTS = 3
_LONGEST_MANUAL_RUN = 3  # rows; a longer run of one label is taken as a burst from a peg that nobody moved
# Rows of one placement do not show how a peg scatters. Another may be far brighter, but keeps its tint.
_UNSEEN_SCATTER = scatter(0.2, 0.02)
_HALF_A_COUNT = 0.5
_TRUSTED_FROM = 0.5  # a label that is not recognised in this share of its own readings is never given
_CLOSE_FROM = 0.3  # two labels are named when this share of one's readings cannot be told from the other
_FULL_SCALE = 65535
_ABSURD_COUNT = 1e12
_BATCH_SIZE = 20_000  # readings times labels, to bound the memory


class WhyUnsure(Enum):
    """Why a reading was given no label."""

    UNUSABLE = auto()
    UNBALANCED = auto()  # clear does not fit red, green and blue
    UNKNOWN = auto()  # far from everything that was learnt
    BETWEEN = auto()
    ONE_PLACEMENT = auto()  # another label could read so, if it scatters more than its rows show


class Naming(NamedTuple):
    """The classifier's result for one reading."""

    nearest: str
    rival: str
    unsure: WhyUnsure | None

    @property
    def label(self) -> str | None:
        return None if self.unsure else self.nearest


def means_empty(label: str) -> bool:
    return label.lower() in _EMPTY_LABELS


def _balances(counts: Floats) -> Floats:
    balances: Floats = np.log(np.maximum(counts[:, :3].sum(axis=1), 1e-9) / np.maximum(counts[:, -1], 1e-9))
    return balances


def usable(counts: Floats) -> Flags:
    """Which rows are usable: not blank, zero, negative, absurd, or at the top of a 16-bit range."""
    lit = (counts[:, :3].max(axis=1) > 0) & (counts[:, 3:] > 0).all(axis=1) & (counts.min(axis=1) >= 0)
    absurd = (counts >= _ABSURD_COUNT) | ((counts > 0) & (counts < 1 / _ABSURD_COUNT))
    flags: Flags = lit & ~(absurd | (counts == _FULL_SCALE)).any(axis=1)
    return flags


def _of_one_placement(taught: Indices, spreads: Floats) -> Flags:
    """For each label, whether its rows look like one placement of the peg rather than several."""
    placements = np.zeros(len(spreads))
    for label, run in groupby(taught.tolist()):
        rows = len(list(run))
        placements[label] += rows if rows <= _LONGEST_MANUAL_RUN else 1
    # Rows that hardly vary come from one placement, in whatever order they stand.
    moved = np.trace(spreads, axis1=1, axis2=2).mean() > 3 * LEAST_PLACEMENT_SCATTER**2
    single: Flags = (placements < _FEWEST_PLACEMENTS) | ~moved
    return single


class OfflineClassifier:
    """Classifies one sensor's readings from labelled ones, without a board to measure the current light.

    Counts are red, green, blue and perhaps clear, in any one unit; all must be `usable`. Rows are in the
    order in which they were taken, which shows whether the pegs were placed more than once.
    """

    def __init__(self, labels: Sequence[str], counts: Floats) -> None:
        self.labels = tuple(dict.fromkeys(labels))
        index_of = {label: index for index, label in enumerate(self.labels)}
        taught = np.array([index_of[label] for label in labels])
        # The rounding step. Readings that are scaled to 1 need a smaller one than whole counts do.
        self._rounding = min(_HALF_A_COUNT, counts[:, :3].max() / 200)
        logs = self._logs(counts)
        empty = next((at for at, label in enumerate(self.labels) if means_empty(label)), None)
        means, spreads = measured_scatter(taught, logs, empty)
        rounding_noise = np.eye(3) * (self._rounding / np.exp(means))[:, None] ** 2
        self.of_one_placement = _of_one_placement(taught, spreads - 2 * rounding_noise)
        floors = np.where(self.of_one_placement[:, None, None], _UNSEEN_SCATTER, LEAST_SCATTER)
        seated = not self.of_one_placement[np.arange(len(means)) != empty].any()
        self.palette = Palette(self.labels, means, spreads + rounding_noise + floors, empty, seated=seated)
        self._balance: tuple[float, float] | None = None
        if counts.shape[1] > 3:
            balances = _balances(counts)
            self._balance = (balances.min() - BALANCE_WITHIN, balances.max() + BALANCE_WITHIN)
        self._classify_training_rows(logs, taught)

    def _logs(self, counts: Floats) -> Floats:
        return np.log(np.fmax(counts[:, :3], 0) + self._rounding)

    def _batches(self, rows: Floats) -> list[Floats]:
        return np.array_split(rows, 1 + len(rows) * len(self.labels) // _BATCH_SIZE)

    def _classify_training_rows(self, logs: Floats, taught: Indices) -> None:
        judged = map(self.palette.judge, self._batches(logs))
        verdicts = Classified(*map(np.concatenate, zip(*judged, strict=True)))
        size = len(self.labels)
        sizes = np.bincount(taught)
        right = verdicts.labels == taught
        self._trusted = np.bincount(taught, right) >= _TRUSTED_FROM * sizes
        mistaken = np.zeros((size, size))
        blamed = np.where(verdicts.nearest == taught, verdicts.rivals, verdicts.nearest)
        np.add.at(mistaken, (taught[~right], blamed[~right]), 1)
        close = mistaken >= _CLOSE_FROM * sizes[:, None]
        close[~self._trusted, mistaken[~self._trusted].argmax(axis=1)] = True
        self.too_close = [
            (self.labels[a], self.labels[b])
            for a, b in combinations(range(size), 2)
            if close[a, b] or close[b, a]
        ]
        self.never_given = [
            label for label, trusted in zip(self.labels, self._trusted, strict=True) if not trusted
        ]

    def read(self, counts: Floats) -> list[str | None]:
        """A label for each reading, or None. Each is judged alone, so their order makes no difference."""
        return [naming.label for naming in self.explain(counts)]

    def explain(self, counts: Floats) -> list[Naming]:
        """As `read`, with the reasons."""
        return [naming for batch in self._batches(counts) for naming in self._explain(batch)]

    def _explain(self, counts: Floats) -> list[Naming]:
        good = usable(counts)
        counts = np.where(good[:, None], counts, 1.0)
        verdicts = self.palette.judge(self._logs(counts))
        nearest, rivals = verdicts.nearest, verdicts.rivals
        refused = (verdicts.labels == REFUSED) | ~self._trusted[nearest]
        causes = {
            WhyUnsure.UNUSABLE: ~good,
            WhyUnsure.UNBALANCED: self._unbalanced(counts),
            WhyUnsure.UNKNOWN: ~verdicts.known,
            WhyUnsure.ONE_PLACEMENT: refused & self.of_one_placement[rivals],
            WhyUnsure.BETWEEN: refused,
        }
        reasons = (*causes, None)
        firsts = np.argmax([*causes.values(), np.ones(len(counts))], axis=0)
        return [
            Naming(self.labels[one], self.labels[other], reasons[first])
            for one, other, first in zip(nearest.tolist(), rivals.tolist(), firsts.tolist(), strict=True)
        ]

    def _unbalanced(self, counts: Floats) -> Flags:
        if not self._balance or counts.shape[1] <= 3:
            return np.zeros(len(counts), dtype=bool)
        balances = _balances(counts)
        return (balances <= self._balance[0]) | (self._balance[1] <= balances)
