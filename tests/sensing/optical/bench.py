"""A tracker over a modelled console, with no controller."""

from mastermind_hw.app.calibration_activity import CalibrationActivity
from mastermind_hw.app.clock import TICK
from mastermind_hw.board.frame import Frame
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.pegs import Unclear
from mastermind_hw.language.wording import written
from mastermind_hw.sensing.optical.calibration.store import CalibrationStore
from mastermind_hw.sensing.optical.tracker import Tracker
from mastermind_hw.sensing.source import Attention
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.first_calibration import calibrated, follow
from mastermind_hw.simulator.physics.optics import BACKDROP, CAREFUL
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.rig import build_rig

STARTER = Settings(sensors={"rows": (1,) * 12})
FIVE_SENSORS = Settings(sensors={"rows": (1,) * 12, "code": "row"})


def world_of(settings=None, seed=0, placing=CAREFUL, surfaces=(), backdrop=BACKDROP):
    world = World(settings or Settings(), seed, backdrop=backdrop)
    world.holes.optics.placing = placing
    world.holes.optics.surfaces.update(surfaces)
    return world


def guided(world, former=None, hands=None, **only):
    """A finished calibration's guide, with its `result`, what it `measured`, and its `words`."""
    store = CalibrationStore(former)
    activity = CalibrationActivity(world.settings, store, world.now, **only)
    follow(activity, build_rig("sim", world), hands)
    guide = activity.guide
    guide.result = store.load() if guide.accepted else None
    guide.measured, guide.words = guide.result or store.refused, written()(*guide.conclusion)
    return guide


class Bench:
    def __init__(self, world, calibration, backend="sim", attention=None):
        self.world, self.calibration = world, calibration
        self.attention = attention or Attention()
        self.rig = build_rig(backend, world)
        self._boot()

    @staticmethod
    def ready(settings=None, seed=0, backend="sim", attention=None, backdrop=BACKDROP):
        world = world_of(settings, seed, backdrop=backdrop)
        bench = Bench(world, calibrated(world.settings, "sim", seed, backdrop=backdrop), backend, attention)
        bench.run(1.5)
        return bench

    @property
    def now(self):
        return self.world.now

    def _boot(self):
        self.board, self.tracker = self.rig.power_on(), Tracker(self.world.settings, self.calibration)

    def restart(self):
        self.rig.cut_power()
        self._boot()

    def tick(self):
        now = round(self.world.now + TICK, 6)
        self.rig.advance(now)
        self.readings = self.board.read(now).readings
        self.sight = self.tracker.see(now, self.readings)
        self.scan = self.tracker.plan(now, self.attention)
        self.board.show(Frame(scan=self.scan), now)
        return self.sight

    def run(self, seconds):
        return [self.tick() for _ in range(round(seconds / TICK))]

    def seen(self, hole):
        return self.sight.seen[Hole.parse(hole).slot]

    def put(self, hole, colour, seating=1.0):
        self.world.holes.put(Hole.parse(hole), colour, seating)

    def take(self, hole):
        self.world.holes.take(Hole.parse(hole))

    def seconds_until(self, hole, wanted, most=3.0):
        start = self.now
        while self.tick() and self.seen(hole) != wanted and self.now < start + most:
            assert self.seen(hole) is not Unclear.DEAD
        return round(self.now - start, 6)
