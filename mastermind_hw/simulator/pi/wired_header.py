from collections.abc import Callable

from mastermind_hw.backends.pinout import lamp_pins
from mastermind_hw.board.inputs import Button
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.world import World

SERVO_FRAMES_US = range(15_000, 25_001)  # outside these, an analogue servo is not to be relied on


class WiredHeader:
    """The header's pins, and what is wired to each. Once `live` is off, nothing reaches the world."""

    def __init__(self, world: World, wiring: Settings) -> None:
        self.live = True
        self.listeners: dict[int, Callable[[bool], None]] = {}  # such as the multiplexers' reset
        self.levels: dict[int, bool] = {}  # of the pins that are driven
        self.pulses: list[int] = []  # each width that the servo was sent, in microseconds
        self.button_pins = {Button(name): pin for name, pin in wiring.buttons}
        self._buttons = {pin: button for button, pin in self.button_pins.items()}
        self._world, self._wiring, self._lamp_pins = world, wiring, lamp_pins(wiring)

    def is_grounded(self, pin: int) -> bool:
        if pin == self._wiring.shield.switch_pin:
            return self._world.shield.state == "closed"
        return self._buttons.get(pin) in self._world.down

    def drive(self, pin: int, high: bool | None) -> None:
        """Sets a pin.

        None releases it: resistors then hold the lamps off and the multiplexers out of reset.
        """
        if not self.live:
            return
        if high is None:
            self.levels.pop(pin, None)
        else:
            self.levels[pin] = high
        if pin in self._lamp_pins.values():
            lit = {key: self.levels.get(its, False) for key, its in self._lamp_pins.items()}
            self._world.holes.switch_lamps(lit["rows_pin"], lit.get("code_pin", False))
        if pin in self.listeners:
            self.listeners[pin](high is not False)

    def wave(self, pin: int, high_us: int, period_us: int) -> None:
        if not self.live:
            return
        if pin == self._wiring.shield.wired_pin:
            self._world.shield.pulse_us = high_us if period_us in SERVO_FRAMES_US else 0
            if high_us:
                self.pulses.append(high_us)
        elif pin == self._wiring.sound.wired_pin:
            self._world.sound(round(1e6 / period_us) if 0 < high_us < period_us else 0)

    def send_pixels(self, pin: int, data: bytes) -> None:
        if self.live and pin == self._wiring.leds.pin:
            self._world.latch_strip(data)
