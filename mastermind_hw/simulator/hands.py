"""The one pair of hands at a simulated console. Scenarios, the page, `doctor` and the guides all use it."""

from collections import deque
from collections.abc import Container, Hashable, Iterable
from math import inf

from mastermind_hw.app.ticker import Activity
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Button, ButtonEdge
from mastermind_hw.controller.gestures import HOLD
from mastermind_hw.errors import BadInput
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.sensing.optical.calibration.plan import PegTask
from mastermind_hw.simulator.physics.hole_light import Peg
from mastermind_hw.simulator.physics.part_faults import PartFaults
from mastermind_hw.simulator.physics.world import World

_SHORT_PRESS = 0.04
_BETWEEN_PRESSES_S = 0.049
_WORN_PRESS_S = 0.15
WORN_OPENING_S = 0.025
_TRIES = 3  # at a step, before the hands overrule the guide's objection
_PATIENCE_S = 60.0  # for one step, before they give up


class SimulatedHands:
    """Moves pegs and pushes buttons. Nothing here lets time pass."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._fingers: dict[tuple[Hashable, Button], float] = {}  # whose, on what, and until when
        self._moves: deque[tuple[Button, bool]] = deque()
        self._lifted_at: dict[Button, float] = {}
        self._opens_at: dict[Button, float] = {}  # worn contacts
        self._answered: PegTask | None = None
        self._tries = self.placements = 0
        self._progress = (0, 0.0)  # the step that is being obeyed, and since when

    def put(self, hole: Hole, peg: str, seating: float = 1.0) -> None:
        if peg == EMPTY:
            self._world.holes.take(hole)
        else:
            self._world.holes.put(hole, peg, seating)

    def clear(self, but: Container[Hole] = ()) -> None:
        for hole in [hole for hole in self._world.holes.pegs if hole not in but]:
            self._world.holes.take(hole)

    def push(self, buttons: Iterable[Button], seconds: float = inf, who: Hashable = None) -> None:
        """Several pages may push one button, which comes up when the last lets go."""
        for button in buttons:
            self._fingers[who, button] = self._world.now + seconds
            self._move(button, True)

    def press_worn(self, buttons: Iterable[Button], who: Hashable = None) -> None:
        """A press whose contact opens in its middle, for a console that follows a real clock."""
        for button in buttons:
            self.push([button], _WORN_PRESS_S, who)
            self._opens_at[button] = self._world.now + _WORN_PRESS_S / 2

    def let_go(self, buttons: Iterable[Button] = Button, who: Hashable = None) -> None:
        for button in buttons:
            if self._fingers.pop((who, button), None) is not None:
                self._move(button, any(button is other for _, other in self._fingers))

    def carry_on(self) -> None:
        """Lets go of what has been pushed for long enough, and makes the moves that had to wait."""
        for button, due in list(self._opens_at.items()):
            if due <= self._world.now:
                del self._opens_at[button]
                self._open_briefly(button)
        for (who, button), until in list(self._fingers.items()):
            if until <= self._world.now:
                self.let_go([button], who)
        self._make_moves()

    def _open_briefly(self, button: Button) -> None:
        """The opening is shorter than a tick, so its first edge is dated back."""
        world = self._world
        if world.on_button and button in world.down - world.holes.faults.stuck:
            world.on_button(ButtonEdge(button, False, world.now - WORN_OPENING_S))
            world.on_button(ButtonEdge(button, True, world.now))

    def _move(self, button: Button, down: bool) -> None:
        self._moves.append((button, down))
        self._make_moves()

    def _make_moves(self) -> None:
        """In order, and no quicker than a finger: the console would take that for a worn contact."""
        while self._moves:
            button, down = self._moves[0]
            if down and self._world.now < self._lifted_at.get(button, -inf) + _BETWEEN_PRESSES_S:
                return
            if not down:
                self._lifted_at[button] = self._world.now
            self._world.push(*self._moves.popleft())

    def stick(self, button: Button) -> None:
        self._world.holes.faults.stuck.add(button)
        self._world.push(button, True)

    def freeze(self, hole: Hole) -> None:
        self._world.holes.faults.frozen.add(hole)

    def hold_clock(self, hole: Hole) -> None:
        self._world.holes.faults.clock_held.add(hole)

    def dim(self, hole: Hole, share: float) -> None:
        self._world.holes.faults.lamps[hole] = share
        self._world.holes.relight()

    def dust(self, hole: Hole, share: float) -> None:
        self._world.holes.faults.dust[hole] = share
        self._world.holes.relight()

    def swap(self, one: Hole, other: Hole) -> None:
        if one == other:
            raise BadInput(f"Both are the sensor of hole {one}", "Name two different ones.")
        self._world.holes.faults.swapped.append((one, other))
        self._world.holes.relight()

    def leak(self, share: float) -> None:
        self._world.holes.faults.leak = share
        self._world.holes.relight()

    def mend(self) -> None:
        """All but a leak, which is in the build."""
        holes, was = self._world.holes, self._world.holes.faults
        holes.faults = PartFaults(leak=was.leak, dust_grey=was.dust_grey)
        holes.dead.clear()
        holes.relight()
        for button in was.stuck:
            self._world.push(button, any(button is other for _, other in self._fingers))

    def obey(self, activity: Activity) -> bool:
        """Does what the activity asks for just now. False once that gets nowhere."""
        task, now = activity.task, self._world.now
        if task:
            self.step(task)
        else:
            self._answered = None
            self.carry_on()
        if not task or task.step != self._progress[0]:
            self._progress = (task.step if task else 0, now)
        return now - self._progress[1] < _PATIENCE_S

    def step(self, task: PegTask) -> None:
        """Makes the board hold what is asked for, and presses ok; after several objections, holds it."""
        if not task.waiting:
            self._answered = None
        if (self, Button.OK) in self._fingers or self._moves:
            self.carry_on()
        elif task.waiting and task != self._answered:
            self._answered, self._tries = task, self._tries + 1 if task.faulty else 1
            self._lay(task)
            self.push([Button.OK], _SHORT_PRESS if self._tries <= _TRIES else HOLD + _SHORT_PRESS, self)

    def _lay(self, task: PegTask) -> None:
        self.clear(but=task.pegs)
        for hole, colour in task.pegs.items():
            fresh = hole in task.faulty if task.faulty else not task.keeps_pegs
            if fresh or self._world.holes.pegs.get(hole) != Peg(colour):
                self.put(hole, colour)
                self.placements += 1
