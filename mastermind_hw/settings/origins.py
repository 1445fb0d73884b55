"""The configuration in force as TOML, with a comment on each value that says where it came from."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Item, Table

from mastermind_hw.errors import quoted
from mastermind_hw.settings.error_messages import shown_value
from mastermind_hw.settings.files import as_written, parse_settings, to_toml
from mastermind_hw.settings.preferences import Preferences, fitting, laid_over, value_in
from mastermind_hw.settings.section import Key


def with_origins(text: str, file: Path | None, preferences: Preferences, kept_in: Path) -> str:
    """The configuration as annotated TOML. `text` is the content of `file`."""
    configured, written = parse_settings(text, str(file)), as_written(text)
    preferences = fitting(preferences, configured)
    document = tomlkit.parse(to_toml(laid_over(configured, preferences)))
    for key, item in _values(document, ()):
        origin = "the file" if _is_written(written, key) else "default"
        if (dotted := ".".join(map(str, key))) in preferences:
            beneath = value_in(configured, dotted)
            origin = "the page" if beneath is None else f"the page, over {shown_value(beneath)} ({origin})"
        item.comment(origin)
    heading = f"# the file: {quoted(str(file), 1000) if file else 'none'}\n"
    return f"{heading}# the page: {quoted(str(kept_in), 1000)}\n\n{document.as_string()}"


def _values(table: Container, within: Key) -> Iterator[tuple[Key, Item]]:
    for name, item in table.body:
        if name is None:
            continue
        key = (*within, name.key)
        if isinstance(item, AoT):
            for index, entry in enumerate(item.body):
                yield from _values(entry.value, (*key, index))
        elif isinstance(item, Table):
            yield from _values(item.value, key)
        else:
            yield key, item


def _is_written(written: Any, key: Key) -> bool:
    """Whether the file gives this key, perhaps in a table that is written as one value, like a route."""
    if not key or not isinstance(written, dict | tuple):
        return True
    try:
        return _is_written(written[key[0]], key[1:])  # type: ignore[index]
    except (LookupError, TypeError):
        return False
