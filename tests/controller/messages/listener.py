"""Somebody who cannot see the lights or the display, and has not read the card."""

import re
from itertools import product

from mastermind_hw.rules.keys import score

PLACES = range(1, 6)


class Ears:
    """Notes what is spoken: each new utterance, and each addition to one."""

    def __init__(self, hands):
        self.spoken, self._last, self._taken = [], (None, 0), 0
        hands.console.observers.append(self)
        self.observe(hands.console.loop.view, ())

    def observe(self, view, events):
        (text, number), (before, its_number) = view.said, self._last
        if (text, number) != self._last and text:
            self.spoken.append(text.removeprefix(before).strip() if number == its_number else text)
        self._last = view.said

    def take(self):
        new, self._taken = self.spoken[self._taken :], len(self.spoken)
        return " ".join(new)


def holes_in(words):
    places = re.search(r"holes? (\d(?:(?:, | and )\d)*)", words)[1]
    row = "code" if "of the code" in words else re.search(r"row (\d+), hole", words)[1]
    return [f"{row}.{place}" for place in re.findall(r"\d", places)]


class Listener:
    """Does as they are told, but leaves a peg out of their first guess. They feel the pegs that they laid."""

    def __init__(self, hands, colours, code, wanted_match):
        self._hands, self.ears = hands, Ears(hands)
        self._colours, self._code, self._wanted_match = colours, code.split(), wanted_match
        self._possible, self._row, self._unread = [], None, None
        self._slips = True

    def act(self):
        """On what was said since the last time. Gives that."""
        self._hands.wait(2)  # listening
        said = self.ears.take()
        if found := re.search(r"Row \d+: (?:(\d|no) red, (\d|no) white|no keys)", said):
            keys = tuple(int(number) if number.isdigit() else 0 for number in found.groups("0"))
            self._possible = [code for code in self._possible if score(code, self._row) == keys]
        if "The computer has set a code" in said:
            self._possible = list(product(self._colours, repeat=len(PLACES)))
        if not self._obey(said, self._hands):
            raise AssertionError(f"What is one to do after {said!r}? Before it: {self.ears.spoken[-4:]}")
        return said

    def _obey(self, said, hands):
        if "Take every peg out" in said or "Clear the board" in said:
            hands.clear()
        elif found := re.search(r"Fill (?:row (\d+)|the code row) with (\w+)", said):
            self._lay(found[1], [found[2]] * len(PLACES))
        elif "Take out the pegs of" in said:
            for hole in holes_in(said):
                hands.take(hole)
        elif "white for another match" in said and f"{self._wanted_match}." not in said:
            hands.press("white")
            return True
        elif ", set a code" in said:
            self._lay(1 if "in row 1" in said else None, self._code)
        elif "Move the code's pegs" in said:
            hands.clear()
            return True
        elif found := re.search(r"guesses ([a-z, ]+)\. Lay that in row (\d+)", said):
            self._lay(found[2], found[1].split(", "))
        elif found := re.search(r", fill row (\d+)", said):
            self._lay(found[1], self._possible[len(self._possible) // 3])
            if self._slips:
                self._slips = False
                hands.take(f"{found[1]}.4")
        elif "Every hole needs a peg" in said:
            for hole in holes_in(said):
                hands.put(hole, self._row[int(hole[-1]) - 1])
        elif "press white until you hear its colour" in said.lower():
            self._unread = self._row[int(holes_in(said)[0][-1]) - 1]
            hands.press("white")
            return True
        elif said.lower().rstrip(".") in self._colours:
            hands.press("ok" if said.lower().rstrip(".") == self._unread else "white")
            return True
        elif "Press ok" not in said:
            return False
        hands.press("ok")
        return True

    def _lay(self, row, pegs):
        self._row = pegs
        self._hands.row(int(row), pegs) if row else self._hands.code(pegs)
