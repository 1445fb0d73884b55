from math import ceil

WARNING = 30.0
NOTED_EVERY = 10.0  # seconds between saves of the time left; WARNING must be a multiple of it


class TurnClock:
    """The Codebreaker's clock for one row."""

    def __init__(self, left: float) -> None:
        self._left = self._noted = left
        self._since: float | None = None

    @property
    def runs_out_at(self) -> float | None:
        """None while the clock is stopped."""
        return None if self._since is None else self._since + self._left

    def left(self, now: float) -> float:
        # Rounded, so that many small time steps give the same result as one large step.
        return self._left if self._since is None else max(0.0, round(self._left - (now - self._since), 6))

    def run(self, now: float, running: bool) -> None:
        if running != (self._since is not None):
            self._left, self._since = self.left(now), now if running else None

    def mark_passed(self, now: float) -> float | None:
        """The time left to save, returned once each time the clock passes a multiple of NOTED_EVERY."""
        mark = ceil(self.left(now) / NOTED_EVERY) * NOTED_EVERY
        if not 0 < mark < self._noted:
            return None
        self._noted = mark
        return mark

    def deadline(self) -> float | None:
        """When the time left must next be saved, or runs out."""
        end = self.runs_out_at
        return None if end is None else end - (ceil(self._noted / NOTED_EVERY) - 1) * NOTED_EVERY
