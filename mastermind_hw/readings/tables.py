"""Finds the table in a file of readings: by its header, as a serial monitor's log, or by `--columns`.

`csv.Sniffer` is misled by title rows and decimal commas, so the header or the first row of numbers decides
the delimiter. Faults are raised as `BadInput` without the file's name.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.readings.columns import LABEL, roles_of
from mastermind_hw.readings.serial_logs import read_log
from mastermind_hw.text import counted

_HEADER_WITHIN = 50  # lines
_DELIMITERS = ",;\t| "
_NUMERIC = re.compile(r"\s*[+-]?\.?[0-9][0-9.,]*(e[+-]?[0-9]+)?\s*", re.IGNORECASE)
_MONITOR_TIMESTAMP = re.compile(r"^[0-9]{2}:[0-9]{2}:[0-9]{2}[.:][0-9]{3} -?> ?", re.MULTILINE)
_PRINTED_TUPLE = re.compile(r"^[(\[]([^()\[\]\n]*+)[)\]],? *$", re.MULTILINE)
_SAY_WHICH = (
    "Say which column is which, in their order, as in --columns {}, with - for one to skip. "
    "Or begin the file with a header of those names."
)

Row = tuple[int, list[str]]


class ReadingTable(NamedTuple):
    """The rows of a file of readings, still as text."""

    roles: list[str]  # of each column: label, r, g, b, c or nothing
    rows: list[Row]  # each with its line
    delimiter: str
    named_by: str = "the header"


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(f"line {line}: a cell is far too long", "Is a closing quote missing?") from None


def _top(text: str, delimiter: str) -> list[Row]:
    return list(islice(_rows(text, delimiter), _HEADER_WITHIN))


def _count_numbers(cells: Sequence[str]) -> int:
    return sum(bool(_NUMERIC.fullmatch(cell)) for cell in cells)


def _listed(cells: Sequence[str]) -> str:
    return ", ".join(quoted(cell.strip(), 20) for cell in cells[:12]) + (", ..." if len(cells) > 12 else "")


def _body(text: str, delimiter: str, after: int, is_header: Callable[[list[str]], bool]) -> list[Row]:
    """The data rows: no blank rows, comments, or repeats of the header where files were joined."""
    return [
        (line, cells)
        for line, cells in _rows(text, delimiter)
        if line > after
        and "".join(cells).strip()
        and not (cells[0].startswith("#") and _count_numbers(cells) < 3)
        and not is_header(cells)
    ]


def _find_header(text: str, delimiters: str) -> tuple[str, Row] | None:
    for delimiter in delimiters:
        for line, cells in _top(text, delimiter):
            cells = cells[1:] if delimiter == " " and cells[:1] == ["#"] else cells  # as NumPy writes it
            roles = roles_of(cells)
            # `R,900,G,310,B,260` is a reading.
            next_to_red = [cell for role, cell in zip(roles, cells[1:], strict=False) if role == "r"]
            if set(roles) >= set("rgb") and not _count_numbers(next_to_red):
                return delimiter, (line, cells)
    return None


def _by_header(text: str, delimiter: str, header: Row, labelled: bool) -> ReadingTable:
    line, names = header
    roles = roles_of(names)
    for role in [*"rgbc", LABEL] if labelled else "rgbc":
        rivals = [name for name, its in zip(names, roles, strict=True) if its == role]
        if len(rivals) > 1 or (role == LABEL and not rivals):
            fault = f"the column {role} twice: " if rivals else "no column label, only "
            raise BadInput(
                f"line {line}: the header has {fault}{_listed(rivals or names)}",
                f"{'Keep one' if rivals else 'Add it'}, or say which column is which, in their order, "
                "as in --columns r,g,b,-,label, with - for one to skip.",
            )
    red = roles.index("r")

    def is_repeated_header(cells: list[str]) -> bool:
        return not _count_numbers(cells[red : red + 1]) and roles_of(cells) == roles

    return ReadingTable(roles, _body(text, delimiter, line, is_repeated_header), delimiter)


def _first_numbers(text: str) -> tuple[str, list[Row]] | None:
    """The delimiter that gives a row of three numbers, and the rows up to that one that are not blank."""
    for delimiter in ";\t|, ":  # a comma or a space may also stand within a number
        top = [row for row in _top(text, delimiter) if "".join(row[1]).strip()]
        for at, (_, cells) in enumerate(top):
            if _count_numbers(cells) >= 3:
                return delimiter, top[: at + 1]
    return None


def _by_columns(text: str, roles: list[str]) -> ReadingTable:
    if not (found := _first_numbers(text)):
        raise BadInput("no row at its top has three numbers", "Check that it is the right file.")
    delimiter, top = found
    # A first row with a missing number is still a reading, not a title.
    start = next(
        (
            at
            for at, (_, cells) in enumerate(top)
            if _count_numbers(
                [cell for cell, role in zip(cells, roles, strict=False) if role in tuple("rgb")]
            )
        ),
        len(top) - 1,
    )
    above = [cells for _, cells in top[:start]]
    rows = _body(text, delimiter, top[start][0] - 1, above.__contains__)
    return ReadingTable(roles, rows, delimiter, "--columns")


def _from_log(text: str, labelled: bool, say: Callable[[str], None]) -> ReadingTable | None:
    try:
        readings, broken = read_log(text)
    except ValueError as error:
        raise BadInput(str(error)) from None
    # A table whose title says `gain R=1 G=1 B=1` is no log.
    lines = text.split("\n")
    tabular = sum(
        _count_numbers(re.split(r"[,;\t| ]", line)) >= 3 and not set(":=") & set(line) for line in lines
    )
    if not readings or tabular > len(readings) + len(broken):
        return None
    if labelled and not any(LABEL in cells for _, cells in readings):
        raise BadInput(
            "these readings of a serial monitor have no label",
            "Above each colour's readings, write a line such as `label: red`.",
        )
    if broken:
        say(f"line {broken[0]}: left out, as red, green or blue is missing ({len(broken)} in all).")
    roles = [LABEL, *"rgbc"]
    return ReadingTable(roles, [(at, [cells.get(role, "") for role in roles]) for at, cells in readings], ",")


def _no_header(text: str) -> BadInput:
    if not text.strip():
        return BadInput("the file is empty", "Begin it with label,r,g,b,c; c may be left out.")
    if not (found := _first_numbers(text)):
        tops = [cells for delimiter in _DELIMITERS for _, cells in _top(text, delimiter)]
        names = max(tops, key=lambda cells: len(set(roles_of(cells)) - {""}))
        if len(roles := set(roles_of(names)) - {""}) > 1:
            lacking = ", ".join(role for role in "rgb" if role not in roles)
            return BadInput(f"the header has no column {lacking}, only {_listed(names)}", "Add it.")
        return BadInput(
            f"there is no header, and no reading; it begins {quoted(text.strip().splitlines()[0])}",
            "Give a table with the columns label,r,g,b, or lines such as `R: 900 G: 310 B: 260`.",
        )
    *above, (line, cells) = found[1]
    channels = iter("rgbc" if _count_numbers(cells) == 4 else "rgb")
    words = iter([LABEL])
    example = ",".join(next(channels if _count_numbers([cell]) else words, "-") for cell in cells[:30])
    if above and len(names := above[-1][1]) >= 3:
        lacking = ", ".join(role for role in "rgb" if role not in roles_of(names))
        fault = f"line {above[-1][0]}: the header has no column {lacking}, only {_listed(names)}"
    else:
        fault = (
            f"line {line}: there is no header above these {counted(len(cells), 'column')}: {_listed(cells)}"
        )
    return BadInput(fault, _SAY_WHICH.format(example))


def find_table(
    text: str, labelled: bool, columns: list[str] | None, say: Callable[[str], None]
) -> ReadingTable:
    """Finds the table. `columns` is used only if the file does not say which column is which."""
    text = _PRINTED_TUPLE.sub(r"\1", _MONITOR_TIMESTAMP.sub("", text))
    # A log's greeting may say `red green blue`, so accept a space-separated header only if it is no log.
    header = _find_header(text, _DELIMITERS.rstrip(" "))
    if not header and (log := _from_log(text, labelled, say)):
        return log
    if header or (not columns and (header := _find_header(text, " "))):
        try:
            table = _by_header(text, *header, labelled)
        except BadInput:
            if not columns:
                raise
        else:
            if columns and [role for role in columns if role != LABEL] != [
                r for r in table.roles if r != LABEL
            ]:
                say("read by its own header, and not by --columns.")
            return table
    if not columns:
        raise _no_header(text)
    if labelled and LABEL not in columns:
        raise BadInput("--columns names no label for it", "Add it, or give --columns once for each file.")
    return _by_columns(text, columns)
