"""Secrecy where the code is laid in a guess row, whose holes are secret at one time and open at another."""

from collections.abc import Mapping
from math import inf
from typing import TYPE_CHECKING

import numpy as np

from mastermind_hw.app.view import View
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.pegs import Seen, Unclear
from mastermind_hw.rules.match import Phase
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.settings.schema import Settings
from mastermind_hw.web.secrecy import SETTLING_S, Secrecy, Snapshot, code_is_locked

if TYPE_CHECKING:
    from mastermind_hw.simulator.physics.world import World


class RowSecrecy(Secrecy):
    """For `[sensors] code = "row"`. The simulated row is sealed as a whole, and leaves as a whole."""

    _OUT_OF_REACH = "The code is locked; move it behind the shield first."

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.sealed = frozenset()
        self.settles_at = -inf  # until then, the readings may still be of the sealed pegs
        self._was_locked: bool | None = None  # None before the first view
        self._stale: set[Hole] = set()  # these have not been read clearly since they were secret
        self._unused: set[Hole] = set()  # these have held no peg since then
        self._has_read_a_secret = False

    def seal(self, view: View) -> None:
        super().seal(view)
        self.settles_at, self._has_read_a_secret = view.now + SETTLING_S, True

    def follow(self, view: View, world: "World") -> None:
        """Seals the row at the lock, and at the start if what lies there may be a code."""
        locked, holds_pegs = _locked_in_the_row(view), any(hole in world.holes.pegs for hole in self.holes)
        left_there = self._was_locked is None and view.status.code_in_row and holds_pegs
        if left_there or (locked and not self._was_locked):
            self.seal(view)
        self._was_locked = locked
        if self.sealed:
            self.settles_at = view.now + SETTLING_S

    def may_reach(self, view: View, hole: Hole) -> bool:
        return hole not in self.holes or bool(view.task) or not _locked_in_the_row(view)

    def snapshot(self, view: View, world: "World | None") -> Snapshot:
        snapshot, status = super().snapshot(view, world), view.status
        # The counts of a hole at rest are those of the moment when the code left it.
        empty = {hole for hole in self._unused if view.sight.seen[hole.slot] in (EMPTY, Unclear.MOVING)}
        self._unused = self._stale | empty
        for hole in self._unused:
            snapshot.counts[hole.slot] = snapshot.sureness[hole.slot] = np.nan
        # Sensing learns the day's light from the code's pegs too, and that shows in every later sureness.
        if self.sealed or _locked_in_the_row(view):
            self._has_read_a_secret = True
        elif status.phase is Phase.REVEAL:
            self._has_read_a_secret = False
        if self._has_read_a_secret:
            snapshot.sureness[:] = np.nan
        return snapshot

    def _shown_in_simulator(self, view: View, world: "World") -> dict[Hole, str]:
        self.follow(view, world)
        return {} if self.sealed else self._lying(world)

    def _shown_on_real_board(self, view: View) -> dict[Hole, str]:
        seen = {} if view.status.code_in_row else {hole: view.sight.seen[hole.slot] for hole in self.holes}
        return {hole: peg for hole, peg in seen.items() if isinstance(peg, str)}

    def _unread(self, view: View, world: "World | None", shown: Mapping[Hole, str]) -> set[Hole]:
        """A dead or frozen sensor keeps the counts of the code's peg long after that has left."""
        if view.now < self.settles_at if world else view.status.code_in_row:
            self._stale = set(self.holes)
        else:
            self._stale -= {hole for hole, peg in shown.items() if view.sight.seen[hole.slot] == peg}
        return set(self._stale)

    def _lags(self, seen: Seen, shown: str | None) -> bool:
        return False  # `_unread` has every hole whose reading could be of a code

    def _code_may_move(self, view: View) -> bool:
        return view.status.code_in_row

    def _code_is_lifted_out(self, view: View) -> bool:
        return False  # it goes behind the shield for good


def _locked_in_the_row(view: View) -> bool:
    return view.status.code_in_row and code_is_locked(view)
