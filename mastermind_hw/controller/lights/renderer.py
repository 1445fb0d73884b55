"""Puts a whole scene together: the phase's lights, a notice's light over them, and the tone."""

from collections.abc import Sequence

from mastermind_hw.board.frame import AZURE, Leds, Scene
from mastermind_hw.board.holes import CODE_ROW, Hole, holes_of
from mastermind_hw.controller.lights import patterns
from mastermind_hw.controller.lights.canvas import Canvas, PegLights, beat, lit
from mastermind_hw.controller.lights.phase_lights import overlay_age, paint_match
from mastermind_hw.controller.notices import Alert, Notice
from mastermind_hw.controller.status import Sound, Status
from mastermind_hw.controller.tunes import TICK_HERTZ
from mastermind_hw.rules.board_size import STANDARD, BoardSize
from mastermind_hw.rules.match import Phase
from mastermind_hw.settings.schema import Settings

_DIMMED = 0.45
_TICKING_LAST_S = 10.0  # seconds left
_BEAT_S = 0.125


class Renderer:
    """Turns a status and the time into a scene. The display's text comes from the caller."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._pegs = PegLights(settings)

    def scene(self, status: Status, now: float, display: tuple[str, ...] = ()) -> Scene:
        return Scene(self._leds(status, now), _tone(status, now), status.shield, status.shield_round, display)

    def _leds(self, status: Status, now: float) -> Leds:
        canvas, alert = Canvas(self._settings.board.size), status.alert
        inviting = self._settings.public and status.asleep and not (status.match or status.quiet_hours)
        if alert and alert.notice.row.place == "middle":
            pass
        elif status.match:
            paint_match(canvas, status, status.match, self._pegs, now)
        elif (leaving := overlay_age(status, "farewell", now)) is not None:
            patterns.farewell(canvas, leaving)
        elif inviting:
            patterns.invitation(canvas, now)
        else:
            patterns.menu(canvas, len(self._settings.presets), status.preset, status.calibrated)
        if alert:
            paint_notice(canvas, status, alert, now)
        return canvas.leds(_DIMMED if (status.asleep and not inviting) or status.quiet_hours else 1.0)


def tone_of(sound: Sound, now: float) -> int:
    ends = sound.since
    for hertz, seconds in sound.tune:
        ends += seconds
        if now < ends - 1e-6:
            return hertz
    return 0


def _tone(status: Status, now: float) -> int:
    left = status.time_left or 0.0
    ticking = status.clock_runs and 0 < left <= _TICKING_LAST_S and lit(_TICKING_LAST_S - left, "#.........")
    return tone_of(status.sound, now) or (TICK_HERTZ if ticking else 0)


def starting_lights(board: BoardSize = STANDARD) -> Leds:
    """For the moment between opening the board and the loop's first step."""
    canvas = Canvas(board)
    patterns.starting(canvas)
    return canvas.leds()


def fault_lights(now: float, board: BoardSize = STANDARD) -> Leds:
    """For while a part is missing, on whatever parts are there."""
    canvas = Canvas(board)
    patterns.fault(canvas, now)
    return canvas.leds()


def _shining(sign: str, places: range) -> Sequence[int]:
    """The places that shine on one beat of a notice's rhythm."""
    signs = {"#": places, ".": (), "o": places[::2], "e": places[1::2], "|": (1, places[-1])}
    return signs[sign] if sign in signs else (int(sign),)


def paint_notice(canvas: Canvas, status: Status, alert: Alert, now: float) -> None:
    light = alert.notice.row
    places = _shining(
        light.rhythm[beat(now - status.alert_since, _BEAT_S) % len(light.rhythm)], canvas.places
    )
    for hole in alert.holes or _whole_rows(status, alert.notice, canvas.board):
        if hole.place in places:
            # The last row's LEDs stand in for the code's holes, so those get a colour of their own.
            under_shield = hole.row == CODE_ROW and alert.notice is Notice.BOARD_NOT_CLEAR
            canvas.dot(hole, AZURE if under_shield else light.colour)


def _whole_rows(status: Status, notice: Notice, board: BoardSize) -> tuple[Hole, ...]:
    match, place, last = status.match, notice.row.place, board.rows
    if place == "middle":
        return tuple(hole for row in range(last // 2 - 1, last // 2 + 3) for hole in holes_of(row, board))
    if match and place == "wrong row":
        return holes_of(match.wrong_row or last, board)
    if match and place == "live row" and status.phase in (Phase.GUESS, Phase.KEYS):
        return holes_of(match.game.row, board)
    return holes_of(status.code_row if status.phase is Phase.CODE and place == "live row" else last, board)
