"""A journal as the bytes of one whole file, which needs no log."""

import sqlite3
from contextlib import closing
from pathlib import Path

from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal.records import Damaged
from mastermind_hw.storage.journal.soundness import checked_against_log, require_every_match

_MODE = slice(18, 20)  # of SQLite's header; a database in memory cannot be in WAL mode
_WITHOUT_LOG = b"\1\1"


def copy_of(path: Path) -> bytes:
    """As it stood at one moment, also while a console plays. Raises any of `database.TROUBLE`."""
    with (
        checked_against_log(path, db.open_to_read) as (database, _),
        closing(sqlite3.connect(":memory:")) as copy,
    ):
        database.backup(copy)
        return copy.serialize()


def matches_in(data: bytes, name: Path) -> int:
    """How many it holds, each of them checked. Raises Damaged, or BadInput for a newer format."""
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(data[: _MODE.start] + _WITHOUT_LOG + data[_MODE.stop :])
            db.format_of(database, name)
            return require_every_match(database)
    except (sqlite3.Error, UnicodeDecodeError):
        raise Damaged("SQLite cannot read it") from None
