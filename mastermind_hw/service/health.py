"""Tells the owner of a console without a screen of what half fails, and of a lost calibration."""

import logging
from collections import defaultdict
from collections.abc import Collection
from math import inf

from mastermind_hw.app.diagnosis import STUCK_BUTTON, by_hole, diagnose, fit_to_tell
from mastermind_hw.app.view import View
from mastermind_hw.board.holes import PLACES, Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.board.pegs import Doubt
from mastermind_hw.controller.notices import Notice
from mastermind_hw.controller.status import Status
from mastermind_hw.rules.match import IN_PLAY

GOOD_NEWS_S = 60.0  # for which the status says that a hole is believed again
MOST_RELAPSES = 3  # that are logged for one part, until it has had none for `_CALM_S`
_CALM_S = 3600.0
_COMES_AND_GOES = " This comes and goes, and is not logged again until it has stopped for an hour."
_DOCTOR = "Stop the service and run `mastermind doctor`."

log = logging.getLogger(__name__)


class Ailments:
    """Logs each one as it begins and ends, and words those that hold for the status line."""

    def __init__(self) -> None:
        self._doubts: tuple[Doubt, ...] = ()
        self._doubted: dict[Hole, Doubt] = {}
        self._believed_at: dict[Hole, float] = {}
        self._stuck: tuple[Button, ...] = ()
        self._uncalibrated = False
        self._advised = ""
        self._relapses: dict[Hole | Button, tuple[int, float]] = {}  # how many, and when the last began

    def follow(self, view: View) -> list[str]:
        """Gives the sentences for the status line."""
        if view.sight.doubts != self._doubts:
            self._doubts = view.sight.doubts
            self._follow_holes(view.now, by_hole(fit_to_tell(self._doubts)))
        self._follow_buttons(view.now, view.status.stuck_buttons)
        return [
            *self._follow_calibration(view.status),
            *(f"The {button} button is stuck down; free it." for button in self._stuck),
            *self._of_holes(view.now),
            *self._follow_advice(view.advice),
        ]

    def _follow_advice(self, advice: str) -> list[str]:
        if advice and advice != self._advised:  # not again for each return of a loose cable
            self._advised = advice
            log.warning("%s", advice)
        return [advice] if advice else []

    def _follow_holes(self, now: float, doubted: dict[Hole, Doubt]) -> None:
        before, self._doubted = self._doubted, doubted
        # A switch that fails takes a whole circuit of holes with it, which share one line.
        alike: defaultdict[str, list[Hole]] = defaultdict(list)
        for hole in doubted.keys() - before.keys():
            self._believed_at.pop(hole, None)
            if (remark := self._relapse(now, hole)) is not None:
                did, cure = diagnose(doubted[hole])
                alike[f"{did}. {cure}{remark}"].append(hole)
        for words, holes in sorted(alike.items(), key=lambda item: min(item[1])):
            log.warning("%s not believed: %s %s", _holes_are(holes), "each" if holes[1:] else "it", words)
        back = before.keys() - doubted.keys()
        self._believed_at |= dict.fromkeys(back, now)
        if told := [hole for hole in back if self._is_logged(hole)]:
            log.info("%s believed again.", _holes_are(told))

    def _of_holes(self, now: float) -> list[str]:
        words = []
        if doubted := self._doubted:
            first, *others = doubted.values()
            did = "" if others else f": it {diagnose(first).did}"
            words.append(f"{_holes_are(doubted, most=PLACES)} not believed{did}. {_DOCTOR}")
        if back := [hole for hole, at in self._believed_at.items() if now - at < GOOD_NEWS_S]:
            words.append(f"{_holes_are(back, most=PLACES)} believed again.")
        return words

    def _follow_buttons(self, now: float, stuck: tuple[Button, ...]) -> None:
        before, self._stuck = self._stuck, stuck
        for button in stuck:
            if button not in before and (remark := self._relapse(now, button)) is not None:
                log.warning("The %s button is stuck down, and is ignored. %s%s", button, STUCK_BUTTON, remark)
        for button in before:
            if button not in stuck and self._is_logged(button):
                log.info("The %s button has come up.", button)

    def _follow_calibration(self, status: Status) -> list[str]:
        sentence = Notice.NOT_CALIBRATED.row.sentence
        before, self._uncalibrated = self._uncalibrated, bool(status.match) and not status.calibrated
        if self._uncalibrated and not before:
            log.warning("%s", sentence)
        return [sentence] if self._uncalibrated and status.phase in IN_PLAY else []

    def _relapse(self, now: float, part: Hole | Button) -> str | None:
        """Counts one. Gives what to add to its line in the log, or None if it gets no line."""
        count, last = self._relapses.get(part, (0, -inf))
        count = count + 1 if now - last < _CALM_S else 1
        self._relapses[part] = count, now
        return "" if count < MOST_RELAPSES else _COMES_AND_GOES if count == MOST_RELAPSES else None

    def _is_logged(self, part: Hole | Button) -> bool:
        return self._relapses[part][0] < MOST_RELAPSES


def _holes_are(holes: Collection[Hole], most: float = inf) -> str:
    if len(holes) > most:
        return f"{len(holes)} holes are"
    *others, last = map(str, sorted(holes))
    return f"Holes {', '.join(others)} and {last} are" if others else f"Hole {last} is"
