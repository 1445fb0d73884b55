import pytest

from mastermind_hw.errors import BadInput
from tests.web.lockstep import Lockstep

CODE = "blue yellow pink red green"
WITHHELD = [{"seen": "?hidden", "counts": None, "sureness": None}] * 5
HIDDEN = ["?hidden"] * 5


def all_that_is_sent(real, rules, code):
    """Tick by tick, from when the code becomes a secret to after its match is abandoned."""
    console = Lockstep(real)
    hands = console.hands
    hands.start(rules=rules)
    hands.code(code)
    hands.press("ok")
    hands.row(1, "white white white white white")
    hands.press("ok")
    hands.expect(keys=[[0, 0]])
    hands.power_cut()
    hands.hold("red+white")
    hands.start()
    phases = [picture.view.status.phase for picture in console.pictures]
    pictures = console.pictures[0 if real else phases.index("guess") :]
    return [(console.state(picture), console.code_readings(picture)) for picture in pictures]


@pytest.mark.parametrize("real", [False, True], ids=["simulated", "real"])
@pytest.mark.parametrize(("rules", "other"), [("one", "red red red red red"), ("two", "- - orange - -")])
def test_what_is_sent_and_when_does_not_depend_on_the_code(real, rules, other):
    assert all_that_is_sent(real, rules, CODE) == all_that_is_sent(real, rules, other)


def revealed(real):
    console = Lockstep(real)
    console.hands.start()
    console.hands.code(CODE)
    console.hands.press("ok")
    console.hands.row(1, CODE)
    console.hands.press("ok")
    return console


@pytest.mark.parametrize("real", [False, True], ids=["simulated", "real"])
def test_the_reveal_shows_the_code_and_its_counts(real):
    console = revealed(real)
    assert console.state()["pegs"][12] == console.state()["code"] == CODE.split()
    assert all(min(reading["counts"]) > 0 for reading in console.code_readings())


@pytest.mark.parametrize("real", [False, True], ids=["simulated", "real"])
def test_a_reveal_whose_shield_stays_shut_hides_the_next_code(real):
    console = revealed(real)
    console.hands.code("white white white purple purple")
    console.console.world.shield.opening = 0.0
    console.console.power_cut()
    console.desk = type(console.desk)(console.console, has_hands=not real)
    console.pictures.clear()
    console.hands.wait(3)
    console.hands.expect(phase="reveal", shield="closed")
    # A real console's sensors take a moment to settle.
    settled = [
        picture for picture in console.pictures if console.state(picture)["pegs"][12] != ["?moving"] * 5
    ]
    assert len(settled) > 40
    for picture in settled:
        assert console.state(picture)["pegs"][12] == HIDDEN
        assert console.code_readings(picture) == WITHHELD


def test_a_real_console_hides_a_next_code_that_is_set_during_the_reveal():
    console = revealed(real=True)
    console.pictures.clear()
    console.hands.put("code.2", "white")
    assert console.code_readings() == WITHHELD
    assert not any("white" in console.state(picture)["pegs"][12] for picture in console.pictures)


def test_a_real_console_gives_no_counts_at_all_while_the_code_is_set():
    console = Lockstep(real=True)
    assert console.readings()["1.1"]["counts"]
    console.hands.start()
    assert {reading["counts"] for reading in console.readings().values()} == {None}


def test_a_dead_sensor_under_the_shield_can_be_seen():
    console = Lockstep(real=True)
    console.hands.start()
    console.hands.break_sensor("code.2")
    console.hands.wait(3)
    assert console.state()["pegs"][12] == ["?hidden", "?dead", "?hidden", "?hidden", "?hidden"]


def locked():
    console = Lockstep()
    console.ask("start")
    console.ask("put", pegs={f"code.{place}": peg for place, peg in enumerate(CODE.split(), 1)})
    assert console.state()["pegs"][12] == CODE.split()
    console.ask("press", buttons="ok")
    return console


@pytest.mark.parametrize("peg", ["blue", "-"])
def test_a_locked_code_cannot_be_probed(peg):
    console = locked()
    with pytest.raises(BadInput, match="locked"):
        console.ask("put", pegs={"1.1": "red", "code.1": peg})
    console.ask("clear")
    assert len(console.console.world.holes.pegs) == 5
    assert console.state()["notice"] is None


def test_an_abandoned_code_stays_hidden_peg_by_peg_and_in_calibration():
    console = locked()
    console.ask("hold", buttons="red+white", then=3)
    assert (console.state()["pegs"][12], console.code_readings()) == (HIDDEN, WITHHELD)
    console.pictures.clear()
    console.ask("put", pegs={"code.1": "white"}, then=1.5)
    assert console.state()["pegs"][12] == ["white", *HIDDEN[1:]]
    console.ask("calibrate", then=0.5)
    assert all(console.code_readings(picture) == WITHHELD for picture in console.pictures)
    assert console.state()["pegs"][12] == ["-"] * 5


def test_a_code_laid_in_the_menu_has_counts_for_a_builder_but_no_colour_or_sureness():
    console = Lockstep(real=True)
    console.hands.code(CODE)
    readings = console.code_readings()
    assert [(each["seen"], each["sureness"]) for each in readings] == [("?hidden", None)] * 5
    assert all(each["counts"] for each in readings)
    assert console.readings()["1.1"]["sureness"] > 0


def test_the_next_code_of_a_match_that_was_left_has_no_counts():
    console = Lockstep(real=True)
    hands = console.hands
    hands.start(games=2)
    hands.lock(CODE)
    hands.guess(CODE)
    hands.clear()
    hands.code("pink blue blue orange red")
    hands.hold("red+white")
    hands.expect(phase="menu")
    assert console.code_readings() == WITHHELD
    assert not any(each["counts"] for each in console.readings().values())
