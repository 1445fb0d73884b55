"""A guided calibration with no game behind it, for `mastermind calibrate`."""

from collections.abc import Callable

from mastermind_hw.app.ticker import Activity, Tick
from mastermind_hw.board.frame import Frame
from mastermind_hw.controller.calibration_guide import CalibrationGuide
from mastermind_hw.controller.messages.narrator import Narrator, PublicStep, Utterance
from mastermind_hw.controller.notices import Alert, Notice
from mastermind_hw.controller.status import Status
from mastermind_hw.rules.match import Phase
from mastermind_hw.sensing.optical.calibration.plan import PegTask
from mastermind_hw.sensing.optical.tracker import Tracker
from mastermind_hw.settings.schema import Settings


class CalibrationActivity(Activity):
    """Follows a guide to its verdict.

    `say` gets each new request and each loss of the link in writing, and `aloud` gets them for the ear.
    """

    def __init__(
        self,
        settings: Settings,
        guide: CalibrationGuide,
        say: Callable[[str], None],
        aloud: Callable[[Utterance], None] = lambda said: None,
    ) -> None:
        self._guide, self._say, self._mute = guide, say, settings.sound.mute
        self._settings, self._narrator, self._aloud = settings, Narrator(), aloud
        self._tracker = Tracker(settings, None)
        self._said = ""

    @property
    def finished(self) -> bool:
        return self._guide.finished

    @property
    def task(self) -> PegTask:
        return self._guide.task

    def respond(self, tick: Tick) -> Frame:
        guide, now = self._guide, tick.now
        guide.step(now, tick.gestures, self._tracker.see(now, tick.inputs.readings))
        if guide.verdict and not guide.result:
            guide.finished = True  # a refusal is read in the terminal, so nobody need press ok to end it
        scene, task = guide.scene(now), guide.task
        line = f"{task.step}/{task.steps}  {task.sentence}" if task.waiting and not guide.verdict else ""
        line = line if tick.inputs.linked else "Waiting for the bridge to answer."
        if line and line != self._said:
            self._say(line)
        self._said = line
        status = Status(Phase.CALIBRATE, alert=None if tick.inputs.linked else Alert(Notice.LINK_LOST))
        self._narrator.follow(now, PublicStep(status, task=task, pressed=bool(tick.gestures)), self._settings)
        return Frame(
            scene._replace(tone=0) if self._mute else scene, self._tracker.plan(now, guide.attention)
        )

    def shown(self) -> None:
        self._aloud(self._narrator.said)
