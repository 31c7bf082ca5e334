"""The dialect of each language family, and the names of `language_table.py` for the rest of the program.

The dialects build on `dialect.py`, `syntax.py` and `world.py`. Those import the table itself, never this package.
"""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from governance.code.language_table import (
    BY_EXTENSION,
    LANGUAGES,
    PAGE_ENDINGS,
    TEST_FOLDERS,
    Language,
    bundler_settings,
    is_lenient,
    language_by_name,
    language_of,
)

if TYPE_CHECKING:
    from governance.code.dialect import Dialect

__all__ = [
    "BY_EXTENSION",
    "LANGUAGES",
    "PAGE_ENDINGS",
    "TEST_FOLDERS",
    "Language",
    "bundler_settings",
    "dialect_of",
    "is_lenient",
    "language_by_name",
    "language_of",
]


@cache
def dialect_of(family: str) -> Dialect:
    """Return a family's dialect. It is imported on first use, so that a run loads only the ones that it needs."""
    dialect: Dialect = import_module(f"{__name__}.{family}").DIALECT
    return dialect
