"""The scenario language: one action a line."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import buttons_named
from mastermind_hw.errors import BadInput, did_you_mean, quoted
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.scenario import arguments
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.scenario.comparisons import read_comparisons
from mastermind_hw.text import plain_name

LONGEST_LINE = 10_000

State = dict[str, Any]
Action = Callable[[Hands], State | None]  # `show` alone returns something

_BEFORE_COMMENT = re.compile(r'(?:"(?:[^"\\]|\\.)*"|[^#])*')


class Vocabulary(NamedTuple):
    """The colours, fields and strangers that a scenario may name."""

    settings: Settings
    fields: Iterable[str]
    strangers: Sequence[str] = ()

    def hole(self, name: str) -> Hole:
        return Hole.parse(name, self.settings.board.size)


class Verb(NamedTuple):
    """One action of the language: its usage, its help, and how its words are read."""

    usage: str
    does: str
    read: Callable[[str, Vocabulary], Action | None]  # None if the words do not fit the usage


def _start(rest: str, known: Vocabulary) -> Action:
    choices = arguments.pairs(rest, "games=2")
    arguments.terms(choices, known.settings)
    return lambda hands: hands.start(**choices)


def _with_pegs(verb: Callable[[Hands, tuple[str, ...]], None]) -> Callable[[str, Vocabulary], Action]:
    def read(rest: str, known: Vocabulary) -> Action:
        pegs = arguments.pegs([rest], known.settings)
        return lambda hands: verb(hands, pegs)

    return read


def _row(rest: str, known: Vocabulary) -> Action:
    number, _, names = rest.partition(" ")
    row, pegs = arguments.row(number, known.settings), arguments.pegs([names], known.settings)
    return lambda hands: hands.row(row, pegs)


def _put(rest: str, known: Vocabulary) -> Action | None:
    match plain_name(rest).split():
        case [where, colour] | [where, colour, "half"] as given:
            hole, peg = known.hole(where), known.settings.peg_named(colour)
            return lambda hands: hands.put(hole, peg, half=len(given) == 3)
    return None


def _stranger(rest: str, known: Vocabulary) -> Action | None:
    where, _, word = rest.partition(" ")
    if not word:
        return None
    hole, name = known.hole(where), arguments.stranger(word, known.settings, known.strangers)
    return lambda hands: hands.stranger(hole, name)


def _take(rest: str, known: Vocabulary) -> Action:
    hole = known.hole(rest)
    return lambda hands: hands.take(hole)


def _press(rest: str, known: Vocabulary) -> Action:
    buttons = plain_name(rest).removesuffix(" worn")
    buttons_named(buttons)
    return lambda hands: hands.press(buttons, worn=buttons != plain_name(rest))


def _hold(rest: str, known: Vocabulary) -> Action:
    buttons_named(rest)
    return lambda hands: hands.hold(rest)


def _wait(rest: str, known: Vocabulary) -> Action:
    seconds = arguments.seconds(rest)
    return lambda hands: hands.wait(seconds)


def _break(rest: str, known: Vocabulary) -> Action | None:
    match plain_name(rest).split():
        case ["sensor", where] | ["sensor", where, "frozen" | "clock"] as given:
            hole = known.hole(where)
            return lambda hands: hands.break_sensor(hole, *given[2:])
        case ["button", name]:
            buttons_named(name)
            return lambda hands: hands.break_button(name)
        case ["link"]:
            return Hands.break_link
    return None


def _at_a_hole(verb: Callable[[Hands, Hole, float], None]) -> Callable[[str, Vocabulary], Action]:
    def read(rest: str, known: Vocabulary) -> Action:
        where, _, amount = rest.partition(" ")
        hole, share = known.hole(where), arguments.share(amount)
        return lambda hands: verb(hands, hole, share)

    return read


def _swap(rest: str, known: Vocabulary) -> Action | None:
    match plain_name(rest).split():
        case ["sensors", one, other]:
            holes = known.hole(one), known.hole(other)
            return lambda hands: hands.swap_sensors(*holes)
    return None


def _leak(rest: str, known: Vocabulary) -> Action:
    share = arguments.share(rest)
    return lambda hands: hands.leak(share)


def _light(rest: str, known: Vocabulary) -> Action:
    level = arguments.room_light(rest)
    return lambda hands: hands.light(level)


def _forget(rest: str, known: Vocabulary) -> Action | None:
    return Hands.forget_calibration if plain_name(rest) == "calibration" else None


def _shield(rest: str, known: Vocabulary) -> Action | None:
    way = plain_name(rest)
    return (lambda hands: hands.move_shield(up=way == "up")) if way in ("up", "down") else None


def _expect(rest: str, known: Vocabulary) -> Action | None:
    return (lambda hands: hands.expect(rest)) if read_comparisons(rest, known.fields) else None


def _bare(action: Action) -> Callable[[str, Vocabulary], Action | None]:
    return lambda rest, known: None if rest else action


VERBS = {
    "start": Verb("start rules=two games=4 limit=3m", "begin a match; every key is optional", _start),
    "lock": Verb("lock red red blue green white", "lay the code, and lock it", _with_pegs(Hands.lock)),
    "guess": Verb("guess red blue red red yellow", "lay a guess, and play it", _with_pegs(Hands.guess)),
    "code": Verb("code red blue - blue white", "fill the code's holes", _with_pegs(Hands.code)),
    "row": Verb("row 3 red red blue blue green", "fill a row", _row),
    "put": Verb("put 3.2 red [half]", "one peg, perhaps half seated", _put),
    "stranger": Verb("stranger 3.2 brown", "a peg that is not of the set", _stranger),
    "take": Verb("take 3.2", "take one peg out", _take),
    "clear": Verb("clear", "take every peg off", _bare(Hands.clear)),
    "press": Verb("press ok [worn]", "press ok, red or white", _press),
    "hold": Verb("hold red+white", "hold one button, or two, for three seconds", _hold),
    "wait": Verb("wait 90s", "let up to 24 hours pass", _wait),
    "power-cut": Verb("power-cut", "pull the plug, and put it back", _bare(Hands.power_cut)),
    "forget": Verb("forget calibration", "lose the stored calibration", _forget),
    "calibrate": Verb("calibrate", "follow a calibration to its verdict", _bare(Hands.calibrate)),
    "break": Verb("break sensor 3.2 [frozen|clock] | button red | link", "cause a fault", _break),
    "lamp": Verb("lamp 3.2 50%", "dim one lamp to this share", _at_a_hole(Hands.lamp)),
    "dust": Verb("dust 3.2 60%", "hide this share of a hole", _at_a_hole(Hands.dust)),
    "swap": Verb("swap sensors 1.1 1.2", "exchange two cables", _swap),
    "leak": Verb("leak 3%", "let light into the holes beside", _leak),
    "light": Verb("light 20", "the room's light; 1 is a living room", _light),
    "mend": Verb("mend", "mend all but leak and light", _bare(Hands.mend)),
    "shield": Verb("shield up | shield down", "move the shield by hand", _shield),
    "show": Verb("show", "print the state as JSON", _bare(Hands.show)),
    "expect": Verb('expect row=2 keys!=[] said~"red"', "compare with the state", _expect),
}


def read_line(line: str, known: Vocabulary) -> Action | None:
    """None for a line with no action on it."""
    if line.lstrip().startswith("#"):
        return None
    if len(line.strip()) > LONGEST_LINE:
        raise BadInput(f"The line is over {LONGEST_LINE:,} characters long", "Put one action on each line.")
    found = _BEFORE_COMMENT.match(line.strip())
    word, _, rest = " ".join(found[0].replace("\ufeff", "").split() if found else ()).partition(" ")
    if not word:
        return None
    verb = VERBS.get(plain_name(word))
    if not verb:
        raise BadInput(
            f"{quoted(word)} is not an action", f"{did_you_mean(word, VERBS)} Actions: {', '.join(VERBS)}."
        )
    action = verb.read(rest, known)
    if not action:
        raise BadInput(
            f"{quoted(f'{word} {rest}'.strip())} is not understood", f"Write such as: {verb.usage}"
        )
    return action
