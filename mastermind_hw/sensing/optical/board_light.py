"""How well the light on the whole board is known, and whether it may be changing."""

from enum import Enum, auto

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.board.inputs import Flags
from mastermind_hw.sensing.optical.settling import NEVER

CROWD_HOLES = 6  # more than a row has: a hand's shadow or the room's light, more likely than pegs
_CROWD_WAIT_S = 0.5  # how long holes that moved together wait for each other to settle
RECENT_S = 1.0  # how long after a crowd has moved the light is still suspect


class LightState(Enum):
    """What is known of the lamps' and the room's light."""

    LOST = auto()  # no hole is believed until both have been measured
    ON_TRIAL = auto()  # the lamps' light was found to differ; the next lamp-off reading must confirm it
    KNOWN = auto()


class LightEvent(Enum):
    """What moves the light from one state to the next."""

    MANY_HOLES_CHANGED = auto()
    FOUND_AS_THOUGHT = auto()
    FOUND_OTHERWISE = auto()
    ROOM_WAS_STEADY = auto()
    ROOM_HAD_CHANGED = auto()  # just before the search, which mistook it for a change in the lamps


_S, _E = LightState, LightEvent
# fmt: off
LIGHT_TRANSITIONS = {
    (_S.LOST,     _E.FOUND_AS_THOUGHT):   _S.KNOWN,
    (_S.LOST,     _E.FOUND_OTHERWISE):    _S.ON_TRIAL,
    (_S.KNOWN,    _E.FOUND_OTHERWISE):    _S.ON_TRIAL,
    (_S.KNOWN,    _E.MANY_HOLES_CHANGED): _S.LOST,
    (_S.ON_TRIAL, _E.FOUND_OTHERWISE):    _S.ON_TRIAL,
    (_S.ON_TRIAL, _E.ROOM_WAS_STEADY):    _S.KNOWN,
    (_S.ON_TRIAL, _E.ROOM_HAD_CHANGED):   _S.LOST,
    (_S.ON_TRIAL, _E.MANY_HOLES_CHANGED): _S.LOST,
}
# fmt: on


class BoardLight:
    """The light's state, and since when it has been so."""

    def __init__(self, now: float) -> None:
        self.state, self.since = LightState.LOST, now
        self.first_ready_at: float | None = None  # while lost: when the first hole had been measured
        self.room_on_trial = np.zeros((HOLE_COUNT, 4))  # the lamp-off readings that the search rested on

    def on(self, event: LightEvent, now: float) -> None:
        if following := LIGHT_TRANSITIONS.get((self.state, event)):
            self.state, self.since, self.first_ready_at = following, now, None


class Crowd:
    """Many holes that move together."""

    def __init__(self) -> None:
        self._since: float | None = None
        self.last_at = NEVER

    def waits(self, now: float, moving: Flags) -> bool:
        """Whether holes that have come to rest wait for the others, so that all are judged in one light."""
        crowded = np.count_nonzero(moving) >= CROWD_HOLES
        if self._since is None:
            self._since = now if crowded else None
        if self._since is None:
            return False
        if moving.any() and now - self._since < _CROWD_WAIT_S:
            return True
        if not crowded:
            self._since = None
        return False

    def was_recent(self, now: float) -> bool:
        return now - self.last_at < RECENT_S
