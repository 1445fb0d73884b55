"""A board with no game behind it: show it a frame, let time pass, see what it reports."""

from collections.abc import Callable

import numpy as np

from firmware_bridge import faults
from mastermind_hw.app.console import Console
from mastermind_hw.app.ticker import Activity, Tick, Ticker
from mastermind_hw.board.frame import Frame, Scan, Scene, Shield
from mastermind_hw.board.holes import HOLE_COUNT, Hole
from mastermind_hw.board.inputs import Button, ButtonEdge, Floats, Inputs, Readings
from mastermind_hw.board.protocols import HardwareMissing
from mastermind_hw.settings.schema import Settings

SETTLE_S = 0.3
LONGEST_SCAN_S = 3.0
LONGEST_SILENCE_S = 10.0


class BoardProbe(Activity):
    """Shows `scene` under `scan`, and keeps what the board reports. Its caller decides when time passes."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._ticker: Ticker | None = None
        self.settings = console.settings
        self.guarded = console.secret is not None  # the shield stays still
        self.secret_holes = console.secret.holes if console.secret else frozenset()  # these read as 0
        self.scene, self.scan = Scene(), Scan()
        self.inputs = Inputs(Readings.none())
        self.edges: list[ButtonEdge] = []
        self.counts: Floats = np.zeros((HOLE_COUNT, 4))  # each hole's newest reading
        self.missed: set[Hole] = set()  # holes that gave no reading in some call of `measure`
        self._was_read = np.zeros(HOLE_COUNT, dtype=np.bool_)
        self.stuck_buttons: tuple[Button, ...] = ()
        self.now = 0.0
        self._steer: Callable[[Tick], Scan] | None = None

    @property
    def is_open(self) -> bool:
        return self._ticker is not None

    def open(self, settings: Settings | None = None) -> None:
        """Opens the board, or opens it anew with settings on trial."""
        self.close()
        self.settings = settings or self.settings
        self._ticker = Ticker(self._console.open_board(self.settings), self)
        self.tick()

    def close(self) -> None:
        ticker, self._ticker = self._ticker, None
        if ticker:
            ticker.board.close()

    def respond(self, tick: Tick) -> Frame:
        self.now, self.inputs, readings = tick.now, tick.inputs, tick.inputs.readings
        if tick.inputs.linked:
            self.edges += tick.inputs.edges
            self.counts[readings.fresh] = readings.counts[readings.fresh]
            self._was_read |= readings.fresh
        self.stuck_buttons = tick.stuck_buttons
        if self._steer:
            self.scan = self._steer(tick)
        return Frame(self.scene, self.scan)

    def tick(self) -> None:
        """Runs one tick. While the link is down it waits, so that the scene has really been shown."""
        assert self._ticker, "the board is not open"
        clock = self._console.clock
        self._ticker.step(since := clock.next_tick())
        while not self.inputs.linked:
            if self.now - since > LONGEST_SILENCE_S:
                raise HardwareMissing(
                    "The bridge does not answer", "Check its USB cable, then run `mastermind doctor` again."
                )
            self._ticker.step(clock.next_tick())

    def wait(self, seconds: float) -> None:
        until = self.now + seconds
        while self.now < until - 1e-6:
            self.tick()

    def drive_shield(self, end: Shield) -> None:
        self.scene = Scene(shield=end)
        self.wait(self.settings.shield.travel_ms / 1000 + 0.6)

    def follow(self, steer: Callable[[Tick], Scan], seconds: float) -> None:
        """Lets `steer` choose each scan within the tick, which the test for frozen sensors needs."""
        self._steer = steer
        try:
            self.wait(seconds)
        finally:
            self._steer, self.scan = None, Scan()

    def measure(self, scan: Scan, patience: float = LONGEST_SCAN_S) -> Floats:
        """Each hole's counts under `scan`; NaN where none came."""
        self.scan = scan
        self.wait(SETTLE_S)
        self.counts[:], self._was_read[:] = np.nan, False
        until = self.now + patience
        self.tick()
        while self.now < until and not (self._was_read | self.inputs.readings.dead).all():
            self.tick()
        self.missed.update(hole for hole in self.settings.sensors.routes() if not self._was_read[hole.slot])
        return self.counts.copy()

    def scanner_faults(self) -> dict[Hole, int]:
        """Empty unless the board has a scanner."""
        reported: dict[Hole, int] = getattr(self._ticker and self._ticker.board, "faults", dict)()
        return reported

    def faults(self) -> dict[Hole, int]:
        """Why each sensor gives no reading, as far as this backend can tell."""
        if reported := self.scanner_faults():
            return reported
        dead = self.inputs.readings.dead
        return {
            hole: faults.SILENT if dead[hole.slot] else faults.NONE for hole in self.settings.sensors.routes()
        }
