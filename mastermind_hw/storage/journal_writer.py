"""Writes steps to SQLite's log, and afterwards copies them into the journal's own file."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal.records import PER_MATCH, JournalStep, encode


class JournalWriter:
    """The console's connection to its journal."""

    def __init__(self, path: Path) -> None:
        self._writer = db.open_to_write(path)
        try:
            self._reader = db.open_beside_writer(path)
        except BaseException:
            self._writer.close()
            raise

    def write(self, steps: Iterable[JournalStep]) -> None:
        """All or none, with one sync."""
        self._writer.execute("BEGIN IMMEDIATE")
        for step in steps:
            db.add_step(self._writer, step.id, encode(step))
            db.add_tallies(self._writer, step.id // PER_MATCH, step.tallies)
        self._writer.execute("COMMIT")
        self._reader.rollback()

    def copy_log(self) -> bool:
        """False while somebody who reads the journal is in the way. It never waits for them."""
        # SQLite starts a log afresh once all of it is copied, which would cost the next move a second sync.
        # It does not while the log is being read.
        self._reader.rollback()
        self._reader.execute("BEGIN")
        self._reader.execute("PRAGMA schema_version").fetchall()
        busy, pages, copied = self._writer.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        if pages >= db.LOG_PAGES:
            self._reader.rollback()
        return not busy and copied == pages

    def close(self, tidily: bool) -> None:
        """SQLite empties its log into the journal as the last connection closes, unless that only reads."""
        for connection in (self._reader, self._writer) if tidily else (self._writer, self._reader):
            with suppress(sqlite3.Error):
                connection.close()
