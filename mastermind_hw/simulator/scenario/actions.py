"""What hands can do at a simulated console: the scenario language's verbs, for Python."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from mastermind_hw.app.clock import TICK
from mastermind_hw.board.holes import CODE_ROW, Hole, holes_of
from mastermind_hw.board.inputs import Button, buttons_named
from mastermind_hw.errors import BadInput, CheckFailed, did_you_mean, quoted
from mastermind_hw.settings.files import load_settings
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.hands import WORN_OPENING_S
from mastermind_hw.simulator.physics.hole_light import Peg
from mastermind_hw.simulator.scenario import arguments
from mastermind_hw.simulator.simulated_console import SimulatedConsole
from mastermind_hw.simulator.time_skipper import TimeSkipper
from mastermind_hw.text import plain_name

AFTER_AN_ACTION = 1.0
PRESS = 0.15
HOLD_S = 3.0
_NOTICE_FAULT_S = 3.0
_NOTICE_MENDING_S = 5.0
_NOTICE_SICKNESS_S = 12.0  # some faults show only at the next routine proof of life
_LONGEST_DRIVE_S = 4.0
_WORN_STEPS = 5
SENSOR_FAULTS = ("dead", "frozen", "clock")


class Mismatch(CheckFailed, AssertionError):
    """An `expect` did not hold."""


class Hands:
    """A scenario's actions as methods. One simulated second follows all but `wait`, `show` and `expect`."""

    def __init__(self, console: SimulatedConsole, *, jumps: bool = True) -> None:
        self.console = console
        self.world, self._settings, self._hands = console.world, console.settings, console.hands
        self._time = TimeSkipper(console, jumps)
        self._time.start_up()

    @classmethod
    def at_console(
        cls,
        config: Settings | Path | str | None = None,
        backend: str = "sim",
        seed: int = 0,
        *,
        jumps: bool = True,
    ) -> Self:
        """A new console that keeps nothing, with the settings given or those of a file."""
        settings = (
            config
            if isinstance(config, Settings)
            else load_settings(Path(config) if config else None, backend)
        )
        return cls(SimulatedConsole(settings, backend, seed), jumps=jumps)

    def start(self, **choices: object) -> None:
        self.console.loop.start_match(arguments.terms(choices, self._settings))
        self._time.let_pass(AFTER_AN_ACTION)

    def code(self, *pegs: str | Iterable[str]) -> None:
        self._fill(CODE_ROW, arguments.pegs(pegs, self._settings))

    def row(self, row: int, *pegs: str | Iterable[str]) -> None:
        self._fill(arguments.row(str(row), self._settings), arguments.pegs(pegs, self._settings))

    def put(self, hole: str | Hole, colour: str, half: bool = False) -> None:
        self._hands.put(self._physical(hole), self._settings.peg_named(colour), 0.5 if half else 1.0)
        self._changed()

    def take(self, hole: str | Hole) -> None:
        self.world.holes.take(self._physical(hole))
        self._changed()

    def clear(self) -> None:
        self._hands.clear()
        self._changed()

    def press(self, buttons: str, worn: bool = False) -> None:
        """A `worn` contact opens for a moment in the middle of the press."""
        pressed = buttons_named(buttons)
        if worn:
            self._hands.push(pressed)
            self.wait(TICK)
            self._open_briefly(pressed)
        self._push(pressed, PRESS - TICK if worn else PRESS)

    def hold(self, buttons: str) -> None:
        self._push(buttons_named(buttons), HOLD_S)

    def wait(self, time: float | str) -> None:
        """Seconds, or such as "3m"."""
        self._time.let_pass(arguments.seconds(time))
        self.console.store.keep_world(self.world)

    def power_cut(self) -> None:
        self.console.power_cut()
        self._changed(_NOTICE_FAULT_S)

    def forget_calibration(self) -> None:
        """The console finds that out at its next start."""
        self.console.store.forget_calibration()
        self._changed()

    def calibrate(self) -> None:
        """Begins a calibration unless one is under way, follows it to its verdict, and puts the pegs back."""
        console, stood = self.console, dict(self.world.holes.pegs)
        if not console.loop.task:
            self.hold("ok+white")
        if not console.loop.task:
            raise BadInput(
                "A calibration cannot begin now", f"The console says: {console.loop.view.sentence}"
            )
        while self._hands.obey(console.loop) and console.loop.task:
            console.tick()
        self._hands.let_go(who=self._hands)
        if console.loop.task:  # a step cannot be done, as with a dead sensor
            self.wait(AFTER_AN_ACTION)  # or an ok that was being held would join the next hold
            self.hold("red+white")
        self._hands.clear()
        for hole, peg in stood.items():
            self._hands.put(hole, *peg)
        self._changed()

    def break_sensor(self, hole: str | Hole, how: str = "dead") -> None:
        """A `frozen` one goes on answering with its last conversion; `clock` holds that line low."""
        if how not in SENSOR_FAULTS:
            raise BadInput(
                f"{quoted(how)} is no way for a sensor to break", f"Use {' or '.join(SENSOR_FAULTS)}."
            )
        if how == "frozen":
            self._hands.freeze(self._physical(hole))
        elif how == "clock":
            self._hands.hold_clock(self._physical(hole))
        else:
            self.world.holes.dead.add(self._physical(hole))
        self._changed(_NOTICE_SICKNESS_S if how == "frozen" else _NOTICE_FAULT_S)

    def lamp(self, hole: str | Hole, share: float | str) -> None:
        """Such as 0.5 or "50%" of its light."""
        self._hands.dim(self._physical(hole), arguments.share(share))
        self._changed(_NOTICE_SICKNESS_S)

    def dust(self, hole: str | Hole, share: float | str) -> None:
        self._hands.dust(self._physical(hole), arguments.share(share))
        self._changed(_NOTICE_SICKNESS_S)

    def swap_sensors(self, one: str | Hole, other: str | Hole) -> None:
        self._hands.swap(self._physical(one), self._physical(other))
        self._changed(_NOTICE_SICKNESS_S)

    def leak(self, share: float | str) -> None:
        self._hands.leak(arguments.share(share))
        self._changed(_NOTICE_FAULT_S)

    def light(self, level: float | str) -> None:
        """The room's, where 1 is a living room."""
        self.world.holes.set_room_light(arguments.room_light(level))
        self._changed(_NOTICE_FAULT_S)

    def break_button(self, button: str) -> None:
        for stuck in buttons_named(button):
            self._hands.stick(stuck)
        self._changed(_NOTICE_SICKNESS_S)

    def break_link(self) -> None:
        self.console.rig.set_link(False)
        self._changed(_NOTICE_FAULT_S)

    def mend(self) -> None:
        self._hands.mend()
        self.console.rig.set_link(True)
        self._changed(_NOTICE_MENDING_S)

    def move_shield(self, up: bool) -> None:
        """Once the servo has let go: no hand moves it before."""
        until = self.world.now + _LONGEST_DRIVE_S
        while self.world.shield.pulse_us and self.world.now < until:
            self.console.tick()
        self.world.shield.opening = float(up)
        self._changed(AFTER_AN_ACTION)

    def show(self) -> dict[str, Any]:
        return self.console.fields()

    def expect(self, **wanted: object) -> None:
        __tracebackhide__ = True
        state = self.show()
        for field in wanted:
            check_field(field, state)
        wrong = [
            f"expected {field}={_compact(value)}, but it is {_compact(state[field])}"
            for field, value in wanted.items()
            if _comparable(value) != _comparable(state[field])
        ]
        if wrong:
            raise Mismatch(f"{'; '.join(wrong)}", f"The console says: {state['sentence']}")

    def stirred(self, watch: float = 0.0) -> None:
        """To be called after changing `world` or the rig directly, so that time does not jump over it."""
        self._time.stir(watch)

    def close(self) -> None:
        self.console.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _physical(self, hole: str | Hole) -> Hole:
        row, place = Hole.parse(str(hole), self._settings.board.size)
        return Hole(self._settings.sensors.physical_row(row), place)

    def _fill(self, row: int, pegs: Sequence[str]) -> None:
        holes = holes_of(self._settings.sensors.physical_row(row), self._settings.board.size)
        for hole, peg in zip(holes, pegs, strict=True):
            if self.world.holes.pegs.get(hole) != Peg(peg):
                self._hands.put(hole, peg)
        self._changed()

    def _changed(self, watch: float = 0.0) -> None:
        self.stirred(watch)
        self.wait(AFTER_AN_ACTION)

    def _open_briefly(self, buttons: Sequence[Button]) -> None:
        """Between two ticks, and in small steps, so that the debouncing of each backend sees it."""
        for button in buttons:
            self.world.push(button, False)
        for _ in range(_WORN_STEPS):
            self.console.rig.advance(self.world.now + WORN_OPENING_S / _WORN_STEPS)
        for button in buttons:
            self.world.push(button, True)

    def _push(self, buttons: Sequence[Button], seconds: float) -> None:
        self._hands.push(buttons)
        self.wait(seconds)
        self._hands.let_go(buttons)
        self.wait(AFTER_AN_ACTION)


def check_field(field: str, known: Iterable[str]) -> None:
    if field not in known:
        raise BadInput(
            f"{quoted(field)} is not a field", f"{did_you_mean(field, known)} Fields: {', '.join(known)}."
        )


def _compact(value: object) -> str:
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    return text if len(text) < 800 else text[:800] + "..."


def _comparable(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_comparable(item) for item in value]
    if isinstance(value, bool):
        return (value,)  # Python would take True for 1
    return plain_name(value) if isinstance(value, str) else value
