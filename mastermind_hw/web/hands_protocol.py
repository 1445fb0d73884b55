"""What the page needs of a simulated console. A real console must load nothing of the simulator."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Protocol

from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Button


class PageHands(Protocol):
    """A simulated console's hands. Only `fault_kinds` and `action` may be called off the loop's thread."""

    def fault_kinds(self) -> Sequence[Mapping[str, object]]:
        """The `faults` of the `hello` message."""

    def faults(self) -> Mapping[str, object]:
        """The faults that are set, as fields of the `simulator` state."""

    def action(self, name: str, arguments: Mapping[str, object]) -> Callable[[], None]:
        """Checks a request, and returns the job that does it. Raises BadInput or ValidationError."""

    def sensed_hole(self, name: str) -> Hole:
        """The physical hole of this name, if it has a sensor."""

    def put(self, hole: Hole, peg: str, seating: float = 1.0) -> None:
        """Puts a peg into a physical hole, or empties it."""

    def push(self, how: str, buttons: Sequence[Button], who: Hashable) -> None:
        """`how` is the `do` of a `PushRequest`. A button comes up when the last `who` lets go of it."""

    def step(self) -> bool:
        """Call after each tick. True if the hands have just followed a calibration to its end."""
