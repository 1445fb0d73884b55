"""The faults that a simulated console can be given. Scenarios, pytest and the page all work from `FAULTS`."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeVar

from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import BRIGHTEST_ROOM, buttons_named
from mastermind_hw.errors import BadInput
from mastermind_hw.simulator.physics.hole_light import HoleLight
from mastermind_hw.simulator.physics.world import World

NOTICED_SOON_S = 3.0
NOTICED_LATE_S = 12.0  # some faults show only at the next routine check of the sensors

_Part = TypeVar("_Part")


class FaultMaker:
    """Causes and undoes faults. Holes are physical ones."""

    def __init__(self, world: World) -> None:
        self._world, self._holes = world, world.holes

    def kill(self, hole: Hole, dead: bool = True) -> None:
        _include(self._holes.dead, hole, dead)

    def freeze(self, hole: Hole, frozen: bool = True) -> None:
        _include(self._holes.faults.frozen, hole, frozen)

    def hold_clock(self, hole: Hole, held: bool = True) -> None:
        _include(self._holes.faults.clock_held, hole, held)

    def stick(self, buttons: str, stuck: bool = True) -> None:
        for button in buttons_named(buttons):
            if stuck or button in self._holes.faults.stuck:
                _include(self._holes.faults.stuck, button, stuck)
                self._world.push(button, stuck)

    def dim(self, hole: Hole, share: float) -> None:
        self._holes.faults.lamps[hole] = share
        self._holes.relight()

    def dust(self, hole: Hole, share: float) -> None:
        self._holes.faults.dust[hole] = share
        self._holes.relight()

    def swap(self, one: Hole, other: Hole, swapped: bool | None = None) -> None:
        """With `swapped`, a second call changes nothing. Without it, each call exchanges the cables again."""
        if one == other:
            raise BadInput(f"Both are the sensor of hole {one}", "Name two different ones.")
        faults = self._holes.faults
        others = [pair for pair in faults.swapped if set(pair) != {one, other}]
        if swapped is False:
            faults.swapped = others
        elif swapped is None or others == faults.swapped:
            faults.swapped.append((one, other))
        self._holes.relight()

    def leak(self, share: float) -> None:
        self._holes.faults.leak = share
        self._holes.relight()

    def light(self, level: float) -> None:
        self._holes.set_room_light(level)


class Fault(NamedTuple):
    """One kind of fault, with all that a scenario, a page's request and the Workshop's form need to know."""

    usage: str  # a scenario's line, with its arguments in braces
    help: str
    change: Callable[..., None]  # a method of `FaultMaker`; it takes the parts, and then the setting
    field: str  # in the page's `simulator` state
    shown: Callable[[HoleLight], object]  # that field's value
    part: Literal["hole", "holes", "buttons"] | None  # the request's key that names what is faulty
    setting: str  # the request's key that says how faulty
    healthy: bool | float = False  # the setting that undoes the fault
    most: float = 1  # for a setting that is a number
    noticed_within: float = NOTICED_LATE_S  # simulated time must not jump before then


# By the `do` of the page's request.
FAULTS = {
    "sensor": Fault(
        "break sensor {hole}",
        "make a sensor stop answering",
        FaultMaker.kill,
        field="dead",
        shown=lambda holes: _names(holes.dead),
        part="hole",
        setting="dead",
        noticed_within=NOTICED_SOON_S,
    ),
    "freeze": Fault(
        "break sensor {hole} frozen",
        "make a sensor repeat its last reading",
        FaultMaker.freeze,
        field="frozen",
        shown=lambda holes: _names(holes.faults.frozen),
        part="hole",
        setting="frozen",
    ),
    "hold-clock": Fault(
        "break sensor {hole} clock",
        "make a sensor stall its bus",
        FaultMaker.hold_clock,
        field="clock_held",
        shown=lambda holes: _names(holes.faults.clock_held),
        part="hole",
        setting="held",
        noticed_within=NOTICED_SOON_S,
    ),
    "lamp": Fault(
        "lamp {hole} {share}",
        "dim one lamp to this share",
        FaultMaker.dim,
        field="lamps",
        shown=lambda holes: _shares(holes.faults.lamps, healthy=1),
        part="hole",
        setting="share",
        healthy=1,
    ),
    "dust": Fault(
        "dust {hole} {share}",
        "hide this share of a hole",
        FaultMaker.dust,
        field="dust",
        shown=lambda holes: _shares(holes.faults.dust, healthy=0),
        part="hole",
        setting="share",
        healthy=0,
    ),
    "swap": Fault(
        "swap sensors {hole} {other_hole}",
        "exchange two cables",
        FaultMaker.swap,
        field="swapped",
        shown=lambda holes: [_names(pair) for pair in holes.faults.swapped],
        part="holes",
        setting="swapped",
    ),
    "light": Fault(
        "light {level}",
        "the room's light; 1 is a living room",
        FaultMaker.light,
        field="light",
        shown=lambda holes: holes.room_light,
        part=None,
        setting="level",
        healthy=1,
        most=BRIGHTEST_ROOM,
        noticed_within=NOTICED_SOON_S,
    ),
    "stick": Fault(
        "break button {buttons}",
        "make a button stick down",
        FaultMaker.stick,
        field="stuck",
        shown=lambda holes: sorted(holes.faults.stuck),
        part="buttons",
        setting="stuck",
    ),
    "leak": Fault(
        "leak {share}",
        "let light into the holes beside",
        FaultMaker.leak,
        field="leak",
        shown=lambda holes: holes.faults.leak,
        part=None,
        setting="share",
        healthy=0,
        noticed_within=NOTICED_SOON_S,
    ),
}


def _include(parts: set[_Part], part: _Part, included: bool) -> None:
    (parts.add if included else parts.discard)(part)


def _names(holes: Iterable[Hole]) -> list[str]:
    return [str(hole) for hole in sorted(holes)]


def _shares(shares: dict[Hole, float], healthy: float) -> dict[str, float]:
    return {str(hole): share for hole, share in sorted(shares.items()) if share != healthy}
