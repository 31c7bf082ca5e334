"""Reads fields from data that no schema has checked."""

from collections.abc import Mapping
from typing import Any


def text_at(data: Mapping[str, Any], *keys: str) -> str:
    """Return the first of these fields that holds a non-empty string, or else an empty one."""
    for key in keys:
        value = data.get(key)
        if isinstance(value, str) and value:
            return value
    return ""


def mapping_at(data: Mapping[str, Any], key: str) -> dict[str, Any]:
    """Return the field if it holds a mapping, or else an empty one."""
    value = data.get(key)
    return value if isinstance(value, dict) else {}
