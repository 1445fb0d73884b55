"""The buttons as raw edges. The controller makes presses and holds of them, so gpiozero's are not used."""

from collections import deque

from mastermind_hw.backends.pi.gpio import Gpio
from mastermind_hw.backends.pi.host import Host
from mastermind_hw.board.inputs import Button, ButtonEdge
from mastermind_hw.board.protocols import Wake
from mastermind_hw.settings.peripherals import ButtonSettings

DEBOUNCE = 0.015  # lgpio reports an edge this much later, and drops a shorter press
LOST_AFTER = 0.04  # if a level has differed for this long, its edge was lost


class _Contact:
    def __init__(self, button: Button, pin: int, pins: Gpio, host: Host, wake: Wake) -> None:
        self.button, self._host, self._wake = button, host, wake
        self._device = pins.switch(pin, f"[buttons] {button}")
        self._reported: deque[ButtonEdge] = deque(maxlen=64)
        self._differs_since: float | None = None
        self.down = bool(self._device.is_active)
        self._device.pin.bounce = DEBOUNCE
        self._device.pin.edges = "both"
        self._device.pin.when_changed = self._changed

    def _changed(self, ticks: float, level: int) -> None:
        # Runs on lgpio's only thread, which an exception would end. `ticks` is unused: its clock is unknown.
        self._reported.append(ButtonEdge(self.button, not level, self._host.now() - DEBOUNCE))
        try:
            self._wake()
        except Exception:
            return  # the next tick finds the edge all the same

    def edges(self, now: float) -> list[ButtonEdge]:
        edges = []
        while self._reported and self._reported[0].at <= now:
            edge = self._reported.popleft()
            if edge.down != self.down:
                edges.append(edge)
                self.down, self._differs_since = edge.down, None
        if self._device.is_active == self.down:
            self._differs_since = None
        elif self._differs_since is None:
            self._differs_since = now
        elif now - self._differs_since >= LOST_AFTER:
            self.down = not self.down
            edges.append(ButtonEdge(self.button, self.down, self._differs_since))
            self._differs_since = None
        return edges

    def close(self) -> None:
        self._device.pin.when_changed = None


class PiButtons:
    """The three buttons, as edges."""

    def __init__(self, settings: ButtonSettings, pins: Gpio, host: Host, wake: Wake) -> None:
        self._contacts = [_Contact(Button(name), pin, pins, host, wake) for name, pin in settings]

    def edges(self, now: float) -> tuple[ButtonEdge, ...]:
        edges = [edge for contact in self._contacts for edge in contact.edges(now)]
        return tuple(sorted(edges, key=lambda edge: edge.at))

    def down(self) -> frozenset[Button]:
        return frozenset(contact.button for contact in self._contacts if contact.down)

    def close(self) -> None:
        for contact in self._contacts:
            contact.close()
