"""Estimates how far later readings of a label may scatter, beyond what its few training rows show."""

from itertools import groupby

import numpy as np

from mastermind_hw.board.inputs import Flags, Floats
from mastermind_hw.sensing.optical.palette import Indices, scatter

FEWEST_PLACEMENTS = 3
_LONGEST_MANUAL_RUN = 3  # rows; a longer run of one label is taken as a burst from a peg that nobody moved
LEAST_PLACEMENT_SCATTER = 0.005  # placing a peg again moves its levels by more than this

# The typical scatter of whole public recordings. Ten consecutive rows of them show far less.
_BRIGHTNESS, _TINT = 0.35, 0.1

_LEAD = 2.0  # the nearest label's least margin, in squared standard deviations of the wider scatter
_OFF_CENTRE = 2.5  # other labels must be this many times farther away than the nearest


def of_one_placement(taught: Indices, spreads: Floats, rounding_noise: Floats) -> Flags:
    """For each label, whether its rows look like one placement of the peg rather than several."""
    placements = np.zeros(len(spreads))
    for label, run in groupby(taught.tolist()):
        rows = len(list(run))
        placements[label] += rows if rows <= _LONGEST_MANUAL_RUN else 1
    # Rows that hardly vary come from one placement, in whatever order they stand.
    moved = np.trace(spreads - 2 * rounding_noise, axis1=1, axis2=2).mean() > 3 * LEAST_PLACEMENT_SCATTER**2
    single: Flags = (placements < FEWEST_PLACEMENTS) | ~moved
    return single


def widening(pooled: Floats) -> Floats:
    """The covariance that other placements may add to that of a single one."""
    # If the rows' tint already scatters widely, less needs to be added.
    tint_shown = (np.trace(pooled) - pooled.sum() / 3) / 2
    return scatter(_BRIGHTNESS, np.sqrt(max(_TINT**2 - tint_shown, 0)))


def distances(logs: Floats, means: Floats, spreads: Floats) -> Floats:
    """Squared standard deviations, by reading and label."""
    misses = logs - means[:, None]
    squares: Floats = ((misses @ np.linalg.inv(spreads)) * misses).sum(axis=2).T
    return squares


def contested(wide: Floats, nearest: Indices, empty: int | None) -> Flags:
    """By reading and label, whether that label could be the true one. `wide` is from `distances`."""
    each = np.arange(len(nearest))
    leads = np.full(wide.shape, _LEAD)
    if empty is not None:
        # No margin over the empty hole: dark pegs differ from it only in brightness, and would all fail.
        leads[:, empty] = leads[nearest == empty] = 0
    could: Flags = wide < _OFF_CENTRE * wide[each, nearest, None] + leads
    could[each, nearest] = False
    return could
