"""Writes the keys in docs/running/configuration.md from the schema: python -m tools.settings_reference"""

from pathlib import Path

from mastermind_hw.settings.error_messages import allowed, resolved, schema_of, shown_value
from mastermind_hw.settings.schema import Settings

PAGE = Path(__file__).parent.parent / "docs" / "running" / "configuration.md"
MARK = "<!-- From here on, written by: python -m tools.settings_reference -->\n"


def _meaning(field):
    return " ".join(field["description"].split())


def _default(name, field, required):
    value = field.get("default")
    if name in required:
        return "required"
    return "unset" if value in (None, [], {}) else f"`{shown_value(value)}`"


def _allowed(field, root):
    """A number's range is given briefly, since the page explains that form once."""
    own = resolved(field, root)
    if "allowed" not in own and own.get("type") in ("integer", "number"):
        kind = int if own["type"] == "integer" else float
        top = own["exclusiveMaximum"] - 1 if "exclusiveMaximum" in own else own["maximum"]
        return f"{kind(own.get('minimum', 0))} to {kind(top)}"
    return allowed(field, root)


def _tables(heading, path, schema, root):
    rows, inner = [], []
    for name, field in schema["properties"].items():
        own, item = resolved(field, root), resolved(resolved(field, root).get("items", {}), root)
        dotted = ".".join((*path, name))
        if "properties" in own:
            inner += _tables(f"`[{dotted}]`", (*path, name), own, root)
        elif "properties" in item:
            listed = _tables(f"`[[{dotted}]]`", (*path, name), item, root)
            inner += [*listed[:2], _meaning(field), "", *listed[2:]]
        else:
            default = _default(name, field, schema.get("required", ()))
            rows.append(f"- `{name}` ({default}; {_allowed(field, root)}): {_meaning(field)}")
    return [f"### {heading}", "", *rows, "", *inner]


def page():
    root = schema_of(Settings)
    written = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return written + MARK + "\n" + "\n".join(_tables("At the top of the file", (), root, root))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
