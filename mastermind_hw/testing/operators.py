"""The operator, who performs the contract's physical actions and observations."""

import sys

import pytest

from mastermind_hw.board.frame import BLACK, Leds, Shield
from mastermind_hw.board.holes import ALL_HOLES, Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.doctor.guided.builders import AtTerminal
from mastermind_hw.doctor.guided.dialogue import YES_OR_NO, About, Dialogue, Prompt
from mastermind_hw.doctor.probe import BoardProbe

COLOUR_NAMES = {(255, 0, 0): "red", (0, 255, 0): "green", (0, 0, 255): "blue", (255, 255, 255): "white"}


class Operator:
    """Asks a person, under `pytest -s` at a terminal, or else skips the test. Override what code can do."""

    def __init__(self, probe: BoardProbe) -> None:
        self.probe = probe

    def clear(self) -> None:
        self._do("Take every peg off")

    def put(self, hole: Hole, colour: str) -> None:
        self._do(f"Put a {colour} peg in {hole}")

    def push(self, button: Button, down: bool) -> None:
        self._do(f"Hold {button} down, and keep it there" if down else "Let go")

    def lift_shield(self) -> None:
        self._do("Lift the shield gently by hand")

    def set_sensor(self, hole: Hole, answers: bool) -> None:
        pytest.skip("needs Operator.set_sensor: nobody is asked to pull a live plug")

    def sees_leds(self, leds: Leds) -> bool:
        """Whether the LEDs look like this. Each is dark, or full red, green, blue or white."""
        lit = (
            f"{at} is {COLOUR_NAMES[led]}" for at, led in zip(ALL_HOLES, leds, strict=False) if led != BLACK
        )
        return self._is_so(f"{', '.join(lit)}, and all other keys are dark")

    def hears(self, hertz: int) -> bool:
        return self._is_so("a steady note sounds" if hertz else "it is silent")

    def sees_shield_at_rest(self, end: Shield) -> bool:
        return self._is_so(f"the shield is {end}, and its servo is quiet")

    def reads(self, words: str) -> bool:
        """Whether the display shows these words, with its lines joined by spaces."""
        return self._is_so(f'the display says "{words}"')

    def sees_all_off(self) -> bool:
        return self._is_so("keys, display and switched lamps are dark, and buzzer and servo are quiet")

    def _do(self, words: str) -> None:
        self._dialogue(words).ask(Prompt(About.CLEAR, f"\n{words}, then press Enter."), str)

    def _is_so(self, words: str) -> bool:
        dialogue, question = self._dialogue(words), f"\nIs this so: {words}?"
        if not self.probe.is_open:  # a dialogue keeps the board ticking
            return input(f"{question} [yes/no] ").strip().lower().startswith("y")
        return dialogue.choose(About.DISPLAY, question, YES_OR_NO)

    def _dialogue(self, words: str) -> Dialogue:
        if not sys.stdin.isatty():
            pytest.skip(f"needs a person (pytest -s, at a terminal) or an Operator for: {words}")
        return Dialogue(self.probe, AtTerminal(sys.stdin, print))
