"""What the players are to do next, and what stands in their way."""

from mastermind_hw.board.holes import CODE_ROW, Hole
from mastermind_hw.controller.messages.prompts import lend_a_hole, notice_sentence
from mastermind_hw.controller.notices import Alert
from mastermind_hw.controller.speech.for_the_ear import spoken_holes, spoken_pegs
from mastermind_hw.controller.status import PublicMatch, Status
from mastermind_hw.rules.match import Phase
from mastermind_hw.settings.schema import Settings

_BY_HAND = "press white until you hear its colour, then press ok"


def spoken_notice(status: Status, alert: Alert) -> str:
    suggestion = status.match and status.match.game.suggestion
    wording = (
        (alert.notice.row.spoken or alert.notice.row.sentence)
        .replace("{holes}", spoken_holes(alert.holes))
        .replace("{guess}", spoken_pegs(suggestion.guess if suggestion else ()))
        .replace("{way_out}", lend_a_hole(status) if status.phase is Phase.CODE else _BY_HAND)
    )
    return notice_sentence(status, alert, wording)


def prompt(status: Status, settings: Settings) -> str:
    """Empty while it is the computer's move. It changes only when there is something new to do."""
    if status.match:
        return _in_a_match(status, status.match)
    if not status.calibrated:
        return "The console does not know its pegs yet. Press ok to calibrate."
    return f"{settings.presets[status.preset].name}. Press ok to play, or white for another match."


def _in_a_match(status: Status, match: PublicMatch) -> str:
    game, terms = match.game, match.terms
    maker, breaker = terms.name(game.maker), terms.name(game.breaker)
    match status.phase:
        case Phase.CODE if status.cursor:
            hole = spoken_holes([Hole(status.code_row, status.cursor)])
            return f"{maker}, the console cannot read {hole}; {lend_a_hole(status)}."
        case Phase.CODE if status.code_row == CODE_ROW:
            return f"{maker}, set a code under the shield, then press ok."
        case Phase.CODE:
            unseen = "" if game.breaker in terms.computers else f"{breaker}, look away. "
            return f"{unseen}{maker}, set a code in row 1, then press ok."
        case Phase.GUESS:
            return _for_a_guess(status, match)
        case Phase.KEYS:
            return f"{maker}, count the keys of row {game.row} with red and white, then press ok."
        case Phase.REVEAL:
            return "Clear the board, then press ok."
    return "Press ok for the menu."


def _for_a_guess(status: Status, match: PublicMatch) -> str:
    game, terms = match.game, match.terms
    row = f"row {game.row}, the last" if game.row == terms.board.rows else f"row {game.row}"
    if game.breaker not in terms.computers:
        task = f"{terms.name(game.breaker)}, fill {row}"
    elif game.suggestion:
        task = f"The computer guesses {spoken_pegs(game.suggestion.guess)}. Lay that in {row}"
    else:
        return ""
    if status.cursor:
        return f"{task}. The console cannot read {spoken_holes([Hole(game.row, status.cursor)])}; {_BY_HAND}."
    return f"{task}, then press ok."
