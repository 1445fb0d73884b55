"""Boards of four or five holes, and of six to twelve rows."""

import pytest

from mastermind_hw.board.frame import BLACK, DARK
from mastermind_hw.board.holes import key_holes
from mastermind_hw.controller.lights import patterns
from mastermind_hw.controller.lights.canvas import Canvas
from mastermind_hw.controller.lights.renderer import fault_lights, paint_notice, starting_lights
from mastermind_hw.controller.notices import Alert, Notice
from mastermind_hw.controller.status import Status
from mastermind_hw.errors import BadInput
from mastermind_hw.rules.board_size import BoardSize
from mastermind_hw.rules.match import Phase, Scores
from mastermind_hw.rules.terms import Terms
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.simulated_console import SimulatedConsole
from mastermind_hw.simulator.store import SimulatorStoreOnDisk
from tests.controller.steps import go_to, lock, play
from tests.soak.player import play_games

SMALLEST = Settings(board={"holes": 4, "rows": 6})
SIZES = [BoardSize(holes, rows) for holes in (4, 5) for rows in range(6, 13)]


def painted(board, pattern, *arguments):
    canvas = Canvas(board)
    pattern(canvas, *arguments)
    return canvas.leds()


@pytest.mark.parametrize("board", SIZES, ids=lambda board: f"{board.holes}x{board.rows}")
def test_every_picture_stays_on_the_board_and_differs_from_the_others(board):
    menus = [painted(board, patterns.menu, 12, chosen, True) for chosen in range(12)]
    # One row keeps its keys while the score is shown.
    free_rows = range(2, board.rows + 1)
    scores = [painted(board, patterns.score, Scores(points, 99 - points), free_rows) for points in range(100)]
    winners = [painted(board, patterns.winner, player, 0) for player in (1, 2, None)]
    numerals = [painted(board, patterns.numeral, player) for player in (1, 2)]
    moving = [
        painted(board, pattern, 0.3)
        for pattern in (patterns.changing_seats, patterns.invitation, patterns.farewell)
    ]
    pictures = [*menus, *scores, *winners, *numerals, *moving]
    pictures += [starting_lights(board), fault_lights(0, board)]
    assert len({*pictures, DARK}) == len(pictures) + 1
    notices = [
        [painted(board, paint_notice, Status(Phase.MENU), Alert(notice), beat / 8) for beat in range(32)]
        for notice in Notice
    ]
    assert len({*map(tuple, notices), (DARK,) * 32}) == len(Notice) + 1
    pictures += [frame for frames in notices for frame in frames]
    lit = {slot for leds in pictures for slot, colour in enumerate(leds) if colour != BLACK}
    assert lit == {hole.slot for hole in key_holes(board)}


def test_keys_by_hand_count_to_the_boards_holes():
    with Hands.at_console(SMALLEST) as hands:
        lock(hands, "red green blue pink", keys="hand")
        play(hands, "red green blue white")
        for button in ("red", "red", "red", "white", "ok"):
            hands.press(button)
        hands.expect(notice="impossible-keys")
        for _ in range(5):
            hands.press("red")
        hands.expect(counted=[0, 0])
        assert [len(row) for row in hands.show()["leds"]] == [4] * 6


def test_holes_and_rows_that_the_board_lacks_are_refused():
    with Hands.at_console(SMALLEST) as hands:
        for act, says in (
            (lambda: hands.put("1.5", "red"), "Holes are 1.1 to 6.4, and code.1 to code.4"),
            (lambda: hands.row(7, "red red red red"), "Rows are 1 to 6"),
            (lambda: hands.code("red red red red red"), "A row has 4 holes"),
            (lambda: hands.console.loop.start_match(Terms(SMALLEST.colours)), "4 holes and 6 rows"),
        ):
            with pytest.raises(BadInput, match=says):
                act()


def test_leaks_are_measured_and_corrected_on_four_holes():
    with Hands.at_console(SMALLEST) as hands:
        hands.leak(0.06)
        hands.calibrate()
        leaks = dict(hands.console.calibrations.in_use.leaks)
        assert list(leaks.values()) == pytest.approx([0.06] * 3 * 7, abs=0.015)
        lock(hands, "white blue white -", rules="two")
        play(hands, "blue white white -")
        hands.expect(keys=[[2, 2]])


@pytest.mark.parametrize("phase", ["code", "guess", "keys", "reveal"])
def test_a_match_of_another_size_waits_with_a_sentence_and_is_whole_on_its_own_board(tmp_path, phase):
    def console(settings):
        return Hands(SimulatedConsole(settings, store=SimulatorStoreOnDisk(tmp_path)))

    with console(Settings()) as hands:
        go_to(hands, phase, limit="1m")
        hands.clear()
        keys = hands.show()["keys"]
    with console(SMALLEST) as hands:
        hands.row(2, "red green blue pink")
        hands.hold("ok")
        hands.press("red")
        hands.wait(120)
        hands.expect(phase=phase, keys=keys, notice="other-board")
        assert "5 holes and 12 rows" in hands.show()["sentence"]
    with console(Settings()) as hands:
        hands.expect(phase=phase, keys=keys)
    with console(SMALLEST) as hands:
        hands.hold("red+white")
        lock(hands, "red green blue pink")


def test_clumsy_games_of_every_kind():
    assert play_games(6, settings=SMALLEST, seed=2)["rows"] > 6
