"""Reads what was filled into the form. A refusal names its field, in the words that the form uses."""

import re
from collections.abc import Hashable, Mapping

from pydantic import ValidationError

from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.language.wording import written
from mastermind_hw.rules.terms import Terms, person
from mastermind_hw.settings.error_messages import faults_of, schema_of
from mastermind_hw.settings.files import MatchRequest, terms_from
from mastermind_hw.settings.schema import Settings
from mastermind_hw.settings.section import Key

_CLOCK = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,4}):([0-5][0-9])")
_UNITS = {"h": "hours?|hrs?", "m": "minutes?|mins?", "s": "seconds?|secs?"}
_NO_LIMIT = ("", "none", "no limit")


class BadField(BadInput):
    """One field of the form cannot be used. The players' names are `name0` and `name1`."""

    def __init__(self, field: str, message_id: str, **values: Hashable) -> None:
        super().__init__(written().of(message_id, **values))
        self.field = field


def terms_from_form(choices: Mapping[str, object], settings: Settings) -> Terms:
    typed = choices.get("limit")
    tidied = {**choices, "limit": _in_config_notation(typed)} if isinstance(typed, str) else dict(choices)
    try:
        request = MatchRequest.model_validate(tidied)
    except ValidationError as error:
        _refuse_field(faults_of(error, MatchRequest)[0].key, choices)
    else:
        if request.names:
            _refuse_one_name_twice(request, request.names)
    return terms_from(tidied, settings)  # which refuses whatever the form cannot send


def _in_config_notation(limit: str) -> str:
    """Such as `1m30s` for `1:30` or `1 minute and 30 seconds`."""
    text = limit.strip().lower()
    if clock := _CLOCK.fullmatch(text):
        return "{}h{}m{}s".format(*clock.groups("0"))
    for letter, words in _UNITS.items():
        text = re.sub(rf"(?<=[0-9\s])(?:{words})(?![a-z])(?:,|\s+and\b)?", letter, text)
    return "off" if text in _NO_LIMIT else text


def _refuse_field(key: Key, choices: Mapping[str, object]) -> None:
    match key:
        case ("limit",) if re.fullmatch(r"[0-9]{1,4}", number := str(choices["limit"]).strip()):
            raise BadField("limit", "page.refused.limit-unit", number=number)
        case ("limit",):
            raise BadField("limit", "page.refused.limit", typed=quoted(str(choices["limit"])))
        case ("games" | "target" as name,):
            bounds = schema_of(MatchRequest)["properties"][name]
            raise BadField(name, f"page.out-of-range.{name}", least=bounds["minimum"], most=bounds["maximum"])
        case ("roles",) if choices["roles"] == "fixed":
            raise BadField("roles", "page.refused.fixed-roles")
        case ("names", int(seat)):
            raise BadField(f"name{seat}", "page.refused.name")


def _refuse_one_name_twice(request: MatchRequest, names: tuple[str, ...]) -> None:
    first, second = request.seated(names)
    if person(first) == person(second):
        seat = 1 if request.players[1] == "human" else 0
        raise BadField(f"name{seat}", "page.refused.same-names", name=quoted(first))
