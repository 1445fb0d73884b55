"""Keeps the code of an unfinished game from `doctor`, `calibrate` and `record`."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mastermind_hw.board.frame import Frame, Shield
from mastermind_hw.board.holes import CODE_ROW, holes_of, slots_of
from mastermind_hw.board.inputs import Inputs
from mastermind_hw.board.protocols import Board
from mastermind_hw.errors import ConsoleError
from mastermind_hw.rules.match import IN_PLAY, Match
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage.journal.history import History

_CONSEQUENCE = "so the shield stays shut and the holes under it are not read."
_END_IT = "finish it, or abandon it by holding red+white."
UNFINISHED = f"A game is unfinished, {_CONSEQUENCE} To include them, {_END_IT}"
_MAY_BE = "The journal cannot be read and a game may be unfinished,"
UNKNOWN = f"{_MAY_BE} {_CONSEQUENCE}"
MOVE_IT = (
    "Let the console run until the code is locked and moved away, or abandon the game by holding red+white."
)


class Secret(NamedTuple):
    """A code that may be on the console. The shield stays still for it."""

    row: int | None  # the physical row that is not read; None where the code lies over no sensor
    why: str


class GuardedBoard:
    """A board that never opens the shield, and never gives a reading of the secret row."""

    def __init__(self, board: Board, secret: Secret) -> None:
        self._row = secret.row
        self._board, self.faults = board, getattr(board, "faults", dict)
        self.withheld: list[int] = []  # the slots of the secret row that the last `read` had a reading of

    def read(self, now: float) -> Inputs:
        inputs = self._board.read(now)
        if self._row is None:
            return inputs
        counts, fresh = inputs.readings.counts.copy(), inputs.readings.fresh.copy()
        self.withheld = [hole.slot for hole in holes_of(self._row) if fresh[hole.slot]]
        counts[slots_of(self._row)], fresh[slots_of(self._row)] = 0, False
        return replace(inputs, readings=replace(inputs.readings, counts=counts, fresh=fresh))

    def show(self, frame: Frame, now: float) -> None:
        # No pulse at all: even "closed" could lift it, on a servo whose ends are being tried out.
        self._board.show(replace(frame, scene=frame.scene._replace(shield=Shield.STILL)), now)

    def healthy(self, now: float) -> bool:
        return self._board.healthy(now)

    def close(self) -> None:
        self._board.close()


def secret_in(folder: Path, settings: Settings, if_unknown: bool = True) -> Secret | None:
    """`if_unknown` is whether a journal that cannot be read counts as an unfinished game."""
    try:
        newest = History(folder).newest()
    except ConsoleError as error:
        row = settings.sensors.physical_row(CODE_ROW)
        why = (
            UNKNOWN if row == CODE_ROW else f"{_MAY_BE} so row {row}, where its code would lie, is not read."
        )
        return Secret(row, f"{why} {error}") if if_unknown else None
    # The history keeps the code back, so such a game's phase reads as `code`; that is in play too.
    return secret_of(newest.match if newest else None, settings)


def secret_of(match: Match | None, settings: Settings) -> Secret | None:
    if not match or match.phase not in IN_PLAY:
        return None
    row = settings.sensors.physical_row(CODE_ROW)
    if row == CODE_ROW:
        return Secret(row, UNFINISHED)
    if match.code_is_where_it_was_laid:
        lies = f"its code may still lie in row {row}, so that row is not read"
        return Secret(row, f"A game is unfinished and {lies}. {MOVE_IT}")
    if settings.shield.fitted or settings.shield.switch_pin is not None:
        return Secret(None, f"A game is unfinished, so the shield stays shut. To include it, {_END_IT}")
    return None


def secret_in_either(named: Path, usual: Path, settings: Settings) -> Secret | None:
    """It is the same board, whichever folder was named, so the stricter of the two holds."""
    found = (secret_in(named, settings), secret_in(usual, settings, if_unknown=False))
    return max(filter(None, found), key=lambda secret: secret.row is not None, default=None)
