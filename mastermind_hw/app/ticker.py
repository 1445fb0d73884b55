"""The one loop: read the board, let an activity respond, and show what it says."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from mastermind_hw.app.clock import Clock
from mastermind_hw.board.frame import Frame
from mastermind_hw.board.inputs import Button, Inputs
from mastermind_hw.board.pegs import PegTask
from mastermind_hw.board.protocols import Board
from mastermind_hw.controller.gestures import Gesture, GestureRecogniser


class Tick(NamedTuple):
    """All that the board reported at one moment."""

    now: float
    inputs: Inputs
    gestures: list[Gesture]
    pressed_at: float | None  # when the gesture that is under way began
    buttons_down: tuple[Button, ...]
    stuck_buttons: tuple[Button, ...]
    healthy: bool  # work behind the loop, such as the scanner's, is making progress


class Activity(ABC):
    """What a console is busy with: a game, a calibration, a recording or a probe."""

    @abstractmethod
    def respond(self, tick: Tick) -> Frame: ...

    def shown(self) -> None:  # noqa: B027 - most have nothing to do here
        """Called once the frame is on the board, so that slow work here does not delay the lights."""

    @property
    def finished(self) -> bool:
        return False

    @property
    def task(self) -> PegTask | None:
        """The pegs that the user is asked to place, if any."""
        return None


class Ticker:
    """Drives one activity on one board."""

    def __init__(self, board: Board, activity: Activity) -> None:
        self.board, self.activity = board, activity
        self._recogniser = GestureRecogniser()

    def step(self, now: float) -> None:
        inputs = self.board.read(now)
        if not inputs.linked:
            # The release of a button that was down may never arrive.
            self._recogniser = GestureRecogniser()
        buttons = self._recogniser
        gestures = buttons.step(now, inputs.edges, inputs.down)
        tick = Tick(
            now, inputs, gestures, buttons.under_way, buttons.down, buttons.stuck, self.board.healthy(now)
        )
        self.board.show(self.activity.respond(tick), now)
        self.activity.shown()

    def run(self, clock: Clock, go_on: Callable[[], bool] = lambda: True) -> None:
        """Steps until the activity is finished, the clock is stopped, or `go_on` says no after a step."""

        def step(now: float) -> None:
            self.step(now)
            if self.activity.finished or not go_on():
                clock.stop()

        clock.run(step)
