import pytest
from click.testing import CliRunner

from mastermind_hw.solver import next_guess
from mastermind_hw.solver.codes import code_space
from mastermind_hw.solver.search.__main__ import search
from mastermind_hw.solver.stored import GAMES, ROOT, StoredGame, guesses_along, load_tree, tree_file
from tests.solver.whole_game import quick_total, rows_needed, total

pytestmark = pytest.mark.slow

pytest.importorskip("numba", reason='the search needs the extra "search"')


@pytest.fixture
def run_small_search(monkeypatch, tmp_path):
    """The real command, on a game of four colours."""

    def run(most_rows, *options):
        with monkeypatch.context() as patch:
            patch.setitem(GAMES, "one", StoredGame("one", (0, 0, 1, 1, 2), most_rows, symbols=4))
            return CliRunner().invoke(search, ["one", "--folder", str(tmp_path), *options])

    return run


def replayed(folder, game="one", symbols=4):
    space, tree = code_space(symbols, GAMES[game].holes), load_tree(tree_file(GAMES[game], folder))

    def guess_after(history):
        line = guesses_along(tree, (keys for _, keys in history))
        return space.code(line[-1] if line else space.fitting(tuple(history))[0])

    broken = rows_needed(guess_after, symbols, space.holes)
    return total(broken), max(broken)


def test_looking_ahead_beats_the_live_search_and_shows_progress(run_small_search, tmp_path):
    result = run_small_search(5)
    guesses, worst = replayed(tmp_path)
    assert result.exit_code == 0
    assert guesses < quick_total(lambda history: next_guess(history, symbols=4), 4)[0]
    assert worst <= 5
    assert result.output.splitlines()[-1].startswith("100%")
    assert f"{guesses:,} guesses, saved" in result.output


def test_a_rerun_keeps_what_is_better_and_improves_the_rest(run_small_search, tmp_path):
    run_small_search(5, "--effort", "1")
    rough = replayed(tmp_path)
    run_small_search(5, "--effort", "3")
    fine = replayed(tmp_path)
    assert fine < rough
    assert "saved" not in run_small_search(5, "--effort", "1").output
    assert replayed(tmp_path) == fine


def test_rows_before_from_row_are_kept(run_small_search, tmp_path):
    def first_two_rows():
        tree = load_tree(tree_file(GAMES["one"], tmp_path))
        return {path: guess for path, guess in tree.items() if path < ROOT * 36**2}

    run_small_search(5, "--effort", "1")
    before = first_two_rows()
    run_small_search(5, "--effort", "3", "--from-row", "3")
    assert first_two_rows() == before


def test_too_few_rows_save_nothing(run_small_search, tmp_path):
    result = run_small_search(3, "--effort", "1")
    assert result.exit_code == 1
    assert "found no tree within 3 rows" in result.output
    assert list(tmp_path.iterdir()) == []


def test_trying_every_guess_finds_what_the_race_misses(tmp_path):
    command = ["4-of-5", "--folder", str(tmp_path)]
    CliRunner().invoke(search, command)
    assert replayed(tmp_path, "4-of-5", 5)[0] > 2463
    CliRunner().invoke(search, [*command, "--exhaustive"])
    assert replayed(tmp_path, "4-of-5", 5) == (2463, 5)
