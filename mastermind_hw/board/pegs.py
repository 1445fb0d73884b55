"""What sensing makes of the readings, and what the controller asks of it."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import NamedTuple, Protocol

from mastermind_hw.board.frame import Scan
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Flags, Floats, Readings


class Unclear(Enum):
    """Why a hole has no peg to its name."""

    MOVING = "moving"  # not settled, or not yet read
    UNSURE = "unsure"  # settled, and not clearly one symbol
    DEAD = "dead"


Seen = str | Unclear  # a colour's name, EMPTY, or why there is neither


class Symptom(StrEnum):
    """What a hole did that no sound hole does."""

    NO_RESPONSE = "no-response"  # to its lamp going out, or to a change of exposure
    DIM = "dim"  # darker than its own empty reading, and like no peg
    MENDED = "mended"  # it was calibrated while it was dim, and gives its former empty reading again
    SWAPPED = "swapped"  # it took on another hole's reading, and that one took on its


class Doubt(NamedTuple):
    """One reason for not believing one physical hole."""

    hole: Hole
    symptom: Symptom
    shown: bool = True  # False while it could tell something of the code
    share: float = 1.0  # of its usual light, if it is dim
    partner: Hole | None = None  # if it is swapped


@dataclass(frozen=True)
class Sight:
    """What is seen in each physical hole. A hole without a sensor is DEAD."""

    seen: tuple[Seen, ...]  # the same tuple object for as long as nothing changes
    confirmed: Floats  # when the newest lamp-on reading behind `seen` began
    counts: Floats  # that reading, raw
    steady: Floats  # settled counts with the room's light taken out; meaningless while MOVING or DEAD
    sureness: Floats  # 0 to 1, for people to look at; no decision rests on it
    saturation: float = float("inf")  # a raw count this high is no longer a measure of light
    proved: Floats | None = None  # when each sensor last showed life, if `confirmed` does not say so
    doubts: tuple[Doubt, ...] = ()  # such a hole is never seen as a peg or as empty
    stirred: Flags | None = None  # where this tick's readings were news, if anywhere

    @property
    def doubted(self) -> tuple[Hole, ...]:
        """The holes that anyone may be told are not believed."""
        return tuple(sorted({doubt.hole for doubt in self.doubts if doubt.shown})) if self.doubts else ()


class Attention(NamedTuple):
    """What the controller needs of the sensors just now."""

    live_row: int | None = None  # the physical row in which pegs are expected
    judging: bool = False  # a verdict on the live row (every row, if None) is near: keep its lamps on
    asleep: bool = False  # nobody is playing: the lamps need only flash
    exposure: int | None = None  # while calibrating: the exposure on trial, in place of the calibrated one
    prove_since: float | None = None  # the live row's sensors must show that they are alive after this moment
    code_locked: bool = False  # a person's code lies under the shield
    code_shown: bool = False  # the code's row has no secret: the shield is open, or a guess is laid there


class PegSource(Protocol):
    """Tells the loop which pegs are where. The usual one is the optical `sensing.tracker.Tracker`."""

    @property
    def ready(self) -> bool:
        """False while it needs a calibration."""

    def see(self, now: float, readings: Readings) -> Sight: ...

    def plan(self, now: float, attention: Attention) -> Scan:
        """How the sensors are to be run until the next tick."""
