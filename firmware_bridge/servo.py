HOLD_MS = 400  # pulses go on this long after the ramp, for the servo to catch up


class ServoRamp:
    """Ramps the shield's servo gently to its goal, and then stops the pulses. Every backend uses it."""

    def __init__(self, closed_us: int, open_us: int, travel_ms: int) -> None:
        self._span_us = abs(open_us - closed_us)
        self._travel_ms = travel_ms
        self._goal_us = 0
        self._round = 0
        self._at_us = 0  # 0 while the position is unknown
        self._hold_ms = 0

    def step(self, goal_us: int, round_: int, elapsed_ms: int) -> int:
        """The pulse to send now, or 0 for none. A goal of 0 leaves the shield wherever it is."""
        if (goal_us, round_) != (self._goal_us, self._round):
            self._goal_us, self._round = goal_us, round_
            self._hold_ms = HOLD_MS
            # A ramp from a guessed start could swing the shield open, so the first move goes straight home.
            self._at_us = self._at_us or goal_us
            elapsed_ms = 0
        if not goal_us:
            return 0
        if self._at_us != goal_us:
            stride = self._span_us * elapsed_ms // self._travel_ms
            self._at_us += max(-stride, min(stride, goal_us - self._at_us))
            return self._at_us
        self._hold_ms = max(0, self._hold_ms - elapsed_ms)
        return goal_us if self._hold_ms else 0
