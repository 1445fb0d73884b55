"""Keeps the shield from opening a second time when the link to the Pico comes back.

While the link was down, somebody may have closed the shield by hand and set the next code under it.
"""

from mastermind_hw.settings.peripherals import ShieldSettings

_SERVO_LAG_S = 0.2  # counted from the bridge's answer, so less than the controller allows


class ShieldGuard:
    """Holds back the shield's opening pulse if that opening had finished before the link was lost."""

    def __init__(self, settings: ShieldSettings) -> None:
        self._open_us, self._takes = settings.open_us, settings.travel_ms / 1000 + _SERVO_LAG_S
        self._goal = (0, 0)
        self._sent_since: float | None = None
        self._begun: float | None = None
        self._finished = self._withheld = False

    def begin_conversation(self) -> None:
        self._withheld = self._finished
        self._sent_since = self._begun = None

    def pulse_to_send(self, pulse_us: int, round_: int, now: float) -> int:
        if (pulse_us, round_) != self._goal:
            self._goal, self._finished = (pulse_us, round_), False
            self.begin_conversation()
        if self._sent_since is None:
            self._sent_since = now
        return 0 if self._withheld else pulse_us

    def answered(self, asked_at: float, now: float) -> None:
        """Notes that the bridge has applied the state that was sent at `asked_at`."""
        if self._goal[0] == self._open_us and self._sent_since is not None and asked_at >= self._sent_since:
            self._begun = now if self._begun is None else self._begun
            self._finished |= asked_at - self._begun >= self._takes
