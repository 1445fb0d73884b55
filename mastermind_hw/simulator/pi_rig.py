"""The `pi` backend's real code and libraries, over a modelled Pi and modelled chips."""

from functools import cache
from importlib.util import find_spec

import numpy as np

from mastermind_hw.backends.backend import require_wiring_for
from mastermind_hw.backends.display_pages import LINES
from mastermind_hw.backends.pi.board import PiBoard, open_board
from mastermind_hw.backends.pi.host import Host
from mastermind_hw.backends.pi.typesetting import CELL_HEIGHT, CELL_WIDTH, COLUMNS, MARGIN, Typesetter
from mastermind_hw.board.inputs import Flags
from mastermind_hw.errors import BadInput
from mastermind_hw.simulator.chips.sensor_chips import SensorChips
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.pi.host import ModelledHost
from mastermind_hw.simulator.pi.linux import ModelledLinux
from mastermind_hw.simulator.rig import ChipRig

LIBRARIES = ("gpiozero", "smbus2", "neopixel_spi", "neopixel", "luma")


@cache
def _characters_by_glyph() -> dict[bytes, str]:
    typesetter = Typesetter(Host())
    # Reversed, so that of two characters with the same glyph the lower code wins.
    characters = map(chr, reversed(range(0x20, 0x100)))
    return {np.array(typesetter.glyph(char), np.uint8).tobytes(): char for char in characters}


def read_display(dots: Flags) -> tuple[str, ...]:
    """Reads the display's dots back as text, without its blank lines."""
    known, text = _characters_by_glyph(), dots[:, MARGIN : MARGIN + COLUMNS * CELL_WIDTH].astype(np.uint8)
    cells = text.reshape(LINES, CELL_HEIGHT, COLUMNS, CELL_WIDTH).swapaxes(1, 2)
    lines = ("".join(known.get(cell.tobytes(), "\ufffd") for cell in row).rstrip() for row in cells)
    return tuple(line for line in lines if line)


class PiRig(ChipRig):
    """The modelled console on a modelled Pi, whose `host` is made anew each time the program starts."""

    def __init__(self, world: World, model: str = "4", chips: SensorChips | None = None) -> None:
        if missing := [name for name in LIBRARIES if not find_spec(name)]:
            raise BadInput(
                f"--backend pi runs the Pi's real libraries, and lacks {', '.join(missing)}",
                'Install them with: pip install "mastermind-hw[pi-sim]"',
            )
        require_wiring_for(world.settings, "pi")
        super().__init__(world, chips)
        self.system = ModelledLinux(world.settings, model)
        self.host = ModelledHost(world, self._built, self.system, self.chips)
        self.wakes = 0

    def power_on(self) -> PiBoard:
        self.host.die()
        self.host = ModelledHost(self.world, self._built, self.system, self.chips)
        return open_board(self.world.settings, self._wake, self.host)

    def _catch_up(self, now: float) -> None:
        self.host.advance(now)

    def _read_display(self, dots: Flags) -> tuple[str, ...]:
        return read_display(dots)

    def cut_power(self) -> None:
        super().cut_power()
        self.system.lose_power()

    def close(self) -> None:
        self.host.die()

    def _wake(self) -> None:
        self.wakes += 1
