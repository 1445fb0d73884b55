from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace

from mastermind_hw.simulator.pi.linux import ModelledLinux
from mastermind_hw.simulator.wired_header import WiredHeader

Alert = Callable[[int, int, int, int], None]

IS_OUT = 2
CHATTER = 0.002  # a contact bounces for this long


@dataclass
class _Line:
    kind: str  # "input", "output" or "alert"
    flags: int = 0
    level: int = 0
    waving: bool = False
    reported: int = -1
    changed_at: float | None = None


class Lgpio:
    """Stands in for the module `lgpio`, after the C library's source: its claims, waves and debounce."""

    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    class error(Exception):
        pass

    def __init__(self, system: ModelledLinux, header: WiredHeader) -> None:
        self._system, self._header = system, header
        self._debounce: dict[int, float] = {}
        self._callbacks: dict[int, Alert] = {}
        self.handles: dict[int, int] = {}
        self.lines: dict[int, _Line] = {}
        self.thread_alive = True

    def gpiochip_open(self, gpiochip: int) -> int:
        if not self._system.may_use(f"/dev/gpiochip{gpiochip}"):
            raise self.error("can not open gpiochip")
        handle = max(self.handles, default=-1) + 1
        self.handles[handle] = gpiochip
        return handle

    def gpiochip_close(self, handle: int) -> None:
        if self._is_header(handle):
            for gpio in list(self.lines):
                self.gpio_free(handle, gpio)
        del self.handles[handle]

    def gpio_get_chip_info(self, handle: int) -> list[int | str]:
        return [0, 54, f"gpiochip{self.handles[handle]}", self._system.chip_label(self.handles[handle])]

    def gpio_get_mode(self, handle: int, gpio: int) -> int:
        line = self.lines.get(gpio)
        return line.flags | (IS_OUT if line.kind == "output" else 0) if line else 0

    def gpio_claim_input(self, handle: int, gpio: int, lFlags: int = 0) -> None:
        self._claim(handle, gpio, _Line("input", lFlags))

    def gpio_claim_output(self, handle: int, gpio: int, level: int = 0, lFlags: int = 0) -> None:
        self._claim(handle, gpio, _Line("output", lFlags, level))

    def gpio_claim_alert(self, handle: int, gpio: int, eFlags: int, lFlags: int = 0) -> None:
        self._claim(handle, gpio, _Line("alert", lFlags))

    def gpio_free(self, handle: int, gpio: int) -> None:
        if line := self.lines.pop(gpio, None):
            if line.waving:
                self._header.wave(gpio, 0, 0)
            self._header.drive(gpio, None)

    def gpio_read(self, handle: int, gpio: int) -> int:
        line = self.lines[gpio]
        if line.kind == "output":
            return line.level
        return int(bool(line.flags & self.SET_PULL_UP) and not self._header.is_grounded(gpio))

    def gpio_write(self, handle: int, gpio: int, level: int) -> None:
        self.lines[gpio].level = int(level)
        self._header.drive(gpio, bool(level))

    def tx_pwm(self, handle: int, gpio: int, pwm_frequency: float, pwm_duty_cycle: float) -> None:
        line = self.lines[gpio]
        if not pwm_frequency:
            if not line.waving:
                raise self.error("bad PWM micros")
            # The wave stops wherever it is; the worse of the two is assumed.
            self.gpio_write(handle, gpio, 1)
            period = 0
        elif not 0.1 <= pwm_frequency <= 10_000:
            raise self.error("bad PWM frequency")
        elif not 0 <= pwm_duty_cycle <= 100:
            raise self.error("bad PWM dutycycle")
        else:
            period = int(1e6 / pwm_frequency + 0.5)
        line.waving = bool(period)
        self._header.wave(gpio, int(pwm_duty_cycle / 100 * period + 0.5), period)

    def gpio_set_debounce_micros(self, handle: int, gpio: int, debounce_micros: int) -> None:
        self._debounce[gpio] = debounce_micros / 1e6

    def callback(self, handle: int, gpio: int, edge: int, func: Alert) -> SimpleNamespace:
        self._callbacks[gpio] = func
        return SimpleNamespace(cancel=lambda: self._callbacks.pop(gpio, None))

    def contact_moved(self, gpio: int, now: float) -> None:
        """Called by the model when a button moves. It is not part of lgpio."""
        line = self.lines.get(gpio)
        if line and line.kind == "alert":
            line.changed_at = now + CHATTER
            if self._debounce.get(gpio, 0) < CHATTER:
                level = self.gpio_read(0, gpio)
                self._report(gpio, level, now)
                self._report(gpio, 1 - level, now)

    def report_until(self, now: float, set_clock: Callable[[float], None]) -> None:
        """Does the work of lgpio's thread: reports each level that has been stable for the debounce time."""
        for gpio, line in self.lines.items():
            if line.changed_at is not None and (due := line.changed_at + self._debounce.get(gpio, 0)) <= now:
                line.changed_at = None
                if (level := self.gpio_read(0, gpio)) != line.reported:
                    set_clock(due)
                    self._report(gpio, level, due)

    def _report(self, gpio: int, level: int, at: float) -> None:
        self.lines[gpio].reported = level
        if self.thread_alive and gpio in self._callbacks:
            try:
                self._callbacks[gpio](0, gpio, level, round(at * 1e9))
            except Exception:
                self.thread_alive = False  # there is one thread for all pins, and nothing restarts it

    def _is_header(self, handle: int) -> bool:
        return self.handles[handle] == self._system.header_chip

    def _claim(self, handle: int, gpio: int, line: _Line) -> None:
        if not self._is_header(handle):
            raise self.error("bad GPIO number")
        if gpio in self._system.busy_pins:
            raise self.error("GPIO busy")
        if gpio in self.lines and self.lines[gpio].kind == line.kind:
            return  # without taking the new flags
        self.gpio_free(handle, gpio)
        self.lines[gpio] = line
        if line.kind == "output":
            self._header.drive(gpio, bool(line.level))
