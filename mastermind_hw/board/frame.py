"""The output to a board. A frame is a whole state, so showing it twice changes nothing."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mastermind_hw.board.holes import KEY_COUNT

RGB = tuple[int, int, int]
Leds = tuple[RGB, ...]  # a key LED for each slot of the guess rows, as the game counts rows
BLACK: RGB = (0, 0, 0)
# The console's signals, none of which can be taken for a key.
GO: RGB = (0, 255, 60)
AMBER: RGB = (255, 140, 0)
MAGENTA: RGB = (255, 0, 200)
AZURE: RGB = (0, 120, 255)
VIOLET: RGB = (140, 60, 255)
YELLOW: RGB = (255, 230, 0)
CYAN: RGB = (0, 255, 255)
DARK: Leds = (BLACK,) * KEY_COUNT

EXPOSURES = 4


class Shield(StrEnum):
    """Where the servo is to hold the shield."""

    CLOSED = "closed"
    OPEN = "open"
    STILL = "still"  # no pulse at all: wherever it stands, it stays


class Scan(NamedTuple):
    """How the sensors are to be run. A build that cannot switch its lamps ignores the first two."""

    row_lamps: bool = False
    code_lamps: bool = False
    live_row: int | None = None  # the physical row to read most often
    exposure: int = 1  # a step on the sensor's ladder of gains, from 0 to EXPOSURES - 1


class Scene(NamedTuple):
    """What players see and hear."""

    leds: Leds = DARK  # as the eye should see them, before brightness and gamma
    tone: int = 0  # hertz; 0 is silence
    shield: Shield = Shield.STILL
    shield_round: int = 0  # when this changes, the servo drives to `shield` once more
    display: tuple[str, ...] = ()  # short lines for the scoring area; the last is a sentence, and may wrap


@dataclass(frozen=True)
class Frame:
    """One tick's whole output to a board. The default is dark and silent, with the servo left alone."""

    scene: Scene = Scene()  # noqa: RUF009 - a named tuple is immutable
    scan: Scan = Scan()  # noqa: RUF009
    brightness: float | None = None  # in place of `[leds] brightness` as it was when the board was opened
    urgent: bool = False  # a verdict waits: the lamps are to switch at once, even in the middle of a sweep
