"""What the service tells systemd. Outside systemd it tells nobody.

The protocol is one datagram. The libraries for it need a C compiler, or wait for a busy systemd.
"""

import logging
import math
import os
import socket
from collections.abc import Mapping, Sequence

from mastermind_hw.app.view import View
from mastermind_hw.controller.notices import Notice
from mastermind_hw.controller.status import Status
from mastermind_hw.rules.board_size import STANDARD
from mastermind_hw.rules.events import Event
from mastermind_hw.rules.match import Phase
from mastermind_hw.service.health import Ailments

_LONGEST_STATUS = 500
STALLED = "The scanner has stopped making progress; the watchdog will restart the console."
_SENSOR_FAULT = "A sensor does not answer; run `mastermind doctor`."

log = logging.getLogger(__name__)


class SystemdNotifier:
    """Sends systemd the service's readiness, status and signs of life."""

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self.supervised = bool(address)
        microseconds = environment.get("WATCHDOG_USEC", "")
        for_us = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        watched = for_us and microseconds.isdecimal() and int(microseconds) > 0
        # A quarter, so that one slow step does not cost a restart.
        self._feed_every = int(microseconds) / 4e6 if watched else math.inf
        self._fed_at = -math.inf
        self._status = ""
        self._is_ready = False

    def ready(self) -> None:
        self._is_ready = self._is_ready or self._send(f"READY=1\nSTATUS={self._status}")

    def status(self, text: str) -> None:
        line = " ".join(text.split())[:_LONGEST_STATUS]
        if line != self._status and self._send(f"STATUS={line}"):
            self._status = line

    def feed(self, now: float) -> None:
        due = self._feed_every < math.inf and now - self._fed_at >= self._feed_every
        if due and self._send("WATCHDOG=1"):
            self._fed_at = now

    def stopping(self) -> None:
        self._send("STOPPING=1\nSTATUS=Stopping.")

    def _send(self, message: str) -> bool:
        """Never waits: what a busy systemd does not take is sent again at the next step."""
        if not self.supervised:
            return True
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.sendto(message.encode(errors="replace"), socket.MSG_DONTWAIT, self._address)
        except OSError:
            return False
        return True


class SystemdReporter:
    """The observer that sets the service's status, and feeds its watchdog while all is well."""

    def __init__(self, notifier: SystemdNotifier) -> None:
        self._notifier = notifier
        self._progress = ""
        self._stalled = False
        self._ailments = Ailments()

    def observe(self, view: View, events: Sequence[Event]) -> None:
        if not view.healthy and not self._stalled:
            log.error(STALLED)
        self._stalled = not view.healthy
        self._report(view.now, STALLED if self._stalled else self._describe(view))

    def observe_fault(self, now: float, fault: str) -> None:
        self._report(now, f"Waiting for hardware: {fault}")

    def _report(self, now: float, status: str) -> None:
        self._notifier.status(status)
        self._notifier.ready()
        if not self._stalled:
            self._notifier.feed(now)

    def _describe(self, view: View) -> str:
        status = view.status
        if (progress := progress_of(status)) != self._progress:
            self._progress = progress
            log.info("%s", progress)
        words = [progress]
        if status.alert and status.alert.notice.row.for_owner:
            # A sentence about holes tells players how to go on. The owner has to mend them.
            if not status.alert.holes:
                board = status.match.terms.board if status.match else STANDARD
                size = f"{board.holes} holes and {board.rows} rows"
                words.append(status.alert.notice.row.sentence.replace("{board}", size))
            elif not status.doubted:  # a doubted hole is refused as a dead one is, but it does answer
                words.append(_SENSOR_FAULT)
        words += self._ailments.follow(view)
        return " ".join([*words, "Asleep."] if status.asleep else words)


def progress_of(status: Status) -> str:
    """Made from a `Status`, which holds no code in play; and it names no colour and no player."""
    if status.phase is Phase.CALIBRATE:
        return "Calibrating: the pegs are being learnt."
    if not (match := status.match):
        return "In the menu." if status.calibrated else "In the menu, not calibrated."
    if status.alert and status.alert.notice is Notice.OTHER_BOARD:
        return f"Game {match.game.number} waits."
    doing = {
        Phase.CODE: "the code is being set",
        Phase.GUESS: "the code is being moved" if status.code_in_row else f"row {match.game.row}",
        Phase.KEYS: f"keys for row {match.game.row}",
        Phase.REVEAL: "the code is revealed",
        Phase.MATCH_OVER: "the match is over",
    }[status.phase]
    paused = ", paused" if status.alert and status.alert.notice is Notice.PAUSED else ""
    return f"Game {match.game.number}, {doing}{paused}; score {match.scores.first} to {match.scores.second}."
