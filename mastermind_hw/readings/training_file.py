"""A file of labelled readings to learn from: what `classify` trains on, and what `--pegs` names."""

from collections import Counter
from collections.abc import Callable
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from mastermind_hw.board.inputs import Floats
from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.readings.files import read_recording
from mastermind_hw.readings.offline_classifier import usable


class Training(NamedTuple):
    """The usable rows of one file, each with its label."""

    path: Path
    labels: list[str]
    counts: Floats  # red, green, blue, and clear if the file has it


def remark_on_lines(path: Path, lines: list[int], words: str) -> str:
    more = f", and {len(lines) - 1} more like it" if len(lines) > 1 else ""
    return f"{path}: line {lines[0]}: {words}{more}."


def read_training(
    path: Path, roles: list[str] | None = None, say: Callable[[str], None] = lambda _: None
) -> Training:
    """`roles` are those of `--columns`. `say` is told of what was left out, or looks amiss."""
    labels, counts, lines = read_recording(path, labelled=True, roles=roles, say=say)
    good = usable(counts)
    if not good.any():
        raise BadInput(f"{path} has no reading to learn from", "Record a few of each colour.")
    if left_out := list(compress(lines, ~good)):
        say(remark_on_lines(path, left_out, "left out as all zero, negative, saturated or absurd"))
    sizes = Counter(compress(labels, good))
    if max(sizes.values()) > 1 and (lone := [quoted(label) for label, size in sizes.items() if size == 1]):
        say(f"{path}: only one row teaches {', '.join(lone[:9])}. Is that a colour?")
    return Training(path, list(compress(labels, good)), counts[good])
