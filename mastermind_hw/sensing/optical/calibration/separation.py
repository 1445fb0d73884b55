"""Whether a calibration's colours can be told apart."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from mastermind_hw.board.holes import CODE_ROW, Hole, named_holes
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.drift import EMPTY_WITHIN_BY_VIEW, gaps_of
from mastermind_hw.sensing.optical.leak import MOST_LEAK

# Distances are in standard deviations of the palette, which are already cautious.
TOO_CLOSE = 5.0
COMFORTABLE = 7.0
_BARELY_IN = 0.2
_CLEAR_OF_EMPTY = 1.7  # times what passes for empty: a peg that is barely in must move the reading so far


class Pair(NamedTuple):
    """Two symbols, and how far apart they read."""

    apart: float
    one: str
    other: str

    def __str__(self) -> str:
        return " and ".join("the empty hole" if name == EMPTY else name for name in (self.one, self.other))


def pairs_of(calibration: Calibration) -> list[Pair]:
    """Every two symbols, the closest first."""
    colours, apart = calibration.build.colours, calibration.palette.apart()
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


def _where_to_tape(leaks: list[tuple[Hole, float]]) -> str:
    if len(leaks) <= 4:
        return ", and ".join(
            f"between {hole} and {Hole(hole.row, hole.place + 1)}" for hole, _ in sorted(leaks)
        )
    rows = ["code" if row == CODE_ROW else str(row) for row in sorted({hole.row for hole, _ in leaks})]
    return f"between the sensors of {'rows' if len(rows) > 1 else 'row'} {', '.join(rows)}"


def verdict_on(calibration: Calibration) -> str:
    if leaks := too_leaky(calibration):
        return (
            f"Light leaks between holes: more than the {MOST_LEAK:.0%} that can be corrected. "
            f"Put black tape {_where_to_tape(leaks)}, and calibrate again."
        )
    if close := too_close(calibration):
        against_empty = "those pegs or the backdrop" if calibration.build.view == "side" else "those pegs"
        cure = against_empty if close[0].other == EMPTY else "one of the two colours"
        more = f"; and {len(close) - 3} more pairs" if len(close) > 3 else ""
        named = "; ".join(map(str, close[:3]))
        return f"Too close to tell apart: {named}{more}. Change {cure}, and calibrate again."
    closest = pairs_of(calibration)[0]
    caveat = "" if closest.apart >= COMFORTABLE else " Now and then a peg will read as unsure."
    if calibration.leaks:
        caveat += (
            f" A leak of up to {max(share for _, share in calibration.leaks):.0%} between holes is corrected."
        )
    if calibration.weakened:
        holes = named_holes([hole for hole, _ in calibration.weakened])
        caveat += f" The light of {holes} is much weaker than it was; if you mend that, calibrate again."
    apart = f"{closest.apart:.1f} apart where {TOO_CLOSE:.0f} is enough"
    return f"The calibration is good. Closest are {closest}, {apart}.{caveat}"
