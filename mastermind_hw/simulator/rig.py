"""What joins the modelled console to one backend's real code."""

from abc import ABC, abstractmethod
from pkgutil import resolve_name

from mastermind_hw.app.clock import TICK, Clock
from mastermind_hw.backends.backend import backend_named
from mastermind_hw.board.inputs import Flags
from mastermind_hw.board.protocols import Board
from mastermind_hw.errors import BadInput
from mastermind_hw.simulator.chips.sensor_chips import SensorChips
from mastermind_hw.simulator.chips.ssd1306 import Ssd1306
from mastermind_hw.simulator.hands import SimulatedHands
from mastermind_hw.simulator.physics.world import World


class Rig(ABC):
    """The modelled console, wired to one backend. Everything runs in lockstep on one thread."""

    frame_delay_ticks = 2  # the longest that a frame takes to reach the hardware, as over the bridge

    def __init__(self, world: World) -> None:
        self.world, self.hands = world, SimulatedHands(world)

    @abstractmethod
    def power_on(self) -> Board:
        """The program starts, at `world.now`."""

    def advance(self, now: float) -> None:
        """Advances the world and any background work to `now`, which is at most one tick ahead."""
        self.world.advance(now)

    def cut_power(self) -> None:
        """Cuts the power without warning. The board from `power_on` is not used again."""
        self.world.lose_power()

    def set_link(self, up: bool) -> None:
        """Pulls or plugs the cable to the board, where there is one."""
        if not up:
            raise BadInput("There is a link to break only with --backend bridge.")

    def close(self) -> None:  # noqa: B027 - not every rig holds anything
        """The simulation is over."""


class SimulatedClock(Clock):
    """A rig's own time, which passes as fast as it can be worked out."""

    def __init__(self, rig: Rig) -> None:
        super().__init__()
        self._rig = rig

    def now(self) -> float:
        return self._rig.world.now

    def next_tick(self) -> float:
        self._rig.advance(self.now() + TICK)
        return self.now()


def build_rig(backend: str, world: World) -> Rig:
    model = backend_named(backend).model
    if not model:
        raise BadInput(f"The backend {backend} has no model, so it cannot be simulated", "Use --backend sim.")
    rig: Rig = resolve_name(model)(world)
    return rig


class ChipRig(Rig):
    """A rig whose sensors and display are chips on buses. Faults go into `chips` and `oled`."""

    def __init__(self, world: World, chips: SensorChips | None) -> None:
        super().__init__(world)
        self._built = world.settings  # the wiring stays, should the program be given other settings
        self.chips, self.oled = chips or SensorChips(world), Ssd1306()
        if (display := world.settings.display).fitted:
            self.chips.linux_bus(display.bus).attach(display.address, self.oled)

    def advance(self, now: float) -> None:
        super().advance(now)
        self._catch_up(now)
        if self.oled.changed and self._built.display.fitted:
            self.oled.changed = False
            dots = self.oled.dots()
            self.world.display = self._read_display(
                dots[::-1, ::-1] if self._built.display.upside_down else dots
            )

    def cut_power(self) -> None:
        self.close()
        super().cut_power()
        self.chips.lose_power()
        self.oled.lose_power()

    @abstractmethod
    def _catch_up(self, now: float) -> None:
        """Runs whatever works beside the loop."""

    @abstractmethod
    def _read_display(self, dots: Flags) -> tuple[str, ...]: ...
