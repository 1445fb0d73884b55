"""Stores counts as changes from each hole's last reading, which compress to half the size.

A shadow moves all counts alike, so red's change is taken off green's and blue's, and all three off clear's.
"""

from collections.abc import Sequence

from mastermind_hw.board.holes import HOLE_COUNT

Changes = tuple[str, list[float]]  # a bit for each slot, in hexadecimal; then four numbers for each


class CountChanges:
    """Turns one recording's counts into changes, or back. Use a new one after each `TrackerMemory`."""

    def __init__(self) -> None:
        self._last: list[Sequence[float]] = [(0, 0, 0, 0)] * HOLE_COUNT

    def encode(self, counts: Sequence[Sequence[float]]) -> Changes:
        """Encodes rows of a slot and its four counts, which must be sorted by slot."""
        holes, numbers = 0, list[float]()
        for slot, *four in counts:
            red, green, blue, clear = (
                new - old for new, old in zip(four, self._last[int(slot)], strict=True)
            )
            numbers += (red, green - red, blue - red, clear - red - green - blue)
            holes, self._last[int(slot)] = holes | 1 << int(slot), four
        return f"{holes:x}", numbers

    def decode(self, changes: Changes) -> list[tuple[float, ...]]:
        """Raises ValueError."""
        holes, numbers, counts = int(changes[0], 16), changes[1], []
        slots = [slot for slot in range(HOLE_COUNT) if holes >> slot & 1]
        for slot, red, green, blue, clear in zip(slots, *(numbers[at::4] for at in range(4)), strict=True):
            steps = (red, red + green, red + blue, 3 * red + green + blue + clear)
            self._last[slot] = [old + step for old, step in zip(self._last[slot], steps, strict=True)]
            counts.append((slot, *self._last[slot]))
        return counts
