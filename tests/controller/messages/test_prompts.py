import pytest

CODE, MISS = "red red red red red", "blue blue blue blue blue"


def play(hands, *rows):
    hands.code(CODE)
    hands.press("ok")
    for row, pegs in enumerate(rows, start=1):
        hands.row(row, pegs)
        hands.press("ok")


def test_whatever_changes_the_score_is_said(console):
    console.start()
    play(console, MISS, CODE)
    assert "broke the code in 2 rows. Player 1 gets 2 points." in console.show()["sentence"]
    console.hold("white")
    assert "void, so it earns nothing and is replayed. Clear" in console.show()["sentence"]


@pytest.mark.parametrize(
    ("rows", "words"),
    [((CODE,), "1 row. The round is tied."), ((MISS, CODE), "Player 2 gets 1 point.")],
)
def test_the_end_of_a_round_is_said(console, rows, words):
    console.start(scoring="games")
    play(console, CODE)
    assert "in 1 row. Clear" in console.show()["sentence"]
    console.clear()
    console.press("ok")
    play(console, *rows)
    assert words in console.show()["sentence"]


def test_the_last_row_is_said_to_have_run_out_of_time(console):
    console.start(limit="1s")
    play(console)
    console.wait(15)
    told = "Row 12 ran out of time. Player 1's code stands unbroken. Player 1 gets 13 points."
    assert console.show()["sentence"].startswith(told)


def test_with_fixed_roles_no_points_are_told(console):
    console.start(roles="fixed", games=1)
    play(console, MISS, CODE)
    console.expect('sentence!~point said!~point said~"Player 1 has 0 games, and Player 2 has 1"')
