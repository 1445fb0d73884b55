"""Feeds one recording's counts and buttons to today's sensing and controller."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from mastermind_hw.app.game_loop import GameLoop, LoopDependencies
from mastermind_hw.app.thinkers import Thinker
from mastermind_hw.app.ticker import Ticker
from mastermind_hw.app.view import View
from mastermind_hw.board.frame import Frame
from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.board.inputs import ButtonEdge, Floats, Inputs, Readings
from mastermind_hw.controller.thinking import SolverAnswer, SolverQuestion
from mastermind_hw.rules import events as ev
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.tracker import Tracker
from mastermind_hw.storage.calibration_file import CalibrationStore
from mastermind_hw.storage.game_recordings import STEPS_A_SECOND, GameRecording, Moment, unpacked_holes
from mastermind_hw.storage.journal import Journal


class PlayedMoment(NamedTuple):
    """One moment of a recording, and what today's code makes of it."""

    recorded: Moment
    lit: Floats  # the newest counts of every hole
    dark: Floats  # zeros where the lamps cannot be switched
    view: View
    events: Sequence[ev.Event]


class _RecordedBoard:
    """Reports what a real board once did, whatever it is told."""

    def __init__(self, switched: bool) -> None:
        self._switched, self._inputs = switched, Inputs(Readings.none())
        self.lit = self.off = np.zeros((HOLE_COUNT, 4))

    def go_to(self, at: int, moment: Moment) -> None:
        if moment.memory:
            self.lit, self.off = np.array(moment.memory.lit), np.array(moment.memory.dark)
        edges = tuple(
            ButtonEdge(button, down, (at - age) / STEPS_A_SECOND) for button, down, age in moment.edges
        )
        was = self._inputs
        self._inputs = Inputs(
            self._readings(at, moment, was.readings),
            edges,
            was.linked if moment.linked is None else moment.linked,
            was.shield_lifted if moment.shield_lifted is None else moment.shield_lifted,
            was.down if moment.down is None else frozenset(moment.down),
        )

    def _readings(self, at: int, moment: Moment, was: Readings) -> Readings:
        began, (lit, off) = np.zeros(HOLE_COUNT), np.zeros((2, HOLE_COUNT), dtype=np.bool_)
        for kind, groups in ((lit, moment.lit), (off, moment.off)):
            for age, packed in groups:
                holes = unpacked_holes(packed)
                kind[holes], began[holes] = True, (at - age) / STEPS_A_SECOND
        if moment.counts:
            self.lit, self.off = self.lit.copy(), self.off.copy()
            for slot, *counts in moment.counts:
                (self.off if off[int(slot)] else self.lit)[int(slot)] = counts
        dead = was.dead if moment.dead is None else unpacked_holes(moment.dead)
        return Readings(
            np.where(off[:, None], self.off, self.lit),
            (lit | off) & ~dead,
            began,
            lit,
            dead,
            moment.saturation or was.saturation,
            off_exposure=not self._switched and bool(moment.off),
        )

    @property
    def readings(self) -> Readings:
        return self._inputs.readings

    def read(self, now: float) -> Inputs:
        return self._inputs

    def show(self, frame: Frame, now: float) -> None:
        pass

    def healthy(self, now: float) -> bool:
        return True

    def close(self) -> None:
        pass


class _RecordedThinker(Thinker):
    """The solver's guesses are inputs here: they took their time, and a later solver may guess otherwise."""

    events: Sequence[ev.Event] = ()  # of the moment

    def answer(self, question: SolverQuestion) -> SolverAnswer | None:
        for event in self.events:
            if isinstance(event, ev.GuessSuggested):
                return SolverAnswer(question, event)
            if isinstance(event, ev.GameEnded) and event.wrong_row and not question.hint:
                return SolverAnswer(question, None)  # no code fitted the keys
        return None


class _ListeningJournal(Journal):
    def __init__(self, so_far: Sequence[ev.Event]) -> None:
        super().__init__()
        started, *game = so_far
        assert isinstance(started, ev.MatchStarted)
        # Scoring by games needs the game before, and has no say in any row.
        super().append([ev.MatchStarted(replace(started.terms, scoring="points")), *game])
        self.heard: Sequence[ev.Event] = ()

    def append(self, events: Sequence[ev.Event]) -> None:
        self.heard = events


def play_back(recording: GameRecording, other: Calibration | None = None) -> Iterator[PlayedMoment]:
    """Under an `other` calibration, what was learnt of the light under the recorded one is left out."""
    beginning = recording.beginning
    settings, recorded = beginning.settings.as_settings(), beginning.calibration.as_calibration()
    calibration, switched = other or recorded, settings.lamps.switched
    tracker = Tracker(settings, calibration, beginning.doubts.doubts)
    board, thinker, journal = (
        _RecordedBoard(switched),
        _RecordedThinker(),
        _ListeningJournal(beginning.events),
    )
    dependencies = LoopDependencies(
        journal, CalibrationStore(calibration), thinker, Random(0), open_pegs=lambda *_: tracker
    )
    ticker: Ticker | None = None
    for at, moment in recording.timed():
        now = at / STEPS_A_SECOND
        board.go_to(at, moment)
        if moment.memory:
            tracker.recall(moment.memory, board.readings, now, same_calibration=calibration == recorded)
        if not ticker:
            # A controller obeys no press that began before it did.
            began = min([now, *(edge.at for edge in board.read(now).edges)])
            ticker = Ticker(board, loop := GameLoop(settings, dependencies, began))
        for short_cut in loop.view.status.short_cuts:
            if short_cut in moment.requests:
                loop.take_short_cut(short_cut)
        thinker.events, journal.heard = moment.events, ()
        ticker.step(now)
        yield PlayedMoment(moment, board.lit, board.off * switched, loop.view, journal.heard)
