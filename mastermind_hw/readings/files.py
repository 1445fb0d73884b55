"""Files of sensor readings: the columns label, r, g, b and perhaps c, as spreadsheets save them.

No locale is known, so the file's own numbers decide the decimal mark.
"""

import csv
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mastermind_hw.board.inputs import Floats
from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.readings.tables import find_table
from mastermind_hw.text import MEGABYTE, plain_name, read_text

HEADER = ("label", "r", "g", "b", "c")
LARGEST = 20 * MEGABYTE
MOST_LABELS = 100
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,3})?", re.IGNORECASE)
_SPACED_THOUSANDS = re.compile(r"(?<=[0-9])[ \xa0\u202f'\u2019](?=[0-9]{3}(?![0-9]))")
_COULD_BE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")

_OTHER_COLUMNS = " Or check --columns: it names every column, and may be given once for each file."
_NO_VALUE = re.compile(r"|[+-]?(nan|inf|infinity)|#?n/?a", re.IGNORECASE)


class Recording(NamedTuple):
    """The readings of one file."""

    labels: list[str]  # empty unless they were asked for; blank for a row without one
    counts: Floats  # red, green, blue, and clear if the file has it; NaN for a gap
    lines: list[int]


def _decimal_marks(cells: list[str], delimiter: str) -> set[str]:
    """The characters that are certainly decimal marks in this file, and not thousands separators."""
    plain = (cell for cell in cells if _NUMBER.fullmatch(cell.replace(",", ".")))
    shown = set("".join(cell for cell in plain if not _COULD_BE_THOUSANDS.fullmatch(cell))) & set(".,")
    # In a file that is separated by semicolons, a full stop may well mark thousands.
    return shown if len(shown) == 1 else set() if delimiter == ";" else {"."}


def _without_separators(cell: str) -> str:
    return _SPACED_THOUSANDS.sub("", cell.strip()).replace("\u2212", "-")


def _number(cell: str, column: str, marks: set[str], gaps: bool) -> float:
    text = _without_separators(cell)
    if gaps and _NO_VALUE.fullmatch(text):
        return np.nan
    if _COULD_BE_THOUSANDS.fullmatch(text) and text[-4] not in marks:
        raise ValueError(
            f"{column} is {quoted(cell)}, which may be thousands or a fraction. "
            "Save the numbers without a thousands separator, and with other than three decimals."
        )
    text = text.replace(",", ".")
    if len(text) > 40 or not _NUMBER.fullmatch(text) or np.isinf(float(text)):
        raise ValueError(
            f"{column} is {quoted(cell) if text else 'blank'}, not a number. Mend or delete the row."
        )
    return float(text)


def _label(cell: str, spellings: dict[str, str]) -> str:
    label = " ".join(cell.split())
    if not label:
        raise ValueError("the label is blank. Every row needs one; an empty hole's is empty.")
    if not label.isprintable() or len(label) > 100:
        raise ValueError(f"{quoted(label)} cannot be a label. Use up to 100 printable characters.")
    if plain_name(label) == "unsure":
        raise ValueError("unsure is an answer, and cannot be a label. Delete the row, or label it otherwise.")
    label = spellings.setdefault(plain_name(label), label)
    if len(spellings) > MOST_LABELS:
        raise ValueError(f"there are over {MOST_LABELS} labels. Is the column label the right one?")
    return label


def read_recording(
    path: Path,
    *,
    labelled: bool,
    gaps: bool = False,
    roles: list[str] | None = None,
    say: Callable[[str], None] = lambda _: None,
) -> Recording:
    """Reads a file of readings. Labels that differ only in case take their first spelling.

    With `gaps`, a number or a label may be blank. `roles` are those of `--columns`. `say` is told of what
    was left out.
    """
    text = read_text(path, LARGEST)
    try:
        names, rows, delimiter, named_by = find_table(text, labelled, roles, lambda it: say(f"{path}: {it}"))
    except BadInput as error:
        raise error.at(str(path)) from None
    channels = [name for name in HEADER[1:] if name in names]
    columns = {name: names.index(name) for name in channels}
    written = {
        name: [_without_separators(row[at]) for _, row in rows if at < len(row)]
        for name, at in columns.items()
    }
    if not any(written.get("c", ())):
        columns.pop("c", None)
    marks = _decimal_marks([cell for column in written.values() for cell in column], delimiter)
    labels, counts, lines, spellings = [], [], list[int](), dict[str, str]()
    for line, cells in rows:
        try:
            if any("\n" in cell for cell in cells) and delimiter in "".join(cells).partition("\n")[2]:
                raise ValueError("a quoted cell runs on into the next rows. Is a closing quote missing?")
            if "".join(cells[len(names) :]).strip():
                raise ValueError(
                    f"the row has more cells than {named_by}. Is there a comma in a number or a label?"
                )
            # A short row means that the file was cut off, so its last number may be cut too.
            whole = len(cells) > max(columns.values())
            cells += [""] * (len(names) - len(cells))
            counts.append([_number(cells[at], name, marks, gaps and whole) for name, at in columns.items()])
            if labelled:
                label = cells[names.index("label")]
                labels.append("" if gaps and not label.strip() else _label(label, spellings))
        except ValueError as error:
            hint = "" if lines or named_by != "--columns" else _OTHER_COLUMNS
            raise BadInput(f"{path}: line {line}: {error}{hint}") from None
        lines.append(line)
    return Recording(labels, np.array(counts).reshape(-1, len(columns)), lines)


class RecordingFile:
    """A file that `record` writes row by row. It is created with the first row."""

    def __init__(self, path: Path, append: bool, can_append: bool = True) -> None:
        self._path, self.rows = path, 0
        self._start = ",".join(HEADER) + "\n"
        try:
            size = path.stat().st_size if path.exists() else 0
        except OSError as error:
            raise BadInput(f"{path}: cannot be written: {error.strerror}", "Name another file.") from None
        if not path.parent.is_dir():
            raise BadInput(f"{path}: there is no folder {path.parent}", "Make it, or name another file.")
        if size and not append:
            otherwise = ", or add to it with --append" if can_append else ""
            raise BadInput(f"{path} exists already", f"Name another file{otherwise}.")
        if size:
            text = read_text(path, LARGEST)
            if not text.startswith(self._start) or b"\0" in path.read_bytes()[:4]:
                raise BadInput(
                    f"{path} is not as `record` writes it: UTF-8, {self._start.strip()}",
                    "Name another file.",
                )
            self._start = "" if text.endswith("\n") else "\n"

    def add(self, label: str, counts: Floats) -> None:
        try:
            with self._path.open("a", encoding="utf-8", newline="") as file:
                file.write(self._start)
                csv.writer(file, lineterminator="\n").writerow([label, *(round(count) for count in counts)])
        except OSError as error:
            raise BadInput(
                f"{self._path}: cannot be written: {error.strerror}", f"{self.rows} rows were kept."
            ) from None
        self._start, self.rows = "", self.rows + 1
