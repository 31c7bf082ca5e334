"""JSON Schemas: loading them, and saying in plain words how data breaks one.

Three annotations guide the reader. `x-message` and `x-help` word the failure of the schema that holds them
(`{name}` and `{value}` stand for the field and its text), and `x-commas` lets a list be typed as `a, b`.
"""

import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from governance.findings import did_you_mean
from governance.util.words import truncate

Schema = Mapping[str, Any]

_MAX_SUGGESTED_KEYS = 3
_TYPES = {
    "string": "a string",
    "array": "a list",
    "object": "a mapping",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
}


@cache
def load_schema(file: str) -> Schema:
    """Return a schema with every `$ref` written out, so that it stands alone. It must not be recursive."""
    schema: Schema = _inlined(_json(file), file)
    return schema


@cache
def _json(file: str) -> Any:
    import json

    with open(file, encoding="utf-8") as handle:
        return json.load(handle)


def _inlined(value: Any, file: str) -> Any:
    if isinstance(value, list):
        return [_inlined(item, file) for item in value]
    if not isinstance(value, dict):
        return value
    own = {key: _inlined(item, file) for key, item in value.items() if key not in ("$ref", "$defs")}
    if "$ref" not in value:
        return own
    name, _, pointer = value["$ref"].partition("#/")
    home = os.path.join(os.path.dirname(file), name) if name else file
    target = _json(home)
    for step in pointer.split("/"):
        target = target[step]
    return {**_inlined(target, home), **own}


def types_of(schema: Schema) -> list[str]:
    types = schema.get("type", [])
    return [types] if isinstance(types, str) else list(types)


def join(pointer: str, step: object) -> str:
    """Return a pointer one step further in, such as `stories/2/paths/0`. The document's own pointer is empty."""
    return f"{pointer}/{step}" if pointer else str(step)


def name_of(pointer: str) -> str:
    """Return what a message calls the value at a pointer."""
    *parents, last = pointer.split("/")
    if last.isdigit() and parents:
        return f"an item of `{parents[-1]}`"
    return f"`{last}`" if last else "the document"


def violations(data: Any, schema: Schema) -> Iterator[tuple[str, str, str]]:
    """Yield each (pointer, message, help). A missing key's pointer names that key. Unknown keys are left out."""
    from jsonschema import Draft202012Validator

    for error in Draft202012Validator(schema).iter_errors(data):
        pointer = "/".join(map(str, error.absolute_path))
        broken: Any = error.schema
        if error.validator == "required" and "x-message" not in broken:
            for key in broken["required"]:
                if key not in error.instance:
                    yield join(pointer, key), f"`{key}` is missing", _help_for_missing(key, broken)
        elif error.validator != "additionalProperties":
            message, help = _worded(str(error.validator), broken, error.instance, pointer, fallback=error.message)
            yield pointer, message, help


def _help_for_missing(key: str, schema: Schema) -> str:
    description = schema.get("properties", {}).get(key, {}).get("description")
    if not description:
        return f"add `{key}:`"
    return f"add `{key}:` ({_clause(description)})"


def _clause(description: str) -> str:
    first = description.partition(". ")[0].rstrip(".")
    return first[0].lower() + first[1:]


def _worded(keyword: str, schema: Schema, value: Any, pointer: str, *, fallback: str) -> tuple[str, str]:
    name = name_of(pointer)
    if keyword == "type":
        return _wrong_type(schema, value, name)
    if keyword == "enum":
        choices = [str(choice) for choice in schema["enum"]]
        listed = f"use one of: {', '.join(choices)}"
        return f"{name} cannot be `{truncate(value)}`", did_you_mean(truncate(value), choices) or listed
    if value == [] or (isinstance(value, str) and not value.strip()):
        return f"{name} is empty", "fill it in"
    if "x-message" in schema:
        return schema["x-message"].format(name=name, value=truncate(value)), schema["x-help"]
    return f"{name} is not valid: {truncate(fallback)}", schema.get("description", "see `gov schema`")


def _wrong_type(schema: Schema, value: Any, name: str) -> tuple[str, str]:
    types = types_of(schema)
    wanted = " or ".join(_TYPES.get(each, each) for each in types)
    if isinstance(value, list):
        actual = "a list"
    elif isinstance(value, dict):
        actual = "a mapping"
    else:
        actual = f"`{truncate(value)}`"
    inner = schema.get("items", schema)
    if "string" in types:
        help = "if this is text, put it in quotes or below a `|`; otherwise check the indentation"
    elif "$schema" in schema and isinstance(value, list):
        help = "start with a key, not with `- `; a line of `---` separates several records"
    elif "properties" in inner:
        names = inner.get("required") or list(inner["properties"])[:_MAX_SUGGESTED_KEYS]
        keys = ", ".join(f"`{key}:`" for key in names)
        help = f"start each item with `- `, and give it {keys}" if "items" in schema else f"write {keys}"
    else:
        help = f"write {wanted}"
    return f"{name} must be {wanted}, not {actual}", help


def regex_fault(pattern: str) -> str:
    """Return why a regular expression does not compile, or nothing."""
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        return str(error)
    return ""
