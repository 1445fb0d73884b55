"""The `preferences` message. Its limits are those of the configuration; only words are here."""

from typing import Literal, NotRequired, TypedDict

from mastermind_hw.app.preference_keeper import PreferencesInForce
from mastermind_hw.settings.preferences import PREFERENCE_KEYS, type_of, value_in
from mastermind_hw.settings.schema import Settings

# Each key's kind of control, its title and its help.
_WORDS = {
    "names": ("names", "Players", "A match that is under way keeps its names."),
    "first_preset": ("choice", "First in the menu", "The match that the console offers when it starts."),
    "leds.brightness": ("share", "Brightness", "Of the lights on the board."),
    "sound.mute": ("off-switch", "Buzzer", "The console's beeps and tunes."),
    "voice.enabled": ("switch", "Voice", "The console speaks through its own loudspeaker."),
    "voice.volume": ("percent", "Volume", "Of the voice."),
}


class PreferenceField(TypedDict):
    """One preference, and how the page lets it be changed."""

    key: str
    kind: str
    title: str
    help: str
    value: object
    configured: object
    changed: bool
    options: NotRequired[list[str]]
    least: NotRequired[float]
    most: NotRequired[float]


class PreferencesMessage(TypedDict):
    """The preferences that are in force."""

    type: Literal["preferences"]
    locked: bool
    unsaved: str | None
    fields: list[PreferenceField]


def preferences_message(in_force: PreferencesInForce) -> PreferencesMessage:
    return {
        "type": "preferences",
        "locked": in_force.configured.preferences_locked,
        "unsaved": in_force.unsaved or None,
        "fields": [_field(key, in_force) for key in PREFERENCE_KEYS],
    }


def _field(key: str, in_force: PreferencesInForce) -> PreferenceField:
    kind, title, help_ = _WORDS[key]
    field: PreferenceField = {
        "key": key,
        "kind": kind,
        "title": title,
        "help": help_,
        "value": _shown(in_force.settings, key),
        "configured": _shown(in_force.configured, key),
        "changed": key in in_force.values,
    }
    if kind == "choice":
        field["options"] = list(dict.fromkeys(preset.name for preset in in_force.settings.presets))
    elif kind in ("share", "percent"):
        schema = type_of(key).json_schema()
        field |= {"least": schema["minimum"], "most": schema["maximum"]}
    return field


def _shown(settings: Settings, key: str) -> object:
    return settings.presets[settings.first_place].name if key == "first_preset" else value_in(settings, key)
