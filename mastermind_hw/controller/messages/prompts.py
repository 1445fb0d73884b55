"""The one sentence that says what to do next, and the lines of the display."""

from math import ceil

from mastermind_hw.board.holes import CODE_ROW, PLACES, Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.controller.notices import Alert, Notice
from mastermind_hw.controller.status import PublicMatch, Status
from mastermind_hw.rules.board_size import STANDARD
from mastermind_hw.rules.match import Phase
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.settings.schema import Settings
from mastermind_hw.text import counted


def sentence(status: Status, settings: Settings) -> str:
    if status.alert:
        return notice_sentence(status, status.alert)
    if status.match:
        return _of_match(status, status.match)
    if not status.calibrated:
        return "The console does not know its pegs yet; press ok to calibrate."
    return f"Press ok to play {settings.presets[status.preset].name}, or red and white for another match."


def heading(status: Status, settings: Settings) -> tuple[str, ...]:
    """The display's short lines, above the sentence."""
    match = status.match
    if not match:
        return (f"{status.preset + 1}/{len(settings.presets)} {settings.presets[status.preset].name}",)
    names = (
        f"{name[:15]:<15} {points:>3}" for name, points in zip(match.terms.names, match.standing, strict=True)
    )
    progress = f"Game {match.game.number}"
    if status.phase in (Phase.GUESS, Phase.KEYS):
        progress += f" row {match.game.row}"
    if status.time_left is not None:
        progress += f" {minutes(status.time_left)}"
    return (*names, progress)


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(ceil(seconds), 60))


def _listed(holes: tuple[Hole, ...]) -> str:
    if len(holes) > PLACES:
        return f"{len(holes)} holes"
    *most, last = [str(hole) for hole in holes] or [""]
    return f"{', '.join(most)} and {last}" if most else last


def notice_sentence(status: Status, alert: Alert, wording: str = "") -> str:
    if alert.notice is Notice.MOVE_THE_CODE and status.code_may_be_gone:
        return "Cannot read all of row 1; once the code is behind the shield, hold ok."
    board = status.match.terms.board if status.match else STANDARD
    return (wording or alert.notice.row.sentence).format(
        holes=_listed(alert.holes),
        clearer=_clearer(status),
        resume="red is stuck, so press ok" if Button.RED in status.stuck_buttons else "hold red",
        buttons=" and the ".join(status.stuck_buttons),
        wrong_row=status.match and status.match.wrong_row,
        amends=_amends(status.match),
        way_out=lend_a_hole(status) if status.phase is Phase.CODE else "red and white choose its colour",
        why_not=why_nothing_is_taken_back(status),
        board=f"{board.holes} holes and {board.rows} rows",
    )


def _clearer(status: Status) -> str:
    if status.dazzled:
        return "there is too much light, so shade the board"
    if status.match and status.match.terms.rules == "two" and status.code_row != CODE_ROW:
        # After a restart over a row of pegs, one sensed row has too few empty holes to know the light by.
        return "push the peg right in, or if there is none, clear the row and lay it again"
    return "push the peg right in"


def why_nothing_is_taken_back(status: Status) -> str:
    match = status.match
    if match and status.phase is Phase.REVEAL:
        return "A revealed game cannot be taken back; hold white to void it"
    if match and status.phase is Phase.GUESS and match.game.rows:
        return (
            "This match lets no row be taken back"
            if match.game.rows[-1]
            else "A forfeited row cannot be taken back"
        )
    return "There is nothing to take back"


def lend_a_hole(status: Status) -> str:
    if status.match and len(status.stuck) < status.match.terms.board.holes:
        return "put its peg alone in a working hole and press white"
    if status.code_row == CODE_ROW:
        return "put its peg alone in row 1 and press white"
    return "no other hole can read its peg, so mend the sensors"


def _amends(match: PublicMatch | None) -> str:
    earned = _earned(match) if match else ""
    return f"{earned} and " if earned else ""


def _earned(match: PublicMatch) -> str:
    """What the game that has just ended adds to the score, if anything."""
    points = match.game.result.points if match.game.result else ()
    gains = (
        f"{match.terms.name(player)} gets {counted(gain, 'point')}"
        for player, gain in enumerate(points, start=1)
        if gain
    )
    return next(gains, "")


def _of_match(status: Status, match: PublicMatch) -> str:
    rows = match.game.rows
    timed_out = (
        status.phase in (Phase.GUESS, Phase.REVEAL) and rows and not rows[-1] and not match.game.voided
    )
    return (f"Row {len(rows)} ran out of time. " if timed_out else "") + _next_step(status, match)


def _next_step(status: Status, match: PublicMatch) -> str:
    game, terms = match.game, match.terms
    maker, breaker = terms.name(game.maker), terms.name(game.breaker)
    match status.phase:
        case Phase.CODE if status.cursor:
            return f"Cannot read {Hole(status.code_row, status.cursor)}; {lend_a_hole(status)}."
        case Phase.CODE:
            seats = "Change seats; " if status.overlay and status.overlay.at == "seats" else ""
            where = "under the shield" if status.code_row == CODE_ROW else f"in row 1, unseen by {breaker},"
            return f"{seats}{maker}, set a code {where} and press ok."
        case Phase.GUESS if status.reminded_at is not None:
            return f"Row {game.row} is full; press ok for its keys."
        case Phase.GUESS if status.cursor:
            chosen = status.manual_pegs.get(status.cursor)
            hole = Hole(game.row, status.cursor)
            if chosen:
                return f"Hole {hole} is taken as {'empty' if chosen == EMPTY else chosen}; press ok if so."
            return f"Cannot read {hole}; choose its colour with the red and white buttons."
        case Phase.GUESS if game.breaker in terms.computers:
            if not game.suggestion:
                return "The computer is thinking."
            return f"Lay the computer's guess in row {game.row} and press ok."
        case Phase.GUESS if game.suggestion:
            return f"{counted(game.suggestion.codes_left, 'code')} left; row {game.row} shows a good guess."
        case Phase.GUESS:
            row = "the last row" if game.row == terms.board.rows else f"row {game.row}"
            return f"{breaker}, fill {row} and press ok."
        case Phase.KEYS:
            red, white = game.counted
            return f"{maker}, give the keys ({red} red, {white} white so far) and press ok."
        case Phase.REVEAL:
            return f"{_outcome(match)}; clear the board and press ok."
    result = "A draw" if match.winner == "draw" else f"{terms.name(int(match.winner or 1))} wins"
    if terms.roles == "fixed":
        # The Codebreaker never scores, so the Codemaker's points are a tally of rows and no contest.
        codes, rows = counted(sum(match.games_won), "code"), counted(match.scores.first, "row")
        return f"{result}, with {match.games_won.second} of {codes} broken in {rows}; press ok for the menu."
    return f"{result}, {max(match.scores)} to {min(match.scores)}; press ok for the menu."


def _outcome(match: PublicMatch) -> str:
    game, terms = match.game, match.terms
    if game.voided:
        return "This game is void, so it earns nothing and is replayed"
    if game.result and game.result.rows <= terms.board.rows:
        ending = f"{terms.name(game.breaker)} broke the code in {counted(game.result.rows, 'row')}"
    else:
        ending = f"{terms.name(game.maker)}'s code stands unbroken"
    ends_a_round = terms.scoring == "games" and game.number % 2 == 0
    gain = _earned(match) or ("the round is tied" if ends_a_round else "")
    return f"{ending}, so {gain}" if gain else ending
