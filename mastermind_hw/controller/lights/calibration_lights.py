"""What the key LEDs show during a calibration."""

from mastermind_hw.board.frame import AMBER, AZURE, BLACK, GO, VIOLET
from mastermind_hw.board.holes import CODE_ROW, Hole
from mastermind_hw.controller.lights.canvas import Canvas, PegLights, beat, dimmed, lit
from mastermind_hw.sensing.optical.calibration.plan import CalibrationStep
from mastermind_hw.sensing.optical.calibration.separation import Pair

_PULSE_RHYTHM = "#######..."


def asking(
    canvas: Canvas, pegs: PegLights, step: CalibrationStep, faulty: tuple[Hole, ...], seconds: float
) -> None:
    if step.colour is None:
        if not faulty:
            canvas.fill(canvas.rows[beat(seconds, 0.15) % len(canvas.rows)], VIOLET)
        for hole in faulty if lit(seconds, "###.") else ():
            canvas.dot(hole, AZURE if hole.row == CODE_ROW else AMBER)
        return
    colour = pegs.show(step.colour, seconds, _PULSE_RHYTHM) or BLACK
    for hole in step.holes:
        if hole in faulty and not lit(seconds, "#."):
            continue
        if hole.row == CODE_ROW:
            # The code row has no LEDs, so columns that brighten towards the shield point at it.
            for row, level in zip(canvas.rows[-3:], (0.4, 0.7, 1.0), strict=True):
                canvas.dot(Hole(row, hole.place), dimmed(colour, level))
        else:
            canvas.dot(hole, colour)
    for hole in step.empty:
        if hole in faulty and lit(seconds, "###."):
            canvas.dot(hole, AZURE if hole.row == CODE_ROW else AMBER)


def verdict(canvas: Canvas, pegs: PegLights, too_close: Pair | None, seconds: float) -> None:
    """Green for a good calibration; else the two colours side by side, an empty hole as dark."""
    if too_close is None:
        for row in canvas.rows:
            canvas.fill(row, dimmed(GO, 0.6))
        return
    for places, name in ((canvas.places[:2], too_close.one), (canvas.places[-2:], too_close.other)):
        for place in places:
            canvas.column(place, pegs.show(name, seconds, _PULSE_RHYTHM) or BLACK)
    canvas.middle(AMBER, canvas.rows[lit(seconds, "###...") :: 2])


def leaks(canvas: Canvas, holes: list[Hole], seconds: float) -> None:
    """Amber jumps to and fro across each gap that needs tape."""
    for hole in holes:
        canvas.dot(
            Hole(hole.row, hole.place + lit(seconds, "###...")), AZURE if hole.row == CODE_ROW else AMBER
        )
