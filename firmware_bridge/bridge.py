import gc
import json
import os

from firmware_bridge import protocol
from firmware_bridge.parts import Parts, PicoPins
from firmware_bridge.pico import MOST_BYTES_A_STEP, Uptime, Usb, kbd_intr, machine, sleep_ms
from firmware_bridge.protocol import Decoder, frame

MAINTENANCE_FILE = "maintenance"
BUILD_FILE = "firmware_bridge/build.txt"
WATCHDOG_MS = 4000
CTRL_C = 3


class Bridge:
    """The firmware's side of the protocol. It knows nothing of rules or colours."""

    def __init__(self) -> None:
        self._clock, self._usb, self._decoder, self._pins = Uptime(), Usb(), Decoder(), PicoPins()
        self._led = machine.Pin("LED", machine.Pin.OUT)
        self._beacon = frame(protocol.BEACON, bytes((protocol.VERSION,)) + _build())
        self._wiring = b""
        self._parts: Parts | None = None
        self._heard_at: int | None = None  # None while there is no host
        self._beacon_due = 0
        self._watchdog = None

    def start_watchdog(self) -> None:
        """Starts the watchdog. Only a reset stops it again."""
        self._watchdog = machine.WDT(timeout=WATCHDOG_MS)

    def step(self) -> bool:
        """Returns whether there is more to do at once. Any exception resets the Pico."""
        if not self._watchdog:
            return self._step()
        self._watchdog.feed()
        try:
            return self._step()
        except Exception as error:
            self._send_error(error)
            self._reset()
            raise

    def _step(self) -> bool:
        data = self._usb.read()
        if data:
            for kind, body in self._decoder.feed(data):
                self._handle(kind, body)
        now = self._clock.now()
        if self._heard_at is not None and now - self._heard_at >= protocol.SILENCE_MS:
            self._host_gone(True)
        if self._heard_at is None and now >= self._beacon_due:
            self._beacon_due = now + protocol.BEACON_MS
            self._usb.write(self._beacon)
            self._led.value(now // 500 % 2)
        if self._parts is None:
            return bool(data)
        self._parts.tend(now)
        # The rest of a long frame comes first: the host is timing the answer.
        return len(data) == MOST_BYTES_A_STEP or self._parts.use_buses(now) or bool(data)

    def _handle(self, kind: int, body: bytes) -> None:
        if kind == protocol.STATE and self._parts and self._heard_at is not None:
            now = self._clock.now()
            if self._parts.obey(body, now):
                self._heard_at = now
                self._usb.write(self._parts.answer(body, now))
        elif kind == protocol.WIRING and body[:1] == bytes((protocol.VERSION,)):
            self._wire(body[1:])
        elif kind == protocol.GOODBYE:
            self._host_gone(False)
        elif kind == protocol.MAINTAIN and body == protocol.MAINTAIN_WORD:
            with open(MAINTENANCE_FILE, "w"):
                pass
            self._reset()

    def _wire(self, wiring: bytes) -> None:
        if wiring != self._wiring or not self._parts:
            self._unwire()
            # Collect often while building the parts, or the heap fragments and large buffers no longer fit.
            gc.threshold(gc.mem_free() // 8)  # type: ignore[attr-defined]
            try:
                self._parts = Parts(json.loads(wiring), self._pins, self._clock.now)
            except (ValueError, LookupError, TypeError, OSError) as error:
                self._unwire()
                self._send_error(error)
                return
            self._wiring = wiring
            # Keep collecting: a full heap is slow to search, and too fragmented for a whole report.
            gc.collect()
            gc.threshold(gc.mem_free() // 2)  # type: ignore[attr-defined]
        self._parts.begin()
        self._heard_at = self._clock.now()
        self._led.value(1)
        self._usb.write(frame(protocol.READY))

    def _unwire(self) -> None:
        if self._parts:
            self._parts.close()
        self._parts = self._heard_at = None
        self._pins.release()
        gc.collect()

    def _host_gone(self, waiting: bool) -> None:
        self._heard_at = None
        if self._parts:
            self._parts.rest(waiting)

    def _send_error(self, error: Exception) -> None:
        self._usb.write(frame(protocol.TROUBLE, repr(error).encode()[:200]))

    def _reset(self) -> None:
        try:
            self._unwire()
            sleep_ms(20)  # for the last frame to leave
        finally:
            machine.reset()


def _build() -> bytes:
    try:
        with open(BUILD_FILE, "rb") as file:
            return file.read(32)
    except OSError:
        return b""


def start() -> "Bridge | None":
    """Returns None for maintenance, which leaves the REPL with Ctrl-C on and no watchdog."""
    if MAINTENANCE_FILE in os.listdir():
        os.remove(MAINTENANCE_FILE)
        return None
    kbd_intr(-1)  # or a byte of junk could stop the firmware
    try:
        bridge = Bridge()
        bridge.step()
    except BaseException:
        # Restore Ctrl-C: firmware that crashes at once could otherwise never be replaced.
        kbd_intr(CTRL_C)
        raise
    bridge.start_watchdog()
    return bridge


def run() -> None:
    bridge = start()
    while bridge:
        if not bridge.step():
            sleep_ms(1)
