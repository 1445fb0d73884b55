"""The calibration that a simulated console starts with. The real calibration code makes it."""

from contextlib import closing
from functools import partial

from mastermind_hw.app.calibration_activity import CalibrationActivity
from mastermind_hw.app.ticker import Ticker
from mastermind_hw.errors import CheckFailed
from mastermind_hw.language.wording import written
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.calibration.store import CalibrationStore
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.hands import SimulatedHands
from mastermind_hw.simulator.physics.optics import BACKDROP, Surface
from mastermind_hw.simulator.physics.recorded_pegs import RecordedPegs
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.rig import Rig, SimulatedClock, build_rig

_CACHE_SIZE = 16

_cache: dict[tuple[str, str, int, str | None, Surface], Calibration] = {}


def follow(activity: CalibrationActivity, rig: Rig, hands: SimulatedHands | None = None) -> None:
    """Runs a calibration to its end on a modelled console that has no game."""
    with closing(rig.power_on()) as board:
        Ticker(board, activity).run(SimulatedClock(rig), partial((hands or rig.hands).obey, activity))


def calibrated(
    settings: Settings,
    backend: str,
    seed: int,
    pegs: RecordedPegs | None = None,
    backdrop: Surface = BACKDROP,
) -> Calibration:
    """Calibrates this seed's simulated console, in another day's light than its games will have."""
    key = (settings.model_dump_json(), backend, seed, pegs.digest if pegs else None, backdrop)
    if key not in _cache:
        world = World(settings, seed, pegs, backdrop)
        world.holes.next_day()
        store = CalibrationStore()
        activity = CalibrationActivity(settings, store, world.now)
        with closing(build_rig(backend, world)) as rig:
            follow(activity, rig)
        if not (made := store.load()):
            why = written()(*activity.task.messages)
            with_what = f" with the pegs of {pegs.path}" if pegs else ""
            raise CheckFailed(f"The simulated console could not be calibrated{with_what}", why)
        if len(_cache) >= _CACHE_SIZE:
            del _cache[next(iter(_cache))]
        _cache[key] = made
    return _cache[key]
