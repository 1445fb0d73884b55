"""Decides when to speak. It is given what anyone may see, and never the code or a reading."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from mastermind_hw.controller import tunes
from mastermind_hw.controller.messages.news import Kind, news_of, news_on_request, recap
from mastermind_hw.controller.notices import Alert, Notice, NoticeKind
from mastermind_hw.controller.speech.for_the_ear import read_aloud, spoken_pegs
from mastermind_hw.controller.speech.prompts import prompt, spoken_notice
from mastermind_hw.controller.status import Status
from mastermind_hw.rules import events as ev
from mastermind_hw.rules.match import Phase
from mastermind_hw.sensing.optical.calibration.plan import PegTask
from mastermind_hw.settings.schema import Settings

CANNOT_START = "The console cannot start, because a part is missing. Its log says which."
# For so long, the computer's guess or a notice does not cut off the news that opens a turn.
FRESH_S = 3.0
# After a calibration or a return from the menu, remarks wait until the pegs are read again. Until then they
# compare the code with what was left in its holes, and a sentence outlasts the moment that the page hides.
_REREADING_S = 2.0
_ABOUT_PEGS = (Notice.CODE_CHANGED, Notice.ROW_CHANGED)
_OPENINGS = {ev.CodeLocked, ev.RowPlayed, ev.RowForfeited, ev.RowTakenBack, ev.Resumed, ev.MatchReopened}


class Utterance(NamedTuple):
    """What was said last. A new `number` replaces it; under the same one, the text can only grow."""

    text: str | None = None
    number: int = 0


NOTHING_YET = Utterance()


class PublicStep(NamedTuple):
    """All that the narrator learns of one step."""

    status: Status
    kinds: Sequence[Kind] = ()  # of the step's events
    task: PegTask | None = None  # while calibrating
    verdict: str = ""  # of the last calibration
    pressed: bool = False  # any button


class Narrator:
    """Follows the game step by step, and words what is new."""

    def __init__(self) -> None:
        self.said = NOTHING_YET
        self._before: PublicStep | None = None
        self._prompt = ""  # as last told
        self._remark: Alert | None = None  # likewise
        self._reminded_at: float | None = None
        self._fresh_until = self._rereading_until = -inf

    def follow(self, now: float, step: PublicStep, settings: Settings) -> None:
        if step.task or ev.MatchReopened in step.kinds:
            self._rereading_until = now + _REREADING_S
        if now < self._rereading_until and step.status.alert and step.status.alert.notice in _ABOUT_PEGS:
            step = step._replace(status=step.status._replace(alert=None))
        before, self._before = self._before, step
        if step == before and not (step.kinds or step.pressed):
            return
        status = step.status
        notice = self._new_notice(status, before)
        if step.task:
            news, told, self._prompt = _of_calibration(step.task, step, before), "", ""
        else:
            news = _sentences(self._news(step, before), self._reminder(status))
            told = self._new_prompt(step, before, settings)
            if notice and _holds(status, "refusal"):
                told = ""  # a refusal has its own cure
        text = _sentences(news, notice, told)
        if not text or status.quiet_hours:
            return
        said, number = self.said
        same_turn = before and status.since == before.status.since and not _holds(status, "halt")
        if said and now < self._fresh_until and same_turn and not news and text not in said:
            self.said = Utterance(f"{said} {text}", number)
        else:
            self.said = Utterance(text, number + 1)
            self._fresh_until = now + FRESH_S if _opens_a_turn(step, before) else -inf

    def _new_notice(self, status: Status, before: PublicStep | None) -> str:
        """A remark is made once, and again only for a further hole."""
        alert, told = status.alert, self._remark
        if not alert:
            self._remark = None
            return ""
        if _holds(status, "remark"):
            self._remark = alert
            known = told and told.notice is alert.notice and set(alert.holes) <= set(told.holes)
        else:
            known = before and (alert, status.alert_since) == (before.status.alert, before.status.alert_since)
        return "" if known and not _asked_again(status, before) else spoken_notice(status, alert)

    def _new_prompt(self, step: PublicStep, before: PublicStep | None, settings: Settings) -> str:
        status, told = step.status, self._prompt
        self._prompt = "" if _holds(status, "halt") else prompt(status, settings)
        new_turn = not before or status.since != before.status.since
        return self._prompt if self._prompt != told or new_turn or _asked_again(status, before) else ""

    def _news(self, step: PublicStep, before: PublicStep | None) -> str:
        status = step.status
        if not before:
            return news_of(ev.Resumed, status) or "Mastermind is ready."
        if before.task:
            # A refusal was told while it waited for ok.
            refused = before.task.waiting and before.task.sentence.startswith(step.verdict)
            return _sentences("" if refused else spoken_verdict(step.verdict), recap(status))
        if news := _sentences(*dict.fromkeys(news_of(kind, status) for kind in step.kinds)):
            return news
        if _link_is_back(status, before.status):
            return _sentences("The board answers again.", recap(status))
        if status.overlay and status.overlay != before.status.overlay:
            return news_on_request(status.overlay.at, status)
        if _asked_again(status, before) and not _holds(status, "halt"):
            return recap(status)
        return _chosen_by_hand(status, before.status)

    def _reminder(self, status: Status) -> str:
        if not status.match or status.reminded_at in (None, self._reminded_at):
            return ""
        self._reminded_at = status.reminded_at
        return f"Row {status.match.game.row} is full. Press ok to get its keys."


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _holds(status: Status, kind: NoticeKind) -> bool:
    return status.alert is not None and status.alert.notice.row.kind == kind


def _asked_again(status: Status, before: PublicStep | None) -> bool:
    """A button that has no job just now has the console repeat itself."""
    return before is not None and status.sound != before.status.sound and status.sound.tune == tunes.NOTHING


def _link_is_back(status: Status, before: Status) -> bool:
    return before.alert == Alert(Notice.LINK_LOST) != status.alert


def _opens_a_turn(step: PublicStep, before: PublicStep | None) -> bool:
    """In a match, by a move or after a break."""
    after_a_break = not before or before.task is not None
    return bool(step.status.match and not step.task and (after_a_break or _OPENINGS.intersection(step.kinds)))


def _chosen_by_hand(status: Status, before: Status) -> str:
    chosen = [peg for place, peg in status.manual_pegs.items() if before.manual_pegs.get(place) != peg]
    if not chosen:
        return ""
    return "That peg is noted." if status.phase is Phase.CODE else f"{spoken_pegs(chosen).capitalize()}."


def _of_calibration(task: PegTask, step: PublicStep, before: PublicStep | None) -> str:
    if not task.waiting or _holds(step.status, "halt"):
        return ""
    if not before or not before.task:
        opening = f"A calibration, in {task.steps} steps. Hold red and white to give it up. "
        return opening + read_aloud(task.sentence)
    if task == before.task and not (step.pressed or _link_is_back(step.status, before.status)):
        return ""
    return _sentences(
        f"Step {task.step}." if task.step != before.task.step else "", read_aloud(task.sentence)
    )


def spoken_verdict(written: str) -> str:
    """Without the distance between the closest colours, which is for the page and the log."""
    return (
        read_aloud(". ".join(part for part in written.split(". ") if not part.startswith("Closest"))).rstrip(
            "."
        )
        + "."
    )
