"""The recordings of the latest games on disk. Nothing here raises: a game matters more than its recording."""

import bz2
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mastermind_hw.text import MEGABYTE

RECORDINGS = "recordings"
MOST_MB = 8  # for all of them
MOST_FOR_ONE = 2 * MEGABYTE
LEFT_FREE = 8 * MEGABYTE  # on the disk, for the journal
_LONGEST_UNPACKED = 32 * MEGABYTE

log = logging.getLogger(__name__)


def recordings_in(state_dir: Path) -> list[Path]:
    """Oldest first."""
    return sorted((state_dir / RECORDINGS).glob("[0-9]" * 9 + ".jsonl.bz2"))


def lines_of(path: Path) -> Iterator[bytes]:
    """The whole lines of a file, which a power cut may have torn or the console may still be writing."""
    left = _LONGEST_UNPACKED
    with suppress(OSError, EOFError), bz2.open(path) as file:
        while (line := file.readline(left)).endswith(b"\n"):
            left -= len(line)
            yield line


class RecordingsFolder:
    """Writes one recording at a time, and drops the oldest to make room."""

    def __init__(self, state_dir: Path, durable: bool) -> None:
        self._state_dir, self._durable = state_dir, durable
        self._sizes: dict[Path, int] = {}
        self._newest: Path | None = None  # while it may be added to
        self._failing = False

    def begin(self, lines: bytes) -> None:
        self._newest = None
        with suppress(OSError):
            self._sizes = {path: path.stat().st_size for path in recordings_in(self._state_dir)}
            number = max((int(path.name[:9]) for path in self._sizes), default=0) + 1
            self._newest = self._state_dir / RECORDINGS / f"{number:09}.jsonl.bz2"
        self.add(lines)

    def add(self, lines: bytes) -> None:
        """Once a piece is lost, so is the rest of that recording, which would make no sense without it."""
        path, self._newest = self._newest, None
        if not path:
            return
        packed = bz2.compress(lines, compresslevel=2)  # bzip2 streams can be appended to one file
        size = self._sizes.pop(path, 0) + len(packed)
        if size > MOST_FOR_ONE:
            return
        try:
            while sum(self._sizes.values()) + size > MOST_MB * MEGABYTE:
                del self._sizes[oldest := min(self._sizes)]
                oldest.unlink(missing_ok=True)
            if not self.free_disk_space(len(packed)):
                raise OSError(0, "the disk is nearly full")
            self._append(path, packed)
        except OSError as error:
            if not self._failing:
                log.warning("Games are not being recorded: %s. Play goes on.", error.strerror)
            self._failing = True
        else:
            self._sizes[path], self._newest, self._failing = size, path, False

    def free_disk_space(self, wanted: int = 0) -> bool:
        """Deletes recordings until the journal has room. Returns whether `wanted` more bytes fit too."""
        with suppress(OSError):
            while shutil.disk_usage(self._state_dir).free < LEFT_FREE + wanted:
                if not (left := recordings_in(self._state_dir)):
                    return False
                left[0].unlink()
                self._sizes.pop(left[0], None)
                if len(left) == 1:
                    self._newest = None
                    return False
        return True

    def _append(self, path: Path, packed: bytes) -> None:
        path.parent.mkdir(0o700, exist_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_NOFOLLOW, 0o600), "ab") as file:
            file.write(packed)
            if self._durable:
                file.flush()
                os.fsync(file.fileno())
