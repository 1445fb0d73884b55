"""Turns a failed validation into the line, the key, the value and what is allowed."""

import json
import re
from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from mastermind_hw.errors import did_you_mean, quoted
from mastermind_hw.settings.section import InvalidSetting, Key
from mastermind_hw.text import plain_name

Schema = dict[str, Any]
_HEADER = re.compile(r"(\[\[?)([^\[\],=]+)\]\]?\s*(?:#.*)?")
_ASSIGNMENT = re.compile(r"([^=#{\[,]+)=")


class SettingFault(NamedTuple):
    """What is wrong with one key."""

    key: Key
    says: str  # begins with the key's own name


@cache
def schema_of(model: type[BaseModel]) -> Schema:
    return model.model_json_schema()


def faults_of(error: ValidationError, model: type[BaseModel]) -> list[SettingFault]:
    root = schema_of(model)
    details = error.errors()
    # pydantic also calls a list too short when it merely holds a bad item.
    outer = {detail["loc"][:depth] for detail in details for depth in range(len(detail["loc"]))}
    return [_fault(detail, root) for detail in details[:20] if detail["loc"] not in outer]


def fault_of(invalid: InvalidSetting, within: Key = ()) -> SettingFault:
    key = (*within, *invalid.key)
    return SettingFault(key, f"{key_name(key)} = {shown_value(invalid.value)} {invalid}")


def _fault(detail: ErrorDetails, root: Schema) -> SettingFault:
    key = tuple(part for part in detail["loc"] if part != "[key]")
    cause = detail.get("ctx", {}).get("error")
    if isinstance(cause, InvalidSetting):
        return fault_of(cause, key)
    stated = f"{key_name(key)} = {shown_value(detail['input'])}"
    if cause:
        return SettingFault(key, f"{stated} {cause}")
    if detail["type"] == "extra_forbidden":
        return SettingFault(key, f"{stated} is an unknown key.{_suggestion(key, root)}")
    wanted = allowed(_schema_at(key, root), root)
    if detail["type"] == "missing":
        return SettingFault(key, f"{key_name(key)} is missing. Give {wanted}.")
    return SettingFault(key, f"{stated} is not allowed. Use {wanted}.")


def _suggestion(key: Key, root: Schema) -> str:
    word, known = str(key[-1]), list(_schema_at(key[:-1], root).get("properties", {}))
    homes = [name for name in root["properties"] if word in _schema_at((name,), root).get("properties", {})]
    if len(homes) == 1:
        return f" It belongs under [{homes[0]}]."
    if len(key) > 1 and word in root["properties"]:
        return " It belongs at the top of the file, before any [table]."
    return f"{did_you_mean(word, known)} The keys here are {', '.join(known)}."


def resolved(schema: Schema, root: Schema) -> Schema:
    """A schema with its reference followed, and without the `null` of an optional key."""
    if "$ref" in schema:
        return resolved(root["$defs"][schema["$ref"].rpartition("/")[2]], root) | {
            name: value for name, value in schema.items() if name != "$ref"
        }
    options = [option for option in schema.get("anyOf", ()) if option.get("type") != "null"]
    if len(options) == 1:
        return resolved(options[0], root) | {name: value for name, value in schema.items() if name != "anyOf"}
    return schema


def _schema_at(key: Key, root: Schema) -> Schema:
    schema = root
    for part in key:
        inner = schema.get("items") if isinstance(part, int) else schema.get("properties", {}).get(part)
        schema = resolved(inner or schema.get("additionalProperties") or schema, root)
    return schema


def allowed(schema: Schema, root: Schema) -> str:
    """What a key takes, in words."""
    schema = resolved(schema, root)
    if "allowed" in schema:
        return str(schema["allowed"])
    if "anyOf" in schema:
        return ", or ".join(
            allowed(option, root) for option in schema["anyOf"] if option.get("type") != "null"
        )
    if "enum" in schema or "const" in schema:
        *most, last = (shown_value(choice) for choice in schema.get("enum") or [schema["const"]])
        return f"{', '.join(most)} or {last}" if most else last
    match schema.get("type"):
        case "boolean":
            return "true or false"
        case "integer" | "number":
            top = schema["exclusiveMaximum"] - 1 if "exclusiveMaximum" in schema else schema.get("maximum")
            kind = "a whole number" if schema["type"] == "integer" else "a number"
            return f"{kind} from {schema.get('minimum', 0)}" + (f" to {top}" if top is not None else " up")
        case "string":
            return (
                f"text of 1 to {schema['maxLength']} characters"
                if "maxLength" in schema
                else "text in quotes"
            )
        case "array":
            low, high = schema.get("minItems", 0), schema.get("maxItems")
            size = "" if high is None else f" of {low}" if low == high else f" of {low} to {high}"
            return f"a list{size}, each {allowed(schema.get('items', {}), root)}"
    return "a table of keys"


def shown_value(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, tuple | list):
        return "[" + ", ".join([shown_value(item) for item in value[:12]] + ["..."] * (len(value) > 12)) + "]"
    if isinstance(value, dict):
        return "{...}"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    return json.dumps(value) if isinstance(value, bool) else str(value)


def key_name(key: Key) -> str:
    """Such as `[leds] brightness`, `[[presets]] 2: games` or `colours, item 3`."""
    parts = [part + 1 if isinstance(part, int) else quoted(part)[1:-1] for part in key]
    last = max((at for at, part in enumerate(parts) if isinstance(part, str)), default=0)
    name = ", item ".join(str(part) for part in parts[last:])
    table = ".".join(part for part in parts[:last] if isinstance(part, str))
    if last and isinstance(parts[last - 1], int):
        return f"[[{table}]] {parts[last - 1]}: {name}"
    return f"[{table}] {name}" if table else name


def _parts(dotted: str) -> Key:
    return tuple(plain_name(part.strip().strip("\"'")) for part in re.findall(r'\s*"[^"]*"|[^.]+', dotted))


def line_of(key: Key, text: str) -> int | None:
    """The line of the key, or of the nearest table or list that holds it. No TOML parser reports lines."""
    lines: dict[Key, int] = {}
    entries: Counter[Key] = Counter()
    table: Key = ()
    for number, line in enumerate(text.split("\n"), start=1):
        if header := _HEADER.fullmatch(line.strip()):
            table = found = _parts(header[2])
            if header[1] == "[[":
                entries[table] += 1
                table = found = (*table, entries[table] - 1)
        elif assignment := _ASSIGNMENT.match(line):
            found = (*table, *_parts(assignment[1].strip()))
        else:
            continue
        for depth in range(1, min(len(found), len(key)) + 1):
            lines.setdefault(found[:depth], number)
    return next((lines[key[:depth]] for depth in range(len(key), 0, -1) if key[:depth] in lines), None)
