import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from mastermind_hw import score
from mastermind_hw.solver import STRATEGIES, Contradiction, advise, codes_left, next_guess
from mastermind_hw.solver.codes import code_space
from mastermind_hw.solver.stored import stored_guess
from mastermind_hw.solver.strategies import JUDGES
from tests.solver.whole_game import one_game, quick_total, rows_needed, total


@pytest.mark.parametrize(("strategy", "published"), [("knuth", (5801, 5)), ("most-parts", (5668, 6))])
def test_published_totals_for_four_holes_and_six_colours(strategy, published):
    player = partial(next_guess, symbols=6, holes=4, strategy=strategy)
    broken = rows_needed(player, 6, 4)
    assert (total(broken), max(broken)) == published == quick_total(player, 6, 4)


@pytest.mark.parametrize("strategy", ["entropy", "best"])
def test_the_other_strategies_are_as_good_as_published_entropy(strategy):
    guesses, worst = quick_total(partial(next_guess, symbols=6, holes=4, strategy=strategy), 6, 4)
    assert 5625 <= guesses <= 5722
    assert worst <= 6


def test_every_strategy_opens_the_two_games_as_the_published_totals_do():
    for strategy in STRATEGIES:
        assert next_guess([], strategy=strategy) == (0, 0, 1, 1, 2)
        assert next_guess([], symbols=9, strategy=strategy) == (0, 0, 1, 2, 3)


@pytest.mark.parametrize(("symbols", "holes"), [(6, 4), (4, 5), (9, 3), (3, 6)])
def test_no_short_cut_changes_the_choice(symbols, holes):
    space, chance = code_space(symbols, holes), random.Random(symbols)
    answers = np.stack([space.answers(space.code(guess), space.everything) for guess in space.everything])
    for _ in range(25):
        code, *guesses = (space.code(chance.randrange(space.size)) for _ in range(chance.randint(2, 4)))
        history = [(guess, score(code, guess)) for guess in guesses]
        left = answers[:, space.fitting(tuple(history))]
        sizes = np.stack([(left == space.answer(keys)).sum(1, dtype=np.uint16) for keys in space.all_keys])
        for strategy, judge in JUDGES.items():
            stored = strategy == "best" and stored_guess(space, tuple(history))
            plainly_best = stored or space.code(judge(left.shape[1])(sizes).argmin())
            assert next_guess(history, symbols=symbols, holes=holes, strategy=strategy) == plainly_best


@pytest.mark.parametrize(("symbols", "holes"), [(1, 1), (1, 8), (5, 1), (2, 8), (20, 2), (6, 6), (10, 4)])
def test_other_boards(symbols, holes):
    code = tuple(random.Random(1).choices(range(symbols), k=holes))
    history = one_game(partial(next_guess, symbols=symbols, holes=holes), code)
    assert history[-1] == (code, (holes, 0))
    assert next_guess(history, symbols=symbols, holes=holes) == code
    assert codes_left(history, symbols=symbols, holes=holes) == [code]


def test_lists_and_numpy_go_in_and_plain_integers_come_out():
    guess = next_guess(iter([[np.array([7, 7, 7, 3, 1]), np.array([1, 1])]]), symbols=np.int8(8))
    assert guess == next_guess([((7, 7, 7, 3, 1), (1, 1))])
    assert type(guess) is tuple
    assert {type(symbol) for symbol in guess} == {int}


def test_a_numpy_seed_is_the_same_seed():
    easy = partial(advise, [], symbols=8, level="easy")
    assert easy(seed=np.int64(3)) == easy(seed=3) != easy(seed=4)


@pytest.mark.slow
def test_another_process_gets_the_same_answers():
    history = [((7, 7, 7, 3, 1), (1, 1))]
    answers = [next_guess(history, strategy=strategy) for strategy in STRATEGIES]
    answers.append(advise(history, symbols=8, level="easy", seed=5))
    program = (
        f"from mastermind_hw.solver import *; h = {history};"
        "print([next_guess(h, strategy=s) for s in STRATEGIES]"
        " + [advise(h, symbols=8, level='easy', seed=5)])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "random"}
    assert (
        subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == f"{answers}\n"
    )


def test_threads_get_the_same_answers():
    histories = [[((0, 0, 0, 1, n), (1, 1)), ((n, 2, 3, 3, 4), (0, 2))] for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(next_guess, histories)) == [next_guess(history) for history in histories]


@pytest.mark.parametrize(
    ("history", "row"),
    [
        ([((0, 1, 2, 3, 4), (4, 1))], 1),
        ([((0, 1, 2, 3, 4), (5, 5))], 1),
        ([((0, 0, 0, 0, 0), (0, 1))], 1),
        ([((0, 0, 1, 1, 2), (0, 0)), ((0, 0, 0, 0, 0), (1, 0)), ((3, 3, 3, 3, 3), (1, 0))], 2),
        ([((n,) * 5, (0, 0)) for n in range(8)], 8),
    ],
)
def test_contradiction_names_the_first_row_that_leaves_no_code(history, row):
    with pytest.raises(Contradiction, match=f"after row {row}") as caught:
        next_guess(history)
    assert isinstance(caught.value, ValueError)
    assert caught.value.row == pickle.loads(pickle.dumps(caught.value)).row == row


@pytest.mark.parametrize(
    ("history", "options", "message"),
    [
        ([], {"strategy": "fast"}, "one of best, knuth, most-parts, entropy, not 'fast'"),
        ([], {"symbols": 0}, "symbols must be a whole number from 1 to 20"),
        ([], {"symbols": 8.0}, "symbols must be a whole number"),
        ([], {"holes": 10**9}, "holes must be a whole number from 1 to 8"),
        ([], {"symbols": 8, "holes": 7}, "2,097,152 codes; the limit is 1,000,000"),
        (None, {}, "history must be a list"),
        (np.array(3), {}, "history must be a list"),
        ({(0, 0, 1, 1, 2): (1, 1)}, {}, "history must be a list"),
        ([({4, 3, 2, 1, 0}, (1, 0))], {}, "row 1 must be"),
        ([((0, 1, 2, 3, 4), {2, 0})], {}, "row 1 must be"),
        ([(0, 0, 1, 1, 2)], {}, r"row 1 must be \(guess, \(red, white\)\)"),
        ([((0, 0, 1, 1, 2), None)], {}, "row 1 must be"),
        ([((0, 0, 1, 1), (0, 0))], {}, "row 1: the guess has 4 symbols"),
        ([((0, 0, 1, 1, 8), (0, 0))], {}, "row 1: a symbol must be a whole number from 0 to 7, not 8"),
        ([("00112", (0, 0))], {}, "row 1: a symbol must be"),
        ([((0, 0, 1, 1, 2), (0, -1))], {}, "row 1: white must be"),
    ],
)
def test_bad_arguments(history, options, message):
    with pytest.raises(ValueError, match=message):
        next_guess(history, **options)


@pytest.mark.slow
def test_the_solver_loads_only_when_used_and_numba_never():
    program = (
        "import sys, mastermind_hw.cli.commands.solve; from mastermind_hw.cli import mastermind;"
        "mastermind(['simulate', '-'], standalone_mode=False);"
        "assert 'mastermind_hw.solver' not in sys.modules;"
        "import mastermind_hw.solver as s; s.next_guess([((0, 0, 1, 1, 2), (1, 1))]);"
        "assert 'numba' not in sys.modules"
    )
    two_people = (
        "start\ncode red red red red red\npress ok\nrow 1 red red red red blue\npress ok\nexpect row=2\n"
    )
    subprocess.run([sys.executable, "-c", program], input=two_people, text=True, check=True)
