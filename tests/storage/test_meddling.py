"""People copy, delete, move and replace the journal's file, and leave its log behind."""

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from mastermind_hw.rules.events import ClockNoted
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal.database import index_of, wal_of
from mastermind_hw.storage.journal.disk_journal import DiskJournal
from mastermind_hw.storage.journal.history import History
from mastermind_hw.storage.journal.soundness import is_sound
from mastermind_hw.testing import Hands, SimulatedConsole, SimulatorStoreOnDisk
from tests.storage.matches import TERMS, contents, flat, full_disk, moves, store, store_many
from tests.storage.test_salvage import OPEN, opened

NEXT = moves()[4]
OTHERS = moves(replace(TERMS, names=("Cy", "Di")), rows=(9, 9))


def play(journal, batches):
    for batch in batches:
        journal.append(batch)
        journal.settle()
    return journal


def alone(path, folder):
    folder.mkdir()
    shutil.copy(path, folder)
    return opened(folder)


def numbers(folder):
    return [past.number for past in History(folder).matches()]


@pytest.fixture
def journal(tmp_path):
    """Five matches, and a sixth in play."""
    store_many(tmp_path / "state", 5)
    with closing(play(DiskJournal(tmp_path / "state"), OPEN)) as journal:
        yield journal


@pytest.fixture
def another(tmp_path):
    """Another console's journal, with a sixth match of its own."""
    store_many(tmp_path / "other", 5)
    return store(tmp_path / "other", OTHERS[:8])


def test_the_file_alone_holds_every_move_that_was_shown(tmp_path):
    batches = moves()[:6]
    with closing(DiskJournal(tmp_path / "state")) as journal:
        for done, batch in enumerate(batches, start=1):
            play(journal, [batch])
            assert alone(journal.path, tmp_path / str(done)) == (False, True, flat(batches[:done]))


def test_the_file_alone_catches_up_once_a_reader_is_out_of_the_way(journal, tmp_path):
    with closing(db.open_to_read(journal.path)) as reader:
        reader.execute("BEGIN")
        db.newest_match(reader)
        play(journal, [NEXT])
    journal.settle()
    assert alone(journal.path, tmp_path / "copy")[2] == flat([*OPEN, NEXT])


def test_the_file_alone_catches_up_at_the_start_after_a_kill(tmp_path):
    path = store(tmp_path / "state", OPEN, killed=True)
    DiskJournal(path.parent).abandon()
    assert alone(path, tmp_path / "copy")[2] == flat(OPEN)


def test_a_move_waits_for_no_checkpoint_and_the_wal_is_emptied_after_it(journal):
    for batch in (NEXT, [ClockNoted(30.0)]):
        before = journal.path.read_bytes()
        journal.append(batch)
        assert journal.path.read_bytes() == before
        journal.settle()
        assert wal_of(journal.path).stat().st_size == 0


def test_a_reader_that_never_lets_go_holds_up_no_move(journal):
    with closing(sqlite3.connect(journal.path)) as reader:
        reader.execute("BEGIN")
        db.newest_match(reader)
        play(journal, moves()[4:])
        assert (journal.is_saving, journal.was_damaged) == (True, False)
        assert History(journal.path.parent).match(6).match.scores == (3, 5)


def test_a_full_disk_that_stops_the_copy_loses_nothing(journal):
    journal.append(NEXT)
    with full_disk():
        journal.settle()
    journal.abandon()
    assert opened(journal.path.parent) == (False, True, flat([*OPEN, NEXT]))


TAKEN_AWAY = {
    "deleted": lambda path, other: path.unlink(),
    "all deleted": lambda path, other: [file.unlink() for file in path.parent.glob("journal*")],
    "its folder deleted": lambda path, other: shutil.rmtree(path.parent),
    "moved": lambda path, other: path.rename(path.parent.parent / "moved"),
    "replaced": lambda path, other: other.replace(path),
    "its log deleted": lambda path, other: wal_of(path).unlink(),
    "its index deleted": lambda path, other: index_of(path).unlink(),
}


@pytest.mark.parametrize("then", ["move", "stop"])
@pytest.mark.parametrize("harm", TAKEN_AWAY)
def test_files_that_are_taken_away_in_play_are_said_and_every_match_is_kept(journal, another, harm, then):
    folder = journal.path.parent
    earlier = History(folder).matches(before=6)
    TAKEN_AWAY[harm](journal.path, another)
    played = [NEXT] if then == "move" else []
    journal.close() if then == "stop" else play(journal, played).abandon()
    assert (journal.take_damage(), journal.take_damage()) == (True, False)
    assert opened(folder) == (False, True, flat(OPEN + played))
    assert History(folder).matches(before=6) == earlier
    assert is_sound(journal.path)


def test_a_journal_that_is_deleted_while_the_disk_is_full_is_kept_too(journal):
    with full_disk():
        play(journal, [NEXT])
        journal.path.unlink()
        play(journal, moves()[5:6])
    play(journal, moves()[6:7]).abandon()
    assert opened(journal.path.parent) == (False, True, flat(moves()[:7]))
    assert numbers(journal.path.parent) == [6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize("share", [0, 0.5])
def test_a_journal_that_is_shortened_in_play_keeps_the_match_and_what_is_left(journal, share):
    os.truncate(journal.path, int(journal.path.stat().st_size * share))
    play(journal, [NEXT]).abandon()
    assert journal.was_damaged
    assert opened(journal.path.parent) == (False, True, flat([*OPEN, NEXT]))
    assert (min(numbers(journal.path.parent)) < 4) == bool(share)


@pytest.mark.parametrize("put", [shutil.copy2, shutil.move])
def test_another_journal_that_is_put_there_in_play_is_set_aside_unharmed(journal, another, put):
    theirs = another.read_bytes()
    journal.append(NEXT)
    put(another, journal.path)
    journal.settle()
    journal.close()
    assert opened(journal.path.parent) == (False, True, flat([*OPEN, NEXT]))
    assert journal.path.with_name("journal.damaged-1.sqlite3").read_bytes() == theirs


def test_the_log_of_one_journal_is_never_laid_over_another(tmp_path):
    path = play(killed := DiskJournal(tmp_path / "state"), OPEN).path
    killed.append(NEXT)
    killed.abandon()
    shutil.copy(store(tmp_path / "other", OTHERS[:3]), path)
    log = wal_of(path).read_bytes()
    assert not is_sound(path)
    with full_disk():
        resumed = opened(path.parent)
    assert resumed == (True, False, flat(OTHERS[:3]))
    assert opened(path.parent) == (True, True, flat(OTHERS[:3]))
    assert path.with_name("journal.damaged-1.sqlite3-wal").read_bytes() == log


@pytest.mark.parametrize("with_index", [True, False])
def test_a_shortened_log_does_not_undo_what_was_copied(tmp_path, with_index):
    path = store(tmp_path, OPEN, killed=True)
    log = wal_of(path).read_bytes()
    DiskJournal(tmp_path).abandon()
    wal_of(path).write_bytes(log[: len(log) // 2])  # as releases that kept their copied log could leave it
    if not with_index:
        index_of(path).unlink()
    assert opened(tmp_path) == (True, True, flat(OPEN))


def test_a_log_that_is_emptied_in_play_is_said_and_its_move_is_kept(journal):
    journal.append(NEXT)
    os.truncate(wal_of(journal.path), 0)
    journal.close()
    assert journal.take_damage()
    assert opened(journal.path.parent) == (False, True, flat([*OPEN, NEXT]))


def test_a_copy_that_a_power_cut_tore_is_no_damage(tmp_path):
    journal = play(DiskJournal(tmp_path), OPEN)
    journal.append(NEXT)
    journal.abandon()
    with journal.path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 2048)
    assert opened(tmp_path) == (False, True, flat([*OPEN, NEXT]))


def test_a_step_that_another_release_spelt_otherwise_is_not_another_journals(tmp_path, request):
    with closing(sqlite3.connect(tmp_path / db.JOURNAL)) as database:
        database.executescript((request.path.parent / "format-1.sql").read_text())
    with closing(DiskJournal(tmp_path)) as journal:
        journal.path.unlink()
        play(journal, [[ClockNoted(5.0)]])
    assert numbers(tmp_path) == [2, 1]


@pytest.mark.parametrize(("pattern", "said"), [("journal.sqlite3", True), ("journal.sqlite3*", False)])
def test_the_loss_of_a_stopped_consoles_journal_is_said_once_unless_all_is_forgotten(journal, pattern, said):
    journal.close()
    for file in journal.path.parent.glob(pattern):
        file.unlink()
    assert opened(journal.path.parent) == (said, True, [])
    assert opened(journal.path.parent) == (False, True, [])


def test_the_players_are_told_and_nothing_is_written_until_they_move(tmp_path):
    with Hands(SimulatedConsole(Settings(), store=SimulatorStoreOnDisk(tmp_path / "state"))) as hands:
        folder = hands.console.folder
        hands.start()
        hands.hold("red+white")
        hands.start()
        hands.code("red green blue pink white")
        hands.press("ok")
        assert alone(folder / db.JOURNAL, tmp_path / "copy")[2] == list(hands.console.journal.open_match())
        (folder / db.JOURNAL).unlink()
        before = contents(folder)
        hands.wait(1)
        hands.expect(notice="store-damaged")
        assert contents(folder) == before
        hands.row(1, "red red red red green")
        hands.press("ok")
        hands.expect(notice="store-damaged", keys=[[1, 1]])
        hands.row(2, "red red red red green")
        hands.press("ok")
        hands.expect(notice=None)
        hands.power_cut()
        hands.expect(notice=None, keys=[[1, 1], [1, 1]])
    assert numbers(folder) == [2, 1]
