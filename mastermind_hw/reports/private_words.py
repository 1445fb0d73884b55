"""Takes out of a report's texts whatever names a person or lets one in."""

import re
from contextlib import suppress
from pathlib import Path

from mastermind_hw.app.state_folder import TOKEN_FILE
from mastermind_hw.errors import ConsoleError
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage.journal.history import History

_HOME = re.compile(r"/(?:home|Users)/[^/\s]+")
_ADDRESS = r"(?<=http://)[^/:\s]+"  # not its name wherever that stands, since it may well be `pi`


class PrivateWords:
    """The players' names, the page's token, and the names of the machine and its users."""

    def __init__(self, settings: Settings, state_dir: Path, other_names: tuple[str, ...] = ()) -> None:
        words = {*settings.names, *other_names, *settings.web.names}
        with suppress(ConsoleError):
            words.update(player.name for player in History(state_dir).players() if not player.computer)
        with suppress(OSError):
            words.add((state_dir / TOKEN_FILE).read_text(errors="replace").strip())
        words = {word for word in words.difference(Settings().names) if any(map(str.isalpha, word))}
        longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        self._pattern = re.compile(
            rf"{_ADDRESS}|(?<![^\W\d_])(?:{longest_first or '(?!)'})(?![^\W\d_])", re.IGNORECASE
        )

    def removed_from(self, text: str) -> str:
        return self._pattern.sub("(private)", _HOME.sub("~", text))
