"""How far each label may stray later, beyond what its few training rows show."""

from itertools import groupby

import numpy as np

from mastermind_hw.board.inputs import Flags, Floats
from mastermind_hw.sensing.optical.palette import Indices, scatter

FEWEST_PLACEMENTS = 3
_LONGEST_BY_HAND = 3  # rows; a longer run of one label is a logger's burst, of a peg that nobody moved
STILL = 0.005  # placing a peg again moves its levels by more than this

# About what whole public recordings scatter by, though ten consecutive rows of them show far less.
_BRIGHTNESS, _TINT = 0.35, 0.1

# In squared standard deviations of the wider scatter.
_LEAD = 2.0
_OFF_CENTRE = 2.5  # times its distance from its own label, a reading must be from every other


def of_one_placement(taught: Indices, spreads: Floats, grains: Floats) -> Flags:
    """For each label, whether its rows fail to show that the peg was placed again and again."""
    placements = np.zeros(len(spreads))
    for label, run in groupby(taught.tolist()):
        rows = len(list(run))
        placements[label] += rows if rows <= _LONGEST_BY_HAND else 1
    # Shuffling a burst does not make placements of it.
    moved = np.trace(spreads - 2 * grains, axis1=1, axis2=2).mean() > 3 * STILL**2
    single: Flags = (placements < FEWEST_PLACEMENTS) | ~moved
    return single


def widening(pooled: Floats) -> Floats:
    """The covariance that other placements may add to that of a single one."""
    # Rows whose tint already scatters widely have shown what placing does to it.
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
        # No build could afford this lead over the empty hole: a dark peg differs from it in brightness only.
        leads[:, empty] = leads[nearest == empty] = 0
    could: Flags = wide < _OFF_CENTRE * wide[each, nearest, None] + leads
    could[each, nearest] = False
    return could
