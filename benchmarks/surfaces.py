"""Compares what `gov surfaces` lists with the table that an application itself has.

Usage: python benchmarks/surfaces.py FOLDER... [--misses]

Each folder holds `repo`, a git repository, and `table.json`, which has these keys:

    application  its name
    kind         `route` or `command`; surfaces of other kinds are not compared
    folder       the part of the repository that the table is about, if not all
    base         a prefix that a setting adds at deployment, ignored on both sides
    scope        the path prefix that the table covers, after the base, if not all
    entries      names such as `GET /orders/{id}`, `/any/method/` or `tool sub command`
    openapi      in place of `entries`: the path in the repository of an OpenAPI or Swagger file

Names that differ only in parameters, case or a trailing slash count once.
"""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from support import gov

LISTED_TARGET = 0.95
REAL_TARGET = 0.98
#: HEAD and OPTIONS are left out, since frameworks add them by themselves.
OPENAPI_METHODS = ("get", "post", "put", "patch", "delete")
PARAMETER = re.compile(
    r"""
      \( (?: [^()] | \( [^()]* \) )* \)     # (?P<id>[0-9]+)
    | \{ (?: [^{}] | \{ [^{}]* \} )* \}     # {id}, {id:[0-9]{4}}
    | < [^>]* >                             # <int:id>
    | \[+ [^\]]* \]+                        # [id], [[...rest]]
    | (?<= [/.-] ) : \w+ (?: \( [^()]* \) )? [?*+]?     # :id, :id?, :id([0-9]+)
    | \*+ \w*                               # *, **, *rest
    """,
    re.VERBOSE,
)


class Key(NamedTuple):
    """What is compared of a name. The method is empty for a command, and for a route that takes any."""

    method: str
    path: str

    def matches(self, other: "Key") -> bool:
        """Return whether both name the same surface."""
        any_method = not self.method or not other.method
        return self.path == other.path and (any_method or self.method == other.method)


def plain_path(path: str) -> str:
    """Return the path in lower case, with `*` for each parameter, and no trailing slash or anchors."""
    path = PARAMETER.sub("*", path)
    path = re.sub(r"[\\^$?]", "", path)
    return "/" + path.lower().strip("/")


def is_under(path: str, prefix: str) -> bool:
    """Return whether the path is the prefix, or lies below it."""
    return f"{path}/".startswith(prefix.rstrip("/") + "/")


def route_key(name: str, base: str) -> Key:
    """Return a route's key, without the base."""
    method = ""
    if re.match(r"[A-Za-z]+ ", name):
        method, name = name.split(" ", 1)
    path = plain_path(name)
    if is_under(path, base):
        path = plain_path(path.removeprefix(base))
    return Key(method.upper(), path)


def command_key(name: str) -> Key:
    """Return a command's key, without the program."""
    words = name.lower().split()
    return Key("", " ".join(words[1:]))


def by_key(names: list[str], table: dict[str, Any]) -> dict[Key, str]:
    """Return the names that lie in the table's scope, by their keys."""
    if table["kind"] == "command":
        return {command_key(name): name for name in names}
    base = plain_path(table.get("base", ""))
    scope = plain_path(table.get("scope", ""))
    routes = {route_key(name, base): name for name in names}
    return {key: name for key, name in routes.items() if is_under(key.path, scope)}


def openapi_entries(file: Path) -> list[str]:
    """Return the name of each operation in an OpenAPI or Swagger file."""
    text = file.read_text(encoding="utf-8-sig")
    document = json.loads(text) if file.suffix == ".json" else YAML(typ="safe").load(text)
    prefix = document.get("basePath", "").rstrip("/")
    return [
        f"{method.upper()} {prefix}{path}"
        for path, operations in document["paths"].items()
        for method in OPENAPI_METHODS
        if method in operations
    ]


def table_names(repository: Path, table: dict[str, Any]) -> list[str]:
    """Return the names in the application's own table."""
    if "openapi" in table:
        return openapi_entries(repository / table["openapi"])
    return table["entries"]


def listed_names(repository: Path, table: dict[str, Any]) -> list[str]:
    """Return the names that gov lists, of the table's kind."""
    output = gov(repository, "surfaces", table.get("folder") or ".", "--format", "json")
    surfaces = json.loads(output)["surfaces"]
    return [surface["name"] for surface in surfaces if surface["kind"] == table["kind"]]


def unmatched(names: dict[Key, str], others: dict[Key, str]) -> list[str]:
    """Return, sorted, the names that match none of the others."""
    return sorted(name for key, name in names.items() if not any(key.matches(other) for other in others))


def share_matched(total: int, misses: int) -> float:
    """Return the share that matched, which is 0 if there was nothing to match."""
    return (total - misses) / total if total else 0.0


def measure(folder: Path, show_misses: bool) -> bool:
    """Print one application's figures. Return whether both targets are met."""
    repository = folder / "repo"
    table = json.loads((folder / "table.json").read_text(encoding="utf-8"))
    expected = by_key(table_names(repository, table), table)
    listed = by_key(listed_names(repository, table), table)
    missed = unmatched(expected, listed)
    unreal = unmatched(listed, expected)
    listed_share = share_matched(len(expected), len(missed))
    real_share = share_matched(len(listed), len(unreal))
    print(table["application"])
    print(f"  {len(expected)} entries in its table, {listed_share:.1%} listed (target {LISTED_TARGET:.0%})")
    print(f"  {len(listed)} surfaces listed, {real_share:.1%} real (target {REAL_TARGET:.0%})", flush=True)
    if show_misses:
        for name in missed:
            print(f"    not listed: {name}")
        for name in unreal:
            print(f"    not in the table: {name}")
    return listed_share >= LISTED_TARGET and real_share >= REAL_TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER", help="holds `repo` and `table.json`")
    parser.add_argument("--misses", action="store_true", help="print the differences")
    options = parser.parse_args()
    for folder in options.folders:
        if not (folder / "repo").is_dir() or not (folder / "table.json").is_file():
            parser.error(f"{folder} must hold `repo` and `table.json`")
    met = [measure(folder, options.misses) for folder in options.folders]
    print(f"\n{sum(met)} of {len(met)} applications meet both targets.")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
