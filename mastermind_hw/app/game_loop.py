"""One turn of the game: sense, decide, write down, show."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import time
from random import Random

from mastermind_hw.app.game_recorder import GameRecorder
from mastermind_hw.app.thinkers import Thinker
from mastermind_hw.app.ticker import Activity, Tick
from mastermind_hw.app.turn import Turn
from mastermind_hw.app.view import Observer, View
from mastermind_hw.board.frame import Frame
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Readings
from mastermind_hw.board.pegs import Doubt, PegSource, Sight
from mastermind_hw.controller.calibration_guide import CalibrationGuide
from mastermind_hw.controller.controller import Conditions, Controller, SystemRequest
from mastermind_hw.controller.gestures import Gesture
from mastermind_hw.controller.lights.renderer import Renderer
from mastermind_hw.controller.messages.narrator import Narrator, PublicStep
from mastermind_hw.controller.notices import Alert, Notice
from mastermind_hw.controller.short_cuts import ShortCut
from mastermind_hw.controller.status import Status
from mastermind_hw.errors import BadInput
from mastermind_hw.rules.events import Event
from mastermind_hw.rules.match import Phase, replay
from mastermind_hw.rules.terms import Terms
from mastermind_hw.sensing.optical.calibration.plan import PegTask
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.tracker import Tracker
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage.calibration_file import CalibrationStore
from mastermind_hw.storage.journal import Journal

OpenPegs = Callable[[Settings, Calibration | None, tuple[Doubt, ...]], PegSource]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LoopDependencies:
    """All that the loop needs from outside, but the board and the time."""

    journal: Journal
    calibrations: CalibrationStore
    thinker: Thinker
    chance: Random
    time_of_day: Callable[[], time] | None = None  # for quiet hours
    power_off: Callable[[], None] | None = None  # must not block; it fails through `GameLoop.refuse`
    observers: Sequence[Observer] = ()
    open_pegs: OpenPegs = Tracker  # again after each calibration
    recorder: GameRecorder | None = None


class GameLoop(Activity):
    """The game as an activity. Other threads read `view`, and reach the methods through `Clock.call`."""

    def __init__(self, settings: Settings, dependencies: LoopDependencies, now: float) -> None:
        self.settings, self._dependencies = settings, dependencies
        stored = dependencies.calibrations.load()
        self.calibration = stored if stored and stored.fits(settings) else None
        self._doubts = dependencies.calibrations.load_doubts() if self.calibration else ()
        self._pegs = dependencies.open_pegs(settings, self.calibration, self._doubts)
        self._renderer = Renderer(settings)
        self._narrator = Narrator()
        sight = self._pegs.see(now, Readings.none())
        self._controller = Controller(
            settings, replay(dependencies.journal.newest_match()), sight, dependencies.chance, now
        )
        self._guide: CalibrationGuide | None = None
        self._calibrates_unasked = not self._pegs.ready
        self._verdict = self._refusal = ""  # the second stays on the display until the next button
        self._damage_unseen = dependencies.journal.was_damaged
        self._calibration_unsaved = self._button_down = False
        self._events: Sequence[Event] = ()
        self._requests: tuple[str, ...] = ()  # since the last step
        self._place, self._places_passed = "", 0
        self.view = self._view(now, sight, healthy=True)

    @property
    def task(self) -> PegTask | None:
        return self._guide.task if self._guide else None

    def respond(self, tick: Tick) -> Frame:
        now, self._button_down = tick.now, tick.pressed_at is not None
        sight, pressed = self._pegs.see(now, tick.inputs.readings), bool(tick.gestures)
        if self._guide:
            self._guide.step(now, tick.gestures, sight)
            tick = tick._replace(gestures=[])
            if (result := self._guide.result) and result is not self.calibration:
                # On the disk before anything says that it is good.
                self._calibration_unsaved = not self._dependencies.calibrations.save(result)
                self.calibration = result
            if self._guide.finished:
                self._end_calibration(self._guide)
                self._controller.drop_presses(now)
                sight = self._pegs.see(now, Readings.none())
        elif tick.gestures:
            self._refusal = ""
        self._decide(now, sight, tick.gestures, self._conditions(tick))
        self.view = self._narrated(self._view(now, sight, tick.healthy, tick.inputs.advice), pressed)
        attention = self._guide.attention if self._guide else self._controller.attention()
        self._turn, self._requests = Turn(tick, attention, self._requests, self._pegs, self.calibration), ()
        scan = self._pegs.plan(now, attention)
        return Frame(self.view.scene, scan, self.settings.leds.brightness, urgent=attention.judging)

    def shown(self) -> None:
        if (doubts := self.view.sight.doubts) != self._doubts and not self._guide:
            self._doubts = doubts
            self._dependencies.calibrations.save_doubts(doubts)
        for observer in self._dependencies.observers:
            observer.observe(self.view, self._events)
        if recorder := self._dependencies.recorder:
            recorder.observe(self.view, self._events, self._turn)
        self._dependencies.journal.settle()  # last, so that the page does not wait for it either

    def _conditions(self, tick: Tick) -> Conditions:
        dependencies, settings = self._dependencies, self.settings
        self._damage_unseen = dependencies.journal.take_damage() or (
            self._damage_unseen and not tick.gestures
        )
        troubles = [Notice.STORE_DAMAGED] if self._damage_unseen else []
        if self._calibration_unsaved or not dependencies.journal.is_saving:
            troubles.append(Notice.NOT_SAVING)
        return Conditions(
            linked=tick.inputs.linked,
            shield_lifted=tick.inputs.shield_lifted,
            pressed_at=tick.pressed_at,
            buttons_down=tick.buttons_down,
            stuck_buttons=tick.stuck_buttons,
            calibrating=self._guide is not None,
            calibrated=self._pegs.ready,
            quiet_hours=bool(
                settings.public
                and dependencies.time_of_day
                and settings.hallway.is_quiet(dependencies.time_of_day())
            ),
            troubles=tuple(troubles),
        )

    def _decide(self, now: float, sight: Sight, gestures: list[Gesture], conditions: Conditions) -> None:
        controller = self._controller
        controller.step(now, sight, gestures, conditions)
        if (question := controller.question) and (answer := self._dependencies.thinker.answer(question)):
            controller.hear(answer)
        self._events = events = controller.take_events()
        if events:
            self._dependencies.journal.append(events)
            log.debug("%s", events)
        if self._calibrates_unasked and controller.phase is Phase.MENU:
            self._calibrates_unasked = False
            controller.requests.append(SystemRequest.CALIBRATE)
        while controller.requests:
            request = controller.requests.pop()
            if request is SystemRequest.CALIBRATE:
                self._guide = self._guide or self._new_guide(now)
            elif self._dependencies.power_off:
                self._dependencies.power_off()

    def _view(self, now: float, sight: Sight, healthy: bool, advice: str = "") -> View:
        status, task = self._controller.status(), self.task
        if task:
            lost = status.alert if status.alert and status.alert.notice is Notice.LINK_LOST else None
            way_out = () if self._guide and self._guide.result else (ShortCut.GIVE_UP,)
            status = status._replace(phase=Phase.CALIBRATE, alert=lost, asleep=False, short_cuts=way_out)
        status = status._replace(turn=self._name_turn(status))
        if self._guide and task and not status.alert:
            scene, sentence = self._guide.scene(now), task.sentence
        else:
            scene, sentence = self._renderer.scene(status, now), self._renderer.sentence(status)
            if self._refusal:
                sentence = f"{self._refusal} {sentence}"
                scene = scene._replace(display=(*scene.display[:-1], sentence))
        if self.settings.sound.mute or status.quiet_hours:
            scene = scene._replace(tone=0)
        return View(now, status, scene, sentence, sight, task, self._verdict, healthy, advice=advice)

    def _name_turn(self, status: Status) -> str:
        """The count tells a row from the same one played again; the place, from another after a restart."""
        game = status.match.game if status.match else None
        place = f"{status.phase}-{game.number}-{game.row}" if game else status.phase
        if place != self._place:
            self._place, self._places_passed = place, self._places_passed + 1
        return f"{place}-{self._places_passed}"

    def _narrated(self, view: View, pressed: bool) -> View:
        kinds = [type(event) for event in self._events]
        self._narrator.follow(
            view.now, PublicStep(view.status, kinds, view.task, view.verdict, pressed), self.settings
        )
        return view._replace(said=self._narrator.said)

    def _end_calibration(self, guide: CalibrationGuide) -> None:
        self._guide, self._verdict = None, guide.verdict
        log.info("%s", guide.verdict)
        if guide.result:
            self._pegs = self._dependencies.open_pegs(self.settings, guide.result, ())
        elif guide.measured:
            self._refusal = guide.verdict
            self._dependencies.calibrations.show_refused(guide.measured)

    # What the page and a scenario may ask. Each takes effect, and is written down, at the next step.

    def start_match(self, terms: Terms) -> None:
        self._need_menu("A match can start")
        if ShortCut.TAKE_BACK in self._requests:
            raise BadInput("The last match has just been taken up again", "Leave it first.")
        if not self._pegs.ready:
            raise BadInput("The console does not know its pegs yet", "Calibrate it first.")
        if terms.board != (board := self.settings.board.size):
            raise BadInput(
                f"The match is not for this board of {board.holes} holes and {board.rows} rows",
                "Give its terms `board=settings.board.size`.",
            )
        self._requests += ("start",)
        self._controller.start(terms)

    def choose_preset(self, index: int) -> None:
        """Counted from 0."""
        self._need_menu("A preset can be chosen")
        self._controller.choose_preset(index)

    def need_turn(self, turn: str | None) -> None:
        """Refuses what was meant for a turn that has passed."""
        if turn not in (None, self.view.status.turn):
            raise BadInput("The game has moved on, so that was not done", "Look at the board again.")

    def take_short_cut(self, short_cut: ShortCut, turn: str | None = None) -> None:
        """One in each step, since any other was chosen without knowing of the first."""
        self.need_turn(turn)
        if short_cut in self._requests:
            return
        if self._requests or short_cut not in self.view.status.short_cuts:
            raise BadInput("That cannot be done just now", "The game has moved on since it was offered.")
        self._requests += (short_cut,)
        if self._guide and short_cut is ShortCut.GIVE_UP:
            self._guide.give_up()
        else:
            self._controller.ask_for(short_cut)

    def calibrate(self, hole: Hole | None = None, colour: str | None = None) -> None:
        if self._guide:
            raise BadInput(
                "A calibration is under way already", "Follow it, or hold red+white to give it up."
            )
        if self._pegs.ready and not self.view.status.doubted:  # otherwise a match may need one to go on
            self._need_menu("A calibration can start")
        self._requests += ("calibrate",)
        self._guide = self._new_guide(self.view.now, hole, colour)

    def _new_guide(self, now: float, hole: Hole | None = None, colour: str | None = None) -> CalibrationGuide:
        in_play = self._controller.code_may_be_sensed
        return CalibrationGuide(
            self.settings, self.calibration, now, hole=hole, colour=colour, code_in_play=in_play
        )

    def change_settings(self, settings: Settings) -> None:
        """They may differ from the former ones in preferences only."""
        self.settings, self._renderer = settings, Renderer(settings)
        self._controller.change_settings(settings)

    def refuse(self, notice: Notice) -> None:
        self._controller.refuse(Alert(notice))

    def _need_menu(self, what: str) -> None:
        phase = Phase.CALIBRATE if self._guide else self._controller.phase
        if phase is not Phase.MENU:
            raise BadInput(
                f"{what} only in the menu, and the phase is {phase}", "Hold red+white to get there."
            )

    # For whoever lets simulated time jump.

    @property
    def busy(self) -> bool:
        guiding = self._guide is not None and not self._guide.task.waiting
        return self._controller.busy or self._button_down or guiding

    def deadline(self) -> float | None:
        return self._controller.deadline()
