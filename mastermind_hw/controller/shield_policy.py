from mastermind_hw.board.frame import Shield
from mastermind_hw.controller.match_play import MatchPlay
from mastermind_hw.rules import events as ev
from mastermind_hw.rules.match import IN_PLAY, Match, Phase
from mastermind_hw.settings.peripherals import ShieldSettings

_SERVO_LAG_S = 0.3  # seconds for the servo to catch up with its pulse


class ShieldPolicy:
    """Decides when the shield opens, and when it is driven shut again."""

    def __init__(self, settings: ShieldSettings, now: float) -> None:
        self._travel = settings.travel_ms / 1000 + _SERVO_LAG_S
        self._may_open = False
        self._blind_until = now
        self.settles_at = now + self._travel
        self.round = 0

    def hear(self, event: ev.Event, match: Match, now: float) -> None:
        if isinstance(event, ev.GameEnded):
            # If the computer made the code, any pegs under the shield may be a person's code.
            self._may_open = not match.computer_makes
        elif isinstance(event, ev.MatchReopened):
            self.lose_sight(now)
        elif isinstance(event, ev.GameStarted | ev.CodeLocked):
            # Drive the shield closed again, in case a hand has lifted it.
            self.round += 1
        if isinstance(event, ev.GameStarted | ev.MatchReopened):
            self.settles_at = now + self._travel

    def lose_sight(self, now: float) -> None:
        self._may_open, self._blind_until = False, now

    def goal(self, play: MatchPlay | None) -> Shield:
        if not play or play.phase is not Phase.REVEAL:
            return Shield.CLOSED
        # While power or link was off, somebody may have shut the shield by hand over the next code.
        self._may_open = self._may_open or play.may_open_the_shield(self._blind_until)
        return Shield.OPEN if self._may_open else Shield.STILL

    def should_be_down(self, phase: Phase, now: float) -> bool:
        return phase in IN_PLAY and now >= self.settles_at
