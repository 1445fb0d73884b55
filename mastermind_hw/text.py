"""Reading text files in the encodings and line endings that people really use."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import webencodings

from mastermind_hw.errors import BadInput

MEGABYTE = 1024 * 1024
DASHES = "-\u2010\u2011\u2013\u2014\u2212"  # word processors and phones swap a lone hyphen for these
_LINE_END = re.compile(r"\r*\n|\r")


def decode(data: bytes, source: str) -> str:
    """UTF-8, or UTF-16 with a byte order mark; every line end becomes a newline."""
    try:
        text: str = webencodings.decode(data, "utf-8", "strict")[0]
    except UnicodeDecodeError as error:
        raise _not_text(
            source, len(_LINE_END.findall(error.object[: error.start].decode("latin-1"))) + 1
        ) from None
    text = _LINE_END.sub("\n", text)
    if "\0" in text:
        raise _not_text(source, text.count("\n", 0, text.index("\0")) + 1)
    return text


def decode_lines(chunks: Iterable[bytes], source: str) -> Iterator[str]:
    """As `decode`, for a stream: each line is given as soon as it has arrived."""
    pending, number, after_return = "", 0, False
    for text in chain(webencodings.iter_decode(chunks, "utf-8")[0], ["\r"]):
        *lines, pending = _LINE_END.sub(
            "\n", pending + (text.removeprefix("\n") if after_return else text)
        ).split("\n")
        after_return = text.endswith("\r")
        for line in lines:
            number += 1
            if "\0" in line or "\ufffd" in line:
                raise _not_text(source, number)
            yield line
        if len(pending) > MEGABYTE:
            raise BadInput(f"{source}: line {number + 1}: the line passes the limit of 1 MB", "Shorten it.")


def _not_text(source: str, line: int) -> BadInput:
    return BadInput(f"{source}: line {line}: this is not UTF-8 text", "Save it as UTF-8.")


def read_text(path: Path, limit: int = MEGABYTE) -> str:
    return decode(read_bytes(path, limit), str(path))


def read_standard_input() -> str:
    return decode(_read_within(sys.stdin.buffer, MEGABYTE, "standard input"), "standard input")


def read_bytes(path: Path, limit: int = MEGABYTE) -> bytes:
    try:
        with path.open("rb") as file:
            return _read_within(file, limit, str(path))
    except OSError as error:
        raise BadInput(
            f"{path}: cannot be read: {error.strerror}", "Check the name and its rights."
        ) from None


def _read_within(file: BinaryIO, limit: int, source: str) -> bytes:
    data = file.read(limit + 1)
    if len(data) > limit:
        line = data.count(b"\n") + 1
        raise BadInput(
            f"{source}: line {line}: the file passes the limit of {limit // MEGABYTE} MB here",
            "Shorten it, or check that it is the right file.",
        )
    return data


def plain_name(name: str) -> str:
    """Normalises a typed name: lower case, NFC, and no spaces around it."""
    return unicodedata.normalize("NFC", name.strip().lower())


def counted(number: int, noun: str) -> str:
    """Such as `1 row` or `1,296 codes`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
