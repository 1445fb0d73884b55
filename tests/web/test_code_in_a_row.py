"""Consoles whose code is laid in row 1. Two that differ only in it must send the same, tick by tick."""

import pytest

from mastermind_hw.errors import BadInput
from mastermind_hw.settings.presets import DEFAULT_PRESETS
from mastermind_hw.simulator.store import SimulatorStoreOnDisk
from tests.web.boards import CODE_IN_A_FULL_BOARD, FIVE_SENSORS, row_of, settings_of
from tests.web.lockstep import Lockstep

CODE, OTHER, GAPPY = "blue yellow pink red green", "orange orange green white red", "- - orange - -"
GUESS = "purple purple purple purple purple"  # which tells none of them apart
HIDDEN, EMPTY = ["?hidden"] * 5, ["-"] * 5
WITHHELD = {"seen": "?hidden", "counts": None, "sureness": None}
BOTH_BOARDS = pytest.mark.parametrize("board", [FIVE_SENSORS, CODE_IN_A_FULL_BOARD], ids=["five", "sixty"])


def locked(code, board=FIVE_SENSORS, **more):
    console = Lockstep(settings=settings_of(board), **more)
    console.ask("start", choices={"rules": "two"})
    console.ask("put", pegs=row_of(1, code))
    assert console.state()["pegs"][0] == code.split()
    console.ask("press", buttons="ok")
    del console.pictures[: [picture.view.status.phase for picture in console.pictures].index("guess")]
    return console


def sent(console, counts=True, sureness=True):
    """Each peg draws on the simulator's chance, so after fewer of them the noise in the counts is other."""

    def readings(picture):
        read = console.readings(picture)
        if not sureness:
            read = {hole: each | {"sureness": None} for hole, each in read.items()}
        return read if counts else {hole: (each["seen"], bool(each["counts"])) for hole, each in read.items()}

    return [(console.state(picture), readings(picture)) for picture in console.pictures]


def assert_alike(story, sureness=True):
    first, other, gappy = map(story, (CODE, OTHER, GAPPY))
    assert sent(first, sureness=sureness) == sent(other, sureness=sureness)
    assert sent(first, counts=False) == sent(gappy, counts=False)


def play_a_row(console):
    console.ask("put", pegs=row_of(1, GUESS))
    assert console.readings()["1.1"] == WITHHELD | {"seen": "purple"}
    console.ask("press", buttons="ok")
    assert console.state()["keys"] == [[0, 0]]


@BOTH_BOARDS
def test_the_simulator_tells_nothing_from_the_lock_on(board):
    def story(code):
        console = locked(code, board)
        console.ask("press", buttons="ok")
        console.ask("hold", buttons="red", then=2.5)
        console.ask("power-cut")
        state = console.state()
        assert (state["notice"], state["moving_code"], state["pegs"][0]) == ("paused", True, HIDDEN)
        console.ask("hold", buttons="red", then=2.5)
        console.ask("move-code")
        state = console.state()
        assert (state["moving_code"], state["pegs"][0], state["pegs"][12]) == (False, EMPTY, HIDDEN)
        play_a_row(console)
        return console

    assert_alike(story)


@BOTH_BOARDS
def test_the_companion_tells_nothing_at_any_time(board):
    def story(code):
        console = Lockstep(real=True, settings=settings_of(board))
        hands = console.hands
        hands.row(1, code)  # early, in the menu
        hands.start(rules="two")
        del console.pictures[: [picture.view.status.phase for picture in console.pictures].index("code")]
        hands.put("1.3", code.split()[2], half=True)
        hands.wait(1)
        hands.row(1, code)
        hands.press("ok")
        hands.power_cut()
        hands.expect(notice="move-the-code")
        for _, readings in sent(console):
            assert readings["1.1"] == WITHHELD
            assert not any(read["counts"] for read in readings.values())
        return console

    first, other, gappy = map(story, (CODE, OTHER, GAPPY))
    # How soon a row is found empty depends on how many pegs left it at once, so this one goes no further.
    assert sent(first) == sent(gappy)
    for console in (first, other):
        console.hands.clear()
        console.hands.row(1, GUESS)
        assert console.state()["pegs"][0] == GUESS.split()
        assert console.readings()["1.1"] == WITHHELD | {"seen": "purple"}
        console.hands.press("ok")
        console.hands.expect(keys=[[0, 0]])
    assert sent(first) == sent(other)


@pytest.mark.parametrize(
    "then",
    [
        {"do": "clear"},
        {"do": "put", "pegs": {"1.3": "-"}},
        {"do": "calibrate"},
        {"do": "start"},
        {"do": "start", "choices": {"players": ["computer", "human"]}},
    ],
    ids=["cleared", "probed", "calibrating", "a person's code", "the computer's code"],
)
def test_an_abandoned_code_leaves_the_row_unseen(then):
    def story(code):
        console = locked(code)
        console.ask("hold", buttons="red+white", then=2.5)
        assert (console.state()["phase"], console.state()["pegs"][0]) == ("menu", HIDDEN)
        console.ask(**then, then=1.5)
        assert (console.state()["pegs"][0], console.console.world.holes.pegs) == (EMPTY, {})
        return console

    # The sensing has learnt from the code's pegs. That is harmless once a new match has ended the old.
    assert_alike(story, sureness=then["do"] != "start")


@pytest.mark.parametrize("finished", [False, True], ids=["given up", "finished"])
def test_a_calibration_puts_a_code_that_has_yet_to_move_back_unseen(finished):
    def story(code):
        console = locked(code)
        console.ask("hold", buttons="ok+white", then=3.5)
        assert console.state()["calibration"]
        if finished:
            console.obey()
        else:
            console.ask("hold", buttons="red+white", then=3)
        assert console.state()["pegs"][0] == HIDDEN
        console.ask("move-code")
        play_a_row(console)
        return console

    assert sent(story(CODE)) == sent(story(OTHER))


def test_sureness_is_withheld_from_the_lock_to_the_reveal():
    console = locked(CODE)
    console.ask("move-code")
    console.ask("put", pegs=row_of(1, CODE))
    assert console.readings()["1.1"]["sureness"] is None
    console.ask("press", buttons="ok")
    assert console.readings()["1.1"]["sureness"] > 0


def test_a_guess_goes_back_into_the_row_after_a_calibration():
    console = locked(CODE)
    console.ask("move-code")
    console.ask("put", pegs=row_of(1, GUESS))
    console.ask("hold", buttons="ok+white", then=2.5)
    assert console.state()["pegs"][0] == EMPTY
    console.ask("hold", buttons="red+white", then=2.5)
    assert console.state()["pegs"][0] == GUESS.split()


@pytest.mark.parametrize("abandoned", [False, True], ids=["locked", "abandoned"])
def test_the_code_is_still_hidden_in_the_next_run(tmp_path, abandoned):
    console = locked(CODE, store=SimulatorStoreOnDisk(tmp_path))
    if abandoned:
        console.ask("hold", buttons="red+white", then=2.5)
    console.console.close()
    console = Lockstep(settings=settings_of(FIVE_SENSORS), store=SimulatorStoreOnDisk(tmp_path))
    with console.console:
        console.hands.wait(1)
        assert len(console.console.world.holes.pegs) == 5
    for state, readings in sent(console):
        assert (state["pegs"][0], list(readings.values())) == (HIDDEN, [WITHHELD] * 5)


@pytest.mark.parametrize(
    "asked",
    [
        {"do": "put", "pegs": {"1.1": "-"}},
        {"do": "put", "pegs": {"7.1": "red"}},
        {"do": "put", "pegs": {"code.1": "red"}},
    ],
    ids=str,
)
def test_a_locked_code_cannot_be_probed_until_it_has_left(asked):
    console = locked(GAPPY)
    with pytest.raises(BadInput, match="behind the shield first"):
        console.ask(**asked)
    console.ask("clear")
    assert len(console.console.world.holes.pegs) == 1
    console.ask("move-code")
    if "code.1" in asked.get("pegs", ()):
        with pytest.raises(BadInput, match="until the reveal"):
            console.ask(**asked)
    else:
        console.ask(**asked, then=0.1)


def test_only_a_locked_code_in_a_row_can_be_moved():
    with pytest.raises(BadInput, match="No locked code"):
        Lockstep(settings=settings_of(FIVE_SENSORS)).ask("move-code")
    with pytest.raises(BadInput, match="under the shield"):
        Lockstep().ask("move-code")


def test_a_peg_in_a_dead_hole_is_not_left_in_sight_when_the_row_opens():
    console = locked(GAPPY)
    console.hands.break_sensor("1.3")
    console.ask("press", buttons="ok")
    assert "ok" in [hold["buttons"] for hold in console.state()["holds"]]
    console.hands.hold("ok")
    console.hands.wait(3)
    assert (console.state()["moving_code"], console.state()["pegs"][0]) == (False, EMPTY)
    assert not any("orange" in state["pegs"][0] or read["1.3"]["counts"] for state, read in sent(console))


@pytest.mark.parametrize("how", ["dead", "frozen"])
def test_a_real_sensor_that_fails_under_the_code_keeps_its_last_counts_to_itself(how):
    console = Lockstep(real=True, settings=settings_of(FIVE_SENSORS))
    console.hands.start()
    console.hands.row(1, CODE)
    console.hands.press("ok")
    console.hands.break_sensor("1.2", how)
    console.hands.clear()
    console.hands.wait(15)
    if how == "frozen":  # it still reads a peg, so the players must say that the code has gone
        console.hands.hold("ok")
    assert not console.state()["moving_code"]
    console.hands.put("1.1", "red")
    assert console.readings()["1.1"]["seen"] == "red"
    assert not any(
        read["1.2"]["counts"] or read["1.2"]["seen"] == "yellow"
        for state, read in sent(console)
        if state["game"]
    )


@pytest.mark.parametrize("real", [False, True], ids=["simulated", "real"])
def test_the_reveal_shows_the_code_behind_the_shield(real):
    console = Lockstep(real, settings_of(FIVE_SENSORS))
    console.hands.start(players=["computer", "human"], keys="auto")
    assert console.state()["pegs"][12] == HIDDEN
    code = list(console.console.loop._controller.play.match.game.code)
    console.hands.row(1, code)
    console.hands.press("ok")
    state = console.state()
    assert (state["pegs"][12], state["played"], state["opening"]) == (code, [code], None)
    assert state["pegs"][0] == code


@pytest.mark.parametrize("preset", DEFAULT_PRESETS, ids=lambda preset: preset.name)
def test_every_kind_of_match_is_played_from_the_page(preset):
    console = Lockstep(settings=settings_of(FIVE_SENSORS))
    console.ask("start", choices=preset.model_dump(mode="json", exclude={"name"}) | {"level": "easy"})
    if console.state()["phase"] == "code":
        console.ask("put", pegs=row_of(1, "red red red red red"))
        console.ask("press", buttons="ok")
        console.ask("move-code")
    code = " ".join(console.console.loop._controller.play.match.game.code)
    for _ in range(12):
        if (state := console.state())["phase"] == "guess":
            console.ask("put", pegs=state["wanted"] or row_of(state["row"], code), then=0.5)
            console.ask("press", buttons="ok", then=0.5)
    if state["phase"] == "keys":
        for button in ["red"] * 5 + ["ok"]:
            console.ask("press", buttons=button, then=0.3)
    assert console.state()["pegs"][12] == code.split()
