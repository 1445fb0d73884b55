"""Pictures that fill the board. Each reads the same from both ends, since the players sit opposite."""

from collections.abc import Sequence

from mastermind_hw.board.frame import AMBER, AZURE, GO, MAGENTA, RGB, VIOLET, YELLOW
from mastermind_hw.board.holes import Hole
from mastermind_hw.controller.lights.canvas import PLAYERS, Canvas, beat, dimmed, lit
from mastermind_hw.rules.match import Scores

_RAINBOW: tuple[RGB, ...] = ((255, 40, 40), AMBER, YELLOW, GO, AZURE, VIOLET, MAGENTA)


def menu(canvas: Canvas, presets: int, chosen: int, calibrated: bool) -> None:
    """A dot for each preset, and a bar for the chosen one. Those past the last row begin again, in blue."""
    page, row = divmod(chosen, len(canvas.rows))
    colour = VIOLET if not calibrated else AZURE if page else GO
    canvas.middle(dimmed(colour, 0.4), canvas.rows[: presets - page * len(canvas.rows)])
    canvas.fill(row + 1, colour)


def _middle_rows(canvas: Canvas) -> range:
    margin = len(canvas.rows) // 4
    return canvas.rows[margin:-margin]


def numeral(canvas: Canvas, player: int, level: float = 1.0) -> None:
    """One bar for player 1, two for player 2."""
    colour, rows = dimmed(PLAYERS[player], level), _middle_rows(canvas)
    if player == 1:
        canvas.middle(colour, rows)
    else:
        for place in (canvas.board.holes - 3, 4):  # the nearest two with a gap in the middle
            canvas.column(place, colour, rows)


def _digit(canvas: Canvas, place: int, digit: int, colour: RGB, rows: Sequence[int]) -> None:
    """Where the rows run out, a violet dot counts twice."""
    canvas.column(place, colour, rows[:digit])
    canvas.column(place, VIOLET, rows[: max(0, digit - len(rows))])


def score(canvas: Canvas, scores: Scores, rows: Sequence[int] | None = None) -> None:
    """Each player has two columns: tens outside, units inside, counted up `rows`. Hundreds go between."""
    rows, last = rows or canvas.rows, canvas.board.holes
    has_middle = last % 2 == 1
    if has_middle:
        canvas.middle(dimmed(AZURE, 0.3), rows)
    for player, (outside, inside), points in zip((1, 2), ((1, 2), (last, last - 1)), scores, strict=True):
        _digit(canvas, outside, points // 10 % 10, PLAYERS[player], rows)
        _digit(canvas, inside, points % 10, dimmed(PLAYERS[player], 0.6), rows)
        if has_middle:
            own_end = rows[: len(rows) // 2] if player == 1 else rows[: len(rows) // 2 : -1]
            canvas.middle(PLAYERS[player], own_end[: points // 100])


def changing_seats(canvas: Canvas, seconds: float) -> None:
    """The players' colours run past each other, from end to end."""
    step = beat(seconds, 0.1) % len(canvas.rows)
    for place in (1, 2):
        canvas.dot(Hole(canvas.rows[step], place), PLAYERS[1])
        canvas.dot(Hole(canvas.rows[-1 - step], canvas.places[-place]), PLAYERS[2])


def winner(canvas: Canvas, player: int | None, seconds: float) -> None:
    """The winner's numeral within running lights; for a draw, both colours side by side."""
    for place in (1, canvas.board.holes):
        canvas.column(place, PLAYERS[player] if player else VIOLET, canvas.rows[beat(seconds, 0.2) % 3 :: 3])
    if player:
        numeral(canvas, player)
    else:
        for side, place in ((1, 2), (2, canvas.board.holes - 1)):
            canvas.column(place, PLAYERS[side], _middle_rows(canvas))


def invitation(canvas: Canvas, seconds: float) -> None:
    """Chevrons in the pegs' colours drift up the board."""
    step, middle = beat(seconds, 0.25), (canvas.board.holes + 1) / 2
    for row in canvas.rows:
        stripes = [row + int(abs(place - middle)) - step for place in canvas.places]
        canvas.row(
            row, [dimmed(_RAINBOW[stripe // 2 % len(_RAINBOW)], 0.7 * (stripe % 2)) for stripe in stripes]
        )


def starting(canvas: Canvas) -> None:
    """A still picture, because nothing can animate it before the loop runs."""
    canvas.middle(dimmed(AZURE, 0.6))


def farewell(canvas: Canvas, seconds: float) -> None:
    canvas.middle(dimmed(AZURE, 0.6), range(1, len(canvas.rows) + 1 - beat(seconds, 0.1)))


def fault(canvas: Canvas, seconds: float) -> None:
    """A blinking cross."""
    below = (len(canvas.rows) - len(canvas.places)) // 2
    for step in canvas.places:
        for place in (step, canvas.places[-step]):
            canvas.dot(Hole(below + step, place), dimmed(MAGENTA, 1 if lit(seconds, "#.", 0.5) else 0.3))
