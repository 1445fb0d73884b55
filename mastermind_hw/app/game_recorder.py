"""Keeps what went into each game, so that it can be played again on another machine.

A person's code is recorded from the press that locks it, since the pegs that lay there before are never
revealed. From then on the concealed holes are noted beside the readings, and a report leaves them out.
"""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from mastermind_hw.app.view import View
from mastermind_hw.board.holes import packed_holes
from mastermind_hw.board.inputs import in_steps
from mastermind_hw.controller.notices import Notice
from mastermind_hw.rules import events as ev
from mastermind_hw.rules.match import Phase
from mastermind_hw.rules.terms import USUAL_NAMES
from mastermind_hw.sensing.source import Fields, PegSource, Trace
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage.game_recordings import VERSION, PlaySettings, encoded_line
from mastermind_hw.storage.journal import Journal
from mastermind_hw.storage.journal.records import fields_of
from mastermind_hw.storage.recordings_folder import RecordingsFolder

# Lines wait in memory for the next move. This many are two minutes of unbroken movement.
MOST_LINES_WAITING = 2400
_GUESSING = (Phase.GUESS, Phase.KEYS)
# Once a code has left its row, that row is no longer concealed, so a new recording begins.
_ENDINGS = (ev.GameEnded, ev.MatchClosed, ev.CodeUnlocked, ev.CodeMoved)

log = logging.getLogger(__name__)


class _Recording:
    """The recording under way, and what of it has not been written yet."""

    def __init__(self, beginning: Callable[[], Fields], trace: Trace, view: View) -> None:
        self.beginning: Callable[[], Fields] | None = beginning  # until it is written
        self.awaits_lock = view.status.phase is Phase.CODE
        self.has_a_move = False
        self._trace = trace
        self._waiting: list[bytes] = []
        self._written_to = self._last_line_at = in_steps(view.now)
        self._restart(view)

    def add(self, view: View, events: Sequence[ev.Event]) -> None:
        controls, news = view.controls, self._changed_controls(view)
        if controls.requests:
            news["requests"] = controls.requests
        if events:
            news["events"] = [fields_of(event) for event in events]
        pressing = controls.has_gesture or controls.is_pressing
        lines = self._trace.step(view.now, bool(news), pressing)
        if news:
            lines[-1][1].update(news)
        for at, fields in lines:
            self._add_line(at, fields)
        is_mid_move = self.has_a_move or pressing or controls.judging or events
        if len(self._waiting) > MOST_LINES_WAITING and not is_mid_move:
            self._restart(view)

    def add_requests(self, requests: Sequence[str]) -> None:
        if requests:
            self._waiting.append(encoded_line({"after": 0, "requests": requests}))

    def take(self) -> bytes:
        waiting, self._waiting, self.has_a_move = self._waiting, [], False
        self._written_to = self._last_line_at
        return b"".join(waiting)

    def _restart(self, view: View) -> None:
        """Replaces the unwritten lines by one that holds the source's present state."""
        self._waiting = []
        self._flags: Fields = {}
        self._last_inputs: object = None
        self._last_line_at = self._written_to
        self._add_line(view.now, self._trace.restart(view.now) | self._changed_controls(view))

    def _add_line(self, at: float, fields: Fields) -> None:
        former, self._last_line_at = self._last_line_at, max(self._last_line_at, in_steps(at))
        self._waiting.append(encoded_line({"after": self._last_line_at - former} | fields))

    def _changed_controls(self, view: View) -> Fields:
        """The buttons' edges, and each flag that has changed."""
        controls, alert, news = view.controls, view.status.alert, Fields()
        concealed = view.board.concealed if view.status.phase in _GUESSING else frozenset()
        between = view.board.between
        inputs = (controls.linked, controls.shield_lifted, controls.down, alert, concealed, between)
        if inputs != self._last_inputs:
            flags = {
                "linked": controls.linked,
                "shield_lifted": controls.shield_lifted,
                "down": sorted(controls.down),
                "notice": " ".join(map(str, (alert.notice, *alert.holes))) if alert else "",
                "concealed": packed_holes(hole.slot for hole in concealed),
                "between": {str(hole): pair for hole, pair in between.items()},
            }
            news = {name: flag for name, flag in flags.items() if flag != self._flags.get(name)}
            self._flags, self._last_inputs = flags, inputs
        if controls.edges:
            now = in_steps(view.now)
            news["edges"] = [(edge.button, edge.down, now - in_steps(edge.at)) for edge in controls.edges]
        return news


class GameRecorder:
    """The observer that records one run of the game. With `in_background`, a thread waits for the disk."""

    def __init__(
        self, settings: Settings, state_dir: Path, journal: Journal, source: PegSource, in_background: bool
    ) -> None:
        self._settings, self._journal, self._source = settings, journal, source
        self._folder = RecordingsFolder(state_dir, durable=in_background)
        self._writer = ThreadPoolExecutor(1, "recorder") if in_background else None
        self._recording: _Recording | None = None
        self._before: View | None = None
        self._requests: list[str] = []  # since the last recording
        self._failed = False

    def observe(self, view: View, events: Sequence[ev.Event]) -> None:
        if self._failed:
            return
        try:
            # Observers are not told the code, so the events are taken from the journal.
            stored = self._journal.newest_match()[-len(events) :] if events else ()
            self._follow(view, [event for event in stored if not isinstance(event, ev.ClockNoted)])
        except Exception:
            log.exception("The recorder has stopped. Play goes on without it.")
            self._failed, self._recording = True, None
        self._before = view

    def observe_fault(self, now: float, fault: str) -> None:
        """There is no game to record."""

    def close(self) -> None:
        if self._recording and not self._recording.beginning:
            self._write(self._recording)
        self.abandon()

    def abandon(self) -> None:
        self._recording = None
        if self._writer:
            self._writer.shutdown()

    def _follow(self, view: View, events: Sequence[ev.Event]) -> None:
        if events:
            self._on_writer(self._folder.free_disk_space)
        if self._recording and not self._record_step(self._recording, view, events):
            self._recording = None
        if not self._recording:
            if view.controls.requests:
                self._requests = [*self._requests[-9:], *view.controls.requests]
            if self._can_begin(view):
                trace = self._source.trace()
                self._recording = _Recording(self._beginning(view, events, trace), trace, view)

    def _record_step(self, recording: _Recording, view: View, events: Sequence[ev.Event]) -> bool:
        """Adds one step to the recording, and says whether the recording continues."""
        assert self._before is not None
        status, controls, before = view.status, view.controls, self._before.status
        ending = next((at + 1 for at, event in enumerate(events) if isinstance(event, _ENDINGS)), None)
        if status.phase is Phase.CALIBRATE:
            recording.add_requests(controls.requests)
        else:
            recording.add(view, events[:ending])
        if recording.awaits_lock:
            if status.phase is Phase.CODE:
                return controls.judging
            # A peg given by hand was chosen before this recording began, so a replay could not lock the code.
            if status.phase not in _GUESSING or before.manual_pegs:
                return False
            recording.awaits_lock, self._requests = False, []
        ends = ending is not None or status.phase not in _GUESSING
        recording.has_a_move |= bool(events) or controls.has_gesture or status.clock_runs != before.clock_runs
        if ends or (recording.has_a_move and (events or not controls.judging)):
            self._write(recording)
        return not ends

    def _can_begin(self, view: View) -> bool:
        status = view.status
        pressed = status.phase is Phase.CODE and any(edge.down for edge in view.controls.edges)
        other_board = status.alert and status.alert.notice is Notice.OTHER_BOARD
        return (pressed or status.phase in _GUESSING) and status.calibrated and not other_board

    def _beginning(self, view: View, events: Sequence[ev.Event], trace: Trace) -> Callable[[], Fields]:
        """Returns a function that builds the first line, so that the writer's thread does the slow part."""
        settings, so_far = self._settings, _this_game(self._journal.newest_match(), view.status.time_left)
        fields = {
            "version": VERSION,
            "match": self._journal.match_number,
            "began": self._why_it_began(events),
            "date": datetime.now(UTC).isoformat(timespec="seconds"),
            "at": in_steps(view.now),
            "backend": settings.backend,
            "requests": self._requests,
        }
        if view.status.phase is not Phase.CODE:
            self._requests = []
        return lambda: {
            **fields,
            "settings": settings.model_dump(
                mode="json", include=set(PlaySettings.model_fields), exclude_none=True
            ),
            "events": [fields_of(event) for event in so_far],
            **trace.beginning(),
        }

    def _why_it_began(self, events: Sequence[ev.Event]) -> str:
        if not self._before:
            return "at power-on"
        if any(isinstance(event, ev.MatchReopened) for event in events):
            return "when it was taken up again"
        occasions = {Phase.CODE: "at the lock", Phase.CALIBRATE: "after a calibration"}
        occasions |= dict.fromkeys(_GUESSING, "when the code's row was clear")
        return occasions.get(self._before.status.phase, "with the game")

    def _write(self, recording: _Recording) -> None:
        lines, beginning, recording.beginning = recording.take(), recording.beginning, None
        if beginning:
            self._on_writer(lambda: self._folder.begin(encoded_line(beginning()) + lines))
        elif lines:
            self._on_writer(partial(self._folder.add, lines))

    def _on_writer(self, job: Callable[[], object]) -> None:
        if self._writer:
            self._writer.submit(job)
        else:
            job()


def _this_game(events: Sequence[ev.Event], time_left: float | None) -> list[ev.Event]:
    """The match's terms without the names, and then the events of its newest game."""
    assert isinstance(events[0], ev.MatchStarted)
    start = max(at for at, event in enumerate(events) if isinstance(event, ev.GameStarted))
    # Nothing is kept of a code that a new lock has replaced.
    last = max(at for at, event in enumerate(events) if isinstance(event, ev.GameStarted | ev.CodeUnlocked))
    game = [events[start], *(event for event in events[last + 1 :] if not isinstance(event, ev.ClockNoted))]
    clock = [] if time_left is None else [ev.ClockNoted(max(time_left, 1e-4))]
    return [ev.MatchStarted(replace(events[0].terms, names=USUAL_NAMES)), *game, *clock]
