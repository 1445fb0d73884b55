"""Replaces the configuration file, which belongs to the user and lies outside the state folder."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from mastermind_hw.storage.atomic_files import replace_file, unused_name


def replace_config(path: Path, data: bytes, kept_as: str) -> Path:
    """Returns a copy of the old file, with `kept_as` in its name. Both get the old file's mode and owner."""
    found, kept = path.stat(), unused_name(path, kept_as)
    for file, contents in ((kept, path.read_bytes()), (path, data)):
        replace_file(file, contents, stat.S_IMODE(found.st_mode), draft=unused_name(path, "draft"))
        with suppress(OSError):  # some file systems have no modes, and only root may give a file away
            file.chmod(stat.S_IMODE(found.st_mode))
            os.chown(file, found.st_uid, found.st_gid)
    return kept
