from mastermind_hw.board.frame import RGB, Leds
from mastermind_hw.settings.leds import LedSettings

MILLIAMPS_A_CHANNEL = 20
MILLIAMPS_A_DARK_PIXEL = 1


class StripEncoder:
    """Turns the colours that players should see into the bytes that the strip takes."""

    def __init__(self, settings: LedSettings) -> None:
        self.order = settings.order
        self._pixels = {hole.slot: pixel for hole, pixel in settings.pixels().items()}
        self.length = max(self._pixels.values()) + 1
        self._budget = (
            (settings.max_milliamps - self.length * MILLIAMPS_A_DARK_PIXEL) * 255 / MILLIAMPS_A_CHANNEL
        )
        self._settings, self._brightness = settings, 0.0
        self.set_brightness(None)

    def set_brightness(self, share: float | None) -> None:
        """Sets the brightness; None means the configured one. It is cheap when nothing changes."""
        share = self._settings.brightness if share is None else share
        if share == self._brightness:
            return
        self._brightness, gamma = share, self._settings.gamma
        # Never round a lit channel to 0: that would hide a key, or make a tinted preview look like one.
        self._duty = [0] + [max(1, round(255 * share * (level / 255) ** gamma)) for level in range(1, 256)]
        self._encoded: dict[RGB, bytes] = {}
        self._last: tuple[Leds, bytes] = ((), b"")

    def encode(self, leds: Leds) -> bytes:
        """The whole strip in the order of the wire, with brightness, gamma and the cap on current applied."""
        if leds != self._last[0]:
            pixels = [bytes(len(self.order))] * self.length
            for slot, pixel in self._pixels.items():
                pixels[pixel] = self._encoded.get(leds[slot]) or self._encode(leds[slot])
            self._last = (leds, self._capped(b"".join(pixels)))
        return self._last[1]

    def _encode(self, colour: RGB) -> bytes:
        duty = dict(zip("rgb", (self._duty[level] for level in colour), strict=True))
        neutral = len(set(colour)) == 1
        if not neutral and len(set(duty.values())) == 1:
            # Rounding must not turn a dim colour into grey, which would look like a white key.
            strongest = "rgb"[colour.index(max(colour))]
            duty[strongest] += 1 if duty[strongest] < 255 else -1
        if "w" in self.order:
            # Use the white LED only for neutral colours, so that white keys look unlike any preview.
            duty = {"r": 0, "g": 0, "b": 0, "w": duty["r"]} if neutral else duty | {"w": 0}
        if len(self._encoded) > 4096:
            self._encoded.clear()
        self._encoded[colour] = bytes(duty[channel] for channel in self.order)
        return self._encoded[colour]

    def _capped(self, data: bytes) -> bytes:
        total = sum(data)
        if total <= self._budget:
            return data
        # Each lit channel keeps one step, and the rest of the budget is shared out.
        lit = len(data) - data.count(0)
        share = (self._budget - lit) / (total - lit)
        return bytes(duty and 1 + int((duty - 1) * share) for duty in data)
