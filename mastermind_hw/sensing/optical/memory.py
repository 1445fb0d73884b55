"""What a tracker has learnt since the calibration, so that a replay can go on from where it was."""

from typing import Annotated, NamedTuple

from pydantic import Field

from mastermind_hw.board.holes import HOLE_COUNT

_Counts = Annotated[float, Field(gt=-1e9, lt=1e9)]
# Red, green and blue, as logarithms.
_Lights = Annotated[list[Annotated[float, Field(ge=-1, le=1)]], Field(min_length=3, max_length=3)]
_EACH_HOLE = Field(min_length=HOLE_COUNT, max_length=HOLE_COUNT)
BoardCounts = Annotated[list[tuple[_Counts, _Counts, _Counts, _Counts]], _EACH_HOLE]


class DriftMemory(NamedTuple):
    """The fields of `Drift`."""

    board: _Lights
    holes: Annotated[list[_Lights], _EACH_HOLE]
    empty_within: Annotated[float, Field(gt=0.001, lt=1)]
    from_empties: bool
    rough: bool


class TrackerMemory(NamedTuple):
    """The counts at which each hole rests, and the light that they are judged by."""

    lit: BoardCounts
    dark: BoardCounts
    moving: Annotated[list[bool], _EACH_HOLE]
    drift: DriftMemory | None  # None until the light has been found
    pair: tuple[BoardCounts, BoardCounts] | None = (
        None  # under open holes: the lamp-on and lamp-off to be repeated
    )
