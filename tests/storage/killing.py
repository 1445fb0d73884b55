"""Kills a playing console at random moments, and holds what it had shown against what it has kept."""

import json
import os
import signal
import time
import traceback
from collections import Counter
from random import Random

from mastermind_hw.rules.match import Phase
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.simulated_console import SimulatedConsole
from mastermind_hw.simulator.store import SimulatorStoreOnDisk
from mastermind_hw.storage.journal import database as db
from mastermind_hw.storage.journal.database import wal_of
from mastermind_hw.storage.journal.history import History
from mastermind_hw.storage.journal.soundness import is_sound
from tests.soak.referee import true_keys

PAGE = 4096
SETTINGS = Settings()
COLOURS = SETTINGS.colours


def code_of(match, game):
    """The players' codes follow from where they are, so that the judge knows them without the journal."""
    return Random(f"{match} {game}").choices(COLOURS, k=5)


class Witness:
    """Stands before the board, and reports each new state just before it reaches the LEDs."""

    def __init__(self, machine, pipe):
        self._machine, self._pipe, self._last = machine, pipe, None
        self._show, machine.board.show = machine.board.show, self.show
        self.number = newest.number if (newest := History(machine.store.folder).newest()) else 0

    def show(self, frame, now):
        status = self._machine.loop._controller.status()
        if match := status.match:
            rows = [[row.guess, row.keys] if row else None for row in match.game.rows]
            shown = [self.number, match.game.number, rows, bool(match.game.result), match.scores]
            if shown != self._last:
                self._last = shown
                os.write(self._pipe, json.dumps(shown).encode() + b"\n")
        self._show(frame, now)


def play_for_ever(folder, seed, pipe, store):
    chance = Random(seed)
    machine = SimulatedConsole(SETTINGS, store=store(folder))
    witness = Witness(machine, pipe)
    assert not machine.journal.was_damaged, "a kill damaged the journal"
    hands = Hands(machine)
    while True:
        assert machine.journal.is_saving
        status = machine.loop.view.status
        game = status.match and status.match.game
        if status.phase is Phase.MENU:
            witness.number += 1
            hands.start(games=3, limit=chance.choice(["off", "1h"]))
            continue
        if status.phase is Phase.CODE:
            hands.code(code_of(witness.number, game.number))
        elif status.phase is Phase.GUESS:
            lucky = chance.random() < 0.2
            hands.row(
                game.row, code_of(witness.number, game.number) if lucky else chance.choices(COLOURS, k=5)
            )
        elif status.phase is Phase.REVEAL:
            hands.clear()
        hands.press("ok")


def live_and_die(folder, chance, store):
    """What one process showed before it was killed."""
    reading, writing = os.pipe()
    seed, fate, delay = chance.random(), chance.random(), chance.random()
    if not (child := os.fork()):
        try:
            play_for_ever(folder, seed, writing, store)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writing)
    with open(reading, "rb") as pipe:
        # One in five dies while it starts; half of the rest within a moment of touching the log.
        lines = [pipe.readline()] if fate > 0.2 else []
        time.sleep(delay * (0.15 if lines else 0.04))
        if fate > 0.6:
            await_a_write(wal_of(folder / db.JOURNAL))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL, "the console died by itself"
        return [json.loads(line) for line in (*lines, *pipe) if line]


def await_a_write(log):
    """The log is empty between moves, and its header is synced before the move's own page is written."""
    give_up = time.monotonic() + 1
    while log.stat().st_size < PAGE and time.monotonic() < give_up:
        pass


def check(folder, shown):
    """Every row that was shown is kept, and the points are those that the rows earn, once."""
    history = History(folder)
    for number, game_number, rows, ended, scores in shown:
        past = history.match(number)
        assert past, f"match {number} is lost"
        games = past.match.games
        assert [game.number for game in games] == list(range(1, len(games) + 1)), "a game was doubled"
        assert len(games) >= game_number, "a game that was shown is lost"
        kept = [[list(row.guess), list(row.keys)] if row else None for row in games[game_number - 1].rows]
        assert kept[: len(rows)] == rows, "a row that was shown is lost"
        assert all(
            keys == true_keys(code_of(number, game_number), guess) for guess, keys in filter(None, rows)
        )
        assert scores == earned(number, games[: game_number - (not ended)]), "points are lost or doubled"
        assert list(past.match.scores) == earned(number, [game for game in games if game.result])


def earned(number, games):
    scores = [0, 0]
    for game in games:
        broken = game.rows and game.rows[-1] and list(game.rows[-1].guess) == code_of(number, game.number)
        scores[(game.number - 1) % 2] += len(game.rows) if broken else 13
    return scores


def kill_often(folder, kills, seed=0, store=SimulatorStoreOnDisk):
    SimulatedConsole(SETTINGS).close()  # calibrates once, for every child
    chance, tally, ledger, reached = Random(seed), Counter(), {}, ()
    for _ in range(kills):
        shown = live_and_die(folder, chance, store)
        check(folder, shown)
        for state in shown:
            progress = (state[0], state[1], len(state[2]), state[3])
            assert progress >= reached, "the console resumed before what it had shown"
            tally["kills between a write and its showing"] += state is shown[0] and progress > reached > ()
            reached, ledger[state[0], state[1]] = progress, state
        tally["kills while starting"] += not shown
    check(folder, ledger.values())
    assert is_sound(folder / db.JOURNAL)
    assert not list(folder.glob("*damaged*"))
    rows = sum(len(state[2]) for state in ledger.values())
    return dict(tally, kills=kills, rows=rows, games=len(ledger))
