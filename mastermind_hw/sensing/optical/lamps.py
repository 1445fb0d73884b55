"""When the sensors' lamps light the pegs, and when they go out so that the room's light is seen."""

from enum import Enum, auto

import numpy as np

from mastermind_hw.board.holes import CODE_ROW, KEY_COUNT, slots_of
from mastermind_hw.board.inputs import Flags, Floats
from mastermind_hw.sensing.optical.settling import NEVER, Settling
from mastermind_hw.sensing.source import Attention

DARK_EVERY = 10.0  # seconds between lamp-off readings, while nothing calls for one sooner
_LONGEST_WAIT = 0.6  # seconds; a sensor that gives no reading must not hold up the others
_LONGEST_READ_S = 0.35  # for the live row's reading before a proof of life
_SHORTEST_SPELL = 0.09
# A flash begins this long after the oldest reading did. With the slowest scan and the bridge's delay, a
# peg that moved just after that reading is then settled in 0.85 s.
_FLASH_AFTER = 0.34
_CIRCUITS = np.array([0, KEY_COUNT])  # where the holes of the guess rows begin, and those of the code
_LONGEST_STIR_S = 1.5  # seconds for which a hole that will not rest may keep its lamps on
_TICK_GAP_S = 0.1  # between two ticks: the simulator has jumped, or the program has stalled


class LampNeed(Enum):
    """What is wanted of a circuit of lamps."""

    LIGHT = auto()  # a verdict is near, or a peg is on its way
    DARK = auto()  # the room's light is in doubt
    PROOF = auto()  # a verdict, or an open hole, waits for a lamp-off reading
    STEADY = auto()
    FLASHES = auto()


class LampCircuit:
    """Whether one circuit of lamps is on."""

    def __init__(self) -> None:
        self.on = False
        self._since = 0.0

    def skip(self, seconds: float) -> None:
        """Leaves time in which the program did not run out of the current spell."""
        self._since += seconds

    def alternate(self, now: float, awaited: bool) -> LampNeed:
        """On and off in turn, each for as long as a reading under it is `awaited`."""
        stays = awaited and now - self._since < _LONGEST_WAIT
        return LampNeed.LIGHT if self.on == stays else LampNeed.PROOF

    def step(self, now: float, need: LampNeed, oldest_lit: float) -> bool:
        """`oldest_lit` is when the stalest lamp-on reading of the circuit began."""
        spell = now - self._since
        if need is LampNeed.LIGHT or need is LampNeed.STEADY:
            on = True
        elif need is LampNeed.PROOF:
            on = False
        elif self.on:
            on = oldest_lit < self._since - 1e-6 and spell < _LONGEST_WAIT
        elif need is LampNeed.DARK:
            on = spell > _LONGEST_WAIT
        else:
            on = spell > _SHORTEST_SPELL and now - oldest_lit > _FLASH_AFTER
        if on != self.on:
            self.on, self._since = on, now
        return on


def owes_proof(now: float, attention: Attention, settling: Settling, proved_at: Floats) -> bool:
    """Whether the live row has been read for a verdict, and has yet to show that its sensors are alive."""
    if attention.live_row is None or (since := attention.prove_since) is None:
        return False
    row = slots_of(attention.live_row)
    heard = ~settling.dead[row]
    read = settling.lit_at[row] >= since
    if not (read | ~heard).all() and now - since < _LONGEST_READ_S:
        return False
    # A sensor that has just fallen silent must not keep the others in the dark.
    return (
        bool((read & heard & (proved_at[row] < since)).any())
        and now - settling.lit_at[row].max() < _LONGEST_WAIT
    )


class LampSchedule:
    """What each circuit of lamps has to do."""

    def __init__(self, switched: bool) -> None:
        self._switched = switched
        self._lamps = (LampCircuit(), LampCircuit())
        self._then = 0.0
        self._stirred_until: list[float | None] = [None, None]
        self._dark_wanted = [NEVER, NEVER]  # a lamp-off reading begun from then on is due
        self._next_dark = NEVER

    @property
    def dark_is_due(self) -> bool:
        return self._switched and self._dark_wanted[0] != NEVER

    def hasten(self, now: float, seconds: float) -> None:
        """Brings the next routine lamp-off reading forward to within this time."""
        self._next_dark = min(self._next_dark, now + seconds)

    def stir(self, now: float, moving: Flags) -> None:
        for circuit, stirring in enumerate(np.logical_or.reduceat(moving, _CIRCUITS).tolist()):
            self._stirred_until[circuit] = (
                (self._stirred_until[circuit] or now + _LONGEST_STIR_S) if stirring else None
            )

    def want_dark(self, now: float, holes: Flags | None = None) -> None:
        """Asks for a lamp-off reading on the circuits of these holes, or on both if none are given."""
        wanted = [True, True] if holes is None else np.logical_or.reduceat(holes, _CIRCUITS).tolist()
        self._dark_wanted = [now if new else old for new, old in zip(wanted, self._dark_wanted, strict=True)]
        if wanted[0]:
            self._next_dark = now + DARK_EVERY

    def step(self, now: float, attention: Attention, settling: Settling, blind: bool) -> list[bool]:
        """Whether each circuit is on. While `blind`, no hole can be read before the room's light is."""
        if not self._switched:
            return [True, True]
        if now - self._then > _TICK_GAP_S:
            for lamps in self._lamps:
                lamps.skip(now - self._then - _TICK_GAP_S)
            # After a gap, reading the pegs comes before the routine lamp-off reading.
            if self._then < self._next_dark <= now:
                self._next_dark = now + _LONGEST_STIR_S
        self._then = now
        if now >= self._next_dark and not blind:
            self.want_dark(now)
        live, on = attention.live_row, []
        proving = owes_proof(now, attention, settling, settling.dark_at)
        any_unpaired = np.count_nonzero(settling.unpaired)
        for circuit, lamps in enumerate(self._lamps):
            holes = settling.alive[circuit]
            need = LampNeed.FLASHES if circuit or attention.asleep else LampNeed.STEADY
            judged = attention.judging and (live is None or (live == CODE_ROW) == bool(circuit))
            if blind or judged or now < (self._stirred_until[circuit] or NEVER):
                need = LampNeed.LIGHT
            if self._dark_wanted[circuit] != NEVER:
                oldest = settling.dark_at[holes].min(initial=np.inf)
                if oldest >= self._dark_wanted[circuit] - 1e-6:
                    self._dark_wanted[circuit] = NEVER
                elif blind or oldest == NEVER or need is not LampNeed.LIGHT:
                    need = LampNeed.DARK
            if any_unpaired and len(unpaired := holes[settling.unpaired[holes]]):
                last_was_lit = settling.lit_at[unpaired] > settling.dark_at[unpaired]
                awaited = ~last_was_lit | settling.moving[unpaired] if lamps.on else last_was_lit
                need = lamps.alternate(now, bool(awaited.any()))
            if proving and judged and not blind:
                need = LampNeed.PROOF
            timed = need is LampNeed.FLASHES or need is LampNeed.DARK
            on.append(
                lamps.step(now, need, min(settling.lit_at[holes].tolist(), default=now) if timed else now)
            )
        return on
