"""Where the preferences are stored."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, field_validator

from mastermind_hw.errors import BadInput
from mastermind_hw.settings.preferences import Preferences, checked_preference
from mastermind_hw.storage.documents import Document


class _StoredPreferences(BaseModel):
    version: Literal[1]
    values: dict[str, Any]

    @field_validator("values")
    @classmethod
    def _check(cls, values: dict[str, Any]) -> Preferences:
        try:
            return {key: checked_preference(key, value) for key, value in values.items()}
        except BadInput as error:
            raise ValueError(error.fault) from None


PREFERENCES = Document("preferences.json", _StoredPreferences, "Set the preferences again on the page.")


class PreferenceStore:
    """Keeps preferences in memory. `PreferencesFile` keeps them on disk."""

    def __init__(self) -> None:
        self._preferences: Preferences = {}

    def load(self) -> Preferences:
        return self._preferences

    def save(self, preferences: Preferences) -> None:
        """Raises OSError if they could not be stored; the former ones then stay."""
        self._preferences = preferences


class PreferencesFile(PreferenceStore):
    """The preferences in a state folder."""

    def __init__(self, state_dir: Path) -> None:
        self.path = state_dir / PREFERENCES.name

    def read(self) -> Preferences:
        """For read-only commands. Raises CheckFailed for a damaged file, and leaves it in place."""
        return stored.values if (stored := PREFERENCES.read(self.path)) else {}

    def load(self) -> Preferences:
        return stored.values if (stored := PREFERENCES.load(self.path)) else {}

    def save(self, preferences: Preferences) -> None:
        PREFERENCES.write(self.path, {"version": PREFERENCES.version, "values": preferences})
