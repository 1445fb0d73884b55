"""Clumsy games on the `bridge` backend, while frames are spoilt, the cable is pulled and the buses fail."""

import argparse
from collections import Counter
from random import Random

from mastermind_hw.board.holes import ALL_HOLES
from mastermind_hw.board.inputs import Button
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.scenario.actions import Hands
from tests.soak.player import ClumsyPlayers
from tests.soak.referee import WatchedMachine

GIVE_UP = 10.0


def unplug(chance, hands):
    """Returns the seconds from the cable's return until the link is up and every hole has been read again."""
    machine, rig = hands.console, hands.console.rig
    rig.usb_powered = chance.random() < 0.5
    pressed = chance.random() < 0.5
    rows = machine.referee.tally["rows"]
    hands.world.push(Button.OK, pressed)
    hands.wait(0.15)
    rig.set_link(False)
    hands.stirred(3)
    hands.wait(chance.choice([0.1, 0.5, 2, 5, 60]))
    assert hands.show()["notice"] == "link-lost"
    hands.world.push(Button.OK, False)
    rig.set_link(True)
    back = machine.now
    while machine.now < back + GIVE_UP and not resumed(hands, back):
        machine.tick()
    took = machine.now - back
    hands.stirred(1)
    hands.wait(1)
    timed = machine.loop.view.status.match and machine.loop.view.status.match.terms.limit
    assert timed or machine.referee.tally["rows"] == rows, "a press from before the outage was acted on"
    return took


def resumed(hands, since):
    alive = [hole.slot for hole in hands.console.rig.chips.sensors if hole not in hands.world.holes.dead]
    confirmed = hands.console.loop._source.tracker._watch.settling.lit_at
    return hands.show()["notice"] != "link-lost" and confirmed[alive].min() >= since


def mend_shorts(hands):
    rig = hands.console.rig
    if hands.world.holes.faults.clock_held or any(bus.root.shorted for bus in rig.chips.buses):
        for index in range(2):
            rig.chips.short_bus(index, False)
        hands.mend()
        hands.wait(5)  # a channel that was set aside is tried only every four seconds


def short_a_line(chance, hands, shorts):
    """Each lasts for some moves. The players mend a channel that is in their way, but no bus."""
    rig = hands.console.rig
    if chance.random() < 0.25:
        mend_shorts(hands)
    if chance.random() < 0.08 or not shorts["held clocks"]:
        rig.hands.hold_clock(chance.choice(ALL_HOLES))
        shorts["held clocks"] += 1
        hands.stirred(5)
    if chance.random() < 0.05 or not shorts["shorted buses"]:
        rig.chips.short_bus(chance.randrange(2))
        shorts["shorted buses"] += 1
        hands.stirred(5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    games, seed = 2 if arguments.short else arguments.games, arguments.seed
    took, kinds, shorts = [], Counter(), Counter()

    def mischief(chance, hands):
        rig = hands.console.rig
        rig.cable.loss_rate, rig.pico.chip.refusal_rate = 0.05, 0.002
        # One for every two games, at a move that chance picks.
        if 2 * len(took) <= hands.console.referee.tally["games"] and chance.random() < 0.3:
            mend_shorts(hands)
            took.append(unplug(chance, hands))
            kinds["losing its power" if rig.usb_powered else "keeping its power"] += 1
        if chance.random() < 0.02:
            rig.cable.junk(b"AT\r~\x00x\xf0~\x03" + chance.randbytes(40))
        short_a_line(chance, hands, shorts)

    # The referee raises on a wrong key, and the players on a doubled press.
    with Hands(WatchedMachine(Settings(), "bridge", seed)) as hands:
        tally = ClumsyPlayers(hands, Random(seed), mischief).play(games)
        rig = hands.console.rig
        assert rig.pico.resets == 0, "the firmware crashed"
    print(
        f"{tally['games']} games, {tally['rows']} rows: no wrong key, no doubled press (target: none in 200)"
    )
    print(f"{rig.cable.spoilt:,} frames spoilt; {len(took)} unplugs, the Pico {dict(kinds)}")
    print(f"{rig.pico.chip.refusals:,} data bytes refused; {dict(shorts)}")
    print(f"play resumed within {max(took, default=0):.2f} simulated s of the cable's return (target: 2)")
    raise SystemExit(max(took, default=0) > 2)


if __name__ == "__main__":
    main()
