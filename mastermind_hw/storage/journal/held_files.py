"""Notices when somebody deletes, moves, replaces or shortens a journal that is in use.

SQLite would not notice, and would write on to a deleted file or into somebody else's. The files are also
kept open here, so that a repair can still read them after they have lost their names.
"""

import os
from pathlib import Path

from mastermind_hw.storage.journal.database import index_of, wal_of


class HeldFiles:
    """The journal and its WAL, held open, and their state after this process last wrote to them."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.descriptors: list[int] = []
        self._expected: dict[Path, tuple[int, ...]] = {}

    def hold(self) -> None:
        """Call once SQLite has opened the files."""
        while len(self.descriptors) > 1:
            os.close(self.descriptors.pop())  # the WAL of an earlier connection
        if not self.descriptors:
            self.descriptors.append(os.open(self._path, os.O_RDONLY))
        self.descriptors.append(os.open(wal_of(self._path), os.O_RDONLY))
        self.remember(connected=True)

    def remember(self, *, connected: bool) -> None:
        """Call after each write. The WAL and its index count only while connected: SQLite removes them."""
        if not self.descriptors:
            return
        self._expected = {self._path: _state(self.descriptors[0])}
        if connected:
            # Readers write to the index too, so only its inode is compared.
            index = index_of(self._path)
            self._expected |= {wal_of(self._path): _state(self.descriptors[1])[:2], index: _state(index)[:1]}

    def changed(self) -> bool:
        return any(_state(file)[: len(state)] != state for file, state in self._expected.items())

    def release(self) -> None:
        """Call only once SQLite has closed them: closing a file drops all of this process's locks on it."""
        self._expected = {}
        while self.descriptors:
            os.close(self.descriptors.pop())


def _state(file: Path | int) -> tuple[int, ...]:
    try:
        found = os.stat(file)
    except (FileNotFoundError, NotADirectoryError):
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns
