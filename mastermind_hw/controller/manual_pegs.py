"""Colours that the players give by hand, for holes of the live row that cannot be read."""

from collections.abc import Collection, Mapping

from mastermind_hw.board.pegs import Pair
from mastermind_hw.controller.peg_state import StuckHole
from mastermind_hw.rules.terms import Pegs


class ManualPegs:
    """Those of one row, and the cursor that says which hole the buttons act on."""

    def __init__(self, for_a_code: bool) -> None:
        self.chosen: dict[int, str] = {}  # by place
        self.stuck: tuple[int, ...] = ()
        self.between: dict[int, Pair] = {}  # in the order in which `white` offers them
        self.cursor: int | None = None
        self._for_a_code = for_a_code
        self._holes: Mapping[int, StuckHole] = {}
        self._stepped = False

    def follow(self, holes: Mapping[int, StuckHole], wanted: Pegs | None) -> None:
        """Drops the colour of any hole that can be read again, or that may hold another peg by now.

        A code's colour outlasts a move, since its peg is read in another hole first and put in afterwards.
        `wanted` is the computer's guess, whose peg is offered first.
        """
        self.chosen = {
            place: symbol
            for place, symbol in self.chosen.items()
            if place in holes and (self._for_a_code or holes[place] == self._holes[place])
        }
        self._holes, self.stuck = holes, tuple(holes)
        self.between = {
            place: (pair[1], pair[0]) if wanted and wanted[place - 1] == pair[1] else pair
            for place, hole in holes.items()
            if (pair := hole.between)
        }
        if self.cursor not in holes:
            self.cursor = self.first_unchosen() or next(iter(holes), None)

    def first_unchosen(self) -> int | None:
        return next((place for place in self.stuck if place not in self.chosen), None)

    def step(self, symbols: tuple[str, ...], by: int) -> str | None:
        """Cycles the cursor's hole through its two symbols, or else all, and then through no choice."""
        assert self.cursor is not None
        ring = (None, *self.between.get(self.cursor, symbols))
        choice = ring[(ring.index(self.chosen.pop(self.cursor, None)) + by) % len(ring)]
        if choice:
            self.chosen[self.cursor] = choice
        self._stepped = True
        return choice

    def move_on(self, refused: Collection[int]) -> None:
        """After a refused `ok`, moves the cursor to the next of the places that it was refused for.

        Stepping a hole to no choice moves it to the very next, which is the way back to an earlier choice.
        """
        stepped, self._stepped = self._stepped, False
        if not self.cursor:
            return
        at = self.stuck.index(self.cursor) + stepped
        onward = self.stuck[at:] + self.stuck[:at]
        passed_over = stepped and self.cursor not in self.chosen
        self.cursor = next((place for place in onward if passed_over or place in refused), onward[0])
