"""Powers the Pi off, through logind and the shipped polkit rule."""

import logging
import subprocess
import threading
from collections.abc import Callable, Sequence

from mastermind_hw.backends.pi.host import Host

POWER_OFF = ("systemctl", "--no-ask-password", "--no-wall", "poweroff")
_PATIENCE = 30.0

log = logging.getLogger(__name__)


def may_power_off(supervised: bool) -> bool:
    """Only a service or a Raspberry Pi may be powered off, never somebody's own computer."""
    return supervised or b"Raspberry Pi" in (Host().read("/proc/device-tree/model") or b"")


def power_off(failed: Callable[[], object], command: Sequence[str] = POWER_OFF) -> threading.Thread:
    """Returns at once. `failed` is called on another thread."""

    def ask() -> None:
        log.info("Powering off, as the buttons asked.")
        try:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=_PATIENCE
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            why = str(error)
        else:
            if done.returncode <= 0:  # killed by a signal means that the shutdown has begun
                return
            why = " ".join(done.stderr.split()).rstrip(".")
        log.error(
            "The power-off was refused: %s. It needs polkitd, and `mastermind service install`.",
            why,
        )
        failed()

    thread = threading.Thread(target=ask, name="power-off", daemon=True)
    thread.start()
    return thread
