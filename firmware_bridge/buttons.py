from firmware_bridge.protocol import BUTTON_SLOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware_bridge.protocol import Edge

DEBOUNCE_MS = 10
MOST_EDGES = 32


class PicoButtons:
    """Debounced button edges, numbered and kept until the host has them."""

    def __init__(self, levels: "list[Callable[[], int]]") -> None:
        self._levels = levels
        self.restart()

    def restart(self) -> None:
        """Forgets earlier presses. A button that is down now gives no edge until it is pressed again."""
        self.edges: list[Edge] = []
        self.first = 0  # the number of `edges[0]`
        self._down = [not level() for level in self._levels]
        self._held_at_start = list(self._down)
        self._changed: list[int | None] = [None] * len(self._levels)
        self._at_rest = -1  # the levels as bits, or -1 while one is changing

    def step(self, now: int) -> None:
        levels = 0
        for level in self._levels:
            levels = levels << 1 | level()
        if levels != self._at_rest:
            self._debounce(levels, now)

    def _debounce(self, levels: int, now: int) -> None:
        last = len(self._levels) - 1
        for button, since in enumerate(self._changed):
            down = not levels >> last - button & 1
            if down == self._down[button]:
                self._changed[button] = None
            elif since is None:
                self._changed[button] = now
            elif now - since >= DEBOUNCE_MS and len(self.edges) < MOST_EDGES:
                if not self._held_at_start[button]:
                    self.edges.append((button, down, since))
                self._down[button], self._held_at_start[button], self._changed[button] = down, False, None
        self._at_rest = levels if self._changed.count(None) > last else -1

    def down_from_the_start(self) -> bytes:
        """The buttons that have been down since the restart, encoded for a report's faults."""
        if True not in self._held_at_start:
            return b""
        return b"".join([bytes((BUTTON_SLOT + at, 1)) for at, down in enumerate(self._held_at_start) if down])

    def acknowledge(self, next_edge: int) -> None:
        taken = (next_edge - self.first) & 0xFF
        if taken and taken <= len(self.edges):
            self.edges, self.first = self.edges[taken:], next_edge
