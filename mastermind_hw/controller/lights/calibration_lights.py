"""What the key LEDs show during a calibration."""

from itertools import product

from mastermind_hw.board.frame import AMBER, AZURE, BLACK, GO, VIOLET
from mastermind_hw.board.holes import CODE_ROW, Hole
from mastermind_hw.board.pegs import PegTask, Verdict
from mastermind_hw.controller.lights.canvas import Canvas, PegLights, beat, dimmed, lit

_PULSE_RHYTHM = "#######..."


def asking(canvas: Canvas, pegs: PegLights, task: PegTask, seconds: float) -> None:
    if not (task.pegs or task.faulty):
        canvas.fill(canvas.rows[beat(seconds, 0.15) % len(canvas.rows)], VIOLET)
    for hole, name in task.pegs.items():
        colour = pegs.show(name, seconds, _PULSE_RHYTHM) or BLACK
        if hole in task.faulty and not lit(seconds, "#."):
            continue
        if hole.row == CODE_ROW:
            # The code row has no LEDs, so columns that brighten towards the shield point at it.
            for row, level in zip(canvas.rows[-3:], (0.4, 0.7, 1.0), strict=True):
                canvas.dot(Hole(row, hole.place), dimmed(colour, level))
        else:
            canvas.dot(hole, colour)
    for hole in task.faulty:
        if hole not in task.pegs and lit(seconds, "###."):
            _point_at(canvas, hole)


def verdict(canvas: Canvas, pegs: PegLights, verdict: Verdict, seconds: float) -> None:
    """Green for a good calibration. Two symbols that are alike stand side by side; empty is dark."""
    is_on = lit(seconds, "###...")
    if verdict.accepted:
        for row in canvas.rows:
            canvas.fill(row, dimmed(GO, 0.6))
    for hole in verdict.leaky:  # the light jumps to and fro across each gap that needs tape
        _point_at(canvas, Hole(hole.row, hole.place + is_on))
    # An accepted pair leaves every other row green.
    rows = canvas.rows[::2] if verdict.accepted else canvas.rows
    for places, name in zip((canvas.places[:2], canvas.places[-2:]), verdict.alike, strict=False):
        for row, place in product(rows, places):
            canvas.dot(Hole(row, place), pegs.show(name, seconds, _PULSE_RHYTHM) or BLACK)
    if not (verdict.accepted or verdict.leaky):
        canvas.middle(AMBER, canvas.rows[is_on::2])


def _point_at(canvas: Canvas, hole: Hole) -> None:
    canvas.dot(hole, AZURE if hole.row == CODE_ROW else AMBER)
