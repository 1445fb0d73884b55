"""Applies the secrecy rules to what a page does with the simulated hands. This runs on the loop's thread."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from mastermind_hw.app.view import View
from mastermind_hw.board.holes import ALL_HOLES, Hole
from mastermind_hw.board.inputs import Button, buttons_named
from mastermind_hw.controller.short_cuts import ShortCut
from mastermind_hw.errors import BadInput
from mastermind_hw.rules.events import Event, MatchStarted
from mastermind_hw.rules.match import Phase
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.web import requests
from mastermind_hw.web.code_setter import CodeSetter, PageKey
from mastermind_hw.web.hands_protocol import PageHands
from mastermind_hw.web.page_rows import hole_behind, is_moving_the_code
from mastermind_hw.web.pegs_aside import PegsAside
from mastermind_hw.web.row_secrecy import RowSecrecy
from mastermind_hw.web.row_sweeper import RowSweeper
from mastermind_hw.web.secrecy import Secrecy

if TYPE_CHECKING:
    from mastermind_hw.simulator.simulated_console import SimulatedConsole


class GuardedHands:
    """Moves pegs and buttons for a page, unless that would give a code away."""

    def __init__(self, console: "SimulatedConsole", hands: PageHands, secrecy: Secrecy) -> None:
        self._console, self._hands, self.world, self._secrecy = console, hands, console.world, secrecy
        self.setter, self.aside = CodeSetter(secrecy), PegsAside(console, secrecy)
        self._sweeper = RowSweeper(console, secrecy) if isinstance(secrecy, RowSecrecy) else None
        self._laid_early: set[Hole] = set()  # since the menu came up

    def do(self, request: requests.HandsRequest, who: Hashable, key: PageKey | None = None) -> None:
        """`who` is the socket, whose buttons are released when it closes."""
        match request:
            case requests.PushRequest():
                buttons = buttons_named(request.buttons)
                if key and request.do != "up" and self._would_lock(buttons):
                    self.setter.keep_out(self._console.loop.view, key)
                self._hands.push(request.do, buttons, who)
                return
            case requests.PutRequest():
                self._console.loop.need_turn(request.turn)
                self._put(request.pegs, 0.5 if request.half else 1.0, key or who)
            case requests.ClearRequest():
                self._console.loop.need_turn(request.turn)
                self._clear(key or who)
            case requests.MoveCodeRequest():
                self._move_code()
        self._console.store.keep_world(self.world)

    def act(self, action: Callable[[], None]) -> None:
        action()
        self._console.store.keep_world(self.world)

    def step(self, view: View, events: Sequence[Event]) -> None:
        """Carries on with whatever takes time."""
        if self._sweeper:
            self._sweeper.step(view)
        if any(isinstance(event, MatchStarted) for event in events):
            self._clear_for_a_match(view)
        if view.status.phase is not Phase.MENU:
            self._laid_early.clear()
        if self._hands.step():
            self._clear()
        self.aside.step(view)

    def is_settling(self, view: View) -> bool:
        """Whether the console may still show secret pegs that have just been moved."""
        sweeps = bool(self._sweeper and self._sweeper.is_settling(view))
        return sweeps or self.aside.is_settling(view)

    def _clear_for_a_match(self, view: View) -> None:
        """Takes off every peg, except a code that was laid in the menu."""
        code_holes = self._secrecy.holes if view.status.phase is Phase.CODE else ()
        kept = self._laid_early.intersection(code_holes)
        self._console.hands.clear(but=kept)
        if self._secrecy.sealed:
            self.setter.hide_readings(view)
        self._secrecy.sealed &= kept  # another page may have laid some of those

    def _would_lock(self, buttons: Sequence[Button]) -> bool:
        """In a pause, ok may stand in for a red button that is stuck."""
        return set(buttons) == {Button.OK} and ShortCut.PAUSE in self._console.loop.view.status.short_cuts

    def _put(self, pegs: dict[str, str], seating: float, page: Hashable) -> None:
        view, settings = self._console.loop.view, self._console.settings
        calibrating = view.status.phase is Phase.CALIBRATE  # then the page draws the physical rows
        find = self._hands.sensed_hole if calibrating else partial(hole_behind, view.status, settings)
        laid = {find(name): settings.peg_named(colour) for name, colour in pegs.items()}
        self.setter.put(view, page, laid)
        self._reach(view, list(laid))
        for hole, peg in laid.items():
            self._hands.put(hole, peg, seating)
        self._laid_early.update(laid)

    def _clear(self, page: Hashable = None) -> None:
        view = self._console.loop.view
        within_reach = [hole for hole in ALL_HOLES if self._secrecy.may_reach(view, hole)]
        self.setter.clear(view, page)
        self._reach(view, within_reach)
        for hole in within_reach:
            self._hands.put(hole, EMPTY)

    def _reach(self, view: View, holes: Sequence[Hole]) -> None:
        touches_a_secret = self._secrecy.sealed.intersection(holes)
        if self._sweeper and touches_a_secret and all(self._secrecy.may_reach(view, hole) for hole in holes):
            self._sweeper.sweep()  # peg by peg, the console's refusals would spell out the rest
        self._secrecy.reach(view, holes)
        if touches_a_secret and not self._sweeper:
            self.setter.hide_readings(view)

    def _move_code(self) -> None:
        if not self._sweeper:
            raise BadInput("This console's code is laid under the shield, and stays there.")
        if not is_moving_the_code(self._console.loop.view.status, self._console.settings):
            raise BadInput("No locked code lies in the row", "Lay one, and press ok first.")
        self._sweeper.sweep()
