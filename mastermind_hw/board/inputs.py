"""What a board reports. Times are seconds on the clock that was passed to it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.errors import BadInput, did_you_mean, quoted
from mastermind_hw.text import plain_name

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# A whole number of half-waves of both 50 and 60 Hz lighting, near enough.
INTEGRATION = 0.0504
STEPS_A_SECOND = 10_000  # a recording has every time as a whole number of these
BRIGHTEST_ROOM = 1000  # times a living room's light: full sun


def in_steps(seconds: float) -> int:
    return round(seconds * STEPS_A_SECOND)


class Button(StrEnum):
    """One of the three buttons."""

    OK = "ok"
    RED = "red"
    WHITE = "white"


def buttons_named(text: str) -> tuple[Button, ...]:
    """From such as `ok` or `red+white`."""
    names = [plain_name(name) for name in text.split("+")]
    for name in names:
        if name not in tuple(Button):
            hint = did_you_mean(name, Button)
            raise BadInput(
                f"{quoted(name)} is not a button", f"{hint} Use ok, red or white, or such as red+white."
            )
        if names.count(name) > 1:
            raise BadInput(f"{quoted(text)} names {name} twice", "Name each button once.")
    return tuple(Button(name) for name in names)


class ButtonEdge(NamedTuple):
    """A button going down or coming up."""

    button: Button
    down: bool
    at: float


@dataclass(frozen=True)
class Readings:
    """The newest reading of each hole. `counts`, `began` and `lit` mean something only where `fresh`."""

    counts: Floats  # raw red, green, blue and clear; a sensor without a clear channel gives their sum
    fresh: Flags  # not reported before, and taken wholly under one exposure and one state of its lamp
    began: Floats  # no light from before this moment is in the reading
    lit: Flags  # the hole's lamp was on
    dead: Flags  # the sensor does not answer
    saturation: float  # a count this high is no longer a measure of light
    # Whether these come from a sensor test at another exposure. Only a replay sets it, as it ignores scans.
    off_exposure: bool | None = None

    @staticmethod
    def none() -> "Readings":
        nowhere = np.zeros(HOLE_COUNT, dtype=np.bool_)
        return Readings(np.zeros((HOLE_COUNT, 4)), nowhere, np.zeros(HOLE_COUNT), nowhere, nowhere, np.inf)


@dataclass(frozen=True)
class Inputs:
    """All that a board reports in one tick."""

    readings: Readings
    edges: tuple[ButtonEdge, ...] = ()  # oldest first; a button that is down at start gives no down edge
    linked: bool = True  # False while the board cannot be reached
    shield_lifted: bool = False  # the optional switch says that the shield is not down
    down: frozenset[Button] = frozenset()  # by their level, so also one that was stuck from the start
    advice: str = ""  # sentences for the owner, on something that is amiss but lets play go on
