"""Each player's totals for one match. They are stored, so that statistics need not replay every match."""

from typing import NamedTuple

from mastermind_hw.rules.match import Match
from mastermind_hw.rules.terms import Player


class Tally(NamedTuple):
    """What one match adds to a player's statistics. Stored by position: add to the end, with a default."""

    player: Player
    name: str
    computer: int
    won: int
    drawn: int
    lost: int
    codes_made: int
    codes_faced: int
    codes_broken: int
    rows_to_break: int  # over the codes broken
    fewest_rows: int | None
    hinted_games: int
    wrong_information: int


def tallies_of(match: Match) -> tuple[Tally, Tally]:
    return _tally(match, 1), _tally(match, 2)


def _tally(match: Match, player: Player) -> Tally:
    faced = [game for game in match.games if game.counts and game.breaker == player]
    rows = [game.result.rows for game in faced if game.result and game.result.rows <= match.terms.board.rows]
    made = [game for game in match.games if game.result and not game.voided and game.maker == player]
    return Tally(
        player,
        match.terms.name(player),
        computer=int(player in match.terms.computers),
        won=int(match.winner == player),
        drawn=int(match.winner == "draw"),
        lost=int(match.winner not in (player, "draw", None)),
        codes_made=sum(game.counts for game in made),
        codes_faced=len(faced),
        codes_broken=len(rows),
        rows_to_break=sum(rows),
        fewest_rows=min(rows, default=None),
        hinted_games=sum(game.hinted for game in faced),
        wrong_information=sum(not game.counts for game in made),
    )
