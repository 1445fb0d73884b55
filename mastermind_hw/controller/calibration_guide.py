from collections.abc import Iterable
from typing import NamedTuple

from mastermind_hw.board.frame import Scene, Shield
from mastermind_hw.board.holes import CODE_ROW, Hole, holes_of, named_holes
from mastermind_hw.board.pegs import Attention, Sight, Unclear
from mastermind_hw.controller import tunes
from mastermind_hw.controller.gestures import Gesture
from mastermind_hw.controller.lights import calibration_lights as step_lights
from mastermind_hw.controller.lights.canvas import Canvas, PegLights
from mastermind_hw.controller.lights.renderer import tone_of
from mastermind_hw.controller.notices import Notice
from mastermind_hw.controller.status import Sound
from mastermind_hw.sensing.optical.calibration.plan import PegTask
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.calibration.run import CalibrationRun, Objection
from mastermind_hw.sensing.optical.calibration.separation import Pair, too_close, too_leaky, verdict_on
from mastermind_hw.settings.schema import Settings

_LONGEST_WAIT_S = 3.0  # seconds for holes to lie still
_GREEN_S = 1.0


class _Measuring(NamedTuple):
    since: float  # only readings begun from then on count
    until: float
    insisted: bool


class CalibrationGuide:
    """Leads a person through a calibration, with the console's own LEDs and buttons.

    With `hole` or `colour`, only that is measured again; BadInput if `former` cannot be mended so.
    """

    def __init__(
        self,
        settings: Settings,
        former: Calibration | None,
        now: float,
        *,
        hole: Hole | None = None,
        colour: str | None = None,
        code_in_play: bool = False,
    ) -> None:
        self._board = board = settings.board.size
        self._code_holes = holes_of(settings.sensors.physical_row(CODE_ROW), board) if code_in_play else ()
        self._run = CalibrationRun(settings, former, hole, colour)
        self._pegs = PegLights(settings)
        self._numbers = {name: number for number, name in enumerate(settings.colours, start=1)}
        self._afterwards = " The former calibration stays." if former else ""
        self._measuring: _Measuring | None = None
        self._objection: Objection | None = None
        self._too_close: Pair | None = None
        self._leaky: list[Hole] = []
        self._since = now
        self._sound = Sound(tunes.READY, now)
        self.measured: Calibration | None = None  # also when it is refused, for its picture
        self.result: Calibration | None = None
        self.verdict = ""
        self.finished = False

    @property
    def exposure(self) -> int:
        return self._run.exposure

    @property
    def attention(self) -> Attention:
        colour, holes, *_ = self._run.step
        return Attention(
            holes[0].row if colour else None, self._measuring is not None, exposure=self.exposure
        )

    @property
    def task(self) -> PegTask:
        run = self._run
        total = len(run.steps)
        if self.verdict:
            refused = self.measured is not None and not (self.result or self.finished)
            sentence = f"{self.verdict} Press ok." if refused else self.verdict
            return PegTask(sentence, total, total, {}, refused, measured=self.measured)
        colour, holes, *_ = run.step
        remark, faulty = self._objection or (
            "Once more, pushed well home." if run.asking_again else "",
            (),
        )
        pegs = dict.fromkeys(holes, colour) if colour else {}
        sentence = f"{remark} {run.step.sentence}".lstrip()
        return PegTask(
            sentence, run.done + 1, total, pegs, self._measuring is None, faulty, run.step.thins_out
        )

    def scene(self, now: float) -> Scene:
        task, seconds = self.task, now - self._since
        canvas = Canvas(self._board)
        if self._leaky:
            step_lights.leaks(canvas, self._leaky, seconds)
        elif self.measured:
            step_lights.verdict(canvas, self._pegs, self._too_close, seconds)
        elif not self._measuring:  # then nothing may spill into what is measured
            step_lights.asking(canvas, self._pegs, self._run.step, task.faulty, seconds)
        display = (f"Calibration {task.step}/{task.steps}", task.sentence)
        return Scene(canvas.leds(), tone_of(self._sound, now), Shield.CLOSED, display=display)

    def step(self, now: float, gestures: Iterable[Gesture], sight: Sight) -> None:
        for gesture in gestures:
            self._obey(now, gesture)
        if self.result and now - self._since >= _GREEN_S:
            self.finished = True
        if self._measuring and not self.finished:
            self._measure(now, sight, self._measuring)

    def give_up(self) -> None:
        self.verdict, self.finished = self.verdict or "The calibration was given up." + self._afterwards, True

    def _obey(self, now: float, gesture: Gesture) -> None:
        if self.verdict:
            self.finished = True
        elif gesture.name == "hold red+white":
            self.give_up()
        elif gesture.name in ("press ok", "hold ok") and not self._measuring:
            # A slow press must not overrule an objection that nobody has seen yet.
            insisted = gesture.held and self._objection is not None
            self._measuring = _Measuring(gesture.at, now + _LONGEST_WAIT_S, insisted)
        else:
            self._sound = Sound(tunes.NOTHING, now)

    def _measure(self, now: float, sight: Sight, measuring: _Measuring) -> None:
        run = self._run
        holes = run.step.holes + run.step.empty
        dead = tuple(hole for hole in holes if sight.seen[hole.slot] is Unclear.DEAD)
        restless = tuple(
            hole
            for hole in holes
            if sight.seen[hole.slot] is Unclear.MOVING or sight.confirmed[hole.slot] < measuring.since
        )
        if restless and not dead and now < measuring.until:
            return
        exposure = run.exposure
        objection: Objection | None
        if dead:
            objection = Objection(
                f"No sensor answers in {named_holes(dead)}. Mend that; `mastermind doctor` helps.", dead
            )
        elif restless:
            objection = Objection(f"The light is not steady in {named_holes(restless)}.", restless)
        else:
            objection = run.offer(sight, measuring.insisted)
            if objection and run.done == 0 and set(objection.holes).intersection(self._code_holes):
                # Which of its holes look odd would tell something of the code.
                objection = Objection(
                    "Codemaker, take the code out unseen; it stays locked. If it is out, hold ok.",
                    self._code_holes,
                )
        if not objection and run.exposure != exposure:
            self._measuring = _Measuring(now, now + _LONGEST_WAIT_S, measuring.insisted)
            return
        self._measuring, self._objection, self._since = None, objection, now
        if objection:
            self._sound = Sound(tunes.tune((Notice.SENSOR_FAULT if dead else Notice.UNSURE).row.tune), now)
        elif measured := run.measured:
            self._judge(now, measured)
        else:
            number = self._numbers.get(run.step.colour or "")
            self._sound = Sound(tunes.numbered(number) if number else tunes.TAKEN, now)

    def _judge(self, now: float, measured: Calibration) -> None:
        self.measured, self.verdict = measured, verdict_on(measured)
        self._too_close = next(iter(too_close(measured)), None)
        self._leaky = [hole for hole, _ in too_leaky(measured)]
        if self._too_close or self._leaky:
            self.verdict += self._afterwards
            self._sound = Sound(tunes.FAREWELL, now)
        else:
            self.result = measured
            self._sound = Sound(tunes.READY, now)
