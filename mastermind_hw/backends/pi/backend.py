"""The `pi` backend's entry in the registry."""

from typing import TYPE_CHECKING, Protocol, cast

from mastermind_hw.backends.backend import Backend, ModelRig
from mastermind_hw.backends.checks import Findings
from mastermind_hw.backends.pi.pinout import PI_HEADER
from mastermind_hw.settings.schema import Settings

if TYPE_CHECKING:
    from mastermind_hw.backends.pi.host import Host
    from mastermind_hw.board.protocols import Board, FaultSigns, Wake


class _PiRig(Protocol):
    host: "Host"


class PiBackend(Backend):
    """Everything is wired straight to a Raspberry Pi's header."""

    pinout = PI_HEADER
    uses_config_txt = True
    model = "mastermind_hw.simulator.pi_rig:PiRig"

    def open_board(self, settings: Settings, wake: "Wake") -> "Board":
        from mastermind_hw.backends.pi.board import open_board

        return open_board(settings, wake)

    def open_fault_signs(self, settings: Settings) -> "FaultSigns":
        from mastermind_hw.backends.pi.board import PiFaultSigns

        return PiFaultSigns(settings)

    def check_computer(self, settings: Settings, rig: ModelRig | None) -> Findings:
        from mastermind_hw.backends.pi.host import Host
        from mastermind_hw.backends.pi.setup_checks import pi_checks

        return pi_checks(settings, cast(_PiRig, rig).host if rig else Host())
