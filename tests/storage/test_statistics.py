from dataclasses import replace

from mastermind_hw.rules import events as ev
from mastermind_hw.storage.journal.history import History
from tests.storage.matches import MISS, TERMS, moves, store


def players_after(folder, *matches):
    store(folder, [batch for match in matches for batch in match])
    return History(folder).players()


def test_a_person_is_one_row_however_the_name_was_typed(tmp_path):
    spellings = (("ann", "Zo\u00eb"), ("ZOE\u0308", "Ann"), ("Sam", "sam"))
    players = players_after(tmp_path, *(moves(replace(TERMS, names=names)) for names in spellings))
    assert {(each.name, each.matches, each.won) for each in players} == {
        ("Ann", 2, 1),
        ("ZOE\u0308", 2, 1),
        ("Sam", 1, 1),
    }


def test_each_level_of_the_computer_has_a_row_and_a_codemaker_has_no_level(tmp_path):
    against = replace(TERMS, names=("Ada", "Computer"), computers=(2,))
    solo = replace(TERMS, names=("Computer", "Ada"), computers=(1,), roles="fixed", games=1)
    kinds = (against, replace(against, level="easy"), solo, replace(solo, level="easy"))
    players = players_after(tmp_path, *(moves(terms) for terms in kinds))
    assert {(each.name, each.level, each.matches) for each in players} == {
        ("Ada", None, 4),
        ("Computer", "hard", 1),
        ("Computer", "easy", 1),
        ("Computer", None, 2),
    }


def test_the_best_is_of_games_with_every_colour_and_no_hint(tmp_path):
    junior = moves(replace(TERMS, colours=("red", "blue", "pink", "purple")), rows=(1, 1))
    mixed = moves(replace(TERMS, games=3), rows=(2, 7, 4))  # Bo breaks the first and the last
    mixed.insert(2, [ev.GuessSuggested(MISS, 32768, hint=True)])
    players = players_after(tmp_path, junior, moves(rows=(6, 5)), mixed)
    assert {(each.name, each.fewest_rows, each.best_rows, each.best_colours) for each in players} == {
        ("Ada", 1, 5, 8),
        ("Bo", 1, 4, 8),
    }
