"""What a page needs of a simulated console. A real console must load nothing of the simulator."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

from mastermind_hw.app.view import View
from mastermind_hw.board.frame import Leds
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.board.pegs import Seen
from mastermind_hw.rules.events import Event


class PageKey(NamedTuple):
    """What a page calls itself, also after a reload. A client without one is known by its socket."""

    secret: str


class Table(NamedTuple):
    """The simulated console as one page may see it."""

    pegs: Mapping[Hole, Seen]  # what really lies in each physical hole, or HIDDEN
    half_seated: frozenset[Hole]
    gives_readings: bool  # False while they could be of a peg that is hidden from this page
    duties: Leds | None  # as sent down the strip; None where the scene's LEDs stand in
    opening: float  # of the shield
    tone: int
    down: frozenset[Button]
    faults: Mapping[str, object]  # fields of the `simulator` state


class PageHands(Protocol):
    """A simulated console's hands. Only `fault_kinds` and `action` may be called off the loop's thread."""

    @property
    def setter(self) -> Hashable | None:
        """The page that is setting the code."""

    def fault_kinds(self) -> Sequence[Mapping[str, object]]:
        """The `faults` of the `hello` message."""

    def action(self, name: str, arguments: Mapping[str, object]) -> Callable[[], None]:
        """Checks a request, and returns the job that does it. Raises BadInput or ValidationError."""

    def put(self, page: Hashable, pegs: Mapping[str, str], half: bool) -> None:
        """The holes are named as the page draws them."""

    def clear(self, page: Hashable) -> None: ...

    def keep_out(self, page: Hashable) -> None:
        """Raises BadInput if another page is setting the code, so that a stray touch cannot spoil it."""

    def push(self, how: str, buttons: Sequence[Button], who: Hashable) -> None:
        """`how` is the `do` of a `PushRequest`. A button comes up when the last `who` lets go of it."""

    def step(self, view: View, events: Sequence[Event]) -> None:
        """Carries on with whatever takes time, after each tick."""

    def table(self, page: Hashable) -> Table: ...
