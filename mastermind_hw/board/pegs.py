"""What can be said of a hole and its peg, whatever senses it."""

from collections.abc import Mapping
from enum import Enum, StrEnum
from typing import NamedTuple

from mastermind_hw.board.holes import Hole
from mastermind_hw.message import Messages


class Unclear(Enum):
    """Why a hole is given as neither a colour nor empty."""

    MOVING = "moving"  # not settled, or not yet read
    UNSURE = "unsure"  # settled, but not clearly one symbol
    DEAD = "dead"  # its sensor does not answer
    HIDDEN = "hidden"  # it may hold a code; only concealment gives this, and no source of pegs


Seen = str | Unclear  # a colour's name, EMPTY, or why there is neither
Pair = tuple[str, str]  # the two symbols that an unsure hole may hold


def seen_as_text(seen: Seen) -> str:
    """Such as `red`, `-` or `?unsure`. No colour's name begins with a question mark."""
    return seen if isinstance(seen, str) else f"?{seen.value}"


def seen_from_text(text: str) -> Seen:
    """Raises ValueError."""
    return Unclear(text[1:]) if text.startswith("?") else text


class Symptom(StrEnum):
    """A sign that a hole is faulty."""

    NO_RESPONSE = "no-response"  # to its lamp going out, or to a change of exposure
    DIM = "dim"  # darker than its own empty reading, and like no peg
    MENDED = "mended"  # it was calibrated while it was dim, and gives its former empty reading again
    SWAPPED = "swapped"  # it has exchanged readings with another hole


class Doubt(NamedTuple):
    """One reason for not believing one physical hole. Doubts are stored as lists, in this order."""

    hole: Hole
    symptom: Symptom
    shown: bool = True  # stored as False while concealment keeps it back
    share: float = 1.0  # of its usual light, if it is dim
    partner: Hole | None = None  # if it is swapped


class Measurement(NamedTuple):
    """The figures behind what is seen in one hole, for a builder to look at."""

    counts: tuple[int, ...] | None
    sureness: float | None  # from 0 to 1


class PegTask(NamedTuple):
    """What a calibration or a recording asks hands to put on the board just now."""

    messages: Messages
    step: int
    steps: int
    pegs: Mapping[Hole, str]  # while any are wanted, other holes do not matter; none means an empty board
    waiting: bool = True  # for hands and a press of ok; False while the console is busy
    faulty: tuple[Hole, ...] = ()  # what was wrong with the last try
    keeps_pegs: bool = False  # those wanted are there already, and are best left untouched


class Verdict(NamedTuple):
    """How a calibration ended."""

    messages: Messages
    accepted: bool = False
    saved: bool = False
    alike: tuple[str, ...] = ()  # the two symbols that are hardest to tell apart, if any are hard
    leaky: tuple[Hole, ...] = ()  # too much of their light reaches the next hole
