"""One process at a time on a state folder, and on the hardware. The kernel frees a dead process's locks.

This is flock itself, because the locking libraries need a file that they can write, and a disk may be full.
"""

import fcntl
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mastermind_hw.backends.backend import backend_named
from mastermind_hw.errors import ConsoleError
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage.atomic_files import create_afresh

SYSTEM_LOCKS = Path("/run/lock")
HOLDER = "in-use-by"
STOP_SERVICE = "`sudo systemctl stop mastermind`, and afterwards `sudo systemctl start mastermind`"

_NOTE = re.compile(r"([a-z ]{1,30}) ([0-9]{1,10})( service)?\n")


class InUse(ConsoleError):
    """Another process holds the hardware or the state folder."""


@contextmanager
def holding_folder(folder: Path, command: str | None) -> Iterator[None]:
    """The lock is on the folder itself, so it holds on a full or read-only disk too.

    Without a `command` to name as its holder, nothing is written.
    """
    note = folder / HOLDER
    with ExitStack() as stack:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        stack.callback(os.close, descriptor)
        _lock(descriptor, f"The state folder {folder}", note)
        if command:
            with suppress(OSError), open(create_afresh(note), "wb") as file:
                stack.callback(_remove, note)
                file.write(_holder_note(command))
        yield


@contextmanager
def holding_hardware(settings: Settings, command: str) -> Iterator[None]:
    folder = SYSTEM_LOCKS if os.access(SYSTEM_LOCKS, os.W_OK) else Path(tempfile.gettempdir())
    path = folder / f"mastermind-{backend_named(settings.backend).lock_name(settings)}.lock"
    try:
        descriptor = _open_shared(path)
    except OSError as error:
        raise ConsoleError(f"The lock {path} cannot be opened: {error.strerror}", "Remove it.") from None
    try:
        _lock(descriptor, "The console's hardware", path)
        with suppress(OSError):
            os.ftruncate(descriptor, 0)
            os.write(descriptor, _holder_note(command))
        yield
    finally:
        os.close(descriptor)


def _open_shared(path: Path) -> int:
    """Opens a file that all users share. In /tmp, Linux refuses O_CREAT on another user's file."""
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL)
    except FileExistsError:
        return os.open(path, os.O_RDWR | os.O_NOFOLLOW | os.O_NONBLOCK)
    os.fchmod(descriptor, 0o666)
    return descriptor


def _holder_note(command: str) -> bytes:
    as_service = os.environ.get("SYSTEMD_EXEC_PID") == str(os.getpid())
    return f"{command} {os.getpid()}{' service' if as_service else ''}\n".encode()


def _lock(descriptor: int, what: str, note: Path) -> None:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise _in_use(what, note) from None


def _in_use(what: str, note: Path) -> InUse:
    found = None
    with suppress(OSError), note.open(errors="replace") as file:
        found = _NOTE.fullmatch(file.read(100))
    if_service = f"if it is the service, use {STOP_SERVICE}."
    if not found:
        return InUse(f"{what} is in use by another `mastermind` command", f"End it; {if_service}")
    who = f"`mastermind {found[1]}`, process {found[2]}"
    if found[3]:
        return InUse(f"{what} is in use by the service ({who})", f"Stop it with {STOP_SERVICE}.")
    advice = f"End it first; {if_service}" if found[1] == "run" else "Let it finish, or end it."
    return InUse(f"{what} is in use by {who}", advice)


def _remove(note: Path) -> None:
    with suppress(OSError):
        note.unlink()
