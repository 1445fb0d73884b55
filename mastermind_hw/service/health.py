"""Reports doubted sensors, stuck buttons and a lost calibration in the log and the service's status."""

import logging
from collections import defaultdict
from collections.abc import Collection
from math import inf

from mastermind_hw.app.view import View
from mastermind_hw.board.holes import PLACES, Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.board.pegs import Doubt
from mastermind_hw.controller.messages.doubts import by_hole, cure, symptom
from mastermind_hw.controller.status import Status
from mastermind_hw.language.wording import written
from mastermind_hw.message import Message, Messages
from mastermind_hw.rules.match import IN_PLAY

GOOD_NEWS_S = 60.0  # how long the status says that a hole is believed again
MOST_RELAPSES = 3  # log only this many failures of one part, until it has had none for `_CALM_S`
_CALM_S = 3600.0

log = logging.getLogger(__name__)


class Health:
    """Logs each problem as it begins and ends, and gives the current ones for the status line."""

    def __init__(self) -> None:
        self._doubts: tuple[Doubt, ...] = ()
        self._doubted: dict[Hole, Doubt] = {}
        self._believed_at: dict[Hole, float] = {}
        self._stuck: tuple[Button, ...] = ()
        self._uncalibrated = False
        self._advised = ""
        self._relapses: dict[Hole | Button, tuple[int, float]] = {}  # how many, and when the last began

    def follow(self, view: View) -> list[Message]:
        if view.board.doubts != self._doubts:
            self._doubts = view.board.doubts
            self._follow_holes(view.now, by_hole(self._doubts))
        self._follow_buttons(view.now, stuck := view.status.stuck_buttons)
        if view.advice and view.advice != self._advised:  # log it once, even if a loose cable repeats it
            self._advised = view.advice
            log.warning("%s", view.advice)
        buttons = [Message("health.button-stuck", buttons=stuck, count=len(stuck))] if stuck else []
        return [*self._follow_calibration(view.status), *buttons, *self._hole_messages(view.now)]

    def _follow_holes(self, now: float, doubted: dict[Hole, Doubt]) -> None:
        before, self._doubted = self._doubted, doubted
        # A failed lamp switch affects many holes at once, so holes with the same symptom share a line.
        alike: defaultdict[tuple[Message, Messages], list[Hole]] = defaultdict(list)
        for hole in sorted(doubted.keys() - before.keys()):
            self._believed_at.pop(hole, None)
            if (remark := self._count_relapse(now, hole)) is not None:
                alike[symptom(doubted[hole]), remark].append(hole)
        for (_, remark), holes in alike.items():
            doubt = doubted[holes[0]]
            log.warning(
                "%s", written()(_not_believed(holes), symptom(doubt, len(holes)), cure(doubt), *remark)
            )
        back = before.keys() - doubted.keys()
        self._believed_at |= dict.fromkeys(back, now)
        if logged := [hole for hole in back if self._is_logged(hole)]:
            log.info("%s", written()(_believed(logged)))

    def _hole_messages(self, now: float) -> list[Message]:
        messages: list[Message] = []
        if doubted := self._doubted:
            why = map(symptom, doubted.values()) if len(doubted) == 1 else ()
            messages += (_not_believed(doubted), *why, Message("health.run-doctor"))
        if back := [hole for hole, at in self._believed_at.items() if now - at < GOOD_NEWS_S]:
            messages.append(_believed(back))
        return messages

    def _follow_buttons(self, now: float, stuck: tuple[Button, ...]) -> None:
        before, self._stuck = self._stuck, stuck
        for button in stuck:
            if button not in before and (remark := self._count_relapse(now, button)) is not None:
                ignored = Message("health.button-ignored", buttons=(button,))
                log.warning("%s", written()(ignored, Message("health.button-cure"), *remark))
        for button in before:
            if button not in stuck and self._is_logged(button):
                log.info("%s", written().of("health.button-is-back", buttons=(button,)))

    def _follow_calibration(self, status: Status) -> Messages:
        message = Message("notice.not-calibrated")
        before, self._uncalibrated = self._uncalibrated, bool(status.match) and not status.calibrated
        if self._uncalibrated and not before:
            log.warning("%s", written()(message))
        return (message,) if self._uncalibrated and status.phase in IN_PLAY else ()

    def _count_relapse(self, now: float, part: Hole | Button) -> Messages | None:
        """Gives what to add to the part's line in the log, or None if it gets no line."""
        count, last = self._relapses.get(part, (0, -inf))
        count = count + 1 if now - last < _CALM_S else 1
        self._relapses[part] = count, now
        if count > MOST_RELAPSES:
            return None
        return (Message("health.comes-and-goes"),) if count == MOST_RELAPSES else ()

    def _is_logged(self, part: Hole | Button) -> bool:
        return self._relapses[part][0] < MOST_RELAPSES


def _not_believed(holes: Collection[Hole]) -> Message:
    return Message(
        "health.many-doubted" if len(holes) > PLACES else "health.doubted", holes=tuple(sorted(holes))
    )


def _believed(holes: Collection[Hole]) -> Message:
    message_id = "health.many-believed" if len(holes) > PLACES else "health.believed"
    return Message(message_id, holes=tuple(sorted(holes)))
