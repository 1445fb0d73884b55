import contextlib
import json
import subprocess
import sys
import time
from typing import Any

from firmware_bridge import protocol
from mastermind_hw.backends.bridge.link import BEACON_WAIT_S
from mastermind_hw.backends.bridge.ports import PORT_ERRORS, UsbPorts, abandon, no_pico, why_not_opened
from mastermind_hw.errors import BadInput, CheckFailed, quoted

RESTART_S = 15.0
ANSWER_S = 20.0
RETRY_ADVICE = "Plug the Pico in again, and rerun `mastermind firmware install`."


class PicoMaintenance:
    """A Pico under maintenance: stops its firmware, runs mpremote on it, and restarts it."""

    def __init__(self, ports: UsbPorts) -> None:
        self._ports = ports
        paths = ports.candidates()
        if not paths:
            raise no_pico()
        if len(paths) > 1:
            raise BadInput(f"There are Picos on {' and '.join(paths)}", "Name the console's with --port.")
        self.path = paths[0]
        self._follow = ports.follower(self.path)
        try:
            ports.open(self.path).close()
        except (*PORT_ERRORS, ValueError) as error:
            raise why_not_opened(self.path, error) from None

    def beacon(self, patience: float) -> bytes | None:
        """The body of the first beacon of any protocol version, or None if none comes in time."""
        give_up = time.monotonic() + patience
        while time.monotonic() < give_up:
            try:
                return self._listen(give_up, b"")
            except PORT_ERRORS:
                time.sleep(0.05)  # it is restarting
        return None

    def stop_firmware(self) -> None:
        """Repeats the order to stop until the port opens and no beacon comes, which shows that it has."""
        order = protocol.frame(protocol.MAINTAIN, protocol.MAINTAIN_WORD)
        give_up = time.monotonic() + RESTART_S
        while time.monotonic() < give_up:
            try:
                if not self._listen(time.monotonic() + BEACON_WAIT_S, order):
                    return
            except PORT_ERRORS:
                time.sleep(0.05)
        raise CheckFailed(f"The bridge on {self.path} did not come back for maintenance", RETRY_ADVICE)

    def restart(self) -> None:
        # On a slow computer the port vanishes before mpremote has closed it, which it calls an error.
        with contextlib.suppress(CheckFailed):
            self.mpremote("exec", "--no-follow", "import time, machine; time.sleep_ms(300); machine.reset()")

    def ask(self, *words: str, patience: float = ANSWER_S) -> Any:
        said = self.mpremote(*words, patience=patience).strip().rpartition("\n")[2]
        try:
            return json.loads(said)
        except ValueError:
            raise CheckFailed(f"{self.path} gave the odd answer {quoted(said)}", RETRY_ADVICE) from None

    def mpremote(self, *words: str, patience: float = ANSWER_S) -> str:
        command = [sys.executable, "-m", "mpremote", "connect", f"port:{self.path}", "resume", *words]
        try:
            done = subprocess.run(
                command, capture_output=True, stdin=subprocess.DEVNULL, timeout=patience, errors="replace"
            )
        except subprocess.TimeoutExpired:
            raise CheckFailed(f"No MicroPython answers on {self.path}", RETRY_ADVICE) from None
        if done.returncode:
            said = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
            raise CheckFailed(f"mpremote failed on {self.path}: {quoted(said, 200)}", RETRY_ADVICE)
        return done.stdout

    def _listen(self, until: float, then_send: bytes) -> bytes | None:
        self.path = self._follow() or self.path
        port, decoder = self._ports.open(self.path), protocol.Decoder()
        try:
            while time.monotonic() < until:
                for kind, body in decoder.feed(port.read(4096)):
                    if kind == protocol.BEACON:
                        port.write(then_send)
                        time.sleep(0.1)
                        return body
                time.sleep(0.02)
            return None
        finally:
            abandon(port)
