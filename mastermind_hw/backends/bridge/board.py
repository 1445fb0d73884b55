"""The bridge as a `Board`: stepped by the simulator, or by a thread of its own on a real console."""

import contextlib
import logging
import os
import select
import threading
import time
from dataclasses import replace

from mastermind_hw.backends.bridge.link import Link
from mastermind_hw.backends.bridge.ports import UsbPorts
from mastermind_hw.board.frame import Frame
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Inputs
from mastermind_hw.board.protocols import HardwareMissing, Wake
from mastermind_hw.settings.schema import Settings

PATIENCE = 4.0  # seconds to wait at start-up: enough to rule out another Pico on USB first
STALLED_AFTER = 5.0
LONGEST_SLEEP = 0.25

log = logging.getLogger(__name__)


class BridgeBoard:
    """The bridge as a `Board`, whose owner calls `link.step`."""

    def __init__(self, link: Link) -> None:
        self.link = link

    def read(self, now: float) -> Inputs:
        with self.link.lock:
            inputs, advice = self.link.exchange.take(now), self.link.advice
        return replace(inputs, advice=advice) if advice else inputs

    def show(self, frame: Frame, now: float) -> None:
        with self.link.lock:
            changed = self.link.exchange.set_outputs(frame, now)
        if changed:
            self._send(now)

    def faults(self) -> dict[Hole, int]:
        with self.link.lock:
            return self.link.exchange.faults()

    def healthy(self, now: float) -> bool:
        return True

    def close(self) -> None:
        self.link.close()

    def _send(self, now: float) -> None:
        self.link.step(now)


class ThreadedBridge(BridgeBoard):
    """The bridge as a `Board`, with a thread that keeps its link going."""

    def __init__(self, link: Link, wake: Wake) -> None:
        super().__init__(link)
        self._wake = wake
        self._wake_reader, self._wake_writer = os.pipe()
        os.set_blocking(self._wake_writer, False)
        self._closing = False
        self._stepped = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="bridge", daemon=True)
        self._thread.start()

    def healthy(self, now: float) -> bool:
        """A pulled cable is no reason to restart the program; a thread that has stopped is."""
        return self._thread.is_alive() and now - self._stepped < STALLED_AFTER

    def close(self) -> None:
        if self._closing:
            return
        self._send(0)
        self._closing = True
        self._thread.join(STALLED_AFTER)
        super().close()
        os.close(self._wake_reader)
        os.close(self._wake_writer)

    def _send(self, now: float) -> None:
        if not self._closing:
            with contextlib.suppress(BlockingIOError):
                os.write(self._wake_writer, b"!")

    def _run(self) -> None:
        link = self.link
        try:
            while not self._closing:
                self._stepped = time.monotonic()
                link.step(self._stepped)
                if link.exchange.has_urgent_input:
                    self._wake()
                sleep = min(LONGEST_SLEEP, max(0, link.due() - time.monotonic()))
                watched = (
                    [self._wake_reader] if link.port is None else [self._wake_reader, link.port.fileno()]
                )
                if self._wake_reader in select.select(watched, [], [], sleep)[0]:
                    os.read(self._wake_reader, 4096)
        except Exception:
            log.exception("The link to the bridge has stopped.")


def open_board(settings: Settings, wake: Wake) -> ThreadedBridge:
    link = Link(settings, UsbPorts(settings.bridge.port))
    if problem := connect(link):
        link.close()
        raise problem
    return ThreadedBridge(link, wake)


def connect(link: Link) -> HardwareMissing | None:
    """Waits for the link. Returns None once it is up, or else the reason why it is not."""
    give_up = time.monotonic() + PATIENCE
    while not link.exchange.linked and (now := time.monotonic()) < give_up:
        link.step(now)
        time.sleep(0.005)
    return link.refusal or link.problem
