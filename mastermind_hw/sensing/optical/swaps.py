"""Detects swapped sensor cables. Each sensor has its own gains, so its readings can be recognised."""

from collections import deque
from typing import NamedTuple

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT, KEY_COUNT
from mastermind_hw.board.inputs import Flags, Floats
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.leak import between_holes
from mastermind_hw.sensing.optical.palette import Indices
from mastermind_hw.sensing.optical.settling import beyond

# As shares of an empty hole's counts.
_MATCH = 0.012  # a key LED beside the hole can change a reading by nearly this
_DIFFERENT = 0.008
_CHANGE = 0.01
_EXACT = 0.004
_MIN_PEG_STEP = 0.1  # the least that a peg changes a reading by
_AT_ONCE_S = 0.8  # the code's holes are read only in flashes, so one of the two may be this late
_MAX_CHANGES = 24  # more at once mean that the light has changed, or that the board is being cleared
_MAX_PEGS_AT_ONCE = 4  # among more, some two would match by chance


def _gaps(counts: Floats, others: Floats, empties: Floats) -> Floats:
    gaps: Floats = (np.abs(counts[:, None] - others) / empties[:, None]).max(axis=2)
    return gaps


def _pairs(slots: Indices, found: Flags) -> list[tuple[int, int]]:
    ones, others = (found & (slots[:, None] != slots)).nonzero()
    return list(zip(slots[ones].tolist(), slots[others].tolist(), strict=True))


def _both_ways(gaps: Floats, own: Floats) -> Flags:
    across = np.maximum(gaps, gaps.T)
    found: Flags = (across < _MATCH) & (np.minimum.outer(own, own) > 2 * across + _DIFFERENT)
    return found


def crossed(slots: Indices, counts: Floats, former: Floats, empties: Floats) -> list[tuple[int, int]]:
    """The pairs of slots of which each now reads what the other did, and plainly not what it did itself."""
    gaps = _gaps(counts, former, empties)
    return _pairs(slots, _both_ways(gaps, gaps.diagonal()))


def _one_way(slots: Indices, gaps: Floats, own: Floats, was_empty: Flags, empty: Flags) -> Flags:
    """Swaps in which only one reading can be matched, because the other hole got a peg meanwhile."""
    takes = (gaps < _MATCH) & (own[:, None] > 2 * gaps + _DIFFERENT) & (own > _MIN_PEG_STEP)
    hidden = slots >= KEY_COUNT  # no hand or LED reaches there
    exactly: Flags = (
        (gaps < _EXACT) & (own[:, None] > _DIFFERENT) & (own > _MIN_PEG_STEP) & np.outer(hidden, hidden)
    )
    if len(set(slots[own > _MIN_PEG_STEP])) > _MAX_PEGS_AT_ONCE:
        return exactly
    # A peg that is moved from hole to hole looks the same, but leaves one of them with its own empty reading.
    # So do pegs that change places in a row that is used again, but there no hole was empty.
    found: Flags = exactly | (takes & np.outer(was_empty & ~empty, ~empty))
    return found


class _Change(NamedTuple):
    at: float
    slot: int
    former: Floats
    was_empty: bool


class SwapWatch:
    """Finds two holes that exchange their readings at one moment, which moving pegs cannot cause."""

    def __init__(self, calibration: Calibration) -> None:
        self._empties, self._leaks = calibration.empty_counts, between_holes(calibration.leak_table)
        self._counts = np.zeros((HOLE_COUNT, 4))
        self._changes: deque[_Change] = deque()
        self._empty = np.zeros(HOLE_COUNT, dtype=np.bool_)

    def step(self, now: float, counts: Floats, at_rest: Flags, empty: Flags) -> list[tuple[int, int]]:
        (changed,) = (at_rest & beyond(np.abs(counts - self._counts) / self._empties, _CHANGE)).nonzero()
        if not len(changed):
            return []
        while self._changes and self._changes[0].at < now - _AT_ONCE_S:
            self._changes.popleft()
        if len(changed) <= _MAX_CHANGES:
            self._changes.extend(
                _Change(now, slot, self._counts[slot].copy(), self._empty[slot]) for slot in changed.tolist()
            )
        self._counts[changed], self._empty[changed] = counts[changed], empty[changed]
        if not 2 <= len(self._changes) <= 2 * _MAX_CHANGES:
            return []
        _, slots, former, was_empty = map(np.array, zip(*self._changes, strict=True))
        gaps = self._gaps_to_former(slots, former)
        if not _pairs(slots, gaps < _MATCH):
            return []  # the usual case: no hole reads what another did
        own = gaps.diagonal()
        # Sensors with nearly the same gains are left out: a peg moved between them would look like a swap.
        unlike = _gaps(*[self._empties[slots]] * 3) >= _MATCH
        return _pairs(
            slots, unlike & (_both_ways(gaps, own) | _one_way(slots, gaps, own, was_empty, empty[slots]))
        )

    def _gaps_to_former(self, slots: Indices, former: Floats) -> Floats:
        """The distance from each hole's reading to each earlier one, allowing for a neighbour's leak."""
        counts, empties = self._counts[slots], self._empties[slots]
        gaps, leaks = _gaps(counts, former, empties), self._leaks[slots[:, None], slots]
        for hole, beside in zip(*leaks.nonzero(), strict=True):
            leaked = leaks[hole, beside] * (counts[beside] - former[beside]) / empties[beside] * empties[hole]
            gaps[:, hole] = np.minimum(gaps[:, hole], _gaps(counts, former[hole] + leaked, empties)[:, 0])
        return gaps
