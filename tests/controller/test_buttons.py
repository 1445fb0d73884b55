"""Every input in every phase, and every refusal."""

import pytest

from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.errors import BadInput
from mastermind_hw.settings.files import parse_settings
from mastermind_hw.simulator.scenario.actions import Hands
from tests.controller.steps import CODE, MISS, go_to, heard, lock, play

GESTURES = [f"{verb} {what}" for verb in ("press", "hold") for what in ("ok", "red", "white", "red+white")]
PAUSES = {"hold red": {"notice": "paused"}, "hold red+white": {"phase": "menu"}}
EFFECTS = {
    "menu": {"press ok": {"phase": "code"}, "hold ok": {"phase": "code"}},
    "code": PAUSES | {"press ok": {"notice": "empty-hole"}, "hold ok": {"notice": "empty-hole"}},
    "guess": PAUSES
    | {
        "press ok": {"notice": "empty-hole"},
        "hold ok": {"notice": "empty-hole"},
        "hold white": {"notice": "no-hints"},
    },
    "keys": PAUSES | {"press ok": {"notice": "all-empty"}, "hold ok": {"phase": "guess", "keys": [[0, 0]]}},
    "reveal": {
        "press ok": {"notice": "board-not-clear"},
        "hold ok": {"phase": "match-over"},
        "hold white": {"scores": [0, 0], "winner": None, "voided": True},
        "hold red+white": {"phase": "menu", "shield": "closed"},
    },
    "match-over": {name: {"phase": "menu"} for name in ("press ok", "hold ok", "hold red+white")},
}


def do(hands, gesture):
    verb, buttons = gesture.split()
    getattr(hands, verb)(buttons)


@pytest.mark.parametrize("gesture", GESTURES)
@pytest.mark.parametrize("phase", EFFECTS)
def test_every_input_is_defined_and_heard(console, phase, gesture):
    go_to(console, phase)
    before, effect = console.show(), EFFECTS[phase].get(gesture, {})
    assert heard(console, lambda: do(console, gesture))
    same = (
        {} if "phase" in effect else {field: before[field] for field in ("phase", "keys", "scores", "shield")}
    )
    console.expect(**{"notice": None} | same | effect)


def test_a_pause_answers_only_to_its_two_holds(console):
    lock(console)
    console.row(1, CODE)
    console.hold("red")
    for gesture in set(GESTURES) - set(PAUSES):
        do(console, gesture)
        console.expect(notice="paused", keys=[])
    console.hold("red+white")
    console.expect(phase="menu", notice=None)


def test_the_menu_wraps_and_starts_the_chosen_preset(console):
    console.press("red")
    console.expect(preset=len(console.console.settings.presets))
    console.press("white")
    console.press("white")
    console.press("ok")
    console.press("ok")
    console.expect(phase="code", notice="all-empty")


def test_refusals_come_in_their_order(console):
    lock(console)
    console.row(1, "red red - red red")
    console.put("1.2", "blue", half=True)
    console.break_sensor("1.1")
    for notice, hole, cure in (
        ("sensor-fault", "1.1", console.mend),
        ("unsure", "1.2", lambda: console.put("1.2", "blue")),
        ("empty-hole", "1.3", lambda: console.put("1.3", "red")),
    ):
        console.press("ok")
        console.wait("1m")
        console.expect(notice=notice, holes=[hole])
        cure()
        console.wait(4)
        console.expect(notice=None)
    console.press("ok")
    console.expect(keys=[[1, 1]])


def test_a_colour_outside_the_match_is_refused(console):
    console.start(colours=4)
    console.code("red orange yellow green blue")
    console.press("ok")
    console.expect(phase="code", notice="not-in-play", holes=["code.5"])


def test_keys_by_hand_wrap_and_are_checked(console):
    go_to(console, "keys")
    for _ in range(7):
        console.press("red")
    console.expect(counted=[1, 0])
    for _ in range(5):
        console.press("white")
    console.press("ok")
    console.expect(notice="impossible-keys", counted=[0, 0])


def test_the_board_must_be_clear_but_for_dead_sensors(console):
    go_to(console, "reveal")
    console.clear()
    console.put("code.2", "red")
    console.put("12.5", "red", half=True)
    console.put("4.4", "red")
    console.break_sensor("4.4")
    console.press("ok")
    console.expect(notice="board-not-clear", holes=["12.5", "code.1", "code.2", "code.3", "code.4", "code.5"])


def test_a_void_game_is_replayed_in_the_same_roles(console):
    go_to(console, "reveal")
    console.hold("white")
    console.expect(phase="reveal", shield="open", code=CODE.split())
    console.hold("ok")
    console.expect(phase="code", game=1, maker=1, scores=[0, 0], shield="closed")


@pytest.mark.parametrize("late", [0.0, 0.1, 0.2, 0.3])
def test_ok_waits_for_a_peg_that_is_just_going_in(console, late):
    lock(console)
    console.row(1, "red green blue pink -")
    for tick in range(30):
        if tick in (0, 3):
            console.world.push(Button.OK, tick == 0)
        if tick == round(late / 0.05):
            console.world.holes.put(Hole(1, 5), "yellow")
        console.console.tick()
        console.expect(notice=None)
    console.expect(keys=[[4, 0]])


def test_a_row_is_judged_as_it_stands_after_ok_went_down(console):
    lock(console)
    console.row(1, CODE)
    console.world.holes.put(Hole(1, 1), "yellow")
    console.press("ok")
    console.expect(keys=[[4, 0]])


def test_a_button_behind_a_waiting_ok_is_not_lost(console):
    lock(console, keys="hand")
    console.row(1, "red green blue pink -")
    for button in (Button.OK, Button.RED):
        for down in (True, False):
            console.world.push(button, down)
            console.console.tick()
    console.put("1.5", "yellow")
    console.expect(phase="keys", counted=[1, 0])


def test_a_double_press_does_not_play_the_first_peg_that_comes(console):
    lock(console, rules="two")
    for down in (True, False):
        console.world.push(Button.OK, down)
        console.wait(0.15)
    console.put("1.1", "red")
    console.expect(keys=[])


def test_changed_pegs_are_remarked_on_once(console):
    lock(console)
    play(console, MISS)
    assert heard(console, lambda: console.put("1.1", "red"))
    console.expect(notice="row-changed", holes=["1.1"])
    console.press("ok")
    console.expect(notice="empty-hole")
    assert not heard(console, lambda: console.put("2.1", "red"))
    console.expect(notice="row-changed")
    console.put("1.1", "red", half=True)
    console.expect(notice=None)
    console.take("code.4")
    console.expect(notice="code-changed", holes=[])
    console.break_sensor("code.4")
    console.expect(notice=None)


def test_a_reused_row_must_change_or_be_insisted_on(make_console):
    console = make_console(parse_settings(f"[sensors]\nrows = {[1] * 12}"))
    lock(console)
    play(console, MISS)
    console.press("ok")
    console.expect(notice="same-row", row=2)
    console.hold("ok")
    console.row(3, "- - - - -")
    console.expect(notice=None, row=3)
    play(console, MISS)
    console.expect(keys=[[0, 0]] * 3)


def test_game_rows_may_run_the_other_way(make_console):
    console = make_console(parse_settings(f"[sensors]\nrows = {list(range(12, 0, -1))}"))
    lock(console)
    console.put("1.2", "red")
    console.press("ok")
    console.expect(holes=["1.1", "1.3", "1.4", "1.5"])
    assert Hole(12, 2) in console.world.holes.pegs


def test_a_lifted_shield_is_noticed_and_driven_shut_for_the_next_game(make_console):
    console = make_console(parse_settings("[shield]\nswitch_pin = 25"))
    console.start()
    console.move_shield(up=True)
    console.expect(notice="shield-lifted", shield="open")
    console.code(CODE)
    console.press("ok")
    console.expect(notice=None, shield="closed")


def test_a_match_starts_only_from_the_menu(console):
    console.start()
    with pytest.raises(BadInput, match="only in the menu"):
        console.start()


@pytest.mark.parametrize("backend", ["sim", "pi", "bridge"])
def test_a_stuck_button_is_named_also_after_a_restart(backend):
    with Hands.at_console(parse_settings(f"sensors.rows = {[1] * 12}"), backend) as hands:
        go_to(hands, "guess")
        hands.break_button("white")
        hands.wait(11)
        hands.expect(notice="button-stuck", stuck_buttons=["white"])
        assert "white" in hands.show()["sentence"]
        hands.power_cut()
        hands.wait(13)
        hands.expect(stuck_buttons=["white"])
        hands.mend()
        hands.expect(notice=None, stuck_buttons=[], phase="guess")


def test_a_white_button_that_sticks_at_the_reveal_voids_nothing(console):
    go_to(console, "reveal")
    console.break_button("white")
    console.wait(12)
    console.mend()
    console.expect(phase="reveal", voided=False)


def test_a_pause_by_a_red_button_that_stuck_is_ended_with_ok(console):
    go_to(console, "guess")
    console.break_button("red")
    console.wait(12)
    console.expect(notice="paused", sentence="Paused; red is stuck, so press ok to go on.")
    console.press("ok")
    console.expect(phase="guess", notice=None, row=2)
