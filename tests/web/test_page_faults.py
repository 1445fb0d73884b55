import pytest

from mastermind_hw.settings.files import parse_settings
from mastermind_hw.simulator import faults
from mastermind_hw.testing import run_text
from tests.web.lockstep import Lockstep

SOLO = {"players": ["computer", "human"]}
# The request, what undoes it, and how the state lists it.
FAULTS = [
    ({"do": "sensor", "hole": "2.1", "dead": True}, {"dead": False}, "dead", ["2.1"]),
    ({"do": "freeze", "hole": "2.2"}, {"frozen": False}, "frozen", ["2.2"]),
    ({"do": "hold-clock", "hole": "2.3"}, {"held": False}, "clock_held", ["2.3"]),
    ({"do": "lamp", "hole": "3.2", "share": 0.5}, {"share": 1}, "lamps", {"3.2": 0.5}),
    ({"do": "dust", "hole": "4.2", "share": 0.6}, {"share": 0}, "dust", {"4.2": 0.6}),
    ({"do": "swap", "holes": ["5.2", "5.1"]}, {"swapped": False}, "swapped", [["5.1", "5.2"]]),
    ({"do": "stick", "buttons": "white"}, {"stuck": False}, "stuck", ["white"]),
    ({"do": "leak", "share": 0.03}, {"share": 0}, "leak", 0.03),
]


def labels(console):
    return [hold["label"] for hold in console.state()["holds"]]


def test_each_fault_is_listed_until_it_is_undone_or_mended():
    console = Lockstep()
    sound = console.state()["simulator"]
    for request, undoing, field, listed in FAULTS:
        console.ask(**request, then=0.1)
        console.ask(**request, then=0.1)  # as from a second page
        assert console.state()["simulator"][field] == listed
        console.ask(**request | undoing, then=0.1)
        assert console.state()["simulator"] == sound
    for request, *_ in FAULTS:
        console.ask(**request, then=0.1)
    console.ask("mend", then=0.1)
    assert console.state()["simulator"] == sound | {"leak": 0.03}


@pytest.mark.parametrize("name", faults.FAULTS)
def test_a_scenario_and_a_page_cause_the_same_fault(name):
    fault, by_scenario, by_page = faults.FAULTS[name], Lockstep(), Lockstep()
    healthy = by_page.state()["simulator"]
    line = fault.usage.format(hole="3.2", other_hole="3.3", buttons="red", share="10%", level=0.1)
    run_text(by_scenario.hands, line)
    parts = {"hole": "3.2", "holes": ["3.2", "3.3"], "buttons": "red"}
    part = {fault.part: parts[fault.part]} if fault.part else {}
    by_page.ask(name, **part, **{fault.setting: True if fault.healthy is False else 0.1})
    state = by_page.state()["simulator"]
    assert state == by_scenario.state()["simulator"]
    assert {field for field in state if state[field] != healthy[field]} - {"down"} == {fault.field}


def test_a_doubt_is_drawn_in_the_row_in_play_and_a_calibration_is_offered():
    console = Lockstep(settings=parse_settings(f"[sensors]\nrows = {[1] * 12}"))
    console.ask("start", choices=SOLO)
    console.hands.row(1, "red red red red red")
    console.ask("press", buttons="ok")
    console.ask("clear")
    assert (console.state()["may_calibrate"], labels(console)) == (False, ["Pause", "Take back", "Leave"])
    console.ask("lamp", hole="1.2", share=0.5, then=3)
    state = console.state()
    assert (state["doubted"], state["doubted_as_drawn"], state["may_calibrate"]) == (["1.2"], ["2.2"], True)
    console.ask("hold", buttons=state["holds"][0]["buttons"], then=3)
    assert (console.state()["phase"], labels(console)) == ("calibrate", ["Give up"])


def test_a_worn_press_opens_the_contact_and_counts_once():
    console = Lockstep()
    world, edges = console.console.world, []
    wired = world.on_button
    world.on_button = lambda edge: (edges.append(edge), wired(edge))
    console.ask("press-worn", buttons="white")
    assert [edge.down for edge in edges] == [True, False, True, False]
    assert edges[2].at - edges[1].at == pytest.approx(0.025)
    assert console.state()["preset"] == 2


def test_obeying_gives_up_at_a_step_that_cannot_be_done(monkeypatch):
    monkeypatch.setattr("mastermind_hw.simulator.hands._PATIENCE_S", 2)
    console = Lockstep()
    console.ask("sensor", hole="1.1", dead=True, then=3)
    console.ask("calibrate")
    console.ask("obey", then=6)
    assert "given up" in console.state()["verdict"]


def test_an_abandoned_code_is_not_read_through_a_leak():
    console = Lockstep()
    console.ask("start")
    console.hands.code("red blue red red red")
    console.ask("press", buttons="ok")
    console.ask("hold", buttons="red+white", then=3)
    console.ask("put", pegs={"code.1": "white"})
    console.ask("leak", share=0.01)
    assert {reading["counts"] for reading in console.readings().values()} == {None}
