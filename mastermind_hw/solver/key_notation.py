"""Keys as players and other solvers write them: `1 2`, `1 black 2 white`, `1b 2w`, `BWW`, `1A2B`."""

import re
from typing import NamedTuple

from mastermind_hw.rules.keys import Keys

_RED, _WHITE = Keys._fields
# Each word for a key, and the one spelling of that word.
_SPELLINGS = {
    spelling: words[0]
    for words in (
        ("red", "reds", "r", "\U0001f534"),
        ("black", "blacks", "b", "\u25cf", "\u26ab"),
        ("white", "whites", "w", "\u25cb", "\u26aa"),
        ("bull", "bulls"),
        ("cow", "cows", "c"),
    )
    for spelling in words
}
_KINDS = {"red": _RED, "black": _RED, "bull": _RED, "white": _WHITE, "cow": _WHITE}
_NUMBERS = {"no": "0"} | {
    word: str(number)
    for number, word in enumerate(("zero", "one", "two", "three", "four", "five", "six", "seven", "eight"))
}
_FILLERS = {"and", "&", "key", "keys", "peg", "pegs", "pin", "pins", "feedback", "score", "result", "answer"}
_BLANKS = {"-", ".", "_"}
_COUNT = "([0-9]{1,3})"
_PART = re.compile(r"[0-9]+|[^\W\d_]+|\S")


class WrittenKeys(NamedTuple):
    """Parsed keys. If they were not written as counts, the same words might also be pegs."""

    keys: Keys
    counted: bool


def keys_in(words: list[str], white_first: bool = False) -> WrittenKeys | None:
    """None unless all the words are keys, and can mean only one thing. The numbers are not checked."""
    text = " ".join(_NUMBERS.get(word, word) for word in words if word not in _FILLERS)
    if text in ("none", "nothing") or (text == "0" and words[0] == "no"):
        return WrittenKeys(Keys(0, 0), counted=True)
    if found := re.fullmatch(f"{_COUNT}(?: |-| - ){_COUNT}", text) or re.fullmatch("([0-9])([0-9])", text):
        first, second = map(int, found.groups())
        return WrittenKeys(Keys(second, first) if white_first else Keys(first, second), not text.isdigit())
    if found := re.fullmatch(f"{_COUNT} ?a ?{_COUNT} ?b", text):  # only here is a B a white key
        return WrittenKeys(Keys(*map(int, found.groups())), counted=True)
    parts = _PART.findall(text)
    if not any(part.isdigit() for part in parts):
        return _marks(parts)
    if len(parts) not in (2, 4):
        return None
    if keys := _labelled(parts[0::2], parts[1::2]):
        return WrittenKeys(keys, counted=True)
    keys = _labelled(parts[1::2], parts[0::2])
    return WrittenKeys(keys, counted=len(parts) == 4) if keys else None


def kind_of_key(word: str) -> str | None:
    """`red` or `white`, for any word for a key."""
    return _KINDS.get(_SPELLINGS.get(word, ""))


def _labelled(counts: list[str], labels: list[str]) -> Keys | None:
    kinds = [kind_of_key(label) for label in labels]
    if None in kinds or len(set(kinds)) < len(kinds) or not all(re.fullmatch(_COUNT, n) for n in counts):
        return None
    given = dict(zip(kinds, map(int, counts), strict=True))
    return Keys(given.get(_RED, 0), given.get(_WHITE, 0))


def _marks(parts: list[str]) -> WrittenKeys | None:
    """Parses keys that are written as one mark each, such as `BWW`."""
    marks = [
        mark for part in parts if part not in _BLANKS for mark in ([part] if part in _SPELLINGS else part)
    ]
    kinds = [kind_of_key(mark) for mark in marks]
    # Where black and red keys are both in use, one of them stands for white, and sets differ in which.
    if not parts or None in kinds or len({_SPELLINGS[mark] for mark in marks}) > len(set(kinds)):
        return None
    return WrittenKeys(Keys(kinds.count(_RED), kinds.count(_WHITE)), counted=False)
