from mastermind_hw.backends.pi.gpio import Gpio
from mastermind_hw.backends.pi.host import Host

# Four octaves either side of this note end just short of lgpio's 10 kHz.
MIDDLE_NOTE, OCTAVES = 75, 4
LOWEST, HIGHEST = 40, 9900


class PiBuzzer:
    """A passive buzzer."""

    def __init__(self, pin: int | None, pins: Gpio, host: Host) -> None:
        self._tone = host.library("gpiozero.tones").Tone
        self._hertz = 0
        self._device = None
        if pin is not None:
            middle = self._tone(midi=MIDDLE_NOTE)
            self._device = pins.open("TonalBuzzer", pin, "[sound] pin", mid_tone=middle, octaves=OCTAVES)

    def sound(self, hertz: int) -> None:
        if self._device is None or hertz == self._hertz:
            return
        self._hertz = hertz
        if hertz:
            # A bare small number would be taken for a MIDI note.
            self._device.play(self._tone(frequency=min(HIGHEST, max(LOWEST, hertz))))
        else:
            self._device.stop()
            # The wave may stop while it is high, which would leave a current in the coil.
            self._device.pwm_device.off()

    def close(self) -> None:
        self.sound(0)
