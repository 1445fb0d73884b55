import pytest

from mastermind_hw.rules.events import MatchClosed
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.simulated_console import SimulatedConsole
from mastermind_hw.simulator.store import SimulatorStoreOnDisk
from mastermind_hw.web import history_api
from tests.storage.matches import on_two_boards, store
from tests.web.consoles import companion_in, settings_with
from tests.web.visitors import get, get_json

BROKEN = "red red blue blue green"


@pytest.fixture(scope="module")
def console(tmp_path_factory):
    """A finished match, an abandoned one and one in play. Only the secret codes have pink in them."""
    folder = tmp_path_factory.mktemp("past")
    with Hands(SimulatedConsole(settings_with(), store=SimulatorStoreOnDisk(folder))) as hands:
        for code, then in ((BROKEN, "finish"), ("pink " * 5, "abandon"), ("pink " * 5, "stay")):
            hands.clear()
            hands.start(games=1)
            hands.code(code)
            hands.press("ok")
            for row, guess in enumerate(("red red red red red", BROKEN), start=1):
                hands.row(row, guess)
                hands.press("ok")
            if then != "stay":
                hands.hold("red+white")
    with companion_in(folder) as twin:
        yield twin


def test_the_history_comes_in_pages(console, monkeypatch):
    monkeypatch.setattr(history_api, "MATCHES_A_PAGE", 2)
    first, second = get_json(console, "/api/history"), get_json(console, "/api/history?before=2")
    assert [match["state"] for match in first["matches"]] == ["in-play", "abandoned"]
    assert (first["more"], second["more"], second["matches"][0]["scores"]) == (True, False, [2, 0])
    assert [player["won"] for player in get_json(console, "/api/players")["players"]] == [1, 0]


def test_a_finished_game_has_its_review(console):
    game = get_json(console, "/api/history/1/1")
    assert game["code"] == BROKEN.split()
    # Two reds for five red pegs: any two holes of five, and seven colours in each of the others.
    assert [row["review"]["codes_left"] for row in game["rows"]] == [10 * 7**3, 1]


@pytest.mark.parametrize("match", [2, 3])
def test_a_game_that_was_never_revealed_has_no_code_and_no_review(console, match):
    game, games = (
        get_json(console, f"/api/history/{match}/1"),
        get_json(console, f"/api/history/{match}")["games"],
    )
    assert "pink" not in str([game, games])
    assert [row["review"] for row in game["rows"]] == [None, None]
    assert get(console, "/api/review").status == 404


@pytest.mark.parametrize(
    ("path", "status"),
    [("/4", 404), ("/0", 404), ("/1/0", 404), ("/1/2", 404), ("?before=x", 400), ("?before=", 400)],
)
def test_what_the_history_lacks_is_said(console, path, status):
    assert get(console, f"/api/history{path}").status == status
    assert get_json(console, f"/api/history{path}")["error"]


def test_matches_on_another_board_keep_theirs(tmp_path):
    SimulatorStoreOnDisk(tmp_path).close()  # marks the folder as a simulator's
    store(tmp_path, [*on_two_boards(), [MatchClosed()]])
    with companion_in(tmp_path) as twin:
        matches, players = (
            get_json(twin, "/api/history")["matches"],
            get_json(twin, "/api/players")["players"],
        )
        game = get_json(twin, "/api/history/2/2")
    assert [match["terms"]["board"]["rows"] for match in matches] == [6, 6, 12]
    assert [player["board"]["holes"] for player in players] == [4, 4, 5, 5]
    assert (game["board"], game["outcome"]) == ({"holes": 4, "rows": 6}, "unbroken")
