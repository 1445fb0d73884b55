"""Whoever opens a journal on disk must hold its folder's lock."""

import logging
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from mastermind_hw.rules.events import ClockNoted, Event, MatchStarted
from mastermind_hw.rules.match import Match, apply
from mastermind_hw.storage.atomic_files import create_afresh, make_folder, sync
from mastermind_hw.storage.held_files import HeldFiles
from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal.__init__ import Journal
from mastermind_hw.storage.journal.records import (
    PER_MATCH,
    Damaged,
    JournalStep,
    events_of,
    match_of,
    records_of,
)
from mastermind_hw.storage.journal.salvage import last_steps, salvage, was_cut_short
from mastermind_hw.storage.journal.soundness import checked_against_log
from mastermind_hw.storage.journal.tallies import tallies_of
from mastermind_hw.storage.journal_writer import JournalWriter
from mastermind_hw.storage.write_ahead import files_of, log_of

CHECKED_WHOLE = 1 << 20  # bytes; of a larger journal only the newest match is checked at start
UNSAVED_MATCHES = 100  # the most that are kept in memory while the disk takes no writes
_SLOW_TRY = 0.25  # seconds; a try that fails so slowly is not made again at every move

log = logging.getLogger(__name__)


class DiskJournal(Journal):
    """The journal on disk. Only one of a newer release raises anything: BadInput."""

    def __init__(self, folder: Path, date: Callable[[], float] = time.time) -> None:
        self.path, self._date = folder / db.JOURNAL, date
        self.was_damaged, self.is_saving = False, True
        self._writer: JournalWriter | None = None
        self._files = HeldFiles(self.path)
        self._steps: list[JournalStep] = []  # of the newest match
        self._number = 0
        self._unsaved: list[JournalStep] = []
        self._needs_salvage = self._damage_untold = False
        self._settled = True  # the journal's own file holds every move, without its log
        self._next_try = 0.0
        try:
            self._load()
        except db.TROUBLE as error:
            # What it holds is unknown, so nothing may be written over it, now or later.
            self._next_try = float("inf")
            self._fail(error)
        self._match: Match | None = match_of(self._steps) if self._steps else None
        self._save()
        self.settle()

    @property
    def match_number(self) -> int:
        return self._number

    def newest_match(self) -> Sequence[Event]:
        return events_of(self._steps)

    def append(self, events: Sequence[Event]) -> None:
        starts = [at for at, event in enumerate(events) if at == 0 or isinstance(event, MatchStarted)]
        for start, end in zip(starts, [*starts[1:], len(events)], strict=False):
            self._add(tuple(events[start:end]))
        self._save()

    def settle(self) -> None:
        with suppress(*db.TROUBLE):  # the log has the move, and the next write meets the same trouble
            if self._files.journal_changed():
                self._damage_untold = True  # it is mended at the next move, or as the console stops
            elif self._writer and not self._settled:
                self._settled = True
                if not self._files.any_changed():
                    self._copy_log(self._writer)

    def take_damage(self) -> bool:
        untold, self._damage_untold = self._damage_untold, False
        return untold

    def close(self) -> None:
        if self._unsaved or self._was_meddled_with():
            self._save()
        self._disconnect()
        self._files.release()

    def abandon(self) -> None:
        """Lets go as a dead process does: nothing is written, and the log is left for the next to recover."""
        self._disconnect(tidily=False)
        self._files.release()
        self._next_try = float("inf")

    def _copy_log(self, writer: JournalWriter) -> None:
        try:
            self._settled = writer.copy_log()
        finally:
            self._files.note()
        if self._steps and not db.mark_of(self.path).exists():
            os.close(create_afresh(db.mark_of(self.path)))
            sync(self.path.parent)

    def _was_meddled_with(self) -> bool:
        try:
            return self._files.any_changed()
        except OSError:
            return False

    def _add(self, events: tuple[Event, ...]) -> None:
        for event in events:
            self._match = match = apply(self._match, event)
        if isinstance(events[0], MatchStarted):
            self._number, self._steps = self._number + 1, []
            self._forget(self._number - UNSAVED_MATCHES)
        step_id = self._number * PER_MATCH + len(self._steps)
        step = JournalStep(step_id, int(self._date()), events, tallies_of(match) if match.closed else ())
        self._steps.append(step)
        self._unsaved.append(step)

    def _forget(self, number: int) -> None:
        if any(step.id == number * PER_MATCH for step in self._unsaved):
            self._unsaved = [step for step in self._unsaved if step.id // PER_MATCH != number]

    def _load(self) -> None:
        path = self.path
        try:
            if was_cut_short(path):
                raise Damaged("its repair was cut short")
            if path.exists() or log_of(path).exists():
                self._read()
            elif db.mark_of(path).exists():
                raise Damaged("it was deleted or moved away")
        except db.TROUBLE as error:
            if not db.is_damage(error):
                raise
            self._note_damage(error)
            with suppress(*db.TROUBLE):
                self._salvage()
            self._steps, self._unsaved = last_steps(path), []
            # Past any match that is only partly there, so that no number is used twice.
            self._number = max((at for at, _ in records_of(path, log_of(path))), default=0) // PER_MATCH

    def _read(self) -> None:
        path = self.path
        with checked_against_log(path) as (database, torn):
            small = path.stat().st_size <= CHECKED_WHOLE
            if small and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Damaged("SQLite's own check fails")
            database.execute("SELECT * FROM tallies ORDER BY match DESC LIMIT 1").fetchall()
            steps = db.steps_of(database, db.newest_match(database))
        self._unsaved = torn
        for step in self._unsaved:
            steps = [*steps, step] if step.id % PER_MATCH else [step]
        if steps:
            match_of(steps)
            self._steps, self._number = steps, steps[0].id // PER_MATCH
        # A killed process may have written what it never synced, and it is now shown.
        with suppress(OSError):
            sync(log_of(path))

    def _save(self) -> None:
        began = time.monotonic()
        if began < self._next_try:
            return
        try:
            try:
                self._write()
            except db.TROUBLE as error:
                if not db.is_damage(error):
                    raise
                self._note_damage(error)
                self._unsaved = sorted({step.id: step for step in self._steps + self._unsaved}.values())
                self._disconnect()
                self._write()
        except db.TROUBLE as error:
            self._fail(error)
            if (took := time.monotonic() - began) > _SLOW_TRY:
                self._next_try = began + 20 * took
        else:
            if not self.is_saving:
                log.warning("%s takes writes again, and has caught up.", self.path)
            self.is_saving, self._unsaved = True, []

    def _write(self) -> None:
        if not self._needs_salvage and self._files.any_changed():
            raise Damaged("it was deleted, moved or changed while in use")
        if not self._writer:
            make_folder(self.path.parent, 0o700)
            if self._needs_salvage:
                self._salvage()
        try:
            if not self._writer:
                self._writer, self._settled = JournalWriter(self.path), False
                self._files.hold()
            if self._unsaved:
                self._writer.write(self._unsaved)
        finally:
            self._files.note()
        # The clock is noted too often to be written twice. It is copied with the next move.
        if not all(isinstance(event, ClockNoted) for event in events_of(self._unsaved)):
            self._settled = False

    def _note_damage(self, error: Exception) -> None:
        log.warning("%s is damaged: %s.", self.path, _cause(error))
        self.was_damaged = self._needs_salvage = self._damage_untold = True

    def _salvage(self) -> None:
        aside = salvage(self.path, self._unsaved, self._files.descriptors)
        self._files.release()
        left = [file for file in files_of(aside) if file.exists()]
        kept = f"What was left of it is kept as {left[-1]}. " if left else ""
        log.warning("%sAll that could be read is saved.", kept)
        self._needs_salvage = False

    def _fail(self, error: Exception) -> None:
        if self.is_saving:
            log.error(
                "%s cannot be written: %s. Play goes on, but would not outlast a power cut. "
                "Check that the disk has room, and that the folder is writable.",
                self.path,
                _cause(error),
            )
        self.is_saving = False
        self._disconnect()

    def _disconnect(self, tidily: bool = True) -> None:
        # Files that are not as they were left must stay as they are, and held, for the salvage.
        sound = not (self._needs_salvage or self._was_meddled_with())
        writer, self._writer = self._writer, None
        if writer:
            writer.close(tidily and sound)
        if sound:
            self._files.release_log()


def _cause(error: Exception) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "its schema is garbled"
    return error.strerror or str(error) if isinstance(error, OSError) else str(error)
