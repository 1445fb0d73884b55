"""What the players are to do next, and what stands in their way. The display and the voice share these."""

from mastermind_hw.board.holes import CODE_ROW, Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.board.pegs import Pair, Unclear
from mastermind_hw.controller.messages.results import game_result, match_result, points_earned
from mastermind_hw.controller.notices import Alert, Notice
from mastermind_hw.controller.status import PublicMatch, Status
from mastermind_hw.message import Message, Messages
from mastermind_hw.rules.match import Phase
from mastermind_hw.settings.schema import Settings


def on_display(status: Status, settings: Settings) -> Messages:
    """The display's and the page's sentence. Unlike speech it stays, so it repeats how things stand."""
    match = status.match
    if status.alert:
        clear = (Message("reveal.clear"),) if status.alert.notice is Notice.WRONG_INFORMATION else ()
        return (*notice_messages(status, status.alert), *clear)
    if not match:
        return instruction(status, settings)
    rows, phase = match.game.rows, status.phase
    timed_out = phase in (Phase.GUESS, Phase.REVEAL) and rows and not rows[-1] and not match.game.voided
    before = [Message("row.timed-out", row=len(rows))] if timed_out else []
    if phase is Phase.REVEAL:
        before += (*game_result(match), *points_earned(match))
    elif phase is Phase.MATCH_OVER:
        before += match_result(match)
    elif phase is Phase.CODE and status.overlay and status.overlay.at == "seats":
        before.append(Message("game.change-seats"))
    return (*before, *(_row_so_far(status, match) or instruction(status, settings)))


def _row_so_far(status: Status, match: PublicMatch) -> Messages:
    """What the display says in place of the instruction, once the players have begun on it."""
    game = match.game
    if status.phase is Phase.KEYS:
        red, white = game.counted
        return (Message("keys.so-far", maker=match.terms.name(game.maker), red=red, white=white),)
    if status.phase is not Phase.GUESS:
        return ()
    if status.reminded_at is not None:
        return (Message("row.full", row=game.row),)
    if status.cursor:
        holes, chosen = (Hole(game.row, status.cursor),), status.manual_pegs.get(status.cursor)
        return (Message("row.taken-as", holes=holes, peg=chosen) if chosen else _by_hand(status, holes),)
    if game.suggestion and game.suggestion.hint:
        return (Message("row.hint-shown", count=game.suggestion.codes_left, row=game.row),)
    if game.breaker in match.terms.computers and not game.suggestion:
        return (Message("row.thinking"),)
    return ()


def instruction(status: Status, settings: Settings) -> Messages:
    """Empty while it is the computer's move. It changes only when there is something new to do."""
    if not (match := status.match):
        if not status.calibrated:
            return (Message("menu.not-calibrated"),)
        return (Message("menu.choose", preset=settings.presets[status.preset].name),)
    game, terms = match.game, match.terms
    maker, breaker = terms.name(game.maker), terms.name(game.breaker)
    match status.phase:
        case Phase.CODE if status.cursor:
            holes = (Hole(status.code_row, status.cursor),)
            return (Message("code.cannot-read", maker=maker, holes=holes), _lend_a_hole(status))
        case Phase.CODE if status.code_row == CODE_ROW:
            return (Message("code.under-shield", maker=maker),)
        case Phase.CODE if game.breaker in terms.computers:
            return (Message("code.in-row", maker=maker),)
        case Phase.CODE:
            return (Message("code.in-row-unseen", maker=maker, breaker=breaker),)
        case Phase.GUESS:
            task = _guess_wanted(match)
            by_hand = (_by_hand(status, (Hole(game.row, status.cursor),)),) if status.cursor else ()
            return (task, *by_hand) if task else ()
        case Phase.KEYS:
            return (Message("keys.count", maker=maker, row=game.row),)
        case Phase.REVEAL:
            return (Message("reveal.clear"),)
    return (Message("match.to-menu"),)


def _guess_wanted(match: PublicMatch) -> Message | None:
    game, terms = match.game, match.terms
    is_last = game.row == terms.board.rows
    if game.breaker not in terms.computers:
        breaker = terms.name(game.breaker)
        return Message("row.fill-last" if is_last else "row.fill", breaker=breaker, row=game.row)
    if not game.suggestion:
        return None
    return Message("row.lay-last" if is_last else "row.lay", guess=game.suggestion.guess, row=game.row)


def _by_hand(status: Status, holes: tuple[Hole, ...]) -> Message:
    if any(status.live[hole.place - 1] is Unclear.HIDDEN for hole in holes):
        return Message("row.not-seen-empty", holes=holes)
    if pair := status.between.get(holes[0].place):
        return _which_of_two(holes[0], pair)
    return Message("row.cannot-read", holes=holes)


def _which_of_two(hole: Hole, pair: Pair) -> Message:
    return Message("row.which-of-two", holes=(hole,), first=pair[0], second=pair[1])


def _lend_a_hole(status: Status) -> Message:
    if status.match and len(status.stuck) < status.match.terms.board.holes:
        return Message("code.lend-a-hole")
    return Message("code.lend-row-1" if status.code_row == CODE_ROW else "code.nothing-to-lend")


def notice_messages(status: Status, alert: Alert) -> Messages:
    """Most notices are one message, with the notice's name as its id."""
    match, notice, holes = status.match, alert.notice, alert.holes
    usual = Message(f"notice.{notice}", holes=holes)
    match notice:
        case Notice.OTHER_BOARD if match:
            return (Message(usual.id, places=match.terms.board.holes, rows=match.terms.board.rows),)
        case Notice.PAUSED if Button.RED in status.stuck_buttons:
            return (Message("notice.paused.red-stuck"),)
        case Notice.MOVE_THE_CODE if holes:
            return (Message("row.not-seen-empty", holes=holes),)
        case Notice.MOVE_THE_CODE if status.asked_to_go_on:
            return (Message("notice.move-the-code.not-seen"),)
        case Notice.SENSOR_FAULT:
            return (usual, _lend_a_hole(status) if status.phase is Phase.CODE else Message("row.choose"))
        case Notice.UNSURE:
            return (usual, _how_to_be_clearer(status, holes))
        case Notice.NOT_THE_GUESS if match and match.game.suggestion:
            return (Message(usual.id, holes=holes, guess=match.game.suggestion.guess),)
        case Notice.NOTHING_TO_TAKE_BACK:
            return (_why_not_taken_back(status) or usual,)
        case Notice.WRONG_INFORMATION if match:
            return (Message(usual.id, row=match.wrong_row), *points_earned(match))
        case Notice.BUTTON_STUCK:
            return (Message(usual.id, buttons=status.stuck_buttons, count=len(status.stuck_buttons)),)
    return (usual,)


def _how_to_be_clearer(status: Status, holes: tuple[Hole, ...]) -> Message:
    if status.dazzled:
        return Message("unsure.shade")
    pair = status.between.get(status.cursor or 0)
    if status.cursor and pair and any(hole.place in status.between for hole in holes):
        return _which_of_two(Hole(holes[0].row, status.cursor), pair)
    return Message("unsure.reseat", holes=holes)


def _why_not_taken_back(status: Status) -> Message | None:
    if status.phase is Phase.REVEAL:
        return Message("take-back.revealed")
    if status.match and status.phase is Phase.GUESS and (rows := status.match.game.rows):
        return Message("take-back.not-allowed" if rows[-1] else "take-back.forfeited")
    return None
