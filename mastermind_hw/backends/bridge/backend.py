"""The `bridge` backend's entry in the registry."""

import os
from typing import TYPE_CHECKING

from mastermind_hw.backends.backend import Backend
from mastermind_hw.backends.bridge.pinout import PICO_HEADER
from mastermind_hw.backends.checks import Findings
from mastermind_hw.settings.schema import Settings

if TYPE_CHECKING:
    from mastermind_hw.board.protocols import Board, Wake


class BridgeBackend(Backend):
    """A Pico runs the board, over one USB cable."""

    pinout = PICO_HEADER
    model = "mastermind_hw.simulator.bridge_rig:BridgeRig"

    def open_board(self, settings: Settings, wake: "Wake") -> "Board":
        from mastermind_hw.backends.bridge.board import open_board

        return open_board(settings, wake)

    def lock_name(self, settings: Settings) -> str:
        port = settings.bridge.port
        return f"bridge-{os.path.basename(os.path.realpath(port))}" if port else "bridge"

    def check_link(self, settings: Settings) -> Findings:
        from mastermind_hw.backends.bridge.link_checks import link_findings

        checks = link_findings(settings)
        return Findings(checks, board_reachable=checks[0].ok)
