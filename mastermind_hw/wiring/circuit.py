"""Which of the guide's circuits a configuration calls for."""

from mastermind_hw.settings.schema import Settings

_SOLD_WITH_A_LAMP = ("tcs3472x",)


def is_small_build(settings: Settings) -> bool:
    """One sensed row and no servo: so few sensors run on the header's 3.3 V, and need no buffer."""
    return not settings.shield.fitted and len(settings.sensors.fitted_rows) == 1


def lamps_are_added(settings: Settings) -> bool:
    """Whether the boards come without lamps, and so without an `LED` pad: a transistor switches them."""
    return settings.sensors.chip not in _SOLD_WITH_A_LAMP


def has_lamp_buffer(settings: Settings) -> bool:
    return settings.lamps.switched and not (is_small_build(settings) or lamps_are_added(settings))
