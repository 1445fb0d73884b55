"""Each player's statistics, summed by SQLite from the stored tallies."""

import json
import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from mastermind_hw.rules.board_size import STANDARD, BoardSize
from mastermind_hw.rules.match import Match
from mastermind_hw.rules.terms import person
from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal.records import PER_MATCH, Damaged, match_of
from mastermind_hw.storage.journal.tallies import Tally, tallies_of


class PlayerStatistics(NamedTuple):
    """One person's results, or those of one level of the computer, over all matches on one size of board."""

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


_Subtotal = dict[str, Any]  # a row of `_SUBTOTALS`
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

_JSON = "CAST(substr(CAST(record AS BLOB), -9, -4096) AS TEXT)"  # a record without its 9 bytes of checksum

# One row for each seat, spelling of a name, and set of terms. A tally lacks the terms, so they are read
# from the match's first record. LIMIT makes SQLite do that once for a match, not once for each player.
# With fixed roles the games won decide a match, but some stored tallies name the winner on points. So that
# result comes from `lead`: the games by which player 2, the Codebreaker, won a finished match.
_SUBTOTALS = f"""
    WITH matches AS (
        SELECT match, (won + drawn + lost) * (2 * codes_broken - codes_faced) AS lead, json_extract(
            {_JSON}, '$.events[0].terms.board', '$.events[0].terms.roles',
            '$.events[0].terms.level', '$.events[0].terms.colours'
        ) AS terms
        FROM tallies CROSS JOIN steps ON id = match * {PER_MATCH}
        WHERE player = 2 AND json_valid({_JSON}) LIMIT -1
    )
    SELECT terms, player, name, computer, json_group_array(match) AS matches,
        {", ".join(f"sum({field}) AS {field}" for field in _SUMMED)},
        sum(rows_to_break) AS rows_to_break, min(fewest_rows) AS fewest_rows,
        sum(lead > 0) AS breaker_won, sum(lead < 0) AS maker_won,
        min(fewest_rows) FILTER (WHERE NOT hinted_games) AS fewest_unhinted,
        json_group_array(json_array(fewest_rows, match))
            FILTER (WHERE hinted_games BETWEEN 1 AND codes_faced - 1 AND fewest_rows) AS partly_hinted
    FROM matches CROSS JOIN tallies USING (match) GROUP BY name, player, terms, computer
"""


def statistics_in(database: sqlite3.Connection, in_play: tuple[int, Match] | None) -> list[PlayerStatistics]:
    """Grouped by board, the last one played first, and then by most wins. `in_play` has no tallies yet."""
    subtotals = _subtotals(database, _SUBTOTALS)
    if in_play:
        # The same query, with this match's two tallies in the place of the table.
        number, match = in_play
        row = f"({number}{', ?' * len(Tally._fields)})"
        table = f"WITH tallies (match, {', '.join(Tally._fields)}) AS (VALUES {row}, {row}),"
        first, second = tallies_of(match)
        subtotals += _subtotals(database, _SUBTOTALS.replace("WITH", table), *first, *second)
    players: dict[tuple[object, ...], list[_Subtotal]] = defaultdict(list)
    newest, most_colours = defaultdict[BoardSize, int](int), defaultdict[BoardSize, int](int)
    for part in subtotals:
        board = part["board"]
        players[board, person(str(part["name"])), part["computer"], part["level"]].append(part)
        newest[board] = max(newest[board], *part["matches"])
        most_colours[board] = max(most_colours[board], part["colours"])
    totals = (_total(database, parts, most_colours[parts[0]["board"]]) for parts in players.values())
    return sorted(totals, key=lambda each: (-newest[each.board], -each.won, -each.matches, each.name))


def _subtotals(database: sqlite3.Connection, query: str, *values: object) -> list[_Subtotal]:
    cursor = database.execute(query, values)
    parts = [dict(zip((column[0] for column in cursor.description), row, strict=True)) for row in cursor]
    for part in parts:
        board, roles, level, colours = json.loads(part["terms"])
        only_makes_codes = roles == "fixed" and part["player"] == 1
        part["matches"] = json.loads(part["matches"])
        part["board"] = BoardSize(**board) if board else STANDARD
        part["colours"] = len(colours or ())
        part["level"] = level if part["computer"] and not only_makes_codes else None
        if roles == "fixed":
            finished = part["won"] + part["drawn"] + part["lost"]
            wins = part["maker_won"], part["breaker_won"]
            part["won"], part["lost"] = wins if only_makes_codes else reversed(wins)
            part["drawn"] = finished - sum(wins)
    return parts


def _total(database: sqlite3.Connection, parts: list[_Subtotal], colours: int) -> PlayerStatistics:
    latest = max(parts, key=lambda part: max(part["matches"]))
    sums = {field: sum(part[field] for part in parts) for field in _SUMMED}
    rows, broken = sum(part["rows_to_break"] for part in parts), sums["codes_broken"]
    return PlayerStatistics(
        name=str(latest["name"]),
        computer=bool(latest["computer"]),
        matches=len({number for part in parts for number in part["matches"]}),
        average_rows=round(rows / broken, 2) if broken else None,
        fewest_rows=min(filter(None, (part["fewest_rows"] for part in parts)), default=None),
        board=latest["board"],
        level=latest["level"],
        best_rows=_best_rows(database, [part for part in parts if part["colours"] == colours]),
        best_colours=colours,
        **sums,
    )


def _best_rows(database: sqlite3.Connection, parts: list[_Subtotal]) -> int | None:
    """The fewest rows without a hint. A match with some hinted games is replayed if it could hold them."""
    best = min(filter(None, (part["fewest_unhinted"] for part in parts)), default=None)
    for part in parts:
        for fewest_rows, number in sorted(json.loads(part["partly_hinted"])):
            if best and fewest_rows >= best:
                break
            with suppress(Damaged):
                match = match_of(db.steps_of(database, number))
                rows = [
                    game.result.rows
                    for game in match.games
                    if game.result and game.counts and game.breaker == part["player"] and not game.hinted
                ]
                best = min((row for row in (best, *rows) if row and row <= part["board"].rows), default=None)
    return best
