"""The faults that a console's parts have. Dead sensors are kept in `HoleLight.dead`."""

from dataclasses import dataclass, field

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT, Hole
from mastermind_hw.board.inputs import Button, Floats

# What a film of dust reflects, as a share of white. Assumed: house dust is a middling grey.
DUST_GREY = 0.35


@dataclass
class PartFaults:
    """What is wrong with one console's parts. It outlasts a power cut. Holes are physical ones."""

    frozen: set[Hole] = field(default_factory=set)  # these go on answering with their last conversion
    lamps: dict[Hole, float] = field(default_factory=dict)  # the share of its light that a lamp still gives
    dust: dict[Hole, float] = field(default_factory=dict)  # the share of a hole that a film hides
    swapped: list[tuple[Hole, Hole]] = field(default_factory=list)  # cables, in the order of the changes
    stuck: set[Button] = field(default_factory=set)
    leak: float = 0.0  # the share of each hole's light that also reaches the sensors beside it
    dust_grey: float = DUST_GREY
    clock_held: set[Hole] = field(default_factory=set)  # these hold their channel's clock line low

    def __bool__(self) -> bool:
        return bool(self.frozen or self.clock_held or self.lamps or self.dust or self.swapped or self.stuck)

    def cables(self) -> list[int]:
        """For each slot that the program reads, the slot whose sensor is on that cable."""
        slots = list(range(HOLE_COUNT))
        for one, other in self.swapped:
            at, to = slots.index(one.slot), slots.index(other.slot)
            slots[at], slots[to] = slots[to], slots[at]
        return slots


def of_each_hole(shares: dict[Hole, float], usual: float) -> Floats:
    column = np.full((HOLE_COUNT, 1), usual)
    for hole, share in shares.items():
        column[hole.slot] = share
    return column
