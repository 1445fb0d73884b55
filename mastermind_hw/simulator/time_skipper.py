from math import ceil

from mastermind_hw.app.clock import TICK
from mastermind_hw.simulator.simulated_console import SimulatedConsole

_LONGEST_START_S = 5.0


class TimeSkipper:
    """Lets simulated time pass: it ticks while anything stirs, and otherwise jumps to the next deadline."""

    def __init__(self, console: SimulatedConsole, jumps: bool = True) -> None:
        self._console, self._jumps = console, jumps
        self._unread_since: float | None = 0.0  # when the world changed, until every hole has been read again
        self._watch_until = 0.0

    def stir(self, watch: float = 0.0) -> None:
        """The world has changed. `watch` is how long the console may take to notice, if it is not a peg."""
        now = self._console.now
        self._unread_since, self._watch_until = now, max(self._watch_until, now + watch)

    def start_up(self) -> None:
        """Until the board has been read."""
        console, ends = self._console, self._console.now + _LONGEST_START_S
        while console.now < ends and not self._is_calm():
            console.tick()

    def let_pass(self, seconds: float) -> None:
        console = self._console
        ticks = ceil(seconds / TICK - 1e-6)
        # Single ticks before and after a jump let the newest frame reach the hardware.
        margin, calm = console.rig.frame_delay_ticks, 0
        while ticks:
            stride = 1
            if calm > margin:
                deadline = console.loop.deadline()
                to_deadline = ticks if deadline is None else ceil((deadline - console.now) / TICK - 1e-6)
                stride = max(1, min(ticks - margin, to_deadline))
            console.run_to(round(console.now + stride * TICK, 6))
            ticks -= stride
            calm = calm + 1 if self._jumps and self._is_calm() else 0

    def _is_calm(self) -> bool:
        console = self._console
        if console.loop.busy or not console.world.at_rest or console.now < self._watch_until:
            return False
        view = console.loop.view
        if view.status.alert and view.status.alert.notice == "link-lost":
            return True
        if console.loop.pegs_are_moving:
            return False
        if self._unread_since is not None and console.loop.has_read_every_hole(self._unread_since):
            self._unread_since = None
        return self._unread_since is None
