"""Which pegs a calibration asks for, in which order."""

from typing import NamedTuple

from mastermind_hw.board.holes import CODE_ROW, Hole, holes_of, named_holes
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.leak import PROBE_PLACES
from mastermind_hw.settings.schema import Settings


class CalibrationStep(NamedTuple):
    """One handful of pegs, or an empty board."""

    colour: str | None  # None asks for an empty board
    holes: tuple[Hole, ...]  # for a colour, all in one row
    # A step with holes that must be empty measures no colour, but which sensor sees what.
    empty: tuple[Hole, ...] = ()
    whole_row: bool = False  # `holes` and `empty` together are one

    @property
    def thins_out(self) -> bool:
        """Whether it only takes pegs out of the row that was just filled."""
        return self.whole_row and bool(self.empty)

    @property
    def sentence(self) -> str:
        if self.colour is None:
            shielded = any(hole.row == CODE_ROW for hole in self.holes)
            where = ", the code's too" if shielded else " of the sensed holes"
            return f"Take every peg out{where}, then press ok."
        if self.thins_out:
            return f"Take out the pegs of {named_holes(self.empty)}, then press ok."
        if self.empty:
            return f"Put one {self.colour} peg into {named_holes(self.holes)} alone, then press ok."
        row = self.holes[0].row
        whole = "the code row" if row == CODE_ROW else f"row {row}"
        where = whole if self.whole_row else named_holes(self.holes)
        return f"Fill {where} with {self.colour}, then press ok."


class PegTask(NamedTuple):
    """What hands are asked to put on the board just now."""

    sentence: str
    step: int
    steps: int
    pegs: dict[Hole, str]  # the pegs wanted now; while there are any, other holes do not matter
    waiting: bool = True  # for hands and a press of ok; False while the console is busy
    faulty: tuple[Hole, ...] = ()  # what was wrong with the last try
    keeps_pegs: bool = False  # those wanted are there already, and are best left untouched
    measured: Calibration | None = None  # once it is judged: refused if `waiting`, else about to be saved


def steps_for(
    settings: Settings, hole: Hole | None = None, colour: str | None = None
) -> list[CalibrationStep]:
    """A row of one colour at a time, until every row has had two colours and every colour two rows."""
    # White first: if anything is too bright for the sensors, that shows before the work is done.
    colours = sorted(settings.colours, key=lambda name: name != "white")
    rows = settings.sensors.fitted_rows
    turns: list[tuple[int, str]] = []
    for turn in range(2 * max(len(rows), len(colours))):
        row, used = rows[turn % len(rows)], [name for _, name in turns]
        turns.append((row, min(colours, key=lambda name: (turns.count((row, name)), used.count(name)))))
    return [
        CalibrationStep(name, (hole,) if hole else holes_of(row, settings.board.size), whole_row=not hole)
        for row, name in turns
        if colour in (None, name) and (hole is None or hole.row == row)
    ]


def with_leak_steps(steps: list[CalibrationStep]) -> list[CalibrationStep]:
    """After each row's last pegs, some are taken out again. That shows its leaks, and places no more pegs."""
    last = {step.holes[0].row: at for at, step in enumerate(steps)}.values()
    planned = []
    for at, step in enumerate(steps):
        planned.append(step)
        if at in last:
            kept = tuple(hole for hole in step.holes if hole.place in PROBE_PLACES)
            planned.append(step._replace(holes=kept, empty=tuple(h for h in step.holes if h not in kept)))
    return planned
