"""Leads a person through a calibration with the console's own buttons, LEDs and buzzer."""

from collections.abc import Iterable

from mastermind_hw.board.frame import Scene, Shield
from mastermind_hw.board.pegs import PegTask, Verdict
from mastermind_hw.controller import tunes
from mastermind_hw.controller.gestures import Gesture
from mastermind_hw.controller.lights import calibration_lights
from mastermind_hw.controller.lights.canvas import Canvas, PegLights
from mastermind_hw.controller.lights.renderer import tone_of
from mastermind_hw.controller.notices import Notice
from mastermind_hw.controller.status import Sound, Tune
from mastermind_hw.message import Message, Messages
from mastermind_hw.sensing.source import CalibrationSession
from mastermind_hw.settings.schema import Settings

_GREEN_S, _AWKWARD_PAIR_S = 1.0, 4.0  # for which a good verdict is shown


class CalibrationGuide:
    """Follows a source's calibration until it is `finished`. With `has_former`, one stays if this fails."""

    def __init__(self, settings: Settings, session: CalibrationSession, now: float, has_former: bool) -> None:
        self._settings, self._session, self._has_former = settings, session, has_former
        self._pegs = PegLights(settings)
        self._since, self._sound = now, Sound(tunes.READY, now)
        self._measuring = False
        self.verdict: Verdict | None = None
        self.finished = False

    @property
    def accepted(self) -> bool:
        return self.verdict is not None and self.verdict.accepted

    @property
    def was_judged(self) -> bool:
        """False if it was given up before its last step."""
        return self._session.verdict is not None

    @property
    def conclusion(self) -> Messages:
        """The verdict, and what follows from it."""
        stays = self._has_former and self.verdict and not self.accepted
        messages = self.verdict.messages if self.verdict else ()
        return (*messages, Message("verdict.former-stays")) if stays else messages

    @property
    def task(self) -> PegTask:
        task = self._session.task
        if not self.verdict:
            return task
        waits = not (self.accepted or self.finished)
        messages = (*self.conclusion, Message("verdict.press-ok")) if waits else self.conclusion
        return PegTask(messages, task.steps, task.steps, {}, waits)

    def scene(self, now: float) -> Scene:
        canvas, seconds = Canvas(self._settings.board.size), now - self._since
        if self.verdict:
            calibration_lights.verdict(canvas, self._pegs, self.verdict, seconds)
        elif not self._measuring:  # the LEDs would shine into the holes that are measured
            calibration_lights.asking(canvas, self._pegs, self._session.task, seconds)
        return Scene(canvas.leds(), tone_of(self._sound, now), Shield.CLOSED)

    def step(self, now: float, gestures: Iterable[Gesture]) -> None:
        if self._measuring and self._session.task.waiting:
            self._measuring, self._since, self.verdict = False, now, self._session.verdict
            self._sound = Sound(self._tune_after_a_step(), now)
        for gesture in gestures:
            self._obey(now, gesture)
        shown_s = _AWKWARD_PAIR_S if self.verdict and self.verdict.alike else _GREEN_S
        if self.accepted and now - self._since >= shown_s:
            self.finished = True

    def give_up(self) -> None:
        self.verdict = self.verdict or self._session.verdict or Verdict((Message("verdict.given-up"),))
        self.finished = True

    def close(self) -> None:
        self._session.end()

    def _obey(self, now: float, gesture: Gesture) -> None:
        if self.verdict or gesture.name == "hold red+white":
            self.give_up()
        elif gesture.name in ("press ok", "hold ok") and not self._measuring:
            self._measuring = True
            # A slow press must not overrule an objection that nobody has seen yet.
            self._session.measure(now, gesture.at, insisted=gesture.held and self._session.objects)
        else:
            self._sound = Sound(tunes.NOTHING, now)

    def _tune_after_a_step(self) -> Tune:
        if self.verdict:
            return tunes.READY if self.accepted else tunes.FAREWELL
        if self._session.objects:
            return tunes.tune(Notice.UNSURE.row.tune)
        colour = next(iter(self._session.task.pegs.values()), None)
        return tunes.numbered(self._settings.colours.index(colour) + 1) if colour else tunes.TAKEN
