"""Reads fields from data that no schema has checked."""

from collections.abc import Mapping
from typing import Any


def text_at(data: Mapping[str, Any], *keys: str) -> str:
    """In data that no schema has checked: the first of these fields that holds text."""
    for key in keys:
        if key in data and isinstance(value := data[key], str) and value:
            return value
    return ""


def mapping_at(data: Mapping[str, Any], key: str) -> dict[str, Any]:
    """In data that no schema has checked: the field if it holds a mapping, or else an empty one."""
    value = data.get(key)
    return value if isinstance(value, dict) else {}
