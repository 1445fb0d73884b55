"""What has just happened in a match. It knows each event's kind alone, since an event may hold the code."""

from collections.abc import Callable

from mastermind_hw.controller.notices import Alert, Notice
from mastermind_hw.controller.short_cuts import ShortCut
from mastermind_hw.controller.speech.for_the_ear import spoken_keys, spoken_pegs
from mastermind_hw.controller.status import OverlayKind, PublicMatch, Status
from mastermind_hw.controller.turn_clock import NOTED_EVERY, WARNING
from mastermind_hw.rules import events as ev
from mastermind_hw.rules.match import Phase
from mastermind_hw.text import counted

Kind = type[ev.Event]
_Teller = Callable[[Status, PublicMatch], str]


def news_of(kind: Kind, status: Status) -> str:
    """`status` already holds the event."""
    if not status.match:
        left = kind is ev.MatchClosed and ShortCut.TAKE_BACK in status.short_cuts
        return "The match is left; hold ok and red to go back to it." if left else ""
    return TELLERS[kind](status, status.match)


def news_on_request(shown: OverlayKind, status: Status) -> str:
    """What the LEDs show for a moment, after a button."""
    if shown == "farewell":
        return "Goodbye."
    tell = {"code": _code, "score": _score, "hint": _hint}.get(shown)
    return tell(status, status.match) if tell and status.match else ""


def recap(status: Status) -> str:
    """For somebody who has missed it, or has been away."""
    match = status.match
    if not match or status.phase is Phase.CODE:
        return ""
    tell = {Phase.REVEAL: _reveal, Phase.MATCH_OVER: _winner}.get(status.phase, _last_row)
    return tell(status, match)


def _game_begins(status: Status, match: PublicMatch) -> str:
    swapped = status.overlay and status.overlay.at == "seats" and not match.terms.computers
    seats = " Change seats." if swapped else ""
    empties = " A hole may stay empty." if match.terms.rules == "two" and match.game.number == 1 else ""
    return f"Game {match.game.number}.{seats}{empties}"


def _locked(status: Status, match: PublicMatch) -> str:
    by_computer = match.game.maker in match.terms.computers
    return "The computer has set a code." if by_computer else "The code is locked."


def _last_row(status: Status, match: PublicMatch) -> str:
    rows = match.game.rows
    if not rows:
        return ""
    return (
        f"Row {len(rows)}: {spoken_keys(rows[-1].keys)}." if rows[-1] else f"Row {len(rows)} ran out of time."
    )


def _counted_so_far(status: Status, match: PublicMatch) -> str:
    refused = status.alert == Alert(Notice.IMPOSSIBLE_KEYS)
    return "" if refused else f"{spoken_keys(match.game.counted).capitalize()} so far."


def _hint(status: Status, match: PublicMatch) -> str:
    hint = match.game.suggestion
    if not (hint and hint.hint):
        return ""
    return f"{counted(hint.codes_left, 'code')} left. Try {spoken_pegs(hint.guess)}."


def _time_left(status: Status, match: PublicMatch) -> str:
    left = match.game.time_left
    return f"{left:.0f} seconds left." if status.clock_runs and left in (WARNING, NOTED_EVERY) else ""


def _code(status: Status, match: PublicMatch) -> str:
    return f"The code was {spoken_pegs(match.game.code)}." if match.game.code else ""


def _score(status: Status, match: PublicMatch) -> str:
    terms, scores = match.terms, match.standing
    unit = "game" if terms.roles == "fixed" else "point"
    first, second = terms.names
    return f"{first} has {counted(scores.first, unit)}, and {second} has {scores.second}."


def _reveal(status: Status, match: PublicMatch) -> str:
    game, terms = match.game, match.terms
    if game.voided:
        outcome = "This game is void, and will be played again. "
    elif match.wrong_row or not game.result:
        outcome = ""
    elif game.result.rows <= terms.board.rows:
        outcome = f"{terms.name(game.breaker)} broke the code in {counted(game.result.rows, 'row')}. "
    else:
        outcome = f"{terms.name(game.breaker)} did not break the code. "
    return f"{outcome}{_code(status, match)} {_score(status, match)}"


def _winner(status: Status, match: PublicMatch) -> str:
    winner = match.winner
    result = (
        f"{match.terms.name(winner)} wins the match." if isinstance(winner, int) else "The match is a draw."
    )
    return f"{result} {_score(status, match)}"


def _taken_back(status: Status, match: PublicMatch) -> str:
    keys_only = status.phase is Phase.KEYS
    row = match.game.row
    return f"The keys of row {row} are taken back." if keys_only else f"Row {row} is taken back."


def _goes_on(status: Status, match: PublicMatch) -> str:
    return f"The match goes on. {recap(status)}".strip()


def _nothing(status: Status, match: PublicMatch) -> str:
    """The prompt or the notice that follows says it all."""
    return ""


TELLERS: dict[Kind, _Teller] = {
    ev.MatchStarted: _nothing,
    ev.GameStarted: _game_begins,
    ev.CodeLocked: _locked,
    ev.CodeMoved: _nothing,
    ev.CodeUnlocked: lambda status, match: "The code is unlocked.",
    ev.GuessSuggested: _hint,
    ev.KeysAsked: _nothing,
    ev.KeysUnasked: _taken_back,
    ev.KeysCounted: _counted_so_far,
    ev.RowPlayed: _last_row,
    ev.RowTakenBack: _taken_back,
    ev.RowForfeited: _last_row,
    ev.ClockNoted: _time_left,
    ev.Paused: _nothing,
    ev.Resumed: _goes_on,
    ev.GameEnded: _reveal,
    ev.GameVoided: _reveal,
    ev.MatchEnded: _winner,
    ev.MatchClosed: _nothing,
    ev.MatchReopened: _goes_on,
}
