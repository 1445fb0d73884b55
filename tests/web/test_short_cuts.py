import pytest

from mastermind_hw.app.page_hands import PageKey
from mastermind_hw.errors import BadInput
from mastermind_hw.settings.schema import Settings
from mastermind_hw.web import requests
from tests.controller.steps import CODE, MISS, go_to, lock, play
from tests.web.boards import FIVE_SENSORS, row_of, settings_of
from tests.web.lockstep import Lockstep

AT_ONCE = 0.05


def at_row_two(real=False, settings=None, **terms):
    console = Lockstep(real, settings)
    lock(console.hands, **terms)
    play(console.hands, MISS)
    return console


def take(console, name, then=AT_ONCE, **fields):
    console.ask("short-cut", name=name, then=then, **fields)
    return console.state()


def ask_in_one_step(console, *names):
    for name in names:
        console.desk.job_for(requests.parse(f'{{"do": "short-cut", "name": "{name}"}}'), name)()


@pytest.mark.parametrize("real", [False, True], ids=["simulated", "real"])
def test_each_acts_at_the_next_tick_and_the_state_lists_what_is_on_offer(real):
    console = at_row_two(real, hints="on")
    assert console.state()["short_cuts"] == ["pause", "hint", "take-back", "leave"]
    assert take(console, "pause")["short_cuts"] == ["resume", "take-back", "leave"]
    assert take(console, "resume")["notice"] is None
    assert take(console, "take-back")["row"] == 1
    assert take(console, "hint")["suggested"]
    assert take(console, "leave")["short_cuts"] == ["take-back"]
    assert take(console, "take-back")["short_cuts"] == ["pause", "take-back", "leave"]
    play(console.hands, CODE)
    assert console.state()["short_cuts"] == ["void", "leave"]
    assert take(console, "void")["scores"] == [0, 0]


def test_a_public_console_offers_none_and_says_why_but_a_calibration_can_be_given_up():
    console = at_row_two(True, Settings(public=True))
    assert console.state()["short_cuts"] == []
    with pytest.raises(BadInput, match="public console"):
        take(console, "leave")
    console.hands.hold("red+white")
    console.ask("calibrate")
    assert console.state()["short_cuts"] == ["give-up"]
    assert take(console, "give-up")["phase"] == "menu"


@pytest.mark.parametrize(
    ("name", "after"),
    [("pause", ("guess", 2)), ("take-back", ("guess", 1)), ("leave", ("menu", None)), ("hint", ("guess", 3))],
)
@pytest.mark.parametrize("released", [False, True], ids=["ok is down", "the row is being read"])
def test_a_press_of_ok_that_is_under_way_goes_on_only_after_a_hint(name, after, released):
    console = at_row_two(hints="on")
    console.hands.row(2, MISS)
    console.ask("down", buttons="ok", then=AT_ONCE)
    if released:
        console.ask("up", buttons="ok", then=AT_ONCE)
    assert console.state()["answering_ok"]
    take(console, name)
    console.ask("up", buttons="ok")
    state = console.state()
    assert (state["phase"], state["row"], state["answering_ok"]) == (*after, False)


def test_a_pause_with_two_seconds_left_saves_the_row():
    console = at_row_two(limit="10s")
    console.hands.wait(console.console.loop.view.status.time_left - 1.9)
    state = take(console, "pause", then=4)
    assert (state["row"], state["time_left"], state["clock_runs"]) == (2, 2, False)
    assert take(console, "resume", then=3)["keys"][1] is None


@pytest.mark.parametrize(
    ("name", "field", "value"), [("pause", "notice", "paused"), ("take-back", "phase", "guess")]
)
def test_what_two_pages_ask_for_at_once_is_done_once(name, field, value):
    console = at_row_two()
    ask_in_one_step(console, name, name)
    console.hands.wait(AT_ONCE)
    assert console.state()[field] == value


def test_the_later_of_two_that_cross_is_refused():
    console = at_row_two()
    with pytest.raises(BadInput, match="moved on"):
        ask_in_one_step(console, "leave", "take-back")
    console.hands.wait(AT_ONCE)
    with pytest.raises(BadInput, match="moved on"):
        take(console, "leave")
    ask_in_one_step(console, "take-back")
    with pytest.raises(BadInput, match="taken up again"):
        console.ask("start")


@pytest.mark.parametrize(
    "request_",
    [{"do": "short-cut", "name": "take-back"}, {"do": "put", "pegs": {"2.1": "red"}}, {"do": "clear"}],
    ids=lambda request: request["do"],
)
def test_what_was_meant_for_a_turn_that_has_passed_is_refused(request_):
    console = at_row_two()
    turn = console.state()["turn"]
    play(console.hands, MISS)
    for _ in ("in the next row", "and in the same row, come round again"):
        with pytest.raises(BadInput, match="moved on"):
            console.ask(**request_, turn=turn)
        take(console, "take-back", turn=console.state()["turn"])


def test_insisting_overrules_a_refusal_without_the_two_seconds_but_only_with_hands():
    console, companion = Lockstep(), Lockstep(real=True)
    for each in (console, companion):
        go_to(each.hands, "reveal")
        assert each.state()["insist"] is None
        each.hands.press("ok")
    assert (console.state()["insist"], console.state()["holds"][0]["buttons"]) == ("Go on anyway", "ok")
    assert take(console, "insist")["phase"] == "match-over"
    assert "insist" not in companion.state()["short_cuts"]
    with pytest.raises(BadInput, match="real console"):
        take(companion, "insist")


def test_only_the_page_that_sets_a_code_can_insist_on_an_empty_one():
    console, maker = Lockstep(), PageKey("maker")
    console.ask("start", choices={"rules": "two"})
    console.ask("put", maker, pegs={"code.1": "-"})
    console.ask("press", maker, buttons="ok")
    assert "insist" not in console.state()["short_cuts"]
    with pytest.raises(BadInput, match="another page"):
        take(console, "insist", who=PageKey("breaker"))
    assert take(console, "insist", who=maker, then=0.5)["phase"] == "guess"


@pytest.mark.parametrize("after", [0.05, 0.1, 0.15, 0.6], ids=lambda seconds: f"after {seconds} s")
@pytest.mark.parametrize(
    "request_", [{"do": "short-cut", "name": "give-up"}, {"do": "hold", "buttons": "red+white"}], ids=str
)
def test_a_calibration_can_be_given_up_while_the_hands_follow_it(request_, after):
    console = Lockstep()
    former = console.console.calibrations.in_use
    console.ask("calibrate", hole="3.2", then=AT_ONCE)
    console.ask("obey", then=after)
    console.ask(**request_, then=3)
    assert (console.state()["phase"], console.console.calibrations.in_use) == ("menu", former)
    assert "given up" in console.state()["verdict"]


@pytest.mark.parametrize("console", [{}, FIVE_SENSORS], ids=["full", "five sensors"])
def test_a_new_match_keeps_only_a_code_that_was_laid_for_it(console):
    console = Lockstep(settings=settings_of(console))
    console.ask("put", pegs=row_of("code", CODE))
    console.ask("start", then=1.5)
    console.ask("press", buttons="ok")
    assert console.state()["phase"] == "guess"
    take(console, "leave")
    console.ask("press", buttons="ok", then=1.5)
    assert (console.state()["phase"], console.console.world.holes.pegs) == ("code", {})
