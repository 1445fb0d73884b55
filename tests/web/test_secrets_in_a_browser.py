"""What each of several pages may see, and who is let in."""

import json
import re

import pytest
from playwright.sync_api import expect

from mastermind_hw.board.inputs import Button
from mastermind_hw.web import limits
from mastermind_hw.web.url import token_in
from tests.web.chromium import PHONE, Visitor
from tests.web.consoles import ON_THE_NETWORK, settings_with, twin_in
from tests.web.visitors import get_json

HIDDEN = "?hidden " * 5
# Neither the other's code nor any guess before the last has these colours, so any mention of one is a leak.
ANNS, BOS = "pink purple pink pink purple", "orange yellow yellow orange orange"


@pytest.fixture
def second(browser):
    visitor = Visitor(browser, **PHONE)
    yield visitor
    visitor.context.close()
    assert visitor.errors == []


def hold(twin, *buttons):
    for down, seconds in ((True, 2.2), (False, 0.2)):
        twin.pacer.call(lambda down=down: [twin.console.world.push(button, down) for button in buttons])
        twin.time.let_pass(seconds)


def mentions(code, traffic):
    """The lists of all colours say nothing; neither do the page's own files, which never change."""
    said = (
        json.dumps(item) if isinstance(item, dict) else item.text()
        for item in traffic
        if (item["type"] != "hello" if isinstance(item, dict) else "/api/" in item.url)
    )
    colours = re.compile("|".join(code.split()))
    return [text for text in said if colours.search(re.sub(r'"colours": \[.*?\]', "", text))]


def counts_of_the_code(traffic):
    readings = [item["holes"] for item in traffic if isinstance(item, dict) and item["type"] == "readings"]
    assert readings
    return [read for holes in readings for hole, read in holes.items() if "code" in hole and read["counts"]]


def test_two_pages_play_a_match_and_neither_is_sent_the_others_code(twin, visitor, second):
    visitor.open(twin)
    second.open(twin)
    for each in (visitor, second):
        each.page.get_by_role("tab", name="Workshop").dispatch_event("click")
    visitor.ok()
    for maker, breaker, code in ((visitor, second, ANNS), (second, visitor, BOS)):
        maker.reads("set a code")
        breaker.reads("set a code")
        since = len(breaker.traffic)
        first, *rest = code.split()
        maker.click_pegs(first)
        breaker.sees("code", HIDDEN)
        touched = len(breaker.traffic)
        breaker.click_pegs("red")
        breaker.was_told("being set on another page")
        reloaded = len(maker.traffic)
        maker.page.reload()
        maker.sees("code", f"{first} - - - -")
        maker.click_pegs(" ".join(rest))
        maker.sees("code", code)
        expect(maker.page.get_by_label("Reading of code.1: hidden")).to_be_attached()
        expect(breaker.page.get_by_label("Reading of code.1: hidden")).to_be_attached()
        assert get_json(twin, "/api/state")["pegs"][12] == HIDDEN.split()
        maker.ok()
        breaker.reads("fill row 1")
        breaker.click_pegs("red green blue white white")
        breaker.ok()
        breaker.reads("fill row 2")
        assert mentions(code, maker.traffic[reloaded:]), "the check must be able to see a code"
        assert mentions(code, breaker.traffic[since if code == BOS else 0 :]) == []
        assert counts_of_the_code(breaker.traffic[touched:]) == []
        breaker.click_pegs(code)
        breaker.ok()
        breaker.sees("code", code)
        breaker.button("Clear the board").click()
        maker.sees("code", "- - - - -")
        maker.draws_breath()
        maker.ok()
    visitor.reads("The match is a draw. Player 1 has 2 points, and Player 2 has 2.")
    second.reads("The match is a draw. Player 1 has 2 points, and Player 2 has 2.")


def test_old_pegs_are_never_called_the_code(twin, visitor):
    visitor.open(twin)
    visitor.keys("Enter")
    visitor.reads("set a code")
    visitor.keys("7 6 7 7 6 Enter")
    visitor.reads("fill row 1")
    hold(twin, Button.RED, Button.WHITE)
    visitor.reads("Press ok")
    visitor.elsewhere("start", choices={"players": ["computer", "human"], "limit": "1s"})
    twin.time.let_pass(14)
    visitor.reads("Review", "#latest-review")
    state = get_json(twin, "/api/state")
    assert state["code"] != ANNS.split()
    assert set(state["pegs"][12]) <= {"-", "?hidden"}
    visitor.elsewhere("clear")
    visitor.reads("The code", "#hood-words")
    outlines = visitor.page.locator(".row.code .outline")
    assert outlines.evaluate_all("pegs => pegs.map((peg) => peg.dataset.look)") == state["code"]


def test_a_pause_hides_the_keys_from_a_screen_reader_too(twin, visitor):
    visitor.open(twin)
    visitor.keys("Enter")
    for sentence, keys in (("set a code", "1 2 3 4 5"), ("fill row 1", "1 3 2 8 8")):
        visitor.reads(sentence)
        visitor.keys(f"{keys} Enter")
    visitor.reads("fill row 2")
    board = visitor.page.locator("#board")
    assert "1 red, 2 white" in board.aria_snapshot()
    hold(twin, Button.RED)
    visitor.reads("Paused")
    assert "1 red, 2 white" not in board.aria_snapshot()


def test_a_new_token_shuts_an_open_page_out_at_once_and_says_so_legibly(tmp_path, second, monkeypatch):
    monkeypatch.setattr(limits, "TOKEN_CHECKED_EVERY", 0.05, raising=False)
    with twin_in(tmp_path, settings_with(ON_THE_NETWORK)) as twin:
        second.open(twin)
        token = token_in(tmp_path, renew=True)
        expect(second.page.get_by_role("heading", name="This console needs its link")).to_be_visible()
        size = "[innerWidth, getComputedStyle(document.querySelector('p')).fontSize]"
        assert second.page.evaluate(size) == [360, "18px"]
        second.page.goto(f"{twin.page.address}?token={token}")
        second.reads("Press ok")
        second.page.goto("about:blank")
    second.errors[:] = [error for error in second.errors if not re.search("401|Authentication", error)]
