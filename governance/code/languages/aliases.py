"""Applies the aliases of bundlers, Deno and import maps to a module's specifier."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from governance.code.paths import ancestors, folder_of, join, nearest
from governance.code.world import World

_GROUP = re.compile(r"\$(\d)")


def aliased(world: World, folder: str, module: str, own_package_only: bool) -> list[tuple[str, str]]:
    """Return what the nearest settings make of a specifier, each with the folder of those settings.

    Another package's settings count only if the importer's own package has no alias for it.
    """
    configs = world.configs("javascript")
    tables = world.memo(("alias tables",), lambda: _tables(configs))
    if not tables:
        return []
    targets = world.memo(("aliased", module), lambda: list(_targets(tables, module)))
    above = set(ancestors(folder))
    homes = [home for home, _ in targets if _package(configs, home) in above]
    if not homes and not own_package_only:
        homes = [home for home, _ in targets]
    closest = nearest(f"{folder}/", homes)
    return [(home, target) for home, target in targets if home in closest or (home in homes and home in above)]


def _tables(configs: Mapping[str, Any]) -> list[tuple[str, re.Pattern[str], str]]:
    tables = []
    for file, config in configs.items():
        for pattern, target in config.get("aliases", ()):
            try:
                tables.append((folder_of(file), re.compile(pattern), target))
            except (re.error, OverflowError, RecursionError):
                continue
    return tables


def _targets(tables: list[tuple[str, re.Pattern[str], str]], module: str) -> Iterator[tuple[str, str]]:
    for home, pattern, target in tables:
        if found := pattern.match(module):
            yield home, _filled(target, found) + module[found.end() :]


def _filled(target: str, found: re.Match[str]) -> str:
    groups = {str(number): text for number, text in enumerate(found.groups(""), 1)}
    return _GROUP.sub(lambda reference: groups.get(reference[1], ""), target)


def _package(configs: Mapping[str, Any], folder: str) -> str:
    return next((home for home in ancestors(folder) if join(home, "package.json") in configs), "")
