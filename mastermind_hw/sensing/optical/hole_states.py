"""What a hole can be, and what takes it from one state to the next."""

from enum import IntFlag, auto

import numpy as np

from mastermind_hw.board.inputs import Flags
from mastermind_hw.sensing.optical.palette import Indices


class HoleState:
    """The states of one hole. They are plain integers: NumPy compares with an enum several times slower."""

    DEAD = 0  # its sensor does not answer
    MOVING = 1  # not at rest, or not yet read
    PEG = 2
    EMPTY = 3
    UNSURE = 4  # at rest, and clearly no one symbol
    SEEMS_EMPTY = 5  # shown as unsure, until a lamp-off reading confirms it


class HoleEvent(IntFlag):
    """What holds for a hole at one tick. `HoleWatch` gives the physical reason for each."""

    SILENT = auto()
    STIRRING = auto()
    READS_PEG = auto()
    READS_EMPTY = auto()
    READS_NOTHING = auto()
    READS_OTHERWISE = auto()  # its label differs from the one that it came to rest with
    MAY_HIDE_A_PEG = auto()
    EMPTY_ONLY_BRIEFLY = auto()
    EMPTY_UNCONFIRMED = auto()  # the room's light may have changed since it was measured


_S, _E = HoleState, HoleEvent
_AT_REST = (_S.PEG, _S.EMPTY, _S.UNSURE, _S.SEEMS_EMPTY)
_LANDING = (_S.MOVING, _S.DEAD)
_ANY = (*_LANDING, *_AT_REST)
# The first line that fits counts. Where none does, the hole stays as it is.
# fmt: off
TRANSITIONS: tuple[tuple[tuple[int, ...], HoleEvent, int], ...] = (
    # from                        on                      to
    (_ANY,                        _E.SILENT,              _S.DEAD),
    (_ANY,                        _E.STIRRING,            _S.MOVING),
    (_AT_REST,                    _E.READS_OTHERWISE,     _S.MOVING),
    ((_S.EMPTY,),                 _E.MAY_HIDE_A_PEG,      _S.MOVING),
    (_LANDING,                    _E.READS_PEG,           _S.PEG),
    (_LANDING,                    _E.READS_NOTHING,       _S.UNSURE),
    (_LANDING,                    _E.EMPTY_ONLY_BRIEFLY,  _S.MOVING),
    ((*_LANDING, _S.SEEMS_EMPTY), _E.EMPTY_UNCONFIRMED,   _S.SEEMS_EMPTY),
    ((*_LANDING, _S.SEEMS_EMPTY), _E.READS_EMPTY,         _S.EMPTY),
)
# fmt: on


def _as_array() -> Indices:
    events = np.arange(1 << len(HoleEvent))
    table = np.repeat(np.arange(len(_ANY))[:, None], len(events), axis=1)
    for sources, event, goal in reversed(TRANSITIONS):
        table[np.ix_(np.array(sources), np.flatnonzero(events & event))] = goal
    return table


_NEXT = _as_array()


def next_states(states: Indices, events: dict[HoleEvent, Flags]) -> Indices:
    """Applies `TRANSITIONS` to every hole at once."""
    happened = np.fromiter(events, np.intp) @ np.array(list(events.values()))
    following: Indices = _NEXT[states, happened]
    return following
