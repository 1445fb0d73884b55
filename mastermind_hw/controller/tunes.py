"""Every sound. Notes last whole ticks, and none depends on the code."""

from collections.abc import Sequence
from typing import get_args

from mastermind_hw.controller.status import Tune
from mastermind_hw.rules import events as ev
from mastermind_hw.rules.keys import Keys
from mastermind_hw.rules.match import Match

_BEAT_S = 0.05
_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}


def tune(notes: str) -> Tune:
    """Parses notes such as `c5:2 -:1 g5:4`: a pitch or a rest, then a length in twentieths of a second."""
    return tuple(
        (_hertz(pitch), int(beats) * _BEAT_S) for pitch, beats in (n.split(":") for n in notes.split())
    )


def _hertz(pitch: str) -> int:
    return 0 if pitch == "-" else round(440 * 2 ** (int(pitch[1]) - 4 + (_SEMITONES[pitch[0]] - 9) / 12))


READY = tune("c5:2 e5:2 g5:2")
FAREWELL = tune("g5:3 e5:3 c5:3 g4:6")
NOTHING = tune("c4:1")
TAKEN = tune("e5:1 a5:2")
TIME_IS_SHORT = tune("a6:2 -:1 a6:2 -:1 a6:2 -:1 a6:4")
TICK_HERTZ = 1760


def numbered(number: int) -> Tune:
    """One note, higher for each number from 1: for presets and colours."""
    return tune(f"{'cdefgab'[(number - 1) % 7]}{5 + (number - 1) // 7}:2")


def _player(number: int) -> Tune:
    return tune("-:2 g6:1") * number


def _keys(keys: Keys) -> Tune:
    return tune("c6:1 -:1") * keys.red + tune("e5:1 -:1") * keys.white or tune("g4:3")


def of_events(events: Sequence[ev.Event], match: Match) -> Tune:
    """The tune for what has just happened; `match` already includes these events."""
    return tuple(note for event in events for note in _of_event(event, match))


def _of_event(event: ev.Event, match: Match) -> Tune:
    match event:
        case ev.GameStarted(maker=maker):
            return tune("c5:2 g5:2 c5:2 g5:2" if changes_seats(match) else "c5:2 g5:2") + _player(maker)
        case ev.CodeLocked():
            return tune("g5:1 c6:2") + _player(match.game.breaker)
        case ev.RowPlayed(keys=keys) | ev.KeysCounted(keys):
            return _keys(keys)
        case ev.CodeMoved(unseen) if len(unseen) < match.terms.board.holes:
            return TAKEN
        case ev.GameEnded():
            return tune("-:2 c5:2 e5:2 g5:2 c6:4")
        case ev.MatchEnded():
            fanfare = tune("g5:2 g5:2 -:1 g5:2 c6:6")
            return fanfare + (_player(match.winner) if isinstance(match.winner, int) else tune("-:2 g5:6"))
    return _FIXED_TUNES.get(type(event), ())


def changes_seats(match: Match) -> bool:
    return bool(match.earlier) and match.earlier[-1].maker != match.game.maker


_FIXED_TUNES: dict[type[ev.Event], Tune] = {
    ev.GuessSuggested: tune("a5:1 c6:1 e6:2"),
    ev.KeysAsked: TAKEN,
    ev.RowForfeited: tune("a4:3 f4:3 d4:6"),
    ev.Resumed: tune("c5:2 g5:4"),
    ev.GameVoided: tune("c6:2 g5:2 e5:2 c5:4"),
    **dict.fromkeys(get_args(ev.TakingBack), tune("c6:1 a5:1 f5:1 a5:2")),
    ev.MatchClosed: tune("g5:2 e5:2 c5:2"),
}
