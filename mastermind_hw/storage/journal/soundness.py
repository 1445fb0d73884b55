"""Whether a journal is what was written, and whether its log belongs to it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal.records import Damaged, JournalStep, decode, differ, match_of, records_of
from mastermind_hw.storage.journal.tallies import Tally
from mastermind_hw.storage.write_ahead import log_of, require_whole_log


@contextmanager
def checked_against_log(
    path: Path, open_journal: Callable[[Path], sqlite3.Connection] = db.open_untouched
) -> Iterator[tuple[sqlite3.Connection, list[JournalStep]]]:
    """The journal, and the step of a torn last write if that is whole. Raises Damaged."""
    require_whole_log(path)
    # Both are read before the journal, so that a console that plays on cannot put them ahead of it.
    logged = dict(records_of(log_of(path)))
    copied = _newest_without_log(path, logged) if log_of(path).is_file() else 0
    with closing(open_journal(path)) as database:
        db.format_of(database, path)
        last = database.execute("SELECT max(id) FROM steps").fetchone()[0] or 0
        # SQLite drops, in silence, all of its log that follows a fault. Only the last write can be torn.
        dropped = [record for step_id, record in logged.items() if step_id > last]
        if len(dropped) > 1 or copied > last:
            raise Damaged("a part of its write-ahead log cannot be read")
        yield database, [decode(record) for record in dropped]


def _newest_without_log(path: Path, logged: dict[int, bytes]) -> int:
    """SQLite would lay any log over any journal."""
    records = "SELECT CAST(record AS BLOB) FROM steps"
    # A power cut may have torn this file while the log was copied to it. The log then makes it whole.
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError), closing(db.open_without_log(path)) as database:
        for step_id, record in logged.items():
            if any(differ(record, own) for (own,) in database.execute(f"{records} WHERE id = ?", (step_id,))):
                raise Damaged("its write-ahead log is another journal's")
        for (newest,) in database.execute(f"{records} ORDER BY id DESC LIMIT 1"):
            with suppress(Damaged):
                return decode(newest).id
    return 0


def require_every_match(database: sqlite3.Connection) -> int:
    """Returns how many there are. It replays them all, so it takes as long as the history is."""
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged("SQLite's own check fails")
    tallies = f"SELECT {', '.join(Tally._fields)} FROM tallies WHERE match = ? ORDER BY player"
    number, count = None, 0
    while number := db.newest_match(database, before=number):
        steps = db.steps_of(database, number)
        match_of(steps)
        if tuple(database.execute(tallies, (number,))) != steps[-1].tallies:
            raise Damaged("the statistics are not those of the matches")
        count += 1
    return count
