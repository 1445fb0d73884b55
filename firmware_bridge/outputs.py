"""The strip, the servo and the buzzer."""

from firmware_bridge.pico import machine
from firmware_bridge.servo import ServoRamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WS2812_NS = (400, 850, 800, 450)  # high and low for a 0, then for a 1
REFRESH_MS = 1000  # a pixel that took a glitch, or lost its power, is put right this soon
SERVO_FRAME_MS = 20
LOWEST_TONE, HIGHEST_TONE = 40, 10_000


class PicoStrip:
    """The key LEDs, sent only when they change or are due a refresh."""

    def __init__(self, pin: "Any", length: int) -> None:
        self._pin = pin
        self.length = length  # in bytes
        self._pixels = bytes(length)
        self._due = 0

    def show(self, pixels: bytes) -> None:
        if pixels != self._pixels:
            self._pixels, self._due = pixels, 0

    def step(self, now: int) -> None:
        if now >= self._due:
            self._due = now + REFRESH_MS
            machine.bitstream(self._pin, 0, WS2812_NS, self._pixels)


class PicoServo:
    """The shield's servo, on one of the Pico's PWM slices."""

    def __init__(self, pin: "Any", closed_us: int, open_us: int, travel_ms: int) -> None:
        self._pwm = machine.PWM(pin, freq=1000 // SERVO_FRAME_MS, duty_ns=0)
        self._ends = (closed_us, open_us, travel_ms)
        self.let_go()

    def let_go(self) -> None:
        """Stops the pulses. The position is forgotten, since a hand may now move the shield."""
        self._ramp = ServoRamp(*self._ends)
        self._goal = (0, 0)
        self._pulse = self._then = 0
        self._pwm.duty_ns(0)

    def steer(self, goal_us: int, round_: int, now: int) -> None:
        if (goal_us, round_) != self._goal:
            self._goal, self._then = (goal_us, round_), now - SERVO_FRAME_MS

    def step(self, now: int) -> None:
        if now - self._then >= SERVO_FRAME_MS:
            pulse = self._ramp.step(self._goal[0], self._goal[1], now - self._then)
            self._then = now
            if pulse != self._pulse:
                self._pulse = pulse
                self._pwm.duty_ns(pulse * 1000)


class PicoBuzzer:
    """A passive buzzer, on a PWM slice."""

    def __init__(self, pin: "Any") -> None:
        self._pwm = machine.PWM(pin, freq=1000, duty_u16=0)
        self._hertz = 0

    def sound(self, hertz: int) -> None:
        if hertz != self._hertz:
            self._hertz = hertz
            if hertz:
                self._pwm.freq(min(HIGHEST_TONE, max(LOWEST_TONE, hertz)))
            self._pwm.duty_u16(0x8000 if hertz else 0)
