"""Light that leaks from a hole into those beside it: measuring that, and taking it out of the readings.

A level is a share of the hole's own empty reading. A row's leaks are the shares between its holes.
"""

import numpy as np

from mastermind_hw.board.inputs import Floats

MOST_LEAK = 0.08  # beyond this, a neighbour that cannot be read leaves too much unknown
PROBE_PLACES = (2, 4)  # pegs here and none beside them show every leak of a row
_LEAST_LEAK = 0.008  # less is the measurement's own error
_ROUNDS = 8


def unmixed(levels: Floats, leaks: Floats) -> Floats:
    """What each hole of these rows would read if no light came from its neighbours."""
    return apply_unmixing(unmixing(leaks), levels)


def _mixing(leaks: Floats) -> Floats:
    mixing = np.tile(np.eye(leaks.shape[1] + 1), (len(leaks), 1, 1))
    gaps = np.arange(leaks.shape[1])
    mixing[:, gaps, gaps + 1] = mixing[:, gaps + 1, gaps] = leaks
    return mixing


def unmixing(leaks: Floats) -> Floats:
    """For each row, the matrix that undoes its leaks."""
    mixing = _mixing(leaks)
    inverse: Floats = np.linalg.inv(mixing / mixing.sum(axis=2, keepdims=True))
    return inverse


def apply_unmixing(matrices: Floats, levels: Floats) -> Floats:
    own: Floats = (matrices @ levels.reshape(*matrices.shape[:2], -1)).reshape(levels.shape)
    return own


def leaks_in(levels: Floats) -> Floats:
    """From one row with pegs in `PROBE_PLACES`. The third hole sees two leaks, which are taken as equal."""
    leaks = np.zeros(len(levels) - 1)
    for _ in range(_ROUNDS):
        # Past the limit only the size matters, and the inverse would grow unsteady.
        contrast = unmixed(levels, np.minimum(leaks, 3 * MOST_LEAK)[None]) - 1
        for place in range(0, len(levels), 2):
            beside = [other for other in (place - 1, place + 1) if 0 <= other < len(levels)]
            pegs = contrast[beside].sum(axis=0)
            # The leak, over all the light of the empty hole.
            seen = (levels[place] - 1) @ pegs / (pegs @ pegs)
            leaks[[min(place, other) for other in beside]] = np.clip(
                seen / max(1 - len(beside) * seen, 1e-3), 0, 1
            )
    return np.where(leaks < _LEAST_LEAK, 0, leaks)
