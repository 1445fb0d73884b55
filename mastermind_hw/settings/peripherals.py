"""The shield, the buttons, the buzzer, the voice, the display and the bridge. Pins are GPIO numbers."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from mastermind_hw.settings.section import InvalidSetting, Pin, Section
from mastermind_hw.text import plain_name

Pulse = Annotated[int, Field(ge=500, le=2500)]


class ShieldSettings(Section):
    """`[shield]`: the servo and the switch."""

    fitted: bool = True
    """False for a console without a servo, which frees its pin. Players then move the shield."""
    pin: Pin = 12
    """The servo's signal pin."""
    closed_us: Pulse = 1000
    """The pulse, in microseconds, at which the shield is closed."""
    open_us: Pulse = 2000
    """The pulse at which it is open."""
    travel_ms: Annotated[int, Field(ge=200, le=3000)] = 500
    """How long the shield takes from one end to the other."""
    switch_pin: Pin | None = None
    """An optional switch that connects this pin to ground while the shield is down."""
    pulses: Literal["software", "kernel"] = "software"
    """On a Pi: `kernel` has no jitter. It needs pin 12, 13, 18 or 19, and the `pwm` overlay."""

    @property
    def wired_pin(self) -> int | None:
        return self.pin if self.fitted else None

    @model_validator(mode="after")
    def _ends_differ(self) -> Self:
        if abs(self.open_us - self.closed_us) < 200:
            why = f"is too near closed_us = {self.closed_us}. Keep them at least 200 apart."
            raise InvalidSetting(("open_us",), self.open_us, why)
        return self


class ButtonSettings(Section):
    """`[buttons]`: their pins."""

    ok: Pin = 5
    """Each button connects its pin to ground."""
    red: Pin = 6
    """The red button's pin."""
    white: Pin = 16
    """The white button's pin."""


class SoundSettings(Section):
    """`[sound]`: the buzzer."""

    mute: bool = False
    """Silences the buzzer. The voice has a switch of its own."""
    pin: Pin | None = 22
    """A passive buzzer's pin."""
    fitted: bool = True
    """False for a console without a buzzer, which frees its pin."""

    @property
    def wired_pin(self) -> int | None:
        return self.pin if self.fitted else None


class VoiceSettings(Section):
    """`[voice]`: spoken sentences."""

    enabled: bool = False
    """Speak through the machine's [sound output](pi.md#the-voice)."""
    volume: Annotated[int, Field(ge=0, le=100)] = 80
    """How loud, in percent of what the sound output is set to."""


class DisplaySettings(Section):
    """`[display]`: the optional text display."""

    fitted: bool = False
    """An SSD1306 of 128 by 64 dots shows scores, clock and notices."""
    bus: Annotated[int, Field(ge=0, le=255)] = 1
    """The N of /dev/i2c-N. The display may share a bus with the sensors, before any multiplexer."""
    address: Annotated[int, Field(ge=0x3C, le=0x3D, json_schema_extra={"allowed": "0x3C or 0x3D"})] = 0x3C
    """Its I2C address. A board that is marked 0x78 answers at 0x3C, and one marked 0x7A at 0x3D."""
    upside_down: bool = False
    """Rotate the picture by 180°."""


def named_port(port: str | None) -> str | None:
    """Turns "auto" into None, which means that the port is to be found automatically."""
    return None if port is None or plain_name(port) == "auto" else port


class BridgeSettings(Section):
    """`[bridge]`: the link to a Pico."""

    port: Annotated[
        Annotated[str, Field(min_length=1, max_length=250, pattern=r"^[^\x00-\x1f]+$")] | None,
        AfterValidator(named_port),
    ] = None
    """The serial port, best as a path in /dev/serial/by-id. If unset or "auto", the console finds it."""
