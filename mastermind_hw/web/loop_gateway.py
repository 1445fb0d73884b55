"""Where the server's thread and the loop's meet: snapshots go one way, and requests the other."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from pydantic import ValidationError

from mastermind_hw.app.console import Console
from mastermind_hw.app.game_loop import GameLoop
from mastermind_hw.app.preference_keeper import PreferencesInForce
from mastermind_hw.app.view import View
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.controller.short_cuts import ShortCut
from mastermind_hw.errors import BadInput, CheckFailed
from mastermind_hw.rules.events import Event
from mastermind_hw.rules.match import Phase
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.settings.schema import Settings
from mastermind_hw.web import requests
from mastermind_hw.web.code_setter import CodeSetter, PageKey
from mastermind_hw.web.form_answers import terms_from_form
from mastermind_hw.web.guarded_hands import GuardedHands
from mastermind_hw.web.hands_protocol import PageHands
from mastermind_hw.web.offers import why_not_from_a_page
from mastermind_hw.web.onlookers import Onlookers, without_readings
from mastermind_hw.web.row_secrecy import RowSecrecy
from mastermind_hw.web.secrecy import Secrecy, Snapshot

if TYPE_CHECKING:
    from mastermind_hw.simulator.physics.world import World
    from mastermind_hw.simulator.simulated_console import SimulatedConsole

_ANSWER_TIMEOUT_S = 5.0


class Shown(NamedTuple):
    """One step as the pages get it. It is one object, so that no page gets what was meant for another."""

    to_all: Snapshot | str  # a sentence while there is no board
    setter: Hashable | None = None  # the page that is setting the code
    to_setter: Snapshot | None = None

    def to(self, page: Hashable) -> Snapshot | str:
        return self.to_setter if self.to_setter and page == self.setter else self.to_all


class LoopGateway:
    """The observer that keeps the newest snapshot for the server, and passes its requests to the loop."""

    def __init__(self, console: Console, has_hands: bool) -> None:
        self._console = console
        self._secrecy = (RowSecrecy if self.settings.sensors.code == "row" else Secrecy)(self.settings)
        simulated = cast("SimulatedConsole", console)
        self.hands: PageHands | None = simulated.remote_hands() if has_hands else None
        self._guarded = self.hands and GuardedHands(simulated, self.hands, self._secrecy)
        self._onlookers = Onlookers(self.settings, self._secrecy)
        self.shown = Shown("The console is starting.")
        self.refused: Calibration | None = None  # the last calibration, if it was refused

    @property
    def latest(self) -> Snapshot | str:
        """As anyone may see it."""
        return self.shown.to_all

    @property
    def settings(self) -> Settings:
        return self._console.settings

    @property
    def preferences(self) -> PreferencesInForce:
        return self._console.preferences

    @property
    def calibration(self) -> Calibration | None:
        loop = self._console.loop
        return loop.calibration if loop else None

    # On the loop's thread.

    def observe(self, view: View, events: Sequence[Event]) -> None:
        if view.task or not view.verdict:
            self.refused = view.task.measured if view.task and view.task.waiting else None
        hands = self._guarded
        if not hands:
            self.shown = Shown(self._snapshot(view, None))
            return
        hands.setter.follow(view, events)
        hands.step(view, events)
        hands.setter.lapse(view, events, hands.world)
        if not hands.is_settling(view):
            self.shown = self._page_by_page(view, hands.setter, hands.world)

    def _snapshot(self, view: View, world: "World | None") -> Snapshot:
        faults = self.hands.faults() if self.hands else {}
        return self._secrecy.snapshot(view, world)._replace(refused=self.refused is not None, faults=faults)

    def _page_by_page(self, view: View, setter: CodeSetter, world: "World") -> Shown:
        whole, is_being_set = self._snapshot(view, world), setter.page is not None
        if view.now < setter.readings_lag_until:
            whole = without_readings(whole)
        to_all = self._onlookers.snapshot(whole, view, world, is_being_set)
        return Shown(to_all, setter.page, whole._replace(setter="this")) if is_being_set else Shown(to_all)

    def observe_fault(self, now: float, fault: str) -> None:
        self.shown = Shown(fault)

    def _running(self) -> GameLoop:
        if not self._console.loop:
            raise CheckFailed("The console cannot do that now", str(self.latest))
        return self._console.loop

    def _take_short_cut(self, request: requests.ShortCutRequest, key: PageKey | None) -> None:
        loop = self._running()
        if self._guarded and key and request.name is ShortCut.INSIST:
            self._guarded.setter.keep_out(loop.view, key)  # as for the `ok` that it stands for
        loop.take_short_cut(request.name, request.turn)

    def _choose(self, preset: int) -> None:
        loop, count = self._running(), len(self.settings.presets)
        if loop.view.status.phase is not Phase.MENU or preset > count:
            raise BadInput(f"A preset can be chosen only in the menu, from 1 to {count}.")
        loop.choose_preset(preset - 1)

    # On the server's thread.

    async def ask(self, request: requests.LoopRequest, who: Hashable, key: PageKey | None) -> None:
        """Returns once `latest` shows the result: the loop ticks between the job and an empty second one."""
        try:
            async with asyncio.timeout(_ANSWER_TIMEOUT_S):
                for job in (self.job_for(request, who, key), lambda: None):
                    await asyncio.wrap_future(self._console.clock.call(job))
        except TimeoutError:
            raise CheckFailed("The console does not answer", "Try again in a moment.") from None

    def let_go(self, who: Hashable) -> None:
        if self.hands:
            self._console.clock.call(partial(self.hands.push, "up", tuple(Button), who))

    def job_for(
        self, request: requests.LoopRequest, who: Hashable, key: PageKey | None = None
    ) -> Callable[[], None]:
        if isinstance(request, requests.StartRequest):
            terms = terms_from_form(request.choices, self.settings)
            return lambda: self._running().start_match(terms)
        if isinstance(request, requests.CalibrateRequest):
            hole = Hole.parse(request.hole, self.settings.board.size) if request.hole else None
            colour = self.settings.peg_named(request.colour) if request.colour else None
            return lambda: self._running().calibrate(hole, colour)
        if isinstance(request, requests.ShortCutRequest):
            if refusal := why_not_from_a_page(request.name, self.settings, bool(self.hands)):
                raise BadInput(refusal, "Use its own buttons.")
            return partial(self._take_short_cut, request, key)
        if isinstance(request, requests.PreferRequest):
            return partial(self._console.prefer, request.changes)
        if not (self.hands and self._guarded):
            raise BadInput("This is a real console", "Use its own pegs and buttons.")
        if isinstance(request, requests.ChooseRequest):
            return partial(self._choose, request.preset)
        if not isinstance(request, requests.ActionRequest):
            return partial(self._guarded.do, request, who, key)
        try:
            return partial(self._guarded.act, self.hands.action(request.do, request.model_extra or {}))
        except ValidationError as error:
            raise requests.unreadable(error) from None
