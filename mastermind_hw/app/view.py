"""The console after one step of the loop, and those who are given it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from mastermind_hw.board.frame import Scene
from mastermind_hw.board.pegs import Sight
from mastermind_hw.controller.messages.narrator import NOTHING_YET, Utterance
from mastermind_hw.controller.status import Status
from mastermind_hw.rules.events import Event
from mastermind_hw.rules.match import Phase
from mastermind_hw.sensing.optical.calibration.plan import PegTask


class View(NamedTuple):
    """The console at one moment. It is immutable, so any thread may read it."""

    now: float
    status: Status
    scene: Scene
    sentence: str
    sight: Sight  # SECRET: it holds the code's holes. Whatever shows it must leave them out until the reveal
    task: PegTask | None = None  # while calibrating
    verdict: str = ""  # of the last calibration since the program started
    healthy: bool = True  # work behind the loop is making progress
    said: Utterance = NOTHING_YET  # also with the voice off
    advice: str = ""  # the board's, for its owner

    def fields(self) -> dict[str, Any]:
        """The state as `show` prints it, less what only a simulated board can tell. It holds no secret."""
        status, match = self.status, self.status.match
        game = match.game if match else None
        playing = status.phase in (Phase.GUESS, Phase.KEYS)
        revealing = status.phase is Phase.REVEAL
        suggestion = game.suggestion if game and playing else None
        rows = game.rows if game and (playing or revealing) else ()
        return {
            "phase": status.phase.value,
            "game": game and game.number,
            "maker": game and game.maker,
            "row": game.row if game and playing else None,
            "keys": [list(played.keys) if played else None for played in rows],
            "scores": list(match.scores) if match else [0, 0],
            "winner": match and match.winner,
            "code": list(game.code) if game and game.code and revealing else None,
            "suggested": list(suggestion.guess) if suggestion else None,
            "notice": status.alert.notice.value if status.alert else None,
            "holes": [str(hole) for hole in status.alert.holes] if status.alert else [],
            "doubted": [str(hole) for hole in status.doubted],
            "stuck_buttons": [button.value for button in status.stuck_buttons],
            "advice": self.advice or None,
            "wrong_row": match.wrong_row if match and revealing else None,
            "preset": status.preset + 1 if status.phase is Phase.MENU else None,
            "counted": list(game.counted) if game and status.phase is Phase.KEYS else None,
            "codes_left": suggestion.codes_left if suggestion else None,
            "time_left": None if status.time_left is None else round(status.time_left, 2),
            "voided": bool(game and game.voided),
            "asleep": status.asleep,
            "sentence": self.sentence,
            "said": self.said.text,
            "said_number": self.said.number,
        }


class Observer(Protocol):
    """Follows the game from outside, on the loop's thread, and must not wait for anything."""

    def observe(self, view: View, events: Sequence[Event]) -> None:
        """After each step. The events are on disk by now, and may hold the code."""

    def observe_fault(self, now: float, fault: str) -> None:
        """In place of `observe`, for as long as the board cannot be opened."""
