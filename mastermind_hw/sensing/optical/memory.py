"""What a tracker has learnt since the calibration, so that a restart or a replay can go on from there."""

from collections.abc import Collection
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from mastermind_hw.board.holes import HOLE_COUNT, Hole

_Counts = Annotated[float, Field(gt=-1e9, lt=1e9)]
# Red, green and blue, as logarithms.
_Lights = Annotated[list[Annotated[float, Field(ge=-1, le=1)]], Field(min_length=3, max_length=3)]
_Slot = Annotated[int, Field(ge=0, lt=HOLE_COUNT)]
_Item = TypeVar("_Item")
_NO_COUNTS = (0.0, 0.0, 0.0, 0.0)
_EACH_HOLE = Field(min_length=HOLE_COUNT, max_length=HOLE_COUNT)
BoardCounts = Annotated[list[tuple[_Counts, _Counts, _Counts, _Counts]], _EACH_HOLE]


class DriftMemory(NamedTuple):
    """The fields of `Drift`."""

    board: _Lights
    holes: Annotated[list[_Lights], _EACH_HOLE]
    empty_within: Annotated[float, Field(gt=0.001, lt=1)]
    from_empties: bool
    rough: bool
    known: bool = True  # if not, the light has yet to be found, and the rest is from before a restart


class HoleMemory(NamedTuple):
    """What is kept through a power cut. It holds the counts of a code's pegs, so no report may have it."""

    board: _Lights
    holes: Annotated[list[_Lights], _EACH_HOLE]
    last: dict[_Slot, tuple[_Counts, _Counts, _Counts, _Counts]]  # as `Identities.last`
    shares: dict[_Slot, Annotated[float, Field(gt=0, lt=1e9)]]  # as `Trust.shares`


class TrackerMemory(NamedTuple):
    """The counts at which each hole rests, and the light that they are judged by."""

    lit: BoardCounts
    dark: BoardCounts
    moving: Annotated[list[bool], _EACH_HOLE]
    drift: DriftMemory | None  # None in format 1, until the light had been found
    # Under open holes: the lamp-on and lamp-off readings that are to be repeated.
    pair: tuple[BoardCounts, BoardCounts] | None = None

    def without(self, holes: Collection[Hole]) -> "TrackerMemory":
        """A copy in which these holes are blank."""
        slots = {hole.slot for hole in holes}

        def blanked(items: list[_Item], blank: _Item) -> list[_Item]:
            return [blank if slot in slots else item for slot, item in enumerate(items)]

        drift, pair = self.drift, self.pair
        return TrackerMemory(
            blanked(self.lit, _NO_COUNTS),
            blanked(self.dark, _NO_COUNTS),
            blanked(self.moving, False),
            drift and drift._replace(holes=blanked(drift.holes, [0.0] * 3)),
            pair and (blanked(pair[0], _NO_COUNTS), blanked(pair[1], _NO_COUNTS)),
        )
