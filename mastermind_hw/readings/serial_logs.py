"""Readings as sensors' example sketches print them: `R: 900 G: 310 B: 260`, on one line or on several."""

import re
from typing import NamedTuple

from mastermind_hw.readings.columns import AFFIXES, CHANNELS, LABEL, LABEL_WORDS

_NAMES = CHANNELS | {"ambient": "c"}  # as SparkFun's sketches call the clear channel
_AFFIX = "|".join((*AFFIXES, "light", "pw"))
_FIELD = re.compile(
    rf"""(?<![a-z0-9\xb0])({"|".join(_NAMES)})(?:[ _]?(?:{_AFFIX}))?["']?[ \t]*+[:=,]?[ \t]*+"""
    r"([+-]?[0-9]++(?:[.,][0-9]+)*+(?:e[+-]?[0-9]+)?+|nan|inf)(?:hz|us)?(?!\w)",
    re.IGNORECASE,
)
_TUPLE = re.compile(r"\b(rgbc?)[ \t:=(\[]++([0-9.]++(?:[ \t,]++[0-9.]++){2,3})", re.IGNORECASE)
_LABEL = re.compile(
    rf"""\b({"|".join(LABEL_WORDS)})["']?[ \t]*+[:=][ \t]*+["']?(\w[^,;|\t"':=]*+)(?![:=])""", re.IGNORECASE
)


class SerialLog(NamedTuple):
    """What a serial monitor showed."""

    readings: list[tuple[int, dict[str, str]]]  # the first line of each, and its cells by role
    broken: list[int]  # the lines of readings that lack red, green or blue


def _fields(line: str) -> list[tuple[str, str]]:
    fields = [(_NAMES[name.casefold()], value) for name, value in _FIELD.findall(line) if name.isascii()]
    if not fields and (found := _TUPLE.search(line)):
        return list(zip(found[1].lower(), re.findall(r"[0-9.]+", found[2]), strict=False))
    return fields


def _join(parts: list[tuple[int, dict[str, str]]]) -> list[tuple[int, dict[str, str]]]:
    """Gathers channels that are printed on lines of their own.

    A capture may begin anywhere, so a reading begins at red, or at a clear that is printed before red.
    """
    clear_leads = bool(parts) and "c" in parts[0][1] and "c" not in parts[-1][1]
    readings: list[tuple[int, dict[str, str]]] = []
    for line, cells in parts:
        held = readings[-1][1].keys() - {LABEL} if readings else set()
        begins = (clear_leads and "c" in cells) or ("r" in cells and not (clear_leads and held == {"c"}))
        if begins or not held or held & cells.keys():
            readings.append((line, cells))
        else:
            readings[-1][1].update(cells)
    return readings


def read_log(text: str) -> SerialLog:
    """Other lines are skipped. Raises ValueError for a line that holds a channel twice."""
    parts, heading = [], ""
    for number, line in enumerate(text.split("\n"), 1):
        fields = _fields(line)
        named = _LABEL.search(_FIELD.sub(",", line))
        label = named[2].strip(" -") if named else ""
        cells = dict(fields)
        if len(cells) < len(fields) and cells.keys() >= set("rgb"):
            raise ValueError(f"line {number}: a channel is there twice. Print one reading a line.")
        if cells:
            parts.append((number, cells | ({LABEL: label or heading} if label or heading else {})))
        elif named and named[1].lower() == LABEL:
            # Only `label:` heads later lines. `Color: red` is a sketch's guess for the reading above.
            heading = label
    readings = _join(parts)
    return SerialLog(
        [(line, cells) for line, cells in readings if cells.keys() >= set("rgb")],
        [line for line, cells in readings if not cells.keys() >= set("rgb")],
    )
