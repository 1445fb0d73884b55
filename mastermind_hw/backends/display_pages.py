"""Splits the display's text into pages, and shows them in turn."""

import textwrap
from typing import TypeVar

LINES = 8
PAGE_SECONDS = 3.0
_Page = TypeVar("_Page")


class Pager:
    """Chooses the page to show. A new sentence starts again at its first page."""

    def __init__(self) -> None:
        self._sentence: tuple[str, ...] = ()
        self._since = 0.0

    def note(self, lines: tuple[str, ...], now: float) -> None:
        if lines[-1:] != self._sentence:
            self._sentence, self._since = lines[-1:], now

    def current(self, pages: list[_Page], now: float) -> _Page:
        return pages[int(max(0, now - self._since) / PAGE_SECONDS) % len(pages)]


def pages_of(lines: tuple[str, ...], columns: int) -> list[list[str]]:
    """The short lines stay on every page; the sentence takes turns below them if it is too long for one."""
    if not lines:
        return [[]]
    *heading, sentence = lines
    heading = [_shortened(line, columns) for line in heading[: LINES - 2]]
    wrapped = textwrap.wrap(sentence, columns)
    if heading and len(heading) + len(wrapped) < LINES:
        heading.append("")
    room = LINES - len(heading)
    return [heading + wrapped[at : at + room] for at in range(0, len(wrapped) or 1, room)]


def _shortened(line: str, columns: int) -> str:
    """A line's last word, such as the score behind a long name, is the one to keep."""
    if len(line) <= columns:
        return line
    start, _, last = " ".join(line.split()).rpartition(" ")
    if len(start) + len(last) < columns:
        return f"{start} {last}".strip()
    return f"{start[: columns - len(last) - 2]}. {last}" if len(last) < columns // 2 else line[:columns]
