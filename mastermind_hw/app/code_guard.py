"""Hides an unfinished game's code from `doctor`, `calibrate` and `record`, which run without the game."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mastermind_hw.board.frame import Frame, Shield
from mastermind_hw.board.holes import ALL_HOLES, Hole
from mastermind_hw.board.inputs import Inputs
from mastermind_hw.board.protocols import Board
from mastermind_hw.controller.concealment import concealed_from_commands
from mastermind_hw.errors import ConsoleError
from mastermind_hw.rules.events import MatchClosed
from mastermind_hw.rules.match import Match, replay
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage.journal.disk_journal import DiskJournal
from mastermind_hw.storage.journal.history import History

END_THE_GAME = "Finish the game, or give it up for good with --give-up-match."


class Secret(NamedTuple):
    """A code that may be on the console. The shield stays still for it."""

    holes: frozenset[Hole]  # these are not read; there are none if the code lies over no sensor
    why: str


class GuardedBoard:
    """A board that never moves the shield, lights the code's lamps or reads the secret holes."""

    def __init__(self, board: Board, secret: Secret) -> None:
        self._board, self._secret = board, np.array([hole in secret.holes for hole in ALL_HOLES])
        self.faults = getattr(board, "faults", dict)  # only a board with a scanner has them

    def read(self, now: float) -> Inputs:
        """A secret hole's reading is blank, so that it still shows whether its sensor answers."""
        inputs = self._board.read(now)
        counts = np.where(self._secret[:, None], 0.0, inputs.readings.counts)
        return replace(inputs, readings=replace(inputs.readings, counts=counts))

    def show(self, frame: Frame, now: float) -> None:
        # No pulse at all: even "closed" could lift it, on a servo whose ends are being tried out.
        scene = frame.scene._replace(shield=Shield.STILL)
        # With its lamp off, a code's sensor cannot read the peg even if it is on a guess hole's cable.
        self._board.show(replace(frame, scene=scene, scan=frame.scan._replace(code_lamps=False)), now)

    def healthy(self, now: float) -> bool:
        return self._board.healthy(now)

    def close(self) -> None:
        self._board.close()


def secret_in(folder: Path, settings: Settings, if_unknown: bool = True) -> Secret | None:
    """With `if_unknown`, a journal that cannot be read counts as an unfinished game."""
    try:
        newest = History(folder).newest()
    except ConsoleError as error:
        holes = frozenset(settings.layout.code_holes)
        why = f"The journal cannot be read and a game may be unfinished, {_consequence(holes, settings)}"
        return Secret(holes, f"{why} {error}") if if_unknown else None
    if not newest:
        return None
    # The history leaves an unrevealed code out, so without a stand-in the game would seem to wait for one.
    return secret_of(replace(newest.match, game=replace(newest.match.game, code=())), settings)


def secret_of(match: Match | None, settings: Settings) -> Secret | None:
    holes, shield = concealed_from_commands(match, settings.layout), settings.shield
    if holes is None or not (holes or shield.fitted or shield.switch_pin is not None):
        return None
    state = "was left, and can be taken up again" if match and match.closed else "is unfinished"
    return Secret(holes, f"A game {state}, {_consequence(holes, settings)} {END_THE_GAME}")


def secret_in_either(named: Path, usual: Path, settings: Settings) -> Secret | None:
    """Both folders belong to the same board, so the secret that covers more holes is used."""
    found = (secret_in(named, settings), secret_in(usual, settings, if_unknown=False))
    return max(filter(None, found), key=lambda secret: len(secret.holes), default=None)


def give_up_match(folder: Path) -> None:
    """Closes the match for good, which ends its secret. The caller must hold the folder's lock."""
    with closing(DiskJournal(folder)) as journal:
        while (match := replay(journal.newest_match())) and match.can_go_on:
            journal.append([MatchClosed()])


def _consequence(holes: frozenset[Hole], settings: Settings) -> str:
    if not holes:
        return "so the shield stays shut."
    if settings.layout.code_in_row:
        return f"so row {min(holes).row}, where its code may still lie, is not read."
    return "so the shield stays shut and the holes under it are not read."
