"""Clumsy games on a console whose parts half fail now and then, and the replay of their report."""

from random import Random

from mastermind_hw.board.holes import CODE_ROW
from mastermind_hw.reports.making import make_report
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.store import SimulatorStoreOnDisk
from mastermind_hw.storage.journal.history import History
from tests.soak.player import ClumsyPlayers
from tests.soak.referee import WatchedMachine


def sick_parts(chance, hands):
    """Those that the clumsy players mend when they are refused."""
    hole = chance.choice(hands.console.settings.sensors.fitted_holes)
    if chance.random() < 0.02 and hole.row != CODE_ROW:
        hands.break_sensor(hole, "frozen")
    if chance.random() < 0.02:
        hands.press("red", worn=True)


def play_and_report(folder, settings, backend, seed, games, mischief=None):
    """Gives the report's path, and the keys of every revealed game as the journal has them."""

    def faults(chance, hands):
        sick_parts(chance, hands)
        if mischief:
            mischief(chance, hands)

    machine = WatchedMachine(settings, backend, seed, store=SimulatorStoreOnDisk(folder / "state"))
    with Hands(machine) as hands:
        tally = ClumsyPlayers(hands, Random(seed), faults).play(games)
    (report := folder / "report.zip").write_bytes(make_report(settings, folder / "state", []).data)
    played = [
        (past.number, game.number, [row and row.keys for row in game.rows])
        for past in reversed(list(History(folder / "state").all_matches()))
        for game in past.match.games
        if game.result
    ]
    return report, played, tally
