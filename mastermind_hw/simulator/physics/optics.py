"""The light that reaches each sensor. docs/developing/sensing.md says where each figure comes from."""

from typing import NamedTuple

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT, PLACES
from mastermind_hw.board.inputs import Floats
from mastermind_hw.simulator.physics.part_faults import PartFaults, of_each_hole
from mastermind_hw.simulator.physics.recorded_pegs import RecordedPegs

# Counts of a white card under the lamp, for one integration at a gain of 1: red, green, blue, clear.
WHITE = np.array([0.364, 0.339, 0.297, 1.01]) * 1600

# What a sensor reads of each surface, as a share of white. Stray light of about 0.15 is in every figure.
SURFACES = {
    # As a TCS34725 read real cards.
    "red": (0.52, 0.21, 0.23),
    "orange": (0.79, 0.37, 0.28),
    "yellow": (0.95, 0.74, 0.48),
    "green": (0.24, 0.32, 0.26),
    "blue": (0.21, 0.30, 0.36),
    "white": (1.0, 1.0, 1.0),
    "black": (0.19, 0.17, 0.16),
    "cyan": (0.40, 0.59, 0.69),
    # Chosen, and none more vivid than the red card.
    "purple": (0.29, 0.22, 0.36),
    "pink": (0.68, 0.325, 0.46),
    "pale-pink": (0.86, 0.64, 0.70),
    "brown": (0.32, 0.22, 0.19),
    "grey": (0.30, 0.30, 0.30),
}
Surface = tuple[float, float, float]
BACKDROP: Surface = (0.36, 0.38, 0.49)  # periwinkle, a tint that no peg has
GREY_BACKDROP: Surface = (0.5, 0.5, 0.5)  # as printed in white filament
SKIN = (0.60, 0.42, 0.34)

ROOM_LEAK = 0.02  # of white, in a living room
NOISE = 0.5  # counts: the standard deviation of a sensor's own
SPILL = 0.01  # of white, from a key LED at full power
HAND_ECHO = 0.3  # of the lamp's light leaves an open hole and can come back from a hand


# Seen from below. A real open sensor read 8 to 10% more than a black card, and three times that by a window.
OPEN_HOLE = (0.165, 0.145, 0.135)  # the lamp's stray light alone
ROOM_IN_OPEN_HOLE = 0.04  # of white, in a living room
ROOM_PAST_A_PEG = 0.002


class Scatter(NamedTuple):
    """Standard deviations: of all channels together, and of each alone."""

    common: float
    each: float


CAREFUL = Scatter(0.02, 0.01)  # the two ends of what placing a real object again does
CLUMSY = Scatter(0.10, 0.03)
OVERNIGHT = Scatter(0.07, 0.01)
_WALLS = Scatter(0.10, 0.02)  # the stray light of open holes, which nobody has painted alike

_CLEAR = np.column_stack([np.eye(3), WHITE[:3] / WHITE[:3].sum()])  # adds the clear channel to a colour


class Optics:
    """One console's own gains and offsets, and today's drift. Each sensor sees its peg from the side."""

    def __init__(
        self,
        seed: int,
        holes: int = PLACES,
        recorded: RecordedPegs | None = None,
        backdrop: Surface = BACKDROP,
    ) -> None:
        self.recorded = recorded  # its labels take the place of the surfaces of the same names
        self._is_hole = (np.arange(PLACES) < holes)[:, None]
        self._chance = chance = np.random.default_rng([seed, 1])
        self.placing = CAREFUL
        self.surfaces = dict(SURFACES)
        self.gain = chance.uniform(0.75, 1.25, (HOLE_COUNT, 1)) * chance.normal(1, 0.03, (HOLE_COUNT, 4))
        self.offset = chance.uniform(0, 0.03, (HOLE_COUNT, 1)) * WHITE
        # No two holes are painted and drilled quite alike.
        self.backdrop = backdrop
        self.backdrops = (backdrop * self._scattered(Scatter(0.02, 0.005), HOLE_COUNT)) @ _CLEAR
        self.lamp = np.ones(4)

    def next_day(self) -> None:
        self.lamp = self._scattered(OVERNIGHT, 1)[0] @ _CLEAR

    def insertions(self, looks: list[str]) -> Floats:
        """What each of these pegs reflects, as it happens to sit this time."""
        colours = np.array([self.surfaces[look] for look in looks])
        reflected: Floats = (colours * self._scattered(self.placing, len(looks))) @ _CLEAR
        return reflected

    def seated(self, slot: int, look: str) -> Floats:
        """What the sensor of this slot sees of a new peg that is fully in."""
        rows = self.recorded.rows.get(look) if self.recorded else None
        return self._in_hole(slot, self.insertions([look])[0] if rows is None else self._one_of(rows))

    def emptied(self, slot: int) -> Floats:
        """What the sensor of this slot sees until the next peg goes in."""
        rows = self.recorded.empty if self.recorded else None
        seen: Floats = self.backdrops[slot] if rows is None else self._in_hole(slot, self._one_of(rows))
        return seen

    def room_share(self, seatings: Floats) -> Floats | float:
        """How much of the room's light gets into each hole, where 1 is `ROOM_LEAK`."""
        return 1.0

    def light(
        self, surfaces: Floats, lamps: Floats, room: Floats | float, spill: Floats, faults: PartFaults
    ) -> Floats:
        """Counts for one integration at a gain of 1. `spill` is the duty, 0 to 1, of each hole's LED."""
        lamp = lamps[:, None] * self.lamp
        stray = ROOM_LEAK * room + SPILL * (spill @ _CLEAR)
        if faults.lamps:
            lamp = lamp * of_each_hole(faults.lamps, 1.0)
        if faults.dust:
            # The film lies on the sensor's board, so it hides the room's light as well as the peg.
            hidden = of_each_hole(faults.dust, 0.0)
            surfaces, stray = (1 - hidden) * surfaces + hidden * faults.dust_grey, (1 - hidden) * stray
        inside = lamp * surfaces + stray
        if faults.leak:
            rows = inside.reshape(-1, PLACES, 4) * self._is_hole
            beside = np.zeros_like(rows)
            beside[:, 1:] += rows[:, :-1]
            beside[:, :-1] += rows[:, 1:]
            inside = inside + faults.leak * beside.reshape(-1, 4)
        light: Floats = self.gain * WHITE * inside + self.offset
        return light[faults.cables()] if faults.swapped else light

    def new_hand(self) -> None:
        """A hand comes over the board."""

    def under_a_hand(self, surfaces: Floats, cover: Floats) -> Floats:
        """`cover` is, for each hole, how much of its opening a hand hides."""
        seen: Floats = surfaces + cover[:, None] * HAND_ECHO * (SKIN @ _CLEAR)
        return seen

    def _in_hole(self, slot: int, surface: Floats) -> Floats:
        return surface

    def _one_of(self, rows: Floats) -> Floats:
        """A recorded row has its placing in it already, so no scatter is added."""
        row: Floats = rows[self._chance.integers(len(rows))]
        return row if len(row) == len(WHITE) else row @ _CLEAR

    def _scattered(self, scatter: Scatter, count: int) -> Floats:
        draws = self._chance.standard_normal((count, 4))
        return (1 + scatter.common * draws[:, :1]) * (1 + scatter.each * draws[:, 1:])


class OpticsFromBelow(Optics):
    """Each sensor looks up through an open hole, at a peg's foot or at the room."""

    def __init__(
        self,
        seed: int,
        holes: int = PLACES,
        recorded: RecordedPegs | None = None,
        backdrop: Surface = BACKDROP,
    ) -> None:
        super().__init__(seed, holes, recorded, backdrop)
        self.backdrops = (OPEN_HOLE * self._scattered(_WALLS, HOLE_COUNT)) @ _CLEAR
        warmth = self._chance.uniform(-0.1, 0.4)  # from daylight to a filament
        self._room_tint = np.array([1 + warmth, 1, 1 - warmth]) @ _CLEAR
        self.new_hand()

    def _in_hole(self, slot: int, surface: Floats) -> Floats:
        """The hole's own stray light is in every reading."""
        seen: Floats = np.maximum(surface + self.backdrops[slot] - OPEN_HOLE @ _CLEAR, 0)
        return seen

    def room_share(self, seatings: Floats) -> Floats:
        passing = ROOM_PAST_A_PEG + (1 - seatings[:, None]) * (ROOM_IN_OPEN_HOLE - ROOM_PAST_A_PEG)
        share: Floats = passing / ROOM_LEAK * self._room_tint
        return share

    def new_hand(self) -> None:
        """Dark or fair, and some way up or brushing the holes."""
        nearness = self._chance.uniform(0.2, 1)
        self._echo = nearness * (SKIN * self._scattered(Scatter(0.15, 0.04), 1)[0] - OPEN_HOLE) @ _CLEAR

    def under_a_hand(self, surfaces: Floats, cover: Floats) -> Floats:
        seen: Floats = surfaces + cover[:, None] * np.maximum(self._echo, 0)
        return seen


OPTICS = {"side": Optics, "below": OpticsFromBelow}
