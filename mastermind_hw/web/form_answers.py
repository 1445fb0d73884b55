"""Reads what was filled into the form. A refusal names its field, in the words that the form uses."""

import re
from collections.abc import Mapping

from pydantic import ValidationError

from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.rules.terms import Terms, person
from mastermind_hw.settings.error_messages import faults_of, schema_of
from mastermind_hw.settings.files import MatchRequest, terms_from
from mastermind_hw.settings.schema import Settings
from mastermind_hw.settings.section import Key

_CLOCK = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,4}):([0-5][0-9])")
_UNITS = {"h": "hours?|hrs?", "m": "minutes?|mins?", "s": "seconds?|secs?"}
_NO_LIMIT = ("", "none", "no limit")
_COUNTED = {"games": "the number of games", "target": "the points to win"}


class BadField(BadInput):
    """One field of the form cannot be used. The players' names are `name0` and `name1`."""

    def __init__(self, fault: str, advice: str = "", field: str = "") -> None:
        super().__init__(fault, advice)
        self.field = field


def terms_from_form(choices: Mapping[str, object], settings: Settings) -> Terms:
    typed = choices.get("limit")
    tidied = {**choices, "limit": _as_configured(typed)} if isinstance(typed, str) else dict(choices)
    try:
        request = MatchRequest.model_validate(tidied)
    except ValidationError as error:
        _refuse_field(faults_of(error, MatchRequest)[0].key, choices)
    else:
        if request.names:
            _refuse_one_name_twice(request, request.names)
    return terms_from(tidied, settings)  # which refuses whatever the form cannot send


def _as_configured(limit: str) -> str:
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
            raise BadField(f"{number} could be seconds or minutes", f"Write {number}s or {number}m.", "limit")
        case ("limit",):
            advice = "Write a time from 1 second to 24 hours, such as 30s, 1:30 or 3 minutes; or off."
            raise BadField(f"{quoted(str(choices['limit']))} is no time limit", advice, "limit")
        case (str(name),) if name in _COUNTED:
            bounds = schema_of(MatchRequest)["properties"][name]
            advice = f"Give a whole number from {bounds['minimum']} to {bounds['maximum']:,}."
            raise BadField(f"That cannot be {_COUNTED[name]}", advice, name)
        case ("roles",) if choices["roles"] == "fixed":
            fault = "With Games scoring both players break a code, so the roles cannot be fixed"
            raise BadField(fault, "Choose Take turns, or score by Points.", "roles")
        case ("names", int(seat)):
            raise BadField(
                "That cannot be a name",
                "Keep names to 1 to 40 characters that can be printed.",
                f"name{seat}",
            )


def _refuse_one_name_twice(request: MatchRequest, names: tuple[str, ...]) -> None:
    first, second = request.seated(names)
    if person(first) == person(second):
        seat = 1 if request.players[1] == "human" else 0
        raise BadField(f"Both players are called {quoted(first)}", "Choose another name.", f"name{seat}")
