from types import SimpleNamespace
from typing import Any

from mastermind_hw.simulator.pi.linux import ModelledLinux
from mastermind_hw.simulator.wired_header import WiredHeader

CHANNEL_PINS = ((10, 12, 18, 21), (13, 19))
ERRORS = {
    -3: "Hardware revision is not supported",
    -5: "mmap() failed",
    -11: "Selected GPIO not possible",
    -13: "Unable to initialize SPI",
}


class Segfault(BaseException):
    """The real extension would end the process here."""


class Ws281x:
    """Stands in for the extension `_rpi_ws281x`, crashes included."""

    WS2811_SUCCESS = 0
    # From the top byte down: where in a pixel's word the fourth, first, second and third byte are found.
    WS2811_STRIP_RGB, WS2811_STRIP_GRB, SK6812_STRIP_RGBW = 0x100800, 0x081000, 0x18100800
    __all__ = ("SK6812_STRIP_RGBW", "WS2811_STRIP_GRB", "WS2811_STRIP_RGB", "WS2811_SUCCESS")

    def __init__(self, system: ModelledLinux, header: WiredHeader) -> None:
        self._system, self._header = system, header
        self.running: list[SimpleNamespace] = []
        self.board_is_listed = not system.is_pi_5

    def __getattr__(self, name: str) -> Any:
        """SWIG's accessors, such as `ws2811_channel_t_count_set`."""
        field, _, verb = name.partition("_t_")[2].rpartition("_")
        if not name.startswith("ws2811_") or verb not in ("get", "set"):
            raise AttributeError(name)
        if verb == "get":
            return lambda struct: getattr(struct, field)
        return lambda struct, value: setattr(struct, field, value)

    def new_ws2811_t(self) -> SimpleNamespace:
        return SimpleNamespace(channels=[SimpleNamespace(leds=None), SimpleNamespace(leds=None)])

    def delete_ws2811_t(self, strip: SimpleNamespace) -> None:
        del strip.channels

    def ws2811_channel_get(self, strip: SimpleNamespace, number: int) -> Any:
        return strip.channels[number]

    def ws2811_get_return_t_str(self, code: int) -> str:
        return ERRORS[code]

    def ws2811_init(self, strip: SimpleNamespace) -> int:
        if not self.board_is_listed:
            return -3
        for channel, pins in zip(strip.channels, CHANNEL_PINS, strict=True):
            if channel.count and channel.gpionum not in pins:
                return -11
        if strip.channels[0].gpionum == 10:
            if not (self._system.may_use("/dev/spidev0.0") and self._system.may_use("/dev/gpiomem")):
                return -13
        elif not self._system.root:
            return -5
        for channel in strip.channels:
            channel.leds = [0] * channel.count
        self.running.append(strip)
        return 0

    def ws2811_led_set(self, channel: SimpleNamespace, index: int, colour: int) -> None:
        if channel.leds is None:
            raise Segfault("a pixel was set before a successful start")
        channel.leds[index] = colour

    def ws2811_render(self, strip: SimpleNamespace) -> int:
        self._must_run(strip)
        for channel in strip.channels:
            if channel.count:
                white, *shifts = channel.strip_type.to_bytes(4, "big")
                shifts += [white] * bool(white)
                scale = channel.brightness + 1
                data = bytes((led >> shift & 255) * scale >> 8 for led in channel.leds for shift in shifts)
                self._header.send_pixels(channel.gpionum, data)
        return 0

    def ws2811_fini(self, strip: SimpleNamespace) -> None:
        self._must_run(strip)
        self.running = [other for other in self.running if other is not strip]
        for channel in strip.channels:
            channel.leds = None

    def _must_run(self, strip: SimpleNamespace) -> None:
        if not any(strip is other for other in self.running):
            raise Segfault("a strip was used that is not running")
