from firmware_bridge.servo import ServoRamp
from mastermind_hw.board.frame import Shield
from mastermind_hw.settings.peripherals import ShieldSettings


def goal_pulse(goal: Shield, settings: ShieldSettings) -> int:
    if not settings.fitted:
        return 0
    return {Shield.CLOSED: settings.closed_us, Shield.OPEN: settings.open_us, Shield.STILL: 0}[goal]


class ShieldPulses:
    """Turns where a scene wants the shield into servo pulses."""

    def __init__(self, settings: ShieldSettings) -> None:
        self._goals = {goal: goal_pulse(goal, settings) for goal in Shield}
        self._ramp = ServoRamp(settings.closed_us, settings.open_us, settings.travel_ms)
        self._then: float | None = None

    def at(self, goal: Shield, round_: int, now: float) -> int:
        """The pulse to send now in microseconds, or 0 for none."""
        elapsed = 0 if self._then is None else round((now - self._then) * 1000)
        self._then = now
        return self._ramp.step(self._goals[goal], round_, elapsed)
