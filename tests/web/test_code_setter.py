"""Two pages at one simulated console. What one is sent must not depend on the code that the other sets."""

import asyncio

import pytest

from mastermind_hw.app.page_hands import PageKey
from mastermind_hw.errors import BadInput
from tests.web.boards import FIVE_SENSORS, row_of, settings_of
from tests.web.consoles import twin_in
from tests.web.lockstep import Lockstep
from tests.web.visitors import get, get_json, next_of, visiting

MAKER, BREAKER, NEW_TAB = PageKey("maker"), PageKey("breaker"), PageKey("new tab")
CODE, OTHER, GAPPY = "blue yellow pink red green", "orange orange green white red", "- - orange - -"
HIDDEN, EMPTY = ["?hidden"] * 5, ["-"] * 5
STARTER = {"sensors": {"rows": [1] * 12}}
BOTH_PLACES = pytest.mark.parametrize("board", [STARTER, FIVE_SENSORS], ids=["shield", "row"])


class Table(Lockstep):
    def __init__(self, board=STARTER, start=True):
        super().__init__(settings=settings_of(board))
        self.row, self.place = ("code", 12) if board is STARTER else (1, 0)
        if start:
            self.ask("start", choices={"rules": "two"}, then=0.2)

    def lay(self, who, code, **more):
        self.ask("put", who, pegs=row_of(self.row, code), then=0.5, **more)

    def seen_by(self, who):
        return self.state(self.picture(who))["pegs"][self.place]

    def sent_to(self, who):
        """Each peg draws on the simulator's chance, so the noise in the counts depends on how many."""
        pictures = [step.to(who) for step in self.steps]
        readings = (
            [(r["seen"], bool(r["counts"])) for r in self.readings(each).values()] for each in pictures
        )
        return list(zip(map(self.state, pictures), readings, strict=True))


@BOTH_PLACES
def test_the_other_page_is_sent_the_same_whatever_is_laid_refused_locked_and_unlocked(board):
    def story(code):
        table = Table(board)
        table.lay(MAKER, code, half=True)
        table.ask("press", MAKER, buttons="ok")
        table.lay(MAKER, code)
        assert (table.seen_by(MAKER), table.seen_by(BREAKER)) == (code.split(), HIDDEN)
        table.ask("press", MAKER, buttons="ok", then=0.5)
        assert table.seen_by(MAKER) == HIDDEN
        table.ask("short-cut", BREAKER, name="take-back", then=0.5)
        assert table.seen_by(MAKER) == code.split()
        table.ask("power-cut", then=0.5)
        table.ask("short-cut", BREAKER, name="leave", then=0.3)
        assert any(state["notice"] == "unsure" for state, _ in table.sent_to(MAKER))
        return table.sent_to(BREAKER)

    assert story(CODE) == story(GAPPY)


@BOTH_PLACES
def test_an_empty_code_is_not_told_by_its_refusal_or_by_clearing(board):
    table = Table(board)
    table.lay(MAKER, CODE)
    before = table.state(table.picture(BREAKER))
    table.ask("clear", MAKER, then=0.5)
    table.ask("down", MAKER, buttons="ok", then=0.2)
    table.ask("up", MAKER, buttons="ok", then=0.3)
    assert table.state(table.picture(MAKER))["notice"] == "all-empty"
    for state, _ in table.sent_to(BREAKER)[-20:]:
        assert state | {"leds": None} == before | {"leds": None}


@BOTH_PLACES
@pytest.mark.parametrize("whole", [False, True], ids=["cleared", "replaced"])
def test_another_page_can_only_begin_afresh_and_learns_nothing(board, whole):
    def story(code):
        table = Table(board)
        table.lay(MAKER, code)
        for request in ({"do": "put", "pegs": {f"{table.row}.1": "red"}}, {"do": "down", "buttons": "ok"}):
            with pytest.raises(BadInput, match="being set on another page"):
                table.ask(who=NEW_TAB, **request)
        if not whole:
            table.ask("clear", NEW_TAB, then=0.2)
            assert table.seen_by(NEW_TAB) == EMPTY
        table.lay(NEW_TAB, CODE)
        table.hands.wait(1)
        assert (table.seen_by(NEW_TAB), table.seen_by(MAKER)) == (CODE.split(), HIDDEN)
        return table.sent_to(NEW_TAB)

    assert story(CODE) == story(GAPPY)


def test_clients_without_a_key_may_lay_a_peg_each_and_see_their_own():
    table = Table()
    table.ask("put", "first socket", pegs={"code.1": "red"}, then=0.1)
    table.ask("put", "second socket", pegs={"code.2": "blue"}, then=0.5)
    assert table.seen_by("second socket") == ["?hidden", "blue", *HIDDEN[2:]]
    table.ask("press", "third socket", buttons="ok", then=0.5)
    assert table.console.loop._controller.play.match.game.code == ("red", "blue", "-", "-", "-")


@BOTH_PLACES
def test_a_code_that_is_laid_early_is_as_secret(board):
    def story(code):
        table = Table(board, start=False)
        table.lay(MAKER, code)
        table.ask("start", BREAKER, choices={"rules": "two"}, then=0.5)
        assert table.seen_by(MAKER) == code.split()
        table.ask("hold", BREAKER, buttons="ok+white", then=3.5)
        assert table.state()["calibration"]
        table.ask("short-cut", BREAKER, name="give-up", then=1.5)
        assert table.seen_by(MAKER) == code.split()
        return table.sent_to(BREAKER)

    assert story(CODE) == story(OTHER)


def test_a_new_match_keeps_apart_what_two_pages_have_laid_early():
    table = Table(start=False)
    table.lay(MAKER, CODE)
    table.ask("put", BREAKER, pegs={"code.1": "red"}, then=0.1)
    table.ask("start", BREAKER, then=0.2)
    assert (table.seen_by(BREAKER), table.seen_by(MAKER)) == (["red", *EMPTY[1:]], HIDDEN)


def test_a_code_that_was_left_half_set_is_nobodys_in_the_next_match():
    table = Table()
    table.lay(MAKER, GAPPY)
    table.ask("short-cut", MAKER, name="leave", then=0.1)
    table.ask("start", BREAKER, then=0.1)
    table.ask("put", BREAKER, pegs={"code.1": "red"}, then=0.1)
    assert table.seen_by(BREAKER) == ["red", *EMPTY[1:]]


def test_a_code_that_was_left_half_set_goes_back_to_its_page_with_the_match():
    table = Table()
    table.lay(MAKER, GAPPY)
    table.ask("short-cut", MAKER, name="leave", then=0.1)
    table.ask("short-cut", BREAKER, name="take-back", then=0.1)
    assert (table.seen_by(MAKER), table.seen_by(BREAKER)) == (GAPPY.split(), HIDDEN)


def test_a_next_code_that_is_laid_in_the_reveal_is_not_shown_or_pointed_at():
    table = Table()
    table.lay(MAKER, CODE)
    table.ask("press", MAKER, buttons="ok", then=0.5)
    table.ask("put", BREAKER, pegs=row_of(1, CODE), then=0.5)
    table.ask("press", BREAKER, buttons="ok")
    table.ask("clear", then=0.1)
    table.lay(BREAKER, GAPPY)
    table.ask("press", MAKER, buttons="ok")
    state = table.state(table.picture(MAKER))
    assert (state["pegs"][12], state["holes"]) == (HIDDEN, list(row_of("code", GAPPY)))
    table.ask("put", MAKER, pegs={"code.1": "red"}, then=0.2)
    assert table.seen_by(MAKER) == ["red", *HIDDEN[1:]]


def test_leaving_and_coming_back_is_no_way_to_probe_a_locked_code():
    def story(code):
        table = Table()
        table.lay(MAKER, code)
        table.ask("press", MAKER, buttons="ok", then=0.5)
        table.ask("short-cut", BREAKER, name="leave", then=0.1)
        table.ask("put", BREAKER, pegs={"code.1": "blue"})
        table.ask("short-cut", BREAKER, name="take-back", then=3)
        table.ask("short-cut", BREAKER, name="take-back", then=0.2)
        assert (table.state()["phase"], table.seen_by(BREAKER)) == ("code", HIDDEN)
        return [state for state, _ in table.sent_to(BREAKER)]

    assert story(CODE) == story(OTHER)


def test_a_socket_without_a_key_sees_its_own_code_and_nobody_else_does(tmp_path):
    async def visit(twin):
        async with visiting(twin) as connect:
            own, other = await connect(), await connect()
            await own.send_json({"do": "start", "id": 1})
            await next_of(own, "answer")
            await own.send_json({"do": "put", "pegs": row_of("code", CODE)})
            assert (await next_of(own, "state", setter="this"))["pegs"][12] == CODE.split()
            assert (await next_of(other, "state", setter="another"))["pegs"][12] == HIDDEN

    with twin_in(tmp_path) as twin:
        asyncio.run(visit(twin))
        assert get_json(twin, "/api/state")["pegs"][12] == HIDDEN
        assert get(twin, "/socket?page=short").status == 400
