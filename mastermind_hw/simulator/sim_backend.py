from typing import NoReturn

from mastermind_hw.backends.backend import Backend
from mastermind_hw.backends.pi.pinout import PI_HEADER
from mastermind_hw.errors import BadInput
from mastermind_hw.settings.schema import Settings


class SimBackend(Backend):
    """The simulated board, read directly. Its pins are those of a Pi."""

    simulated = True
    pinout = PI_HEADER
    model = "mastermind_hw.simulator.sim_rig:SimRig"

    def open_board(self, settings: Settings, wake: object) -> NoReturn:
        raise BadInput("The simulated board has no hardware to open", "Use mastermind_hw.testing.")
