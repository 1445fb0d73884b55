"""Each player's record, summed from the stored tallies."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from mastermind_hw.rules.board_size import STANDARD, BoardSize
from mastermind_hw.rules.match import Match
from mastermind_hw.rules.terms import Player, person
from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal.records import PER_MATCH, Damaged, match_of
from mastermind_hw.storage.journal.tallies import Tally, tallies_of

_CHECKSUM_LENGTH = len("#0123abcd")
_SUMMED = (
    "won",
    "drawn",
    "lost",
    "codes_made",
    "codes_faced",
    "codes_broken",
    "hinted_games",
    "wrong_information",
)


class PlayerStatistics(NamedTuple):
    """One person's record, or that of one level of the computer, over all matches on one size of board."""

    name: str  # as it was last spelt
    computer: bool
    matches: int
    won: int
    drawn: int
    lost: int
    codes_made: int
    codes_faced: int
    codes_broken: int
    average_rows: float | None  # over the codes broken
    fewest_rows: int | None
    hinted_games: int
    wrong_information: int
    board: BoardSize = STANDARD
    level: str | None = None  # of a computer that has codes to break
    best_rows: int | None = None  # the fewest without a hint, and with `best_colours`
    best_colours: int | None = None  # the most that were ever played with on this board


class _Entry(NamedTuple):
    """One player's part in one match."""

    match: int
    colours: int
    tally: Tally


class _Who(NamedTuple):
    board: BoardSize
    person: str
    computer: bool
    level: str | None


def _term(path: str) -> str:
    return f"json_extract(step, '$.events[0].terms.{path}')"


# A tally has none of the terms, so those come from its match's first step, less the checksum.
# With fixed roles the games decide, and some stored tallies went by the points: `lead` is in games.
_OUTCOMES = {"won": "lead > 0", "drawn": "lead = 0", "lost": "lead < 0"}
_COLUMNS = (f"coalesce({_OUTCOMES[name]}, {name})" if name in _OUTCOMES else name for name in Tally._fields)
_STORED_TALLIES = f"""
    WITH firsts AS (SELECT id, substr(record, 1, length(record) - {_CHECKSUM_LENGTH}) AS step FROM steps)
    SELECT match, holes, board_rows, colours, roles, level, {", ".join(_COLUMNS)} FROM (
        SELECT tallies.*, {_term("roles")} AS roles, {_term("level")} AS level,
            coalesce({_term("board.holes")}, {STANDARD.holes}) AS holes,
            coalesce({_term("board.rows")}, {STANDARD.rows}) AS board_rows,
            coalesce(json_array_length(step, '$.events[0].terms.colours'), 0) AS colours,
            CASE WHEN won + drawn + lost AND {_term("roles")} = 'fixed' THEN (
                SELECT (2 * codes_broken - codes_faced) * (2 * tallies.player - 3) FROM tallies AS breaker
                WHERE breaker.match = tallies.match AND breaker.player = 2
            ) END AS lead
        FROM tallies CROSS JOIN firsts ON id = match * {PER_MATCH} WHERE json_valid(step)
    )
"""


def statistics_in(database: sqlite3.Connection, in_play: tuple[int, Match] | None) -> list[PlayerStatistics]:
    """Board by board, the last one played first; on each, most wins first. `in_play` has no tallies yet."""
    rows = database.execute(_STORED_TALLIES).fetchall()
    if in_play:
        rows = [row for row in rows if row[0] != in_play[0]] + _as_stored(*in_play)
    spellings: dict[tuple[Any, ...], list[_Entry]] = defaultdict(list)
    for match, holes, board_rows, colours, roles, level, *figures in rows:
        tally = Tally._make(figures)
        breaks = tally.computer and (roles != "fixed" or tally.player == 2)
        spelt = (holes, board_rows, tally.name, tally.computer, level if breaks else None)
        spellings[spelt].append(_Entry(match, colours, tally))
    players: dict[_Who, list[_Entry]] = defaultdict(list)
    boards: dict[BoardSize, list[_Entry]] = defaultdict(list)
    for (holes, board_rows, name, computer, level), entries in spellings.items():
        board = BoardSize(holes, board_rows)
        players[_Who(board, person(str(name)), bool(computer), level)] += entries
        boards[board] += entries
    newest = {board: max(entry.match for entry in entries) for board, entries in boards.items()}
    full = {board: max(entry.colours for entry in entries) for board, entries in boards.items()}
    records = (_record(database, who, entries, full[who.board]) for who, entries in players.items())
    return sorted(records, key=lambda each: (-newest[each.board], -each.won, -each.matches, each.name))


def _as_stored(number: int, match: Match) -> list[tuple[object, ...]]:
    terms = match.terms
    shared = (number, terms.board.holes, terms.board.rows, len(terms.colours), terms.roles, terms.level)
    return [(*shared, *tally) for tally in tallies_of(match)]


def _record(database: sqlite3.Connection, who: _Who, entries: list[_Entry], colours: int) -> PlayerStatistics:
    each: dict[str, Any] = dict(
        zip(Tally._fields, zip(*(entry.tally for entry in entries), strict=True), strict=True)
    )
    broken = sum(each["codes_broken"])
    return PlayerStatistics(
        name=str(max(entries, key=lambda entry: entry.match).tally.name),
        computer=who.computer,
        matches=len({entry.match for entry in entries}),
        average_rows=round(sum(each["rows_to_break"]) / broken, 2) if broken else None,
        fewest_rows=min(filter(None, each["fewest_rows"]), default=None),
        board=who.board,
        level=who.level,
        best_rows=_best(database, [entry for entry in entries if entry.colours == colours]),
        best_colours=colours,
        **{field: sum(each[field]) for field in _SUMMED},
    )


def _best(database: sqlite3.Connection, entries: list[_Entry]) -> int | None:
    """A match is replayed only if it has games with and without hints, and may hold the best."""
    unhinted = (entry.tally.fewest_rows for entry in entries if not entry.tally.hinted_games)
    best = min(filter(None, unhinted), default=None)
    for match, _, tally in entries:
        is_mixed = 0 < tally.hinted_games < tally.codes_faced
        if is_mixed and tally.fewest_rows and (not best or tally.fewest_rows < best):
            with suppress(Damaged):
                rows = _rows_unhinted(match_of(db.steps_of(database, match)), tally.player)
                best = min(filter(None, (best, *rows)), default=None)
    return best


def _rows_unhinted(match: Match, player: Player) -> list[int]:
    games = (game for game in match.games if game.counts and game.breaker == player and not game.hinted)
    return [game.result.rows for game in games if game.result and game.result.rows <= match.terms.board.rows]
