"""Rows that are each laid while one part half fails, and what became of them."""

from math import inf
from typing import NamedTuple

from mastermind_hw.board.holes import ALL_HOLES, CODE_ROW, Hole, holes_of
from mastermind_hw.board.inputs import Button
from mastermind_hw.rules import events as ev
from mastermind_hw.rules.match import Phase
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.simulator.physics.optics import BACKDROP
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.simulated_console import SimulatedConsole
from mastermind_hw.simulator.store import SimulatorStore

FAULTS = ("frozen", "lamp", "dust", "swap", "leak", "stuck button", "worn contact", "lost calibration")
_WEIGHTS = (5, 5, 5, 5, 2, 0.5, 0.5, 0.5)
_VERDICT_S = 1.2
MOST_LEAK = 0.12  # twice what a calibration must correct


class Trial(NamedTuple):
    fault: str
    strength: float
    holes: tuple[Hole, ...]
    began: float
    laid: dict[Hole, tuple[float, str]]  # when each hole of the row got what
    pressed: float
    read: tuple[str, ...] | None  # None if the row was refused
    doubted: float  # when; inf if not by the verdict
    strangers: tuple[Hole, ...]  # sound holes that were doubted

    @property
    def misread(self):
        pairs = zip(self.laid.items(), self.read or (), strict=bool(self.read))
        return {hole: (peg, read) for (hole, (_, peg)), read in pairs if peg != read}


class SickRows:
    """Plays one console, tick by tick while a row is laid, and mends it after each."""

    def __init__(self, settings, backend, seed, chance, leak=0.0, backdrop=BACKDROP):
        """`leak` is in the build, and was there at the calibration."""
        self._build, self._chance, self._leak = (settings, backend, seed), chance, leak
        self.calibration, self._backdrop = None, backdrop
        self.replaced = 0  # consoles that still doubted after the mending
        self._new_console()

    def _new_console(self):
        self.hands = Hands(SimulatedConsole(*self._build, store=SimulatorStore(self._backdrop)))
        self.console, self.fingers = self.hands.console, self.hands.console.hands
        self._symbols = ()
        if self._leak:
            self.hands.leak(self._leak)
            if self.calibration:
                self.console.calibrations.save(self.calibration)
                self.hands.power_cut()
            else:
                self.hands.calibrate()
        self.calibration = self.console.calibrations.load()

    @property
    def _status(self):
        return self.console.loop.view.status

    def play(self, fault=None):
        if self._status.phase not in (Phase.CODE, Phase.GUESS) or self._chance.random() < 0.2:
            self._new_match()
        row = CODE_ROW if self._status.phase is Phase.CODE else self._status.match.game.row
        trial = self._lay(row, fault or self._chance.choices(FAULTS, _WEIGHTS)[0])
        self._mend(trial)
        return trial

    def _new_match(self):
        if self._status.match:
            self.hands.hold("red+white")
        self.hands.clear()
        rules, colours = self._chance.choice(["one", "two"]), self.console.settings.colours
        self._symbols = (*colours, EMPTY, EMPTY) if rules == "two" else colours
        self.hands.start(rules=rules, games=1)

    def _lay(self, row, fault):
        chance, console, holes = self._chance, self.console, holes_of(row)
        pegs = [chance.choice(self.console.settings.colours), *chance.choices(self._symbols, k=4)]
        chance.shuffle(pegs)
        at, laid, moves = console.now + chance.uniform(0.1, 1), {}, []
        for hole, peg in chance.sample(list(zip(holes, pegs, strict=True)), len(holes)):
            laid[hole] = (at, peg)
            moves.append((at, self.fingers.put, (hole, peg)))
            at += chance.uniform(0.25, 0.8)
        press = self.fingers.press_worn if fault == "worn contact" else self._press
        moves.append((at, press, ([Button.OK],)))
        began, strength = chance.uniform(console.now, at + 0.2), chance.random()
        sick = (chance.choice(holes),)
        if fault == "swap":
            sick += (chance.choice([h for h in chance.choice([holes, ALL_HOLES]) if h != sick[0]]),)
        moves.append((began, self._break, (fault, sick, strength)))
        moves.sort(key=lambda move: move[0])
        before, doubted, strangers = self._readings(), inf, set()
        while moves or (console.now < at + _VERDICT_S and self._readings() == before):
            while moves and moves[0][0] <= console.now:
                _, move, arguments = moves.pop(0)
                move(*arguments)
            self.fingers.carry_on()
            console.tick()
            if doubts := {doubt.hole for doubt in console.loop._source.sight.doubts}:
                doubted = min(doubted, console.now) if doubts.intersection(sick) else doubted
                strangers |= doubts.difference(sick)
        new = self._readings()[len(before) :]
        assert len(new) <= 1, "one press played two rows"
        laid = dict(sorted(laid.items()))
        return Trial(fault, strength, sick, began, laid, at, next(iter(new), None), doubted, tuple(strangers))

    def _press(self, buttons):
        self.fingers.push(buttons, 0.15)

    def _readings(self):
        events = self.console.journal.open_match()
        return [
            event.code if isinstance(event, ev.CodeLocked) else event.guess
            for event in events
            if isinstance(event, ev.CodeLocked | ev.RowPlayed)
        ]

    def _break(self, fault, holes, strength):
        fingers = self.fingers
        if fault == "frozen":
            fingers.freeze(*holes)
        elif fault == "lamp":
            fingers.dim(*holes, 1 - strength)
        elif fault == "dust":
            fingers.dust(*holes, strength)
        elif fault == "swap":
            fingers.swap(*holes)
        elif fault == "leak":
            fingers.leak(strength * MOST_LEAK)
        elif fault == "stuck button":
            fingers.stick(self._chance.choice([Button.RED, Button.WHITE]))
        elif fault == "lost calibration":
            self.console.store.forget_calibration()
            self.console.power_cut()

    def _mend(self, trial):
        """As an owner would: the part, then the row is cleared, and a peg is shown to a doubted hole."""
        hands, fingers = self.hands, self.fingers
        fingers.let_go()
        fingers.mend()
        fingers.leak(self._leak)
        if trial.read is None:
            for hole in trial.laid:
                fingers.put(hole, EMPTY)
        hands.stirred(1)
        hands.wait(1)
        if self.console.loop._source.sight.doubts and not trial.misread:
            self._new_match()
            for doubt in self.console.loop._source.sight.doubts:
                fingers.put(doubt.hole, "red")
            hands.stirred(2)
            hands.wait(2)
            hands.clear()
        doubts = self.console.loop._source.sight.doubts
        self.replaced += bool(doubts) and not trial.misread
        if doubts or trial.misread or trial.fault in ("lost calibration", "stuck button"):
            hands.close()
            self._new_console()
