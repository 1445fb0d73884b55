"""Leaves out guesses that must split the codes just as a lower-numbered guess does."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from mastermind_hw.solver.codes import CodeSpace, Numbers, code_space
from mastermind_hw.solver.played_rows import Guess

# With fewer codes left, trying a guess costs less than finding an equivalent one.
_WORTH_SWAPPING_HOLES = 128


def recolouring(
    sources: Iterable[Guess], targets: Iterable[Guess], order: Sequence[int]
) -> dict[int, int] | None:
    """The one-to-one change of symbols that turns sources into targets, hole h coming from `order[h]`."""
    change: dict[int, int] = {}
    for source, target in zip(sources, targets, strict=True):
        for hole, symbol in zip(order, target, strict=True):
            if change.setdefault(source[hole], symbol) != symbol:
                return None
    return change if len(set(change.values())) == len(change) else None


def distinct_guesses(space: CodeSpace, played: Sequence[Guess], codes: Numbers) -> Numbers:
    """The guesses worth trying, in rising order. The lowest of each set of equivalent guesses is included."""
    possible = space.amounts.take(codes, 1).max(1).tolist()
    used = {symbol for guess in played for symbol in guess}
    excluded = tuple(symbol for symbol in range(space.symbols) if not possible[symbol])
    unplayed = tuple(symbol for symbol in range(space.symbols) if possible[symbol] and symbol not in used)
    kept = _distinct_in_symbols(space.symbols, space.holes, excluded[1:], unplayed if unplayed[1:] else ())
    guesses = np.flatnonzero(np.unpackbits(kept, count=space.size).view(bool))
    return _distinct_in_holes(space, played, guesses) if len(codes) > _WORTH_SWAPPING_HOLES else guesses


@lru_cache(maxsize=128)
def _distinct_in_symbols(
    symbols: int, holes: int, needless: tuple[int, ...], unplayed: tuple[int, ...]
) -> NDArray[np.uint8]:
    """One excluded symbol stands for all, and unplayed ones come in rising order. A bit for each guess."""
    space = code_space(symbols, holes)
    kept = ~space.amounts[list(needless)].any(0)
    for earlier, later in pairwise(unplayed):
        seen = np.zeros(space.size, bool)
        for pegs in space.pegs:
            kept &= seen | (pegs != later)
            seen |= pegs == earlier
    return np.packbits(kept)


def _distinct_in_holes(space: CodeSpace, played: Sequence[Guess], guesses: Numbers) -> Numbers:
    """Two holes are alike if swapping them, and perhaps their symbols too, changes no row played."""
    for left, right in combinations(range(space.holes), 2):
        order = list(range(space.holes))
        order[left], order[right] = right, left
        change = recolouring(played, played, order)
        if change is not None:
            recoloured = np.array([change.get(symbol, symbol) for symbol in range(space.symbols)])
            twins = space.place_values @ recoloured[space.pegs.take(guesses, 1)[order]]
            guesses = guesses[guesses <= twins]
    return guesses
