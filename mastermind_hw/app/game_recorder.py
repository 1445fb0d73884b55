"""Keeps what went into each game, so that it can be played again on another machine.

A person's code is recorded from the press that locks it. The pegs that lay there before were never revealed.
Nor were those that are left in a guess row where codes are laid, so a recording waits for them to go.
"""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from mastermind_hw.app.reading_filter import Thinner
from mastermind_hw.app.shield_watch import ShieldWatch
from mastermind_hw.app.turn import Turn
from mastermind_hw.app.view import View
from mastermind_hw.board.holes import CODE_ROW, slots_of
from mastermind_hw.board.inputs import Button
from mastermind_hw.board.pegs import Unclear
from mastermind_hw.controller.notices import Notice
from mastermind_hw.rules import events as ev
from mastermind_hw.rules.match import Phase
from mastermind_hw.rules.terms import EMPTY, USUAL_NAMES
from mastermind_hw.sensing.optical.count_changes import CountChanges
from mastermind_hw.sensing.optical.tracker import Tracker
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage.calibration_file import stored_form
from mastermind_hw.storage.game_recordings import VERSION, Line, PlaySettings, encoded_line, in_steps
from mastermind_hw.storage.journal import Journal
from mastermind_hw.storage.journal.records import fields_of
from mastermind_hw.storage.recordings_folder import RecordingsFolder

# Lines wait in memory for the next move. So many are two minutes of unbroken movement.
MOST_LINES_WAITING = 2400
_GUESSING = (Phase.GUESS, Phase.KEYS)
_ENDINGS = (ev.GameEnded, ev.MatchClosed, ev.CodeUnlocked)

log = logging.getLogger(__name__)


class _Stretch:
    """The recording under way, and what of it has not been written yet."""

    def __init__(
        self, beginning: Callable[[], Line], switched: bool, shield: ShieldWatch, view: View, turn: Turn
    ) -> None:
        self.beginning: Callable[[], Line] | None = beginning  # until it is written
        self.awaits_lock = view.status.phase is Phase.CODE
        self.has_a_move = False
        self._waiting: list[bytes] = []
        self._changes = CountChanges()
        self._new_thinner = partial(Thinner, switched=switched, shield=shield)
        self._written_to = in_steps(view.now)
        self._start_over(view, turn)

    def add(self, view: View, events: Sequence[ev.Event], turn: Turn) -> None:
        for line in self._thinner.lines(view, events, turn):
            if "counts" in line:
                line["changes"] = self._changes.of(line.pop("counts"))
            self._waiting.append(encoded_line(line))
        if len(self._waiting) > MOST_LINES_WAITING and not self.has_a_move:
            self._start_over(view, turn)

    def add_requests(self, requests: Sequence[str]) -> None:
        if requests:
            self._waiting.append(encoded_line({"after": 0, "requests": requests}))

    def take(self) -> bytes:
        waiting, self._waiting, self.has_a_move = self._waiting, [], False
        self._written_to = self._thinner.last_line_at
        return b"".join(waiting)

    def _start_over(self, view: View, turn: Turn) -> None:
        """The tracker's memory stands for all the readings that are not kept."""
        assert isinstance(turn.pegs, Tracker)
        self._thinner = self._new_thinner(view, last_line_at=self._written_to)
        (line,) = self._thinner.lines(view, (), turn._replace(requests=()))
        line.pop("counts", None)
        line["memory"] = turn.pegs.memory()
        self._waiting, self._changes = [encoded_line(line)], CountChanges()


class GameRecorder:
    """Follows one run of the game. With `in_background`, a thread of its own waits for the disk."""

    def __init__(self, settings: Settings, state_dir: Path, journal: Journal, in_background: bool) -> None:
        self._settings, self._journal = settings, journal
        self._folder = RecordingsFolder(state_dir, durable=in_background)
        self._writer = ThreadPoolExecutor(1, "recorder") if in_background else None
        self._stretch: _Stretch | None = None
        self._before: View | None = None
        self._requests: list[str] = []
        self._failed = False
        self._left_in_row = False  # what was laid in the code's guess row outside this game may lie there

    def observe(self, view: View, events: Sequence[ev.Event], turn: Turn) -> None:
        if self._failed:
            return
        try:
            self._follow(view, [event for event in events if not isinstance(event, ev.ClockNoted)], turn)
        except Exception:
            log.exception("The recorder has stopped. Play goes on without it.")
            self._failed, self._stretch = True, None
        self._before = view

    def close(self) -> None:
        if self._stretch and not self._stretch.beginning:
            self._write(self._stretch)
        self.abandon()

    def abandon(self) -> None:
        self._stretch = None
        if self._writer:
            self._writer.shutdown()

    def _follow(self, view: View, events: Sequence[ev.Event], turn: Turn) -> None:
        if events:
            self._in_order(self._folder.give_way)
        if self._stretch and not self._goes_on(self._stretch, view, events, turn):
            self._stretch = None
        if not self._stretch:
            if turn.requests:
                self._requests = [*self._requests[-9:], *turn.requests]
            self._watch_the_row(view, turn)
            if self._can_begin(view, turn):
                self._stretch = self._new_stretch(view, events, turn)

    def _watch_the_row(self, view: View, turn: Turn) -> None:
        status, tick = view.status, turn.tick
        if status.code_row == CODE_ROW or status.phase is Phase.CODE:
            self._left_in_row = False
        elif status.phase is Phase.MENU:
            self._left_in_row = True
        elif self._left_in_row:
            gone = set(view.sight.seen[slots_of(status.code_row)]) <= {EMPTY, Unclear.DEAD}
            ok = any(edge.down and edge.button is Button.OK for edge in tick.inputs.edges)
            out_of_time = turn.attention.judging and status.time_left == 0
            is_a_guess = (ok or out_of_time) and not status.code_in_row
            self._left_in_row = not (gone or is_a_guess)

    def _new_stretch(self, view: View, events: Sequence[ev.Event], turn: Turn) -> _Stretch:
        match = view.status.match
        assert match is not None
        so_far = _this_game(self._journal.newest_match(), view.status.time_left)
        shield = ShieldWatch(so_far, computer_makes=match.game.maker in match.terms.computers)
        beginning = self._beginning(so_far, view, events, turn)
        return _Stretch(beginning, self._settings.lamps.switched, shield, view, turn)

    def _goes_on(self, stretch: _Stretch, view: View, events: Sequence[ev.Event], turn: Turn) -> bool:
        assert self._before is not None
        status, tick = view.status, turn.tick
        ending = next((at + 1 for at, event in enumerate(events) if isinstance(event, _ENDINGS)), None)
        if status.phase is Phase.CALIBRATE:
            stretch.add_requests(turn.requests)
        else:
            stretch.add(view, events[:ending], turn)
        if stretch.awaits_lock:
            if status.phase is Phase.CODE:
                return turn.attention.judging
            # A peg that was lent for a hole that cannot be read was shown before the press.
            if status.phase not in _GUESSING or self._before.status.manual_pegs:
                return False
            stretch.awaits_lock, self._requests = False, []
        ends = ending is not None or status.phase not in _GUESSING
        stretch.has_a_move |= (
            bool(events or tick.gestures) or status.clock_runs != self._before.status.clock_runs
        )
        if ends or (stretch.has_a_move and (events or not turn.attention.judging)):
            self._write(stretch)
        return not ends

    def _can_begin(self, view: View, turn: Turn) -> bool:
        status = view.status
        pressed = status.phase is Phase.CODE and any(edge.down for edge in turn.tick.inputs.edges)
        return (
            (pressed or status.phase in _GUESSING)
            and not self._left_in_row
            and isinstance(turn.pegs, Tracker)
            and turn.pegs.ready
            and not (status.alert and status.alert.notice is Notice.OTHER_BOARD)
        )

    def _beginning(
        self, so_far: Sequence[ev.Event], view: View, events: Sequence[ev.Event], turn: Turn
    ) -> Callable[[], Line]:
        """The slow part is left for the writer."""
        settings, calibration, before = self._settings, turn.calibration, self._before
        assert calibration is not None
        number = self._journal.match_number
        reasons = {Phase.CODE: "at the lock", Phase.CALIBRATE: "after a calibration"}
        began = reasons.get(before.status.phase, "with the game") if before else "at power-on"
        if any(isinstance(event, ev.MatchReopened) for event in events):
            began = "when it was taken up again"
        date, requests = datetime.now(UTC), self._requests
        if view.status.phase is not Phase.CODE:
            self._requests = []
        return lambda: {
            "version": VERSION,
            "match": number,
            "began": began,
            "date": date.isoformat(timespec="seconds"),
            "at": in_steps(view.now),
            "backend": settings.backend,
            "settings": settings.model_dump(
                mode="json", include=set(PlaySettings.model_fields), exclude_none=True
            ),
            "calibration": stored_form(calibration),
            "doubts": {"doubts": view.sight.doubts},
            "events": [fields_of(event) for event in so_far],
            "requests": requests,
        }

    def _write(self, stretch: _Stretch) -> None:
        lines, beginning, stretch.beginning = stretch.take(), stretch.beginning, None
        if beginning:
            self._in_order(lambda: self._folder.begin(encoded_line(beginning()) + lines))
        elif lines:
            self._in_order(partial(self._folder.add, lines))

    def _in_order(self, job: Callable[[], object]) -> None:
        if self._writer:
            self._writer.submit(job)
        else:
            job()


def _this_game(events: Sequence[ev.Event], time_left: float | None) -> list[ev.Event]:
    """After the match's terms, which lose their names."""
    assert isinstance(events[0], ev.MatchStarted)
    start = max(at for at, event in enumerate(events) if isinstance(event, ev.GameStarted))
    # Nothing is kept of a code that a new lock has replaced.
    last = max(at for at, event in enumerate(events) if isinstance(event, ev.GameStarted | ev.CodeUnlocked))
    game = [events[start], *(event for event in events[last + 1 :] if not isinstance(event, ev.ClockNoted))]
    clock = [] if time_left is None else [ev.ClockNoted(max(time_left, 1e-4))]
    return [ev.MatchStarted(replace(events[0].terms, names=USUAL_NAMES)), *game, *clock]
