"""What went into one step of the game, beyond what its view shows."""

from collections.abc import Sequence
from typing import NamedTuple

from mastermind_hw.app.ticker import Tick
from mastermind_hw.board.pegs import Attention, PegSource
from mastermind_hw.sensing.optical.calibration.result import Calibration


class Turn(NamedTuple):
    """The inputs of one step. SECRET, and for the loop's thread alone."""

    tick: Tick
    attention: Attention
    requests: Sequence[str]  # what the page or a program asked for before it
    pegs: PegSource
    calibration: Calibration | None
