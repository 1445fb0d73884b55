"""Keeps the code's holes from every page; `row_secrecy` adapts that to a code in a row.

`onlookers` then keeps a code that is being set from all pages but the one that sets it.
All this runs on the loop's thread. The server gets the `Snapshot` that comes out, and never the sight or the
world, so neither a message's size nor its timing can depend on what was taken out here.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from mastermind_hw.app.view import View
from mastermind_hw.board.frame import Leds, Shield
from mastermind_hw.board.holes import ALL_HOLES, CODE_ROW, Hole, holes_of
from mastermind_hw.board.inputs import Button, Floats
from mastermind_hw.board.pegs import Seen, Unclear
from mastermind_hw.controller.notices import Notice
from mastermind_hw.controller.status import Status
from mastermind_hw.errors import BadInput
from mastermind_hw.rules.match import Phase
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.sensing.optical.calibration.plan import PegTask
from mastermind_hw.settings.schema import Settings

# In place of a peg. No colour's name begins with a question mark.
HIDDEN = "?hidden"
DEAD = "?dead"
if TYPE_CHECKING:
    from mastermind_hw.simulator.physics.world import World

SETTLING_S = 1.0  # for which a reading may be of a peg that has gone
_LOCKED = (Phase.GUESS, Phase.KEYS)


class SimulatorSnapshot(NamedTuple):
    """What only a simulated board can tell."""

    pegs: tuple[str, ...]  # one for each physical hole
    half_seated: frozenset[Hole]
    duties: Leds | None  # as sent down the strip; None where the scene's LEDs stand in
    opening: float
    tone: int
    down: frozenset[Button]


class Snapshot(NamedTuple):
    """All that the page may know of the console after one step."""

    fields: Mapping[str, Any]
    status: Status
    leds: Leds
    tone: int
    task: PegTask | None
    verdict: str
    seen: tuple[str, ...]  # one for each physical hole
    counts: Floats  # NaN where withheld
    sureness: Floats  # likewise
    simulated: SimulatorSnapshot | None
    setter: Literal["this", "another"] | None = None  # which page is setting the code
    refused: bool = False  # the last calibration was
    faults: Mapping[str, object] = {}  # of a simulated console


class Secrecy:
    """Makes snapshots, and keeps the page's hands from a locked code."""

    _OUT_OF_REACH = "The code is locked, and stays under the shield until the reveal."

    def __init__(self, settings: Settings) -> None:
        self.holes = holes_of(settings.sensors.physical_row(CODE_ROW), settings.board.size)  # the code's
        # Simulated holes that may hold a peg of a code that was never revealed, such as an abandoned one.
        self.sealed = frozenset(self.holes)
        self._calibrated_in: tuple[int, int] | None = None  # the game and row, for as long as that row lasts
        self._was_revealed = False

    def seal(self, view: View) -> None:
        self.sealed = frozenset(self.holes)

    def may_reach(self, view: View, hole: Hole) -> bool:
        """Whether hands may touch a hole. Under a locked code, `code-changed` would confirm each guess."""
        return hole.row != CODE_ROW or view.status.phase not in _LOCKED

    def reach(self, view: View, holes: Sequence[Hole]) -> None:
        """Hands are about to replace or take whatever these holes hold."""
        if not all(self.may_reach(view, hole) for hole in holes):
            raise BadInput(self._OUT_OF_REACH)
        self.sealed = self.sealed.difference(holes)

    def snapshot(self, view: View, world: "World | None") -> Snapshot:
        sight = view.sight
        shown = self._shown_in_simulator(view, world) if world else self._shown_on_real_board(view)
        seen = [_named(held) for held in sight.seen]
        counts, sureness = sight.counts.astype(float), sight.sureness.astype(float)
        for hole in self.holes:
            if self._lags(sight.seen[hole.slot], shown.get(hole)):
                counts[hole.slot] = sureness[hole.slot] = np.nan
                if isinstance(sight.seen[hole.slot], str):
                    seen[hole.slot] = HIDDEN
        hidden = {hole.slot for hole in self._unread(view, world, shown)}
        for slot in hidden | self._may_read_a_secret(view, world, hidden):
            seen[slot] = DEAD if seen[slot] == DEAD else HIDDEN
            counts[slot] = sureness[slot] = np.nan
        _drop_stale_figures(view, counts, sureness)
        if not world and self._code_may_move(view):
            # All counts are renewed whenever any peg moves, which would tell how many the code has.
            counts[:] = sureness[:] = np.nan
        simulated = simulator_snapshot(world, set(self.holes).difference(shown)) if world else None
        scene = view.scene
        return Snapshot(
            *(view.fields(), view.status, scene.leds, scene.tone, view.task, view.verdict),
            *(tuple(seen), counts, sureness, simulated),
        )

    def _unread(self, view: View, world: "World | None", shown: Mapping[Hole, str]) -> set[Hole]:
        """The code's holes of which no reading is given."""
        return set(self.holes).difference(shown)

    def _lags(self, seen: Seen, shown: str | None) -> bool:
        """A reading that is not of the peg on show may be of a secret one."""
        return seen != shown

    def _code_may_move(self, view: View) -> bool:
        """It is being set, or is taken out for a calibration and put back before the next row."""
        match = view.status.match
        turn = (match.game.number, match.game.row) if match else None
        self._calibrated_in = turn if view.task or turn == self._calibrated_in else None
        return view.status.phase is Phase.CODE or self._calibrated_in is not None

    def _code_is_lifted_out(self, view: View) -> bool:
        return calibrates_in_a_match(view)

    def _lying(self, world: "World") -> dict[Hole, str]:
        return {hole: peg.colour if (peg := world.holes.pegs.get(hole)) else EMPTY for hole in self.holes}

    def _shown_in_simulator(self, view: View, world: "World") -> dict[Hole, str]:
        lying = self._lying(world)
        # What is sealed later in the reveal is the beginning of the next code.
        opens, self._was_revealed = _is_revealed(view) and not self._was_revealed, _is_revealed(view)
        if view.status.phase in _LOCKED:
            self.seal(view)
        elif opens or set(lying.values()) == {EMPTY}:
            self.sealed = frozenset()
        return {hole: peg for hole, peg in lying.items() if hole not in self.sealed}

    def _shown_on_real_board(self, view: View) -> dict[Hole, str]:
        """Only what is left of the revealed code: any other peg may be the beginning of the next."""
        code = view.status.match.game.code if view.status.match and _is_revealed(view) else None
        if not code or len(code) != len(self.holes):
            return {}
        read = {hole: view.sight.seen[hole.slot] for hole in self.holes}
        pairs = zip(read.values(), code, strict=True)
        if any(seen not in (peg, EMPTY, Unclear.DEAD, Unclear.MOVING) for seen, peg in pairs):
            return {}
        return {hole: seen for hole, seen in read.items() if isinstance(seen, str)}

    def _may_read_a_secret(self, view: View, world: "World | None", hidden: set[int]) -> set[int]:
        """The slots whose readings may be of a hidden one's hole, although it is not their own."""
        if not world:
            told = (doubt for doubt in view.sight.doubts if doubt.shown)
            return {doubt.hole.slot for doubt in told if doubt.partner and doubt.partner.slot in hidden}
        # A code that was just lifted out lingers in the readings, and a leak carries it along the row.
        whole_row = self._code_is_lifted_out(view) or (hidden and world.holes.faults.leak)
        if whole_row:
            hidden = {hole.slot for hole in self.holes}
        cables = enumerate(world.holes.faults.cables())
        return {slot for slot, sensor in cables if sensor in hidden or (whole_row and slot in hidden)}


def code_is_locked(view: View) -> bool:
    """Also while a calibration interrupts the match."""
    return bool(view.status.match and view.status.match.code_is_locked)


def calibrates_in_a_match(view: View) -> bool:
    return bool(view.task and view.status.match)


def _is_revealed(view: View) -> bool:
    """After a restart the shield stays shut in `reveal` if the next code may be under it."""
    return view.status.phase is Phase.REVEAL and view.status.shield is Shield.OPEN


def _named(seen: Seen) -> str:
    return f"?{seen.value}" if isinstance(seen, Unclear) else seen


def _drop_stale_figures(view: View, counts: Floats, sureness: Floats) -> None:
    """Sensing keeps a hole's last figures after they have ceased to mean anything."""
    alert = view.status.alert
    unlinked = bool(alert and alert.notice is Notice.LINK_LOST)
    silent = [unlinked or seen is Unclear.DEAD for seen in view.sight.seen]
    counts[silent] = sureness[silent] = np.nan
    sureness[[hole.slot for hole in view.status.doubted]] = np.nan
    if not view.status.calibrated:
        sureness[:] = np.nan


def simulator_snapshot(world: "World", hidden: set[Hole]) -> SimulatorSnapshot:
    holes = world.holes
    in_view = {hole: peg for hole, peg in holes.pegs.items() if hole not in hidden}
    colours = {hole: peg.colour for hole, peg in in_view.items()} | dict.fromkeys(hidden, HIDDEN)
    return SimulatorSnapshot(
        tuple(colours.get(hole, EMPTY) for hole in ALL_HOLES),
        frozenset(hole for hole, peg in in_view.items() if peg.seating < 1),
        world.chain.leds,
        world.shield.opening,
        world.tone,
        frozenset(world.down),
    )
