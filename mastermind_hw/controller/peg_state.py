"""The pegs on the board as the game counts rows: those that are sensed, and those given by hand."""

from mastermind_hw.board.holes import ALL_HOLES, CODE_ROW, HOLE_COUNT, KEY_COUNT, PLACES, Hole, slots_of
from mastermind_hw.board.pegs import Seen, Sight, Unclear
from mastermind_hw.settings.sensors import SensorSettings

STUCK_AFTER_S = 10.0


class PegState:
    """The sensed pegs by the game's rows, and what has lately happened to them."""

    def __init__(self, sensors: SensorSettings, sight: Sight) -> None:
        self.board = board = sensors.board
        self.code_row = CODE_ROW if sensors.code == "shield" else 1
        rows = sorted({*range(1, board.rows + 1), self.code_row})
        self._physical = physical = {row: sensors.physical_row(row) for row in rows}
        self._slots = {row: slots_of(laid_in, board) for row, laid_in in physical.items()}
        self._sharing = {
            row: [twin for twin in physical if physical[twin] == physical[row]] for row in physical
        }
        self.sight = sight
        # A moving hole keeps what it last held, so that a passing hand starts and ends no notice.
        self._settled: list[Seen] = [Unclear.MOVING] * HOLE_COUNT
        self._unclear_since: dict[int, float] = {}  # by slot; counts MOVING too, as a peg may never settle
        self._moved_at = [-float("inf")] * CODE_ROW
        self._seen = sight.seen
        self._taken: object = None
        self.changes = 0  # counts every change of a settled hole

    def look(self, now: float, sight: Sight) -> set[int]:
        """Takes in the newest sight, and returns the physical rows in which a peg has moved."""
        self.sight = sight
        moved: set[int] = set()
        if (sight.seen, sight.doubts) == self._taken:
            return moved
        self._taken, doubted = (sight.seen, sight.doubts), sight.doubted
        # A hole that is not believed is played as a dead one is.
        self._seen = (
            tuple(
                Unclear.DEAD if hole in doubted else seen
                for hole, seen in zip(ALL_HOLES, sight.seen, strict=True)
            )
            if doubted
            else sight.seen
        )
        for slot, (seen, before) in enumerate(zip(self._seen, self._settled, strict=True)):
            if not isinstance(seen, str):
                self._unclear_since.setdefault(slot, now)
            elif self._unclear_since:
                self._unclear_since.pop(slot, None)
            if seen is not Unclear.MOVING and seen != before:
                self._settled[slot] = seen
                self.changes += 1
                if before is not Unclear.MOVING and seen is not Unclear.DEAD:
                    moved.add(ALL_HOLES[slot].row)
                    if before is not Unclear.DEAD:
                        self._moved_at[slot // PLACES] = now
        return moved

    def give_time_afresh(self, now: float) -> None:
        """After a calibration: that a hole could not be read before it says nothing of the hole."""
        self._unclear_since = dict.fromkeys(self._unclear_since, now)

    @property
    def dazzled(self) -> bool:
        """Whether several sensors of the guess rows are saturated. One alone may be a bright peg."""
        peaks = self.sight.counts[:KEY_COUNT].max(axis=1)
        return bool((peaks >= self.sight.saturation).sum() > 1)

    def seen(self, row: int) -> tuple[Seen, ...]:
        return self._seen[self._slots[row]]

    def settled(self, row: int) -> tuple[Seen, ...]:
        return tuple(self._settled[self._slots[row]])

    def read_since(self, row: int, moment: float) -> list[bool]:
        return [began >= moment for began in self.sight.confirmed[self._slots[row]].tolist()]

    def proved_since(self, row: int, moment: float) -> list[bool]:
        """Whether each sensor has been read since then, and has also shown that it is alive."""
        slots, sight = self._slots[row], self.sight
        proved = sight.confirmed if sight.proved is None else sight.proved
        return [
            min(times) >= moment
            for times in zip(sight.confirmed[slots].tolist(), proved[slots].tolist(), strict=True)
        ]

    def moved_at(self, row: int) -> float:
        return self._moved_at[self._physical[row] - 1]

    def stuck(self, row: int, now: float) -> tuple[int, ...]:
        """The places whose sensor is dead, or that have long not been read clearly."""
        slots = self._slots[row]
        return tuple(
            slot - slots.start + 1
            for slot in range(slots.start, slots.stop)
            if self._settled[slot] is Unclear.DEAD
            or now - self._unclear_since.get(slot, now) >= STUCK_AFTER_S
        )

    def sharing(self, row: int) -> list[int]:
        """Every game row that is laid in the same holes as this one, itself included."""
        return self._sharing[row]

    def distinct_rows(self) -> list[int]:
        """One game row for each physical one, the code row last."""
        return [row for row, rows in self._sharing.items() if row == rows[0]]

    def differing(self, row: int, pegs: tuple[str, ...]) -> list[Hole]:
        """The holes that clearly hold something else."""
        pairs = enumerate(zip(self.settled(row), pegs, strict=True), start=1)
        return [Hole(row, place) for place, (seen, peg) in pairs if isinstance(seen, str) and seen != peg]


class ManualPegs:
    """Colours given by hand for holes of the live row that cannot be read."""

    def __init__(self) -> None:
        self.chosen: dict[int, str] = {}  # by place
        self.stuck: tuple[int, ...] = ()
        self.cursor: int | None = None  # the place that the buttons act on
        self._stepped = False

    def follow(self, stuck: tuple[int, ...]) -> None:
        """Drops the colour by hand of any hole that can be read again."""
        if stuck != self.stuck:
            self.stuck = stuck
            self.chosen = {place: symbol for place, symbol in self.chosen.items() if place in stuck}
            if self.cursor not in stuck:
                self.cursor = self.first_unchosen() or next(iter(stuck), None)

    def first_unchosen(self) -> int | None:
        return next((place for place in self.stuck if place not in self.chosen), None)

    def step(self, symbols: tuple[str, ...], by: int) -> str | None:
        """Through the symbols, and through no choice at all between the last and the first."""
        assert self.cursor is not None
        ring = (None, *symbols)
        choice = ring[(ring.index(self.chosen.pop(self.cursor, None)) + by) % len(ring)]
        if choice:
            self.chosen[self.cursor] = choice
        self._stepped = True
        return choice

    def move_on(self) -> None:
        """After a refused `ok`, moves the cursor on if a colour was just chosen for its hole."""
        if self._stepped and self.cursor:
            self.cursor = self.stuck[(self.stuck.index(self.cursor) + 1) % len(self.stuck)]
        self._stepped = False
