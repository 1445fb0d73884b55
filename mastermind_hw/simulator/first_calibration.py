"""The calibration that a simulated console starts with. It is made by the real guide."""

from contextlib import closing
from functools import partial

from mastermind_hw.app.calibration_activity import CalibrationActivity
from mastermind_hw.app.ticker import Ticker
from mastermind_hw.controller.calibration_guide import CalibrationGuide
from mastermind_hw.errors import CheckFailed
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.hands import SimulatedHands
from mastermind_hw.simulator.physics.recorded_pegs import RecordedPegs
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.rig import Rig, SimulatedClock, build_rig

_REMEMBERED = 16

_made: dict[tuple[str, str, int, str | None], Calibration] = {}


def follow(guide: CalibrationGuide, rig: Rig, hands: SimulatedHands | None = None) -> None:
    """Runs a guide to its end on a modelled console that has no game."""
    with closing(rig.power_on()) as board:
        activity = CalibrationActivity(rig.world.settings, guide, say=lambda _: None)
        Ticker(board, activity).run(SimulatedClock(rig), partial((hands or rig.hands).obey, activity))


def calibrated(settings: Settings, backend: str, seed: int, pegs: RecordedPegs | None = None) -> Calibration:
    """The calibration of the simulated console of this seed, made on another day than it is played."""
    key = (settings.model_dump_json(), backend, seed, pegs.digest if pegs else None)
    if key not in _made:
        world = World(settings, seed, pegs)
        world.holes.next_day()
        rig, guide = build_rig(backend, world), CalibrationGuide(settings, None, world.now)
        try:
            follow(guide, rig)
        finally:
            rig.close()
        if not guide.result:
            why = guide.verdict or f"It got no further than this step: {guide.task.sentence}"
            with_what = f" with the pegs of {pegs.path}" if pegs else ""
            raise CheckFailed(f"The simulated console could not be calibrated{with_what}", why)
        if len(_made) >= _REMEMBERED:
            del _made[next(iter(_made))]
        _made[key] = guide.result
    return _made[key]
