"""The shield's servo, pulsed by software or by the Pi's PWM unit, and its switch."""

from mastermind_hw.backends.pi.gpio import Gpio
from mastermind_hw.backends.pi.host import Host
from mastermind_hw.backends.pi.pinout import PWM_PINS, uses_kernel_pwm
from mastermind_hw.backends.pi.system import Pi, in_config_txt, not_permitted
from mastermind_hw.backends.shield_pulses import ShieldPulses
from mastermind_hw.board.frame import Shield
from mastermind_hw.board.protocols import HardwareMissing
from mastermind_hw.settings.peripherals import ShieldSettings

CHIPS = "/sys/class/pwm"
FRAME_NS = 20_000_000
# The chips' numbers change with the kernel, and a Pi 5 has another for its fan. The addresses stay.
HEADER_UNITS = ("20c000.pwm", "1f00098000.pwm")
TRIES, PAUSE = 40, 0.05  # udev hands a new channel to the group gpio a moment after it appears
FRAME_US = 20_000
LONGEST_FRAME = 0.025


def overlay_for(pin: int) -> str:
    return f"dtoverlay=pwm,pin={pin},func={4 if pin in (12, 13) else 2}"


def header_pwm_chip(host: Host, pin: int) -> str:
    for name in host.names_in(CHIPS):
        chip = f"{CHIPS}/{name}"
        if host.resolve(f"{chip}/device").endswith(HEADER_UNITS):
            if not host.may_use(f"{chip}/export", reading=False):
                raise not_permitted(f"{chip}/export", "gpio")
            return chip
    raise HardwareMissing(
        '[shield] pulses = "kernel" needs the PWM unit, which is off', in_config_txt(overlay_for(pin))
    )


class KernelPulses:
    """Servo pulses from the Pi's PWM unit, through /sys/class/pwm."""

    def __init__(self, pin: int, pi: Pi, host: Host) -> None:
        chip = header_pwm_chip(host, pin)
        channel = PWM_PINS.index(pin) % (4 if pi.generation >= 5 else 2)
        self._host, self._folder = host, f"{chip}/pwm{channel}"
        for tries_left in reversed(range(TRIES)):
            try:
                if not host.exists(self._folder):
                    host.write(f"{chip}/export", str(channel))
                self._start()
                return
            except OSError as error:
                if not (tries_left and isinstance(error, PermissionError)):
                    raise HardwareMissing(
                        f"{self._folder} cannot be set: {error.strerror}",
                        "Join the group gpio, and stop "
                        'whatever else uses the channel; or use [shield] pulses = "software".',
                    ) from None
                host.sleep(PAUSE)

    def _start(self) -> None:
        # After a crash the channel is still pulsing, so stop it. A new channel needs its period set first.
        if int(self._host.read(f"{self._folder}/period") or 0):
            self.send(0)
        self._set("period", FRAME_NS)
        self._set("enable", 1)

    def _set(self, name: str, value: int) -> None:
        self._host.write(f"{self._folder}/{name}", str(value))

    def send(self, microseconds: int) -> None:
        self._set("duty_cycle", microseconds * 1000)

    def close(self) -> None:
        self.send(0)
        self._host.sleep(FRAME_NS / 1e9)
        self._set("enable", 0)


class SoftwarePulses:
    """Servo pulses from lgpio.

    gpiozero gives lgpio whole percents only, which at 50 Hz are steps of 200 microseconds.

    A servo obeys the pulse's width and tolerates other periods, so the period is adjusted: 43 to 60 Hz.
    """

    def __init__(self, settings: ShieldSettings, pins: Gpio, host: Host) -> None:
        self._host = host
        self._middle_us = (settings.closed_us + settings.open_us) / 2
        self._percent, self._frame_us = 0, float(FRAME_US)
        self._device = pins.open("PWMOutputDevice", settings.pin, "[shield] pin", frequency=1e6 / FRAME_US)

    def send(self, microseconds: int) -> None:
        percent = (100 * microseconds + FRAME_US // 2) // FRAME_US
        # Rest is a duty of 0: stopping the wave could cut a pulse short, and the servo would twitch.
        frame_us = 100 * microseconds / percent if percent else self._frame_us
        changes = [("frequency", 1e6 / frame_us), ("value", percent and percent / 100 + 1e-9)]
        # A frame may begin between the two changes. In this order, its pulse errs away from the end stops.
        between = (self._percent * frame_us / 100, percent * self._frame_us / 100)
        if self._percent and abs(between[1] - self._middle_us) < abs(between[0] - self._middle_us):
            changes.reverse()
        for name, value in changes:
            setattr(self._device, name, value)
        self._percent, self._frame_us = percent, frame_us

    def close(self) -> None:
        if self._percent:
            self.send(0)
            self._host.sleep(LONGEST_FRAME)


class PiShield:
    """The shield's servo and its switch. Either may be missing."""

    def __init__(self, settings: ShieldSettings, pi: Pi, pins: Gpio, host: Host) -> None:
        self._ramp = ShieldPulses(settings)
        self._sent = 0
        self._switch = None
        if settings.switch_pin is not None:
            self._switch = pins.switch(settings.switch_pin, "[shield] switch_pin")
        self._pulses: KernelPulses | SoftwarePulses | None = None
        if uses_kernel_pwm(settings):
            self._pulses = KernelPulses(settings.pin, pi, host)
        elif settings.fitted:
            self._pulses = SoftwarePulses(settings, pins, host)

    def steer(self, goal: Shield, round_: int, now: float) -> None:
        pulse = self._ramp.at(goal, round_, now)
        if self._pulses and pulse != self._sent:
            self._pulses.send(pulse)
            self._sent = pulse

    def lifted(self) -> bool:
        return self._switch is not None and not self._switch.is_active

    def close(self) -> None:
        if self._pulses:
            self._pulses.close()
