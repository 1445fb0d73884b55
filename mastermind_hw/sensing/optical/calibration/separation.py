"""Whether a calibration's colours can be told apart."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from mastermind_hw.board.holes import Hole
from mastermind_hw.board.pegs import Verdict
from mastermind_hw.message import Message, Messages
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.drift import EMPTY_WITHIN_BY_VIEW, gaps_of
from mastermind_hw.sensing.optical.leak import MOST_LEAK

# Distances are in standard deviations of the palette, which already include a safety margin.
TOO_CLOSE = 5.0
COMFORTABLE = 7.0
_MOST_PAIRS_NAMED, _MOST_GAPS_NAMED = 3, 4
_BARELY_IN = 0.2
_CLEAR_OF_EMPTY = 1.7  # a peg that is barely in must move the reading by this many times the empty tolerance


class Pair(NamedTuple):
    """Two symbols, and how far apart they read."""

    apart: float
    one: str
    other: str

    @property
    def symbols(self) -> tuple[str, str]:
        return self.one, self.other


def pairs_of(calibration: Calibration) -> list[Pair]:
    """Every pair of symbols, the closest first."""
    colours, apart = calibration.build.colours, calibration.palette.apart
    pairs = [
        Pair(float(apart[a, b]), colours[a], colours[b]) for a, b in combinations(range(len(colours)), 2)
    ]
    # An empty hole has no placing noise. The danger there is a peg that is only just in.
    barely = gaps_of(np.log(1 + _BARELY_IN * (np.exp(calibration.fit.means) - 1)))
    pairs += [
        Pair(TOO_CLOSE * gap / (_CLEAR_OF_EMPTY * EMPTY_WITHIN_BY_VIEW[calibration.build.view]), name, EMPTY)
        for gap, name in zip(barely.tolist(), colours, strict=True)
    ]
    return sorted(pairs)


def too_close(calibration: Calibration) -> list[Pair]:
    return [pair for pair in pairs_of(calibration) if pair.apart < TOO_CLOSE]


def too_leaky(calibration: Calibration) -> list[tuple[Hole, float]]:
    """The holes that leak too much into the next, the worst first."""
    return sorted((leak for leak in calibration.leaks if leak[1] > MOST_LEAK), key=lambda leak: -leak[1])


def verdict_on(calibration: Calibration) -> Verdict:
    if leaks := too_leaky(calibration):
        holes = tuple(sorted(hole for hole, _ in leaks))
        return Verdict((Message("verdict.leaks", most=MOST_LEAK), _where_to_tape(holes)), leaky=holes)
    if close := too_close(calibration):
        return Verdict(_what_to_change(close, calibration.build.view), alike=close[0].symbols)
    closest = pairs_of(calibration)[0]
    messages = [
        Message("verdict.good"),
        Message("verdict.closest", pair=closest.symbols, apart=closest.apart, enough=TOO_CLOSE),
    ]
    if closest.apart < COMFORTABLE:
        messages.append(Message("verdict.sometimes-unsure"))
    if calibration.leaks:
        messages.append(Message("verdict.leak-corrected", share=max(share for _, share in calibration.leaks)))
    if calibration.weakened:
        messages.append(Message("verdict.weakened", holes=tuple(hole for hole, _ in calibration.weakened)))
    return Verdict(tuple(messages), accepted=True)


def _where_to_tape(holes: tuple[Hole, ...]) -> Message:
    if len(holes) <= _MOST_GAPS_NAMED:
        return Message("verdict.tape-gaps", gaps=holes)
    rows = tuple(sorted({hole.row for hole in holes}))
    return Message("verdict.tape-rows", rows=rows, count=len(rows))


def _what_to_change(close: list[Pair], view: str) -> Messages:
    messages = [Message("verdict.too-close", pairs=tuple(pair.symbols for pair in close[:_MOST_PAIRS_NAMED]))]
    if more := close[_MOST_PAIRS_NAMED:]:
        messages.append(Message("verdict.more-pairs", count=len(more)))
    if close[0].other != EMPTY:
        return (*messages, Message("verdict.change-a-colour"))
    return (
        *messages,
        Message("verdict.change-pegs-or-backdrop" if view == "side" else "verdict.change-pegs"),
    )
