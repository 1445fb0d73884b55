"""An abandoned match gets a second MatchClosed when it is given up for good."""

from contextlib import closing
from dataclasses import replace

import pytest

from mastermind_hw.app.backing_up import take_backup
from mastermind_hw.rules.events import MatchClosed
from mastermind_hw.storage.journal.disk_journal import DiskJournal
from mastermind_hw.storage.journal.history import History
from mastermind_hw.storage.journal.salvage import salvage
from mastermind_hw.storage.journal.soundness import is_sound
from tests.storage.matches import flat, moves, store

ABANDONED = [*moves()[:8], [MatchClosed()]]


@pytest.mark.parametrize("then", [[], moves()], ids=["newest", "older"])
def test_it_is_stored_and_changes_neither_history_nor_statistics(tmp_path, then):
    once, twice = tmp_path / "once", tmp_path / "twice"
    for folder in (once, twice):
        with closing(DiskJournal(folder, date=lambda: 1000)) as journal:
            journal.append(flat(ABANDONED[:-1]))
            journal.append(ABANDONED[-1])
    with closing(DiskJournal(twice, date=lambda: 9000)) as journal:
        journal.append([MatchClosed()])
    with closing(DiskJournal(twice)) as journal:
        assert (journal.newest_match(), journal.open_match()) == ([*flat(ABANDONED), MatchClosed()], ())
    store(once, then)
    path = store(twice, then)
    for _ in ("as written", "after a salvage"):
        assert is_sound(path)
        left = History(once).match(1)
        assert History(twice).match(1) == left._replace(match=replace(left.match, given_up=True))
        assert History(twice).players() == History(once).players()
        assert take_backup(twice, None, pytest.fail).matches == 1 + bool(then)
        salvage(path)
