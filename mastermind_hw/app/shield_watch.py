"""Notes in a recording when the shield hides more than that game's code, so that a report can omit it."""

from collections.abc import Iterable

from mastermind_hw.board.holes import CODE_ROW, slots_of
from mastermind_hw.board.pegs import Sight, Unclear
from mastermind_hw.rules import events as ev
from mastermind_hw.rules.terms import EMPTY, Pegs
from mastermind_hw.storage.game_recordings import Line, packed_holes


class ShieldWatch:
    """Holds what is seen under the shield against the code of one game, from its lock on."""

    def __init__(self, so_far: Iterable[ev.Event], computer_makes: bool) -> None:
        self._computer_makes = computer_makes
        self._laid: Pegs | None = None
        self.hear(so_far)

    def hear(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            if isinstance(event, ev.CodeLocked):
                self._laid = (EMPTY,) * len(event.code) if self._computer_makes else event.code

    def flags(self, sight: Sight) -> Line:
        crossed = [
            doubt.hole.slot for doubt in sight.doubts if doubt.partner and doubt.partner.row == CODE_ROW
        ]
        return {"under_shield": self._others(sight), "crossed": packed_holes(crossed) if crossed else None}

    def _others(self, sight: Sight) -> str | None:
        if self._laid is None:
            return None
        holes = zip(sight.seen[slots_of(CODE_ROW)], self._laid, strict=False)
        others = {seen for seen, laid in holes if seen != laid} - {EMPTY, Unclear.DEAD}
        return "pegs" if others - {Unclear.MOVING} else "movement" if others else "nothing"
