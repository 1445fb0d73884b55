import sqlite3
from contextlib import closing
from dataclasses import replace
from typing import get_args

import pytest

from mastermind_hw.errors import BadInput
from mastermind_hw.rules import events as ev
from mastermind_hw.rules.keys import Keys
from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal import disk_journal
from mastermind_hw.storage.journal.database import index_of, wal_of
from mastermind_hw.storage.journal.disk_journal import DiskJournal
from mastermind_hw.storage.journal.history import History
from mastermind_hw.storage.journal.records import JournalStep, decode, encode
from tests.storage.matches import (
    CODE,
    MISS,
    TERMS,
    contents,
    flat,
    full_disk,
    moves,
    reachable_folder,
    read_only,
    store,
    store_many,
)

FORMAT = len(db.MIGRATIONS)
EVERY_EVENT = (
    ev.MatchStarted(
        replace(TERMS, names=('Zoë "#]}#00000000', "李"), computers=(2,), limit=90.5, hints=(1,))
    ),
    ev.GameStarted(1, 2, 2**48 - 1),
    ev.CodeLocked(CODE),
    ev.GuessSuggested(MISS, 12, True),
    ev.KeysAsked(MISS),
    ev.KeysCounted(Keys(1, 2)),
    ev.RowPlayed(MISS, Keys(1, 2)),
    ev.RowForfeited(),
    ev.CodeMoved(),
    ev.ClockNoted(30.0),
    ev.Paused(),
    ev.Resumed(),
    ev.GameEnded((0, 3), 13, 2, "draw"),
    ev.GameVoided(),
    ev.MatchEnded(),
    ev.MatchClosed(),
)


def reopened(folder):
    with closing(DiskJournal(folder)) as journal:
        return list(journal.open_match())


def test_every_kind_of_event_comes_back_as_it_was():
    events = (*EVERY_EVENT, *(kind() for kind in get_args(ev.TakingBack)))
    assert {type(event) for event in events} == set(get_args(ev.Event))
    step = JournalStep(10**9, 5, events)
    back = decode(encode(step).encode())
    assert back == step
    assert back.events[6].keys.white == 2


def test_a_journal_of_format_1_stays_readable(tmp_path, request):
    with closing(sqlite3.connect(tmp_path / db.JOURNAL)) as database:
        database.executescript((request.path.parent / "format-1.sql").read_text())
    assert reopened(tmp_path) == [event for event in EVERY_EVENT[:-1] if event != ev.CodeMoved()]
    assert History(tmp_path).match(1).match.scores == (3, 5)


@pytest.mark.parametrize("killed", [False, True])
def test_it_resumes_after_every_move(tmp_path, killed):
    batches = moves()
    for done, batch in enumerate(batches[:-1], start=1):
        store(tmp_path, [batch], killed)
        assert reopened(tmp_path) == flat(batches[:done])
    store(tmp_path, batches[-1:], killed)
    assert reopened(tmp_path) == []


def test_one_batch_may_close_a_match_and_start_the_next(tmp_path):
    first, *_ = batches = moves()
    store(tmp_path, [*batches[:3], [ev.MatchClosed(), *first]])
    assert reopened(tmp_path) == first
    assert [past.ended is None for past in History(tmp_path).matches()] == [True, False]


def test_an_abandoned_connection_tidies_nothing(tmp_path):
    journal = DiskJournal(tmp_path)
    journal.append(moves()[0])
    before = journal.path.read_bytes(), wal_of(journal.path).read_bytes()
    journal.abandon()
    assert (journal.path.read_bytes(), wal_of(journal.path).read_bytes()) == before
    assert b"MatchStarted" in before[1]
    assert b"MatchStarted" not in before[0]


def test_a_write_torn_anywhere_loses_only_itself_and_is_no_damage(tmp_path):
    batches, whole = moves(), tmp_path / "whole"
    log = wal_of(store(whole, batches[:3], killed=True))
    before = log.stat().st_size
    store(whole, batches[3:4], killed=True)
    for length in range(before, log.stat().st_size, 257):
        torn = tmp_path / str(length)
        torn.mkdir()
        (torn / db.JOURNAL).write_bytes((whole / db.JOURNAL).read_bytes())
        (torn / log.name).write_bytes(log.read_bytes()[:length])
        with closing(DiskJournal(torn)) as journal:
            assert not journal.was_damaged
            assert journal.open_match() in (flat(batches[:3]), flat(batches[:4]))


def test_starting_reads_no_more_of_a_long_history_than_of_a_short_one(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_journal, "CHECKED_WHOLE", 0)
    connect, work = sqlite3.connect, []

    def counting(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_progress_handler(lambda: work.append(1), 1)
        return database

    monkeypatch.setattr(sqlite3, "connect", counting)
    done = []
    for count in (2, 200):
        store_many(tmp_path / str(count), count)
        store(tmp_path / str(count), moves()[:4])
        work.clear()
        assert reopened(tmp_path / str(count)) == flat(moves()[:4])
        done.append(len(work))
    assert 0 < done[1] <= done[0] + 10


def test_a_full_disk_is_signalled_and_the_journal_catches_up(tmp_path):
    batches = moves()
    journal = DiskJournal(tmp_path)
    journal.append(batches[0])
    with full_disk():
        for batch in (*batches[1:], *batches[:2]):
            journal.append(batch)
        saving, remembered = journal.is_saving, journal.open_match()
    assert (saving, remembered) == (False, flat(batches[:2]))
    journal.append(batches[2])
    assert journal.is_saving
    journal.abandon()
    assert reopened(tmp_path) == flat(batches[:3])
    assert History(tmp_path).match(1).match.scores == (3, 5)


def test_only_so_many_matches_wait_for_a_full_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_journal, "UNSAVED_MATCHES", 2)
    with closing(DiskJournal(tmp_path)) as journal, full_disk():
        for batch in moves() * 5:
            journal.append(batch)
    journal.close()
    assert [past.number for past in History(tmp_path).matches()] == [5, 4]


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("failing", [read_only, lambda folder: full_disk()], ids=["read-only", "full"])
def test_a_match_resumes_from_a_disk_that_takes_nothing(failing, killed):
    batches = moves()
    with reachable_folder() as folder:
        store(folder, batches[:3], killed)
        with failing(folder), closing(DiskJournal(folder)) as journal:
            resumed = journal.open_match()
            journal.append(batches[3])
            told = len(History(folder).newest().match.game.rows)
        assert (resumed, told) == (flat(batches[:3]), 1)
        assert (journal.is_saving, journal.was_damaged) == (False, False)
        assert reopened(folder) == flat(batches[:3])


def test_a_read_only_journal_is_signalled_before_the_first_move():
    with reachable_folder() as folder:
        store(folder, moves()[:3], killed=True)
        with read_only(folder), closing(DiskJournal(folder)) as journal:
            assert (journal.is_saving, journal.open_match()) == (False, flat(moves()[:3]))


def test_a_read_only_copy_without_its_index_is_read():
    with reachable_folder() as folder:
        index_of(store(folder, moves()[:3], killed=True)).unlink()
        with read_only(folder):
            resumed = reopened(folder)
    assert resumed == flat(moves()[:3])


@pytest.fixture
def next_release(monkeypatch):
    def upgrade(change="ALTER TABLE tallies ADD COLUMN minutes INTEGER"):
        monkeypatch.setattr(db, "MIGRATIONS", [*db.MIGRATIONS, change])

    return upgrade


def format_of(path):
    with closing(db.open_to_read(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_a_migration_makes_a_backup_that_the_older_release_can_use(tmp_path, next_release, monkeypatch):
    batches = moves()
    path = store(tmp_path, batches[:3], killed=True)
    next_release()
    store(tmp_path, batches[3:4])
    assert (format_of(path), reopened(tmp_path)) == (FORMAT + 1, flat(batches[:4]))
    monkeypatch.undo()
    (backup,) = tmp_path.glob(f"journal.format-{FORMAT}-backup-*.sqlite3")
    backup.replace(path)
    assert reopened(tmp_path) == flat(batches[:3])


def test_no_migration_runs_without_its_backup(tmp_path, next_release):
    path = store(tmp_path, moves()[:3])
    next_release()
    with full_disk():
        resumed = reopened(tmp_path)
    assert (resumed, format_of(path)) == (flat(moves()[:3]), FORMAT)


@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_journal_is_refused_untouched(tmp_path, next_release, monkeypatch, killed):
    store(tmp_path, moves()[:2])
    next_release()
    store(tmp_path, moves()[2:3], killed)
    monkeypatch.undo()
    before = contents(tmp_path)
    with pytest.raises(BadInput, match=rf"newer release, in format {FORMAT + 1}.*untouched"):
        DiskJournal(tmp_path)
    index = {"journal.sqlite3-shm": b""}  # which any reader rebuilds
    assert contents(tmp_path) | index == before | index
    with pytest.raises(BadInput, match="newer release"):
        History(tmp_path).matches()
