"""The Python names that the user docs of release 621d7f1 promise."""

from importlib import import_module
from importlib.util import find_spec

import pytest

VERBS = """
    at_console start code row put take clear press hold wait power_cut forget_calibration calibrate
    break_sensor break_button break_link lamp dust swap_sensors leak light mend move_shield show expect
"""
NAMES = {
    "mastermind_hw": "score",
    "mastermind_hw.testing": """
        Hands run_text assert_replays BoardContract ModelContract Operator SteppedClock SimulatedConsole
    """,
    "mastermind_hw.solver": "next_guess codes_left advise review Advice RowReview Contradiction",
    "mastermind_hw.board.frame": "Frame Scan Shield",
    "mastermind_hw.board.holes": "ALL_HOLES CODE_ROW HOLE_COUNT",
    "mastermind_hw.board.inputs": "INTEGRATION Button ButtonEdge Inputs Readings",
    "mastermind_hw.board.protocols": "Board HardwareMissing",
    "mastermind_hw.backends.backend": "Backend",
    "mastermind_hw.simulator.bridge_rig": "TimedBridgeRig",
}


def missing(owner, names):
    return [name for name in names.split() if not hasattr(owner, name)]


@pytest.mark.parametrize("module", NAMES)
def test_every_released_name_imports(module):
    assert not missing(import_module(module), NAMES[module])


def test_hands_have_every_released_verb():
    assert not missing(import_module("mastermind_hw.testing").Hands, VERBS)


def test_the_search_can_be_run_as_a_module():
    assert find_spec("mastermind_hw.solver.search.__main__")
