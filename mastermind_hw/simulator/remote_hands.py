"""The simulated hands as a page works them, while the console follows a real clock."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from math import inf
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, create_model

from mastermind_hw.app.game_loop import GameLoop
from mastermind_hw.board.holes import CODE_ROW, Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.controller.gestures import HOLD
from mastermind_hw.controller.short_cuts import ShortCut
from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.simulator.faults import FAULTS, Fault
from mastermind_hw.simulator.rig import Rig

_HOLD_S = HOLD + 0.15
_HAND_OVER_S = 0.15  # the console must see `ok` come up first, or it would count towards a page's hold


class _Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class RemoteHands:
    """What `web.hands_protocol.PageHands` describes."""

    def __init__(
        self, rig: Rig, loop: Callable[[], GameLoop], actions: Mapping[str, Callable[[], None]]
    ) -> None:
        """`loop` is called each time, since a power cut replaces it. `actions` take no arguments."""
        self._hands, self._world, self._loop = rig.hands, rig.world, loop
        self._actions = {**actions, "mend": rig.hands.mend, "obey": self._obey}
        self._obeying = False
        self.put = rig.hands.put

    def fault_kinds(self) -> list[dict[str, object]]:
        keys = ("do", "field", "part", "setting", "healthy", "most")
        return [{key: getattr(fault, key) for key in keys} for fault in FAULTS.values()]

    def faults(self) -> dict[str, object]:
        return {fault.field: fault.shown(self._world) for fault in FAULTS.values()}

    def action(self, name: str, arguments: Mapping[str, object]) -> Callable[[], None]:
        if name in FAULTS:
            checked = _arguments_of(name).model_validate(arguments)
            return partial(self._set_fault, FAULTS[name], checked)
        if name not in self._actions:
            raise BadInput("The request cannot be read", f"There is no request {quoted(name)}.")
        _Arguments.model_validate(arguments)
        return self._actions[name]

    def sensed_hole(self, name: str) -> Hole:
        settings = self._loop().settings
        hole = Hole.parse(name, settings.board.size)
        if hole not in settings.sensors.fitted_holes:
            rows = ", ".join("code" if row == CODE_ROW else str(row) for row in settings.sensors.fitted_rows)
            raise BadInput(f"Hole {hole} has no sensor on this console", f"The sensed rows are: {rows}.")
        return hole

    def push(self, how: str, buttons: Sequence[Button], who: Hashable) -> None:
        if self._obeying and how != "up":
            self._stop_obeying()
        if how == "press-worn":
            self._hands.press_worn(buttons, who)
        elif how != "up":
            self._hands.push(buttons, _HOLD_S if how == "hold" else inf, who)
        if how in ("up", "press"):
            self._hands.let_go(buttons, who)

    def step(self) -> bool:
        loop, finished = self._loop(), False
        if self._obeying and not (self._hands.obey(loop) and loop.view.task):
            self._stop_obeying()
            finished = not loop.view.task
            if not finished:  # a step cannot be done, as with a dead sensor
                loop.take_short_cut(ShortCut.GIVE_UP)
        self._hands.carry_on()
        return finished

    def _set_fault(self, fault: Fault, arguments: BaseModel) -> None:
        parts = [getattr(arguments, fault.part)] if fault.part else []
        if fault.part in ("hole", "holes"):
            parts = [self._hole(name) for name in (parts[0] if fault.part == "holes" else parts)]
        fault.change(self._hands, *parts, getattr(arguments, fault.setting))

    def _hole(self, name: str) -> Hole:
        """A hole that has a fault is always accepted, so that one stored on a larger board can be undone."""
        holes, faults = self._world.holes, self._world.holes.faults
        faulty = chain(
            holes.dead, faults.frozen, faults.clock_held, faults.lamps, faults.dust, *faults.swapped
        )
        return next((hole for hole in faulty if str(hole) == name), None) or self.sensed_hole(name)

    def _obey(self) -> None:
        if not self._loop().view.task:
            raise BadInput("No calibration is under way", "Start one first.")
        self._obeying = True

    def _stop_obeying(self) -> None:
        self._obeying = False
        self._hands.let_go(who=self._hands)
        self._hands.rest(_HAND_OVER_S)


@cache
def _arguments_of(name: str) -> type[BaseModel]:
    fault = FAULTS[name]
    number = Annotated[float, Field(ge=0, le=fault.most)]
    fields: dict[str, object] = {fault.setting: (bool, True) if fault.healthy is False else (number, ...)}
    if fault.part:
        pair = Annotated[list[str], Field(min_length=2, max_length=2)]
        fields[fault.part] = (pair if fault.part == "holes" else str, ...)
    return create_model(name, __base__=_Arguments, **fields)  # type: ignore[call-overload, no-any-return]
