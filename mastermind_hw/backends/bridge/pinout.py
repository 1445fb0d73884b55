"""A Pico's pins, and what can be wired to them."""

from mastermind_hw.backends.pinout import Pinout, PinUse
from mastermind_hw.settings.peripherals import DisplaySettings
from mastermind_hw.settings.schema import Settings
from mastermind_hw.settings.section import InvalidSetting
from mastermind_hw.settings.sensors import SensorSettings

_PICO_LEGS = (1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29)
# GP23, 24, 25 and 29 serve the Pico's own power supply and LED, and have no leg.
PICO_PINS = dict(enumerate(_PICO_LEGS)) | {26: 31, 27: 32, 28: 34}


def _check(settings: Settings, uses: list[PinUse]) -> None:
    sensors, servo_pin, buzzer_pin = settings.sensors, settings.shield.wired_pin, settings.sound.wired_pin
    for key, pin in uses:
        if pin not in PICO_PINS:
            raise InvalidSetting(key, pin, "is not a pin of a Pico. Use 0 to 22, or 26 to 28.")
    owners: dict[int, int] = {}
    for index, bus in sensors.used_buses().items():
        key = ("sensors", "buses", index)
        if bus.pico_sda % 2:
            raise InvalidSetting(
                (*key, "pico_sda"), bus.pico_sda, "cannot carry a Pico's I2C data. Use an even pin."
            )
        if bus.pico_scl % 4 != bus.pico_sda % 4 + 1:
            clocks = [str(pin) for pin in sorted(PICO_PINS) if pin % 4 == bus.pico_sda % 4 + 1]
            why = f"does not go with pico_sda = {bus.pico_sda}. Use one of {', '.join(clocks)}."
            raise InvalidSetting((*key, "pico_scl"), bus.pico_scl, why)
        if owners.setdefault(bus.pico_controller, index) != index:
            why = (
                f"needs the same I2C controller as bus {owners[bus.pico_controller] + 1}. A Pico has two: "
                "one for data on 0, 4, 8, 12, 16 or 20, and one for 2, 6, 10, 14, 18 or 26."
            )
            raise InvalidSetting((*key, "pico_sda"), bus.pico_sda, why)
    if servo_pin is not None and buzzer_pin is not None and _pwm_slice(buzzer_pin) == _pwm_slice(servo_pin):
        sharing = ", ".join(str(pin) for pin in sorted(PICO_PINS) if _pwm_slice(pin) == _pwm_slice(servo_pin))
        why = f"shares the servo's timer on a Pico, so a tone would move the shield. Avoid {sharing}."
        raise InvalidSetting(("sound", "pin"), buzzer_pin, why)
    display_bus(settings.display, sensors)


def display_bus(display: DisplaySettings, sensors: SensorSettings) -> int | None:
    """The index of the sensors' bus on which a Pico finds the display; None if there is no display."""
    if not display.fitted:
        return None
    indexes = {bus.linux: index for index, bus in sensors.used_buses().items()}
    if display.bus not in indexes:
        why = f"is no bus of the sensors; on a Pico it must be. Use {' or '.join(map(str, indexes))}."
        raise InvalidSetting(("display", "bus"), display.bus, why)
    return indexes[display.bus]


def _pwm_slice(pin: int) -> int:
    return pin >> 1 & 7


PICO_HEADER = Pinout(
    name="Pico",
    kind="the bridge",
    prefix="GP",
    legs=PICO_PINS,
    supply_leg=36,
    ground_leg=38,
    i2c_keys=("pico_sda", "pico_scl"),
    pulled_up=(),
    on_usb=True,
    own_rules=_check,
)
