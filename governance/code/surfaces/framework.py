"""A framework's description. docs/reference/frameworks.md explains each field."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from governance.code.languages import LANGUAGES
from governance.yamlio.schema import Schema, load_schema

_FAMILIES = {language.name: language.family for language in LANGUAGES}
_NOTHING: Mapping[str, Any] = {}
_VERB = r"(?i)get|post|put|patch|delete|head|options|trace|connect"
_METHOD_AND_PATH = r"([A-Za-z]+) +(\S*/.*)"

Renames = Sequence[Mapping[str, str]]


class FrameworkRule(NamedTuple):
    # What it matches.
    call: Sequence[str] = ()
    decorator: Sequence[str] = ()
    entry: Sequence[str] = ()
    table: Sequence[str] = ()
    type: Sequence[str] = ()
    base: str = ""
    definition: str = ""
    statement: str = ""
    files: Sequence[str] = ()
    exports: Sequence[str] = ()
    # Conditions.
    target: str = ""
    on_router: bool = False
    in_mount: bool = False
    where: Mapping[str, str] = _NOTHING
    unless: Mapping[str, str] = _NOTHING
    # What it reads.
    kind: str = ""
    path: Sequence[str] = ()
    default_path: str = ""
    rename: Renames = ()
    absolute: str = ""
    method: Sequence[str] = ()
    default_method: str = ""
    handler: Sequence[str] = ()
    parent: Sequence[str] = ()
    children: Sequence[str] = ()
    code: Sequence[str] = ()
    expand: Sequence[Mapping[str, Any]] = ()
    nests: bool = False
    library: bool = False
    replaces: bool = False
    everywhere: bool = False

    @property
    def matches_whole_files(self) -> bool:
        """Whether the file's path alone decides."""
        code = (self.call, self.decorator, self.entry, self.table, self.base, self.definition, self.statement)
        return bool(self.files) and not any(code)


class Words(NamedTuple):
    """The last words of the names that a framework's rules match."""

    on_router: frozenset[str] = frozenset()
    others: frozenset[str] = frozenset()
    #: Those of both that are not only a decorator's.
    called: frozenset[str] = frozenset()
    #: Whether a member may follow `->` or `::`.
    has_arrows: bool = False


class Framework(NamedTuple):
    name: str
    family: str
    imports: Sequence[str] = ()
    manifests: Mapping[str, str] = _NOTHING
    router_names: str = ""
    facades: Sequence[str] = ()
    controllers: str = ""
    program: str = ""
    prefixes: Mapping[str, str] = _NOTHING
    trailing_slash: bool = False
    rename: Renames = ()
    reader: str = ""
    routers: Sequence[FrameworkRule] = ()
    mounts: Sequence[FrameworkRule] = ()
    surfaces: Sequence[FrameworkRule] = ()
    support: Sequence[FrameworkRule] = ()
    words: Words = Words()
    #: The rules that match code by something other than the name of a call.
    rules_without_words: Sequence[FrameworkRule] = ()
    #: The rules for surfaces and for support that go by a file's path alone.
    file_surfaces: Sequence[FrameworkRule] = ()
    file_support: Sequence[FrameworkRule] = ()

    @property
    def is_everywhere(self) -> bool:
        """Whether it applies to every file of its language, having nothing to be recognised by."""
        return not self.imports and not self.manifests

    @property
    def has_routes(self) -> bool:
        return any(rule.kind == "route" for rule in self.surfaces)

    def rules(self) -> Iterator[FrameworkRule]:
        for section in (self.routers, self.mounts, self.surfaces, self.support):
            yield from section


def framework_from(name: str, data: Mapping[str, Any]) -> Framework:
    """Return the framework that a file's checked data describes."""
    fields = {key: value for key, value in data.items() if key in Framework._fields}
    for section in ("routers", "mounts", "surfaces", "support"):
        fields[section] = [_rule_from(rule) for rule in data.get(section, ())]
    framework = Framework(name=name, family=_FAMILIES[data["language"]], **fields)
    rules = list(framework.rules())
    wordless = [rule for rule in rules if rule.base or rule.definition or rule.statement or rule.entry or rule.table]
    return framework._replace(
        words=_words_of(rules, framework.family),
        rules_without_words=wordless,
        file_surfaces=[rule for rule in framework.surfaces if rule.matches_whole_files],
        file_support=[rule for rule in framework.support if rule.matches_whole_files],
    )


def _words_of(rules: Sequence[FrameworkRule], family: str) -> Words:
    on_router: set[str] = set()
    others: set[str] = set()
    called: set[str] = set()
    for rule in rules:
        own = {name.rpartition(".")[2] for name in (*rule.call, *rule.type)}
        called |= own
        (on_router if rule.on_router else others).update(own, (name.rpartition(".")[2] for name in rule.decorator))
    return Words(frozenset(on_router), frozenset(others), frozenset(called), has_arrows=family in ("php", "rust"))


def _rule_from(data: Mapping[str, Any]) -> FrameworkRule:
    return FrameworkRule(**{key: value for key, value in data.items() if key in FrameworkRule._fields})


def renamed(text: str, renames: Renames, words: Mapping[str, str] = _NOTHING) -> str:
    """Return the text after each replacement, in order. One of the `words` stands for its value."""
    for rename in renames:
        replacement = rename.get("to", "")
        text = re.sub(rename["from"], words.get(replacement, replacement), text)
    return text


def split_method(method: str, path: str) -> tuple[str, str]:
    """Return the method and the path, where a path such as `GET /orders` holds both."""
    found = re.fullmatch(_METHOD_AND_PATH, path)
    return (found[1].upper(), found[2]) if found else (method, path)


def verb_in(word: str) -> str:
    """Return the HTTP method in a name such as `GetMapping`, or nothing."""
    found = re.search(_VERB, word)
    return found[0].upper() if found else ""


def framework_schema() -> Schema:
    """The schema of a file in .gov/frameworks/."""
    return load_schema(os.path.join(os.path.dirname(__file__), "framework.schema.json"))
