"""Random hands: pegs anywhere, any button, any wait. The referee watches every tick."""

from random import Random

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from mastermind_hw.board.holes import ALL_HOLES
from mastermind_hw.settings.colours import DEFAULT_COLOURS
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.scenario.actions import Hands
from tests.controller.steps import go_to
from tests.soak.player import ClumsyPlayers
from tests.soak.referee import WatchedMachine

HOLES = st.sampled_from(ALL_HOLES)
COLOURS = st.sampled_from(DEFAULT_COLOURS)
BUTTONS = st.sampled_from(["ok", "ok", "red", "white", "red+white", "ok+red"])


class RandomHands(RuleBasedStateMachine):
    hands = None

    @initialize(console=st.integers(0, 2), seed=st.integers(0, 10_000))
    def switch_on(self, console, seed):
        self.hands = Hands(WatchedMachine(Settings(), seed=console))
        self.players = ClumsyPlayers(self.hands, Random(seed))
        self.sensible_moves(2)

    @rule(count=st.integers(1, 4))
    def sensible_moves(self, count):
        """Without these, random hands would seldom get past the code."""
        for _ in range(count):
            self.players.move()

    @rule(hole=HOLES, colour=COLOURS, half=st.booleans())
    def put(self, hole, colour, half):
        self.hands.put(hole, colour, half)

    @precondition(lambda self: self.hands.show()["row"])
    @rule(pegs=st.lists(COLOURS | st.just("-"), min_size=5, max_size=5), ok=st.booleans())
    def fill_the_live_row(self, pegs, ok):
        self.hands.row(self.hands.show()["row"], pegs)
        if ok:
            self.hands.press("ok")

    @rule(hole=HOLES)
    def take(self, hole):
        self.hands.take(hole)

    @rule(buttons=BUTTONS, held=st.booleans())
    def push(self, buttons, held):
        if held and buttons == "ok+red":
            self.players.hold_to_take_back()
        else:
            (self.hands.hold if held else self.hands.press)(buttons)

    @rule()
    def take_back(self):
        self.players.take_back()

    @rule(seconds=st.floats(0, 400) | st.just(86_400))
    def wait(self, seconds):
        self.hands.wait(seconds + 1 if seconds < 86_400 else seconds)

    @rule(hole=HOLES)
    def break_sensor(self, hole):
        self.hands.break_sensor(hole)

    @rule()
    def power_cut(self):
        self.hands.power_cut()

    @invariant()
    def the_leds_show_the_true_keys(self):
        self.hands.console.referee.check_leds()

    def teardown(self):
        """It is not wedged: a game can be finished from here, and then a whole new match."""
        if self.hands:
            with self.hands:
                self.players.play(1)
                self.hands.mend()
                self.hands.hold("red+white")
                self.hands.clear()
                go_to(self.hands, "match-over")


TestRandomHands = RandomHands.TestCase
TestRandomHands.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],  # shrinking would replay whole matches for minutes
    max_examples=10,
    stateful_step_count=30,
    suppress_health_check=list(HealthCheck),
)
