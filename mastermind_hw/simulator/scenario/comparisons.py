"""The comparisons of `expect`: FIELD=VALUE, and the same with !=, ~ (contains) or !~."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mastermind_hw.errors import BadInput, did_you_mean, quoted
from mastermind_hw.simulator.scenario import arguments
from mastermind_hw.text import plain_name

_DEEPEST_VALUE = 100
_LONGEST_SHOWN = 800
# These quotes are refused: as part of a bare word they never match, so `!=` and `!~` would always pass.
_OTHER_QUOTES = tuple("'`\u2018\u201c\u201e\u00ab")


class Comparison(NamedTuple):
    """What one field of the state is expected to be."""

    field: str
    operator: str
    value: object

    def mismatch(self, state: Mapping[str, object]) -> str | None:
        """What is wrong, or None if the comparison holds."""
        actual = state[self.field]
        matches = _contains if self.operator.endswith("~") else _equals
        if matches(actual, self.value) != self.operator.startswith("!"):
            return None
        return f"expected {self.field}{self.operator}{_shown(self.value)}, but it is {_shown(actual)}"


def read_comparisons(text: str, fields: Iterable[str]) -> list[Comparison]:
    comparisons: list[Comparison] = []
    for field, operator, written in arguments.relations(text, "phase=guess"):
        check_field(field, fields)
        if operator == "=" and any(earlier[:2] == (field, "=") for earlier in comparisons):
            raise BadInput(f"{quoted(field)} is given twice", "Keep one.")
        value = _value(written)
        if operator.endswith("~") and not isinstance(value, str | list):
            value = written  # a hole such as 3.2 is text here, not a number
        if operator.endswith("~") and not _as_text(value):
            raise BadInput("Every text contains the empty one", f'Write such as {field}{operator}"row 1".')
        comparisons.append(Comparison(field, operator, value))
    return comparisons


def check_field(field: str, known: Iterable[str]) -> None:
    if field not in known:
        raise BadInput(
            f"{quoted(field)} is not a field", f"{did_you_mean(field, known)} Fields: {', '.join(known)}."
        )


def _value(written: str) -> object:
    """JSON, or a bare word as a string."""
    try:
        if written.count("[") + written.count("{") <= _DEEPEST_VALUE:
            return json.loads(written.lower(), parse_constant=str)
    except ValueError:
        if not re.search(r'[\[\]{}",]', written) and not written.startswith(_OTHER_QUOTES):
            return written
    raise BadInput(
        f"{quoted(written)} is not JSON or a bare word",
        'Write such as 3, null, [[1,2]], "row 1" or ["red","-"].',
    )


def _equals(actual: object, value: object) -> bool:
    return _comparable(actual) == _comparable(value)


def _contains(actual: object, value: object) -> bool:
    """A list contains its whole items, so that ["11.1"] does not contain 1.1."""
    if isinstance(actual, list):
        return _as_text(value) in map(_as_text, actual)
    return actual is not None and _as_text(value) in _as_text(actual)


def _as_text(value: object) -> str:
    return plain_name(value if isinstance(value, str) else _as_json(value))


def _comparable(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_comparable(item) for item in value]
    if isinstance(value, bool):
        return (value,)  # Python would take True for 1
    return plain_name(value) if isinstance(value, str) else value


def _as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _shown(value: object) -> str:
    text = _as_json(value)
    return text if len(text) < _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."
