"""Puts new files in the place of a folder's old ones, so that a power cut never leaves a mixture in use.

The new files wait in a folder whose name says how far the swap has come. Whoever next holds the lock
calls `finish_swap` before reading anything.
"""

import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from mastermind_hw.storage.atomic_files import give_to_folders_owner, replace_file, sync, unused_name

_DRAFT = "restore.draft"  # the new files are being written; nothing else has changed
_READY = "restore.ready"  # the new files are complete; the old ones are being moved out
_PLACING = "restore.placing"  # the old files are out; the new ones are being moved in
_OLD = "restore.old"


def is_half_swapped(folder: Path) -> bool:
    return _is_folder(folder / _READY) or _is_folder(folder / _PLACING)


def begin_swap(folder: Path, files: Mapping[str, tuple[bytes, int]]) -> None:
    """`files` maps each name to its contents and mode. If this fails, the folder is as it was."""
    draft = folder / _DRAFT
    try:
        _make_private_folder(draft)
        for name, (data, mode) in files.items():
            replace_file(draft / name, data, mode)
        _make_private_folder(folder / _OLD)  # now, so that the rest needs no room on the disk
        draft.rename(folder / _READY)
    except OSError:
        _discard_draft(folder)
        raise
    sync(folder)


def finish_swap(folder: Path, outgoing: Callable[[Path], Iterable[Path]]) -> Path | None:
    """Returns where the old files are, if there were any. It can be run again after an interruption."""
    ready, placing, old, aside = folder / _READY, folder / _PLACING, folder / _OLD, None
    if _is_folder(folder / _DRAFT):
        _discard_draft(folder)
    if _is_folder(ready):
        _make_private_folder(old)
        _move(outgoing(folder), old)
        sync(folder)
        ready.rename(placing)
        sync(folder)
    if _is_folder(placing):
        _move(sorted(placing.iterdir()), folder)
        with suppress(OSError):
            old.rmdir()  # if it is empty
        if _is_folder(old):
            old.rename(aside := unused_name(folder / "state", "replaced"))
        sync(folder)
        placing.rmdir()
        sync(folder)
    return aside


def _discard_draft(folder: Path) -> None:
    with suppress(OSError):
        (folder / _OLD).rmdir()
    shutil.rmtree(folder / _DRAFT, ignore_errors=True)


def _is_folder(path: Path) -> bool:
    """A symbolic link does not count, since it could lead out of the state folder."""
    return os.path.isdir(path) and not os.path.islink(path)


def _make_private_folder(path: Path) -> None:
    if not _is_folder(path):
        path.mkdir(0o700)
    descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    give_to_folders_owner(path, descriptor)
    os.close(descriptor)
    sync(path.parent)


def _move(paths: Iterable[Path], folder: Path) -> None:
    for path in paths:
        path.rename(folder / path.name)
    sync(folder)
