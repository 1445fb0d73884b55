import os
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal import disk_journal
from mastermind_hw.storage.journal.database import wal_of
from mastermind_hw.storage.journal.disk_journal import DiskJournal
from mastermind_hw.storage.journal.history import History
from mastermind_hw.storage.journal.soundness import is_sound
from tests.storage.matches import contents, flat, full_disk, moves, store, store_many

OPEN = moves()[:4]


@pytest.fixture
def path(tmp_path):
    """Five matches, and a sixth in play."""
    store_many(tmp_path, 5)
    return store(tmp_path, OPEN)


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def opened(folder):
    with closing(DiskJournal(folder)) as journal:
        return journal.was_damaged, journal.is_saving, list(journal.open_match())


def test_all_is_saved_from_a_file_that_sqlite_cannot_open(path):
    players = History(path.parent).players()
    overwrite(path, 0, bytes(8192))
    damaged = path.read_bytes()
    assert opened(path.parent) == (True, True, flat(OPEN))
    assert path.with_name("journal.damaged-1.sqlite3").read_bytes() == damaged
    assert History(path.parent).players() == players
    assert opened(path.parent) == (False, True, flat(OPEN))


@pytest.mark.parametrize("junk", [b"", b"not a database", Random(0).randbytes(20_000)], ids=len)
def test_junk_is_set_aside_each_time_and_never_deleted(path, junk):
    for number in (1, 2):
        path.write_bytes(junk)
        assert opened(path.parent) == (True, True, [])
        assert path.with_name(f"journal.damaged-{number}.sqlite3").read_bytes() == junk


def test_a_changed_letter_in_the_code_is_never_played_against(path):
    data = path.read_bytes()
    path.write_bytes(data.replace(b'"id":6000000001,', b'"id":6000000001 '))
    assert opened(path.parent) == (True, True, OPEN[0])
    path.write_bytes(data.replace(b'"code":["pink"', b'"code":["blue"'))
    assert opened(path.parent) == (True, True, OPEN[0])


@pytest.mark.parametrize("harm", ["log header", "empty file", "no file"])
def test_what_is_in_the_log_is_saved(tmp_path, harm):
    path = store(tmp_path, OPEN, killed=True)
    if harm == "log header":
        overwrite(wal_of(path), 0, bytes(32))
    else:
        path.write_bytes(b"") if harm == "empty file" else path.unlink()
    log = wal_of(path).read_bytes()
    assert opened(tmp_path) == (True, True, flat(OPEN))
    assert (tmp_path / "journal.damaged-1.sqlite3-wal").read_bytes() == log


def test_any_damage_leaves_a_console_that_starts_with_a_true_part_of_its_match(path, tmp_path_factory):
    whole, chance, noticed = path.read_bytes(), Random(5), 0
    # Where the newest matches are gone with the end of an older one, that one is in play again.
    with closing(db.open_to_read(path)) as database:
        stored = [[step.events for step in db.steps_of(database, number)] for number in (4, 5)]
    true_parts = [flat(match[:done]) for match in (OPEN, *stored) for done in range(len(match) + 1)]
    for _ in range(60):
        folder = tmp_path_factory.mktemp("damaged")
        at, length = chance.randrange(64, len(whole)), chance.choice([1, 8, 300, 4096])
        (folder / db.JOURNAL).write_bytes(whole[:at] + chance.randbytes(length) + whole[at + length :])
        was_damaged, is_saving, events = opened(folder)
        assert is_saving
        assert events == flat(OPEN) or (was_damaged and events in true_parts)
        assert not was_damaged or is_sound(folder / db.JOURNAL)
        noticed += was_damaged
    assert noticed > 10


def test_a_repair_that_is_cut_short_anywhere_is_finished_at_the_next_start(tmp_path, monkeypatch):
    class PowerCut(BaseException):
        pass

    for renames in range(5):
        folder = tmp_path / str(renames)
        overwrite(store(folder, OPEN, killed=True), 0, bytes(100))
        left = [renames]

        def rename(source, target, left=left):
            left[0] -= 1
            if left[0] < 0:
                raise PowerCut
            os.rename(source, target)

        with monkeypatch.context() as patched:
            patched.setattr(Path, "rename", rename)
            patched.setattr(Path, "replace", rename)
            with pytest.raises(PowerCut):
                DiskJournal(folder)
        assert opened(folder) == (True, True, flat(OPEN))
        assert (folder / "journal.damaged-1.sqlite3").exists()


def test_a_repair_that_the_watchdog_ended_is_made_at_the_start_and_not_in_play_again(path):
    (draft := path.with_name("journal.sqlite3.saved.new")).write_bytes(b"half a copy")
    assert opened(path.parent) == (True, True, flat(OPEN))
    assert not draft.exists()


def test_damage_on_a_full_disk_is_left_as_it_is_and_play_goes_on(path):
    overwrite(path, 0, bytes(100))
    before = contents(path.parent)
    with full_disk():
        journal = DiskJournal(path.parent)
    assert (journal.was_damaged, journal.is_saving, journal.open_match()) == (True, False, flat(OPEN))
    assert contents(path.parent) == before
    journal.append(moves()[4])
    journal.close()
    assert opened(path.parent) == (False, True, flat(moves()[:5]))


def test_damage_that_a_write_runs_into_is_repaired_in_play(path):
    journal = DiskJournal(path.parent)
    overwrite(path, 4096, b"\xff" * 8192)
    for batch in moves()[4:]:
        journal.append(batch)
    journal.close()
    assert (journal.was_damaged, journal.is_saving) == (True, True)
    assert History(path.parent).match(6).match.scores == (3, 5)
    assert is_sound(path)


def test_an_old_damaged_match_is_left_out_of_the_list_and_said(path, monkeypatch, caplog):
    monkeypatch.setattr(disk_journal, "CHECKED_WHOLE", 0)
    path.write_bytes(path.read_bytes().replace(b'"id":3000000004,"at":3', b'"id":3000000004,"at":4'))
    assert opened(path.parent) == (False, True, flat(OPEN))
    assert [past.number for past in History(path.parent).matches()] == [6, 5, 4, 2, 1]
    assert "Match 3 is damaged" in caplog.text
    assert not is_sound(path)
