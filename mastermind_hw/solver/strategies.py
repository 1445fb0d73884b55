"""How each strategy ranks a split of the codes. A rank is a whole number, and the lowest wins.

Every rank is at its lowest when a given number of parts are as even as they can be; the live search
relies on that to skip guesses.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mastermind_hw.solver.codes import CodeSpace, Numbers
from mastermind_hw.solver.partitions import Sizes
from mastermind_hw.solver.played_rows import Guess

# Codes left, and the mean guesses to break one of them, as measured in the stored trees. The last
# is a projection.
_MEASURED = {
    1: 1.0,
    2: 1.5,
    3: 1.69,
    5: 1.85,
    10: 2.05,
    20: 2.34,
    50: 2.70,
    100: 2.96,
    400: 3.53,
    5_000: 4.62,
    59_049: 5.75,
    1_000_000: 7.0,
}
Ranks = NDArray[np.int64]
Judge = Callable[[Sizes], Ranks]

# Whole numbers make ties exact, so that no order of adding can change a choice.
_SCALE = 2**20


def guesses_needed(most_codes: int) -> NDArray[np.float64]:
    """[n]: the guesses to break each of n codes, summed."""
    sizes = np.arange(most_codes + 1)
    means = np.interp(np.log(np.maximum(sizes, 1)), np.log(list(_MEASURED)), list(_MEASURED.values()))
    # One more code never costs less than the one before it did, so an even split is always the best.
    return np.maximum.accumulate(np.diff(sizes * means, prepend=0)).cumsum()


def rows_expected(space: CodeSpace, guess: Guess, codes: Numbers) -> float:
    """The mean number of rows to the win, this guess included."""
    sizes = [len(part) for _, part in space.parts(guess, codes)]
    return 1 + float(guesses_needed(len(codes))[sizes].sum()) / len(codes)


def _preferring_possible(costs: NDArray[np.integer], sizes: Sizes) -> Ranks:
    return np.asarray(2 * costs.astype(np.int64) - sizes[-1])


def _knuth(_codes: int) -> Judge:
    return lambda sizes: _preferring_possible(sizes.max(0), sizes)


def _most_parts(_codes: int) -> Judge:
    return lambda sizes: _preferring_possible((sizes == 0).sum(0, dtype=np.uint8), sizes)


def _entropy(codes: int) -> Judge:
    counts = np.arange(codes + 1)
    table = np.rint(counts * np.log2(np.maximum(counts, 1)) * _SCALE).astype(np.int64)
    return lambda sizes: _preferring_possible(table.take(sizes).sum(0), sizes)


def _fewest_rows(codes: int) -> Judge:
    table = np.rint(guesses_needed(codes) * _SCALE).astype(np.int64)
    return lambda sizes: _preferring_possible(table.take(sizes[:-1]).sum(0), sizes)


# Each is given the number of codes left.
JUDGES: dict[str, Callable[[int], Judge]] = {
    "best": _fewest_rows,
    "knuth": _knuth,
    "most-parts": _most_parts,
    "entropy": _entropy,
}
