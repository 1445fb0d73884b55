"""The journal's SQLite file: its format, and the ways to open it."""

import errno
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from mastermind_hw.errors import BadInput
from mastermind_hw.storage.atomic_files import create_afresh, sync, unused_name
from mastermind_hw.storage.journal.records import PER_MATCH, Damaged, JournalStep, decode
from mastermind_hw.storage.journal.tallies import Tally
from mastermind_hw.storage.write_ahead import files_of, has_frames, index_of

JOURNAL = "journal.sqlite3"
APPLICATION = int.from_bytes(b"MMhw")

# Each entry leads from one format to the next. Never edit one; a new kind of event needs a new entry too.
MIGRATIONS = [
    """
    CREATE TABLE steps (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE tallies (
        match INTEGER, player INTEGER, name TEXT, computer INTEGER, won INTEGER, drawn INTEGER, lost INTEGER,
        codes_made INTEGER, codes_faced INTEGER, codes_broken INTEGER, rows_to_break INTEGER,
        fewest_rows INTEGER, hinted_games INTEGER, wrong_information INTEGER,
        PRIMARY KEY (match, player)
    ) WITHOUT ROWID;
    """,
    "",  # the event CodeMoved, those of taking back, and boards of other sizes
]

LOG_PAGES = 100  # the write-ahead log is read at every start, so it is kept short


def mark_of(path: Path) -> Path:
    """An empty file which says that matches were kept here, so that the journal's loss is noticed."""
    return path.with_name(path.name + "-used")


def is_damage(error: Exception) -> bool:
    """As against a disk that is full, read-only or busy, where the file itself is sound."""
    code = getattr(error, "sqlite_errorcode", 0)
    # SQLITE_ERROR is a missing table or column; SQLite quotes a garbled schema, which may not be UTF-8.
    return (
        isinstance(error, Damaged | UnicodeDecodeError)
        or code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
        or code in (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)
    )


TROUBLE = (sqlite3.Error, OSError, Damaged, UnicodeDecodeError)


def _connect(path: Path, options: str, *pragmas: str) -> sqlite3.Connection:
    # Whoever opens it may hand it to the loop's thread; it is never shared.
    database = sqlite3.connect(
        f"{path.absolute().as_uri()}?{options}",
        timeout=1.0,
        uri=True,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        for pragma in (*pragmas, "schema_version"):
            database.execute(f"PRAGMA {pragma}").fetchall()
    except BaseException:
        database.close()
        raise
    return database


def open_untouched(path: Path) -> sqlite3.Connection:
    """Changes neither the journal nor its log, and works on any disk. Only while nothing writes."""
    if not path.exists() or path.stat().st_size == 0:
        raise Damaged("the file is empty or gone")  # SQLite would delete the log of such a file
    # Without its index SQLite spins for ten seconds, and fails, on a log that is garbled or only a header.
    if not has_frames(path):
        return open_without_log(path)
    try:
        if not index_of(path).exists():
            os.close(create_afresh(index_of(path), 0o600))
    except OSError:
        # This way needs no index. It deletes a log that it cannot read, so it is only for such a disk.
        return _connect(path, "mode=ro&vfs=unix-none", "locking_mode = EXCLUSIVE")
    return _connect(path, "mode=ro&readonly_shm=1")


def open_without_log(path: Path) -> sqlite3.Connection:
    """What a copy of this one file would hold."""
    return _connect(path, "mode=ro&immutable=1")


def open_beside_writer(path: Path) -> sqlite3.Connection:
    return _connect(path, "mode=ro")


def open_to_read(path: Path) -> sqlite3.Connection:
    """Beside a console that may be writing."""
    if index_of(path).exists() and path.exists() and path.stat().st_size:
        has_frames(path)
        try:
            return open_beside_writer(path)
        except sqlite3.OperationalError as error:
            if is_damage(error):
                raise
    return open_untouched(path)


def open_to_write(path: Path) -> sqlite3.Connection:
    if not path.exists():
        with drafting(path):
            pass
    # SQLite would open it read-only without a word, and the players would learn of it only after a move.
    if any(file.exists() and not os.access(file, os.W_OK, effective_ids=True) for file in files_of(path)):
        raise PermissionError(errno.EACCES, "it is read-only")
    database = _connect(
        path, "mode=rw", "synchronous = FULL", "fullfsync = ON", f"wal_autocheckpoint = {LOG_PAGES}"
    )
    try:
        found = format_of(database, path)
        if found < len(MIGRATIONS):
            _back_up(database, unused_name(path, f"format-{found}-backup"))
            _migrate(database, found)
        database.executescript("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; ROLLBACK")
    except BaseException:
        database.close()
        raise
    return database


def format_of(database: sqlite3.Connection, path: Path) -> int:
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION or found < 1:
        raise Damaged("it is not a journal")
    if found > len(MIGRATIONS):
        raise BadInput(
            f"{path} was written by a newer release, in format {found}; this one reads format "
            f"{len(MIGRATIONS)}",
            f"It is left untouched. Install the newer release again, or put back the "
            f"backup that it made beside it, journal.format-{len(MIGRATIONS)}-backup-*.sqlite3.",
        )
    return found


@contextmanager
def drafting(path: Path) -> Iterator[sqlite3.Connection]:
    """A new journal, which gets its name only once it is whole and on the disk."""
    with _draft_of(path) as database:
        database.execute(f"PRAGMA application_id = {APPLICATION}")
        database.execute("PRAGMA secure_delete = ON")  # or a later salvage would find what this one drops
        _migrate(database, 0)
        database.execute("BEGIN")
        yield database
        database.execute("COMMIT")


@contextmanager
def _draft_of(path: Path) -> Iterator[sqlite3.Connection]:
    draft = path.with_name(path.name + ".new")
    os.close(create_afresh(draft, 0o600))  # it holds the code
    try:
        with closing(_connect(draft, "mode=rw", "journal_mode = OFF", "synchronous = OFF")) as database:
            yield database
            database.execute("PRAGMA journal_mode = MEMORY")
            database.execute("PRAGMA journal_mode = WAL")
        sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def _back_up(database: sqlite3.Connection, path: Path) -> None:
    with _draft_of(path) as copy:
        database.backup(copy)


def _migrate(database: sqlite3.Connection, found: int) -> None:
    changes = ";".join(MIGRATIONS[found:])
    database.executescript(f"BEGIN IMMEDIATE; {changes}; PRAGMA user_version = {len(MIGRATIONS)}; COMMIT")


def add_step(database: sqlite3.Connection, step_id: int, record: str) -> None:
    # A commit that reported a failure may have happened all the same, and is then tried again.
    database.execute("INSERT OR REPLACE INTO steps (id, record) VALUES (?, ?)", (step_id, record))


def add_tallies(database: sqlite3.Connection, number: int, tallies: Iterable[Tally]) -> None:
    database.execute("DELETE FROM tallies WHERE match = ?", (number,))  # it may have been taken up again
    columns, marks = ", ".join(Tally._fields), ", ?" * len(Tally._fields)
    rows = [(number, *tally) for tally in tallies]
    database.executemany(f"INSERT INTO tallies (match, {columns}) VALUES (?{marks})", rows)


def newest_match(database: sqlite3.Connection, before: int | None = None) -> int:
    """Its number, or 0."""
    bound = (before or PER_MATCH) * PER_MATCH
    newest = database.execute("SELECT max(id) FROM steps WHERE id < ?", (bound,)).fetchone()[0]
    return int(newest or 0) // PER_MATCH


def steps_of(database: sqlite3.Connection, number: int) -> list[JournalStep]:
    rows = database.execute(
        "SELECT id, CAST(record AS BLOB) FROM steps WHERE id >= ? AND id < ? ORDER BY id",
        (number * PER_MATCH, (number + 1) * PER_MATCH),
    ).fetchall()
    steps = [decode(record) for _, record in rows]
    if [step.id for step in steps] != [step_id for step_id, _ in rows]:
        raise Damaged("a record is out of its place")
    return steps
