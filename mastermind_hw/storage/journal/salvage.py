"""Saves what a damaged journal still holds, and sets the damaged files aside."""

import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from mastermind_hw.rules.events import MatchClosed
from mastermind_hw.storage.atomic_files import sync, unused_name
from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal.records import (
    PER_MATCH,
    Damaged,
    JournalStep,
    decode,
    differ,
    encode,
    match_of,
    records_of,
)
from mastermind_hw.storage.journal.soundness import checked_against_log, require_every_match
from mastermind_hw.storage.journal.tallies import tallies_of
from mastermind_hw.storage.write_ahead import index_of, log_of

_CLOSES = b'{"event":"MatchClosed"}'
_REOPENS = b'{"event":"MatchReopened"}'


def last_steps(path: Path) -> list[JournalStep]:
    """The newest match, up to its first gap, for when no new file can be written."""
    newest, records = 0, dict[int, bytes]()
    logged = dict(records_of(log_of(path)))
    is_anothers = any(differ(record, logged.get(step_id, record)) for step_id, record in records_of(path))
    for step_id, record in records_of(path) if is_anothers else records_of(path, log_of(path)):
        if step_id // PER_MATCH > newest:
            newest, records = step_id // PER_MATCH, {}
        if step_id // PER_MATCH == newest:
            records[step_id] = record
    return _mended(newest, records, is_newest=True)


def is_sound(path: Path) -> bool:
    """Reads and replays everything, so it takes as long as the history is."""
    try:
        with checked_against_log(path) as (database, _):
            require_every_match(database)
    except db.TROUBLE as error:
        if db.is_damage(error):
            return False
        raise
    return True


def was_cut_short(path: Path) -> bool:
    """Whether a power cut or the watchdog ended a salvage. The next start finishes it."""
    return any(path.with_name(path.name + ending).exists() for ending in (".saved", ".saved.new"))


def salvage(path: Path, known: Sequence[JournalStep] = (), held: Sequence[int] = ()) -> Path:
    """Returns where the damaged file now is. Cut short at any moment, it can be run again.

    A console in play gives the steps that it knows, and the files that it holds open.
    """
    saved = path.with_name(path.name + ".saved")
    if not saved.exists():
        with db.drafting(saved) as database:
            for step in known:
                db.add_step(database, step.id, encode(step))
            files: list[Path | int] = [*held, path, log_of(path)]
            for file in files:
                if not _is_anothers(file, database):
                    for step_id, record in records_of(file):
                        db.add_step(database, step_id, record.decode())
            _mend_matches(database)
    names = [name for name in (index_of, log_of, Path) if name(path).exists()]
    aside = unused_name(path, "damaged", *names)
    for name in names:
        name(path).rename(name(aside))
    sync(path.parent)
    saved.rename(path)
    sync(path.parent)
    return aside


def _is_anothers(file: Path | int, database: sqlite3.Connection) -> bool:
    """Whether it contradicts what is saved so far. Two journals' steps would make a match nobody played."""
    saved = "SELECT CAST(record AS BLOB) FROM steps WHERE id = ?"
    return bool(db.newest_match(database)) and any(
        differ(record, own)
        for step_id, record in records_of(file)
        for (own,) in database.execute(saved, (step_id,))
    )


def _mend_matches(database: sqlite3.Connection) -> None:
    number = newest = db.newest_match(database)
    while number:
        span = (number * PER_MATCH, (number + 1) * PER_MATCH)
        where = "FROM steps WHERE id >= ? AND id < ?"
        records = dict(database.execute(f"SELECT id, CAST(record AS BLOB) {where}", span))
        last = max(records)
        # An old match that is whole needs no replay, which keeps this quick with a long history.
        whole = number != newest and last == span[0] + len(records) - 1 and _CLOSES in records[last]
        steps = list(_unbroken(last, records)) if whole else []
        if not steps:
            database.execute(f"DELETE {where}", span)
            steps = _mended(number, records, number == newest)
            for step in steps:
                db.add_step(database, step.id, encode(step))
        db.add_tallies(database, number, steps[-1].tallies if steps else ())
        number = db.newest_match(database, before=number)


def _mended(number: int, records: dict[int, bytes], is_newest: bool) -> list[JournalStep]:
    steps = list(_unbroken(number * PER_MATCH, records))
    try:
        match = match_of(steps) if steps else None
    except Damaged:
        return []
    turns = [record for _, record in sorted(records.items()) if _CLOSES in record or _REOPENS in record]
    was_closed = not is_newest or bool(turns and turns[-1].rfind(_CLOSES) > turns[-1].rfind(_REOPENS))
    if match and was_closed and not match.closed:
        steps.append(JournalStep(steps[-1].id + 1, steps[-1].at, (MatchClosed(),), tallies_of(match)))
    return steps


def _unbroken(step_id: int, records: dict[int, bytes]) -> Iterator[JournalStep]:
    while step_id in records:
        try:
            yield decode(records[step_id])
        except Damaged:
            return
        step_id += 1
